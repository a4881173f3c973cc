package cognate

import (
	"context"
	"math"
	"slices"
	"strings"
)

// A setAligner aligns the words of one set at a time, for the greatest expected
// agreement with their pairwise alignments, as ProbCons does (Do et al. 2005).
type setAligner struct {
	*aligner
	inventory *inventory // holds every segment already, so it is only read
	lattice   lattice

	forms  []weighed
	starts []int // of each form among the sites of all
	sites  int
	gains  []float32 // of putting each two sites in one column
}

// A profile is an alignment: the sites in each column.
type profile [][]int

const (
	leastMatch = 0.1 // the probability at which a match pays
	// nearnessPower weighs each pairwise alignment by a power of the two words' similarity, since
	// similar words align most reliably.
	nearnessPower = 5
	refinements   = 2 // times that each form is taken out and aligned again
)

// align returns rows of equal length.
func (s *setAligner) align(words [][]string) [][]string {
	if len(words) < 2 {
		return words
	}
	formOf, numbers := make([]int, len(words)), map[string]int{}
	s.forms, s.starts, s.sites = s.forms[:0], s.starts[:0], 0
	for w, segments := range words {
		key := strings.Join(segments, " ")
		if _, seen := numbers[key]; !seen {
			numbers[key] = len(s.forms)
			s.forms = append(s.forms, s.weigh(s.inventory.form(segments, true)))
			s.starts = append(s.starts, s.sites)
			s.sites += len(segments)
		}
		formOf[w] = numbers[key]
	}
	whole := s.progress(s.comparePairs())
	for k := 0; k < refinements*len(s.forms) && len(s.forms) > 2; k++ {
		f := k % len(s.forms)
		whole = s.join(s.without(whole, f), s.single(f))
	}
	columnOf := make([]int, s.sites)
	for c, column := range whole {
		for _, site := range column {
			columnOf[site] = c
		}
	}
	rows := make([][]string, len(words))
	for w, segments := range words {
		rows[w] = slices.Repeat([]string{Gap}, len(whole))
		for i, segment := range segments {
			rows[w][columnOf[s.starts[formOf[w]]+i]] = segment
		}
	}
	return rows
}

// comparePairs fills in the gains, and returns how alike each two forms are.
func (s *setAligner) comparePairs() square {
	s.gains = resize(s.gains, s.sites*s.sites)
	alike, l := newSquare(len(s.forms)), &s.lattice
	worth := [grades]float64{sameSegment: 1, sameClass: 0.7, nearClass: 0.4, farClass: 0.2}
	for x, a := range s.forms {
		for y, b := range s.forms[:x] {
			s.fill(l, a, b)
			l.backward()
			sum := 0.0
			for i := range a.form {
				for j := range b.form {
					sum += l.matched(i, j) * worth[s.pair(a.form[i], b.form[j]).like]
				}
			}
			share := sum / float64(max(l.n, l.m, 1))
			alike.set(x, y, float32(share))
			weight := math.Pow(share+0.05, nearnessPower)
			for i := range a.form {
				for j := range b.form {
					gain, u, v := float32(weight*(l.matched(i, j)-leastMatch)), s.starts[x]+i, s.starts[y]+j
					s.gains[u*s.sites+v], s.gains[v*s.sites+u] = gain, gain
				}
			}
		}
	}
	return alike
}

// progress joins the forms along a guide tree.
func (s *setAligner) progress(alike square) profile {
	profiles := make([]profile, len(s.forms))
	for f := range profiles {
		profiles[f] = s.single(f)
	}
	for _, m := range averageLinkage(alike) {
		profiles[m.a] = s.join(profiles[m.a], profiles[m.b])
	}
	return profiles[0]
}

func (s *setAligner) single(f int) (p profile) {
	for i := range s.forms[f].form {
		p = append(p, []int{s.starts[f] + i})
	}
	return p
}

// without returns p without one of its forms. It reuses the memory of p.
func (s *setAligner) without(p profile, f int) profile {
	from, to := s.starts[f], s.starts[f]+len(s.forms[f].form)
	for c, column := range p {
		p[c] = slices.DeleteFunc(column, func(site int) bool { return from <= site && site < to })
	}
	return slices.DeleteFunc(p, func(column []int) bool { return len(column) == 0 })
}

// join aligns two profiles, and reuses their memory.
func (s *setAligner) join(a, b profile) profile {
	n, m := len(a), len(b)
	best := make([]float32, (n+1)*(m+1))
	for i, x := range a {
		for j, y := range b {
			at := (i+1)*(m+1) + j + 1
			best[at] = max(best[at-m-2]+s.gain(x, y), best[at-m-1], best[at-1])
		}
	}
	var columns [][]int
	for i, j := n, m; i > 0 || j > 0; {
		switch at := i*(m+1) + j; {
		case j > 0 && best[at] == best[at-1]:
			j--
			columns = append(columns, b[j])
		case best[at] == best[at-m-1]:
			i--
			columns = append(columns, a[i])
		default:
			i, j = i-1, j-1
			columns = append(columns, append(a[i], b[j]...))
		}
	}
	slices.Reverse(columns)
	return columns
}

func (s *setAligner) gain(x, y []int) float32 {
	var sum float32
	for _, v := range y {
		row := s.gains[v*s.sites:][:s.sites]
		for _, u := range x {
			sum += row[u]
		}
	}
	return sum
}

// Align returns the multiple alignment of each set of words: a row for each, with
// [Gap] where it has no sound. No word may have more than [MaxSegments].
func (p *Prior) Align(ctx context.Context, sets [][][]string, threads int) ([][][]string, error) {
	v := newInventory()
	for _, words := range sets {
		for _, segment := range slices.Concat(words...) {
			v.site(segment)
		}
	}
	al, alignments := p.alignment.aligner(v), make([][][]string, len(sets))
	return alignments, each(ctx, threads, len(sets), func() func(int) {
		s := &setAligner{aligner: al, inventory: v}
		return func(k int) { alignments[k] = s.align(sets[k]) }
	})
}
