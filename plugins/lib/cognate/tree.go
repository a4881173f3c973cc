package cognate

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// A tree joins the languages of a list. Its first nodes are the languages, and
// each other follows its children.
type tree []node

type node struct {
	children []int
	// depth is the time to the present, in replacements of an average word.
	depth float64
	// length is that of the branch above. It is infinite above a family.
	length float64
}

// shortestBranch allows for chance in the share of cognates.
const shortestBranch = 0.01

// newTree is UPGMA on the share of cognates, whose logarithm falls with time
// along both branches (Swadesh 1952). Families are [apart].
func newTree(kinship square) tree {
	t, top := make(tree, kinship.Rows), make([]int, kinship.Rows)
	for i := range t {
		t[i].length, top[i] = math.Inf(1), i
	}
	for _, m := range averageLinkage(kinship) {
		parent := node{children: []int{top[m.a], top[m.b]}, length: math.Inf(1)}
		if m.similarity > 0 {
			parent.depth = -math.Log(float64(m.similarity)) / 2
			for _, child := range parent.children {
				t[child].length = max(parent.depth-t[child].depth, shortestBranch)
			}
		}
		top[m.a], t = len(t), append(t, parent)
	}
	return t
}

// A history follows the words for one concept down the tree. Along a branch a
// word is kept, or else replaced: mostly by a new word, but by each word that the
// list has elsewhere with the odds gain. So a set that is scattered over the tree
// must either have been lost often or gained twice (Nelson-Sathi et al. 2011).
type history struct {
	tree
	gain float64
	// has lists the sets of each language, which are numbered below sets. One more
	// state stands for every word that has left no trace.
	has  [][]int
	sets int
	// For each node and state: the likelihood of the languages below, that seen
	// from the parent, and the posterior.
	below, message, posterior [][]float64
}

// conceptRates are equally likely speeds of replacement, as times the average.
var conceptRates = [...]float64{0.25, 0.9, 2.5}

func newHistory(t tree, has [][]int, sets int, gain float64) *history {
	h := &history{tree: t, gain: gain, has: has, sets: sets}
	for _, rows := range []*[][]float64{&h.below, &h.message, &h.posterior} {
		all := make([]float64, len(t)*(sets+1))
		for v := range t {
			*rows = append(*rows, all[v*(sets+1):][:sets+1])
		}
	}
	return h
}

// inheritance calls found with each two languages that have a set, and the
// probability that both kept it from their last common ancestor. The parts of that
// probability come in several calls, to be summed.
func (h *history) inheritance(set int, found func(first, second int, p float64)) {
	var weights [len(conceptRates)]float64
	for k, rate := range conceptRates {
		weights[k] = h.ascend(set, rate)
	}
	loglinear.Softmax(weights[:])
	for k, rate := range conceptRates {
		h.ascend(set, rate)
		h.descend(rate)
		type heir struct {
			language int
			kept     float64 // the probability that it has the node's word, if that is of the set
		}
		heirs := make([][]heir, len(h.tree))
		for v, n := range h.tree {
			if v < len(h.has) && slices.Contains(h.has[v], set) {
				heirs[v] = []heir{{v, 1}}
			}
			if n.children != nil {
				left, right := heirs[n.children[0]], heirs[n.children[1]]
				for _, x := range left {
					for _, y := range right {
						found(x.language, y.language, weights[k]*h.posterior[v][set]*x.kept*y.kept)
					}
				}
				heirs[v] = append(left, right...)
			}
			unbroken := math.Exp(-rate*n.length) * h.below[v][set] / h.message[v][set]
			for i := range heirs[v] {
				heirs[v][i].kept *= unbroken
			}
		}
	}
}

func (h *history) odds(state int) float64 {
	if state == h.sets {
		return 1
	}
	return h.gain
}

// ascend is Felsenstein's pruning, and returns the log-likelihood. A language
// with several words is taken to have the one of the set.
func (h *history) ascend(set int, rate float64) (logLikelihood float64) {
	for v, n := range h.tree {
		below := h.below[v]
		clear(below)
		switch {
		case n.children != nil:
			for s := range below {
				below[s] = h.message[n.children[0]][s] * h.message[n.children[1]][s]
			}
		case slices.Contains(h.has[v], set):
			below[set] = 1
		case len(h.has[v]) == 0:
			for s := range below {
				below[s], h.message[v][s] = 1, 1
			}
			continue
		default:
			for _, s := range h.has[v] {
				below[s] = 1
			}
		}
		fresh, kept := 0.0, math.Exp(-rate*n.length)
		for s, likelihood := range below {
			fresh += h.odds(s) * likelihood
		}
		logLikelihood += math.Log(fresh)
		for s := range below {
			below[s] /= fresh // so that nothing underflows
			h.message[v][s] = kept*below[s] + 1 - kept
		}
	}
	return logLikelihood
}

// descend sets the posterior of each inner node.
func (h *history) descend(rate float64) {
	root := len(h.tree) - 1
	for s, likelihood := range h.below[root] {
		h.posterior[root][s] = h.odds(s) * likelihood
	}
	for v := root; v >= len(h.has); v-- {
		for _, child := range h.tree[v].children {
			kept, replaced := math.Exp(-rate*h.tree[child].length), 0.0
			for s, p := range h.posterior[v] {
				replaced += (1 - kept) * p / h.message[child][s]
			}
			for s, p := range h.posterior[v] {
				h.posterior[child][s] = h.below[child][s] * (kept*p/h.message[child][s] + replaced*h.odds(s))
			}
		}
	}
}
