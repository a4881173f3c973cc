package cognate

import (
	"context"
	_ "embed"
	"encoding/binary"
	"fmt"

	"github.com/etymon-nlp/etymon/plugins/lib/boost"
	"github.com/etymon-nlp/etymon/plugins/lib/nn"
)

// Prior is what was learned across families.
type Prior struct {
	// alignment aligns words that are known to be cognate, and cognacy tells
	// whether they are.
	alignment, cognacy edits
	// pairs judges two words by themselves, and graph among the others for their concept.
	pairs, graph *network
}

//go:embed prior.bin
var embedded []byte

// Embedded returns the prior that bench/cognates makes with -train. It was learned from
// the training lists of List, Greenhill and Gray (2017), as Akavarapu and
// Bhattacharya publish them in CogDetect under Apache-2.0, and from half of the
// BDPA of List and Prokić (2014), under CC-BY.
func Embedded() (*Prior, error) {
	p := newPrior()
	rest := embedded
	for _, weights := range p.weights() {
		n, err := binary.Decode(rest, binary.LittleEndian, weights)
		if err != nil {
			return nil, fmt.Errorf("the embedded prior of cognates does not fit the code: %w", err)
		}
		rest = rest[n:]
	}
	return p, nil
}

func newPrior() *Prior {
	return &Prior{make(edits, editWeights), make(edits, editWeights), newNetwork(pairColumns), newNetwork(graphColumns)}
}

// Bytes returns the weights as they are embedded.
func (p *Prior) Bytes() []byte {
	var all []byte
	for _, weights := range p.weights() {
		all, _ = binary.Append(all, binary.LittleEndian, weights) // Floats have a fixed size.
	}
	return all
}

func (p *Prior) weights() [][]float32 {
	all := [][]float32{p.alignment, p.cognacy}
	for _, layer := range []nn.Linear{p.pairs.hidden, p.pairs.output, p.graph.hidden, p.graph.output} {
		all = append(all, layer.Weight.Data, layer.Bias.Data)
	}
	return all
}

// A network gives the log-odds of a row of evidence.
type network struct {
	params         *nn.Params
	columns        int
	hidden, output nn.Linear
}

const hiddenUnits = 32

func newNetwork(columns int) *network {
	params := nn.NewParams(1)
	return &network{params, columns, params.Linear("hidden", columns, hiddenUnits), params.Linear("output", hiddenUnits, 2)}
}

func (n *network) scores(t *nn.Tape, x *nn.Tensor) *nn.Tensor {
	return n.output.Apply(t, t.Tanh(n.hidden.Apply(t, x)))
}

// logits appends the log-odds of each row.
func (n *network) logits(t *nn.Tape, all, rows []float32) []float32 {
	t.Scope(func() {
		x := t.New(len(rows)/n.columns, n.columns)
		for k := range x.Rows {
			copy(x.Values(k), rows[k*n.columns:])
		}
		scores := n.scores(t, x)
		for k := range x.Rows {
			all = append(all, scores.Row(k)[1]-scores.Row(k)[0])
		}
	})
	return all
}

// judgePairs returns the log-odds of each pair by itself.
func (c *comparison) judgePairs(ctx context.Context, n *network) (table, error) {
	logits := c.newTable()
	return logits, c.eachLanguagePair(ctx, func() func(int, int, []pair) {
		m, tape := &extractor{comparison: c}, nn.NewTape(1)
		var judged []float32
		return func(first, second int, pairs []pair) {
			judged = n.logits(tape, judged[:0], m.measure(first, second, pairs))
			for k, p := range pairs {
				logits.set(p, judged[k])
			}
		}
	})
}

// judgeGraphs sets the links anew.
func (c *comparison) judgeGraphs(ctx context.Context, n *network, logits table) error {
	return each(ctx, c.threads, len(c.concepts), func() func(int) {
		tape := nn.NewTape(1)
		var rows, judged []float32
		return func(concept int) {
			g := c.newGraph(concept, logits[concept])
			for i := 1; i < len(g.words); i++ {
				rows = rows[:0]
				for j := range i {
					rows = g.row(rows, i, j)
				}
				judged = n.logits(tape, judged[:0], rows)
				for j, logit := range judged {
					c.links[concept].set(i, j, float32(boost.Sigmoid(float64(logit))))
				}
			}
		}
	})
}

// link returns the list with the probability that each pair is cognate. Pairs
// whose sets are both known, by word, are settled.
func (p *Prior) link(ctx context.Context, l *list, known []string, families map[string]string) (*comparison, error) {
	c, err := l.compare(ctx, p)
	if err != nil {
		return nil, err
	}
	c.settle(known, families)
	logits, err := c.judgePairs(ctx, p.pairs)
	if err != nil {
		return nil, err
	}
	err = c.judgeGraphs(ctx, p.graph, logits)
	c.settle(known, families)
	return c, err
}

// settle takes the known sets for certain, and brings the means up to date.
// Sets of different families may yet be one word that was borrowed.
func (c *comparison) settle(known []string, families map[string]string) {
	family := func(word int) string { return families[c.names[c.words[word].language]] }
	for k, words := range c.concepts {
		for i, x := range words {
			for j := 0; j < i && known[x] != ""; j++ {
				if y := words[j]; known[x] == known[y] || known[y] != "" && family(x) == family(y) {
					c.links[k].set(i, j, float32(indicator(known[x] == known[y])))
				}
			}
		}
	}
	c.summarise()
}
