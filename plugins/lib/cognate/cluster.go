package cognate

import (
	"cmp"
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// A square is a symmetric matrix, with a number for each two items.
type square struct{ vec.Matrix }

func newSquare(n int) square { return square{vec.NewMatrix(n, n)} }

func (s square) at(i, j int) float32 { return s.Data[i*vec.Padded(s.Cols)+j] }

func (s square) set(i, j int, x float32) {
	stride := vec.Padded(s.Cols)
	s.Data[i*stride+j], s.Data[j*stride+i] = x, x
}

func (s square) clone() square {
	s.Data = slices.Clone(s.Data)
	return s
}

// A merge joins two clusters, each named by its least item, with a below b.
type merge struct {
	a, b       int
	similarity float32
}

// averageLinkage returns the merges of UPGMA (Sokal and Michener 1958), the
// closest first. It follows chains of nearest neighbours, so it takes square time.
func averageLinkage(similarity square) []merge {
	s, n := similarity.clone(), similarity.Rows
	sizes, active := slices.Repeat([]float32{1}, n), vec.AllRows(n)
	level := slices.Repeat([]float32{math.MaxFloat32}, n) // of each cluster's last merge
	var merges []merge
	var chain []int
	for len(active) > 1 {
		if len(chain) == 0 {
			chain = append(chain, active[0])
		}
		top, previous := chain[len(chain)-1], -1
		if len(chain) > 1 {
			previous = chain[len(chain)-2]
		}
		nearest, row := previous, s.Row(top)
		for _, k := range active {
			if k != top && (nearest < 0 || row[k] > row[nearest]) {
				nearest = k
			}
		}
		if nearest != previous {
			chain = append(chain, nearest)
			continue
		}
		chain = chain[:len(chain)-2]
		// Rounding must not put a merge before those of its parts.
		m := merge{min(top, nearest), max(top, nearest), min(row[nearest], level[top], level[nearest])}
		merges, level[m.a] = append(merges, m), m.similarity
		active = slices.DeleteFunc(active, func(k int) bool { return k == m.b })
		share := sizes[m.a] / (sizes[m.a] + sizes[m.b])
		for _, k := range active {
			s.set(m.a, k, share*s.at(m.a, k)+(1-share)*s.at(m.b, k))
		}
		sizes[m.a] += sizes[m.b]
	}
	slices.SortStableFunc(merges, func(x, y merge) int { return cmp.Compare(y.similarity, x.similarity) })
	return merges
}

// cut returns for each of n items the least item of its cluster, after the
// merges that reach a similarity.
func cut(merges []merge, n int, least float32) []int {
	first := vec.AllRows(n)
	for _, m := range merges {
		if m.similarity >= least {
			first[m.b] = m.a
		}
	}
	for i, earlier := range first {
		first[i] = first[earlier]
	}
	return first
}

// levels returns for each two items the similarity at which they join.
func levels(merges []merge, n int) square {
	s, members := newSquare(n), make([][]int, n)
	for i := range members {
		members[i] = []int{i}
	}
	for _, m := range merges {
		for _, i := range members[m.a] {
			for _, j := range members[m.b] {
				s.set(i, j, m.similarity)
			}
		}
		members[m.a] = append(members[m.a], members[m.b]...)
	}
	return s
}

// Similarities that settle a pair, whatever they are averaged with.
const (
	together = 2    // more than any probability, so that these pairs merge first
	apart    = -1e9 // less than the negative of any number of pairs
)

// constrain holds together the items that have the same name, and apart those
// whose names differ. An empty name says nothing.
func (s square) constrain(name func(item int) string) {
	for i := range s.Rows {
		for j := 0; j < i && name(i) != ""; j++ {
			switch name(j) {
			case "":
			case name(i):
				s.set(i, j, together)
			default:
				s.set(i, j, apart)
			}
		}
	}
}
