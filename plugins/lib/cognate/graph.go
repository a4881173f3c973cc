package cognate

import (
	"math"

	"github.com/etymon-nlp/etymon/plugins/lib/boost"
	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// A graph sets each pair of one concept among the others. Two words that have
// drifted apart are cognate if both are like a third, and two that are alike by
// chance have different relatives.
type graph struct {
	*comparison
	words        []int
	logits, link square
	// shared sums the products of two words' links, and between is the mean link
	// from the relatives of one to those of the other.
	shared, between, joined, bridge square
	degree                          []float32
	// nearest is, for each two words, the greatest kinship of the second's language
	// with any that has a relative of the first.
	nearest vec.Matrix
}

func (c *comparison) newGraph(concept int, logits square) *graph {
	words := c.concepts[concept]
	n := len(words)
	g := &graph{comparison: c, words: words, logits: logits, link: newSquare(n), degree: make([]float32, n)}
	sharp := newSquare(n)
	for i := range n {
		for j, logit := range logits.Values(i)[:i] {
			p := float32(boost.Sigmoid(float64(logit)))
			g.link.set(i, j, p)
			sharp.set(i, j, p*p*p*p)
		}
		g.link.set(i, i, 1)
		sharp.set(i, i, 1)
	}
	g.joined = levels(averageLinkage(g.link), n)
	g.shared = square{product(g.link.Matrix, g.link.Matrix)}
	g.bridge = square{product(sharp.Matrix, sharp.Matrix)}
	kinship := newSquare(n)
	for i, x := range words {
		for j, y := range words[:i] {
			if a, b := c.words[x].language, c.words[y].language; a != b {
				k := c.kinship.at(int(a), int(b))
				kinship.set(i, j, k*k*k*k)
			}
		}
	}
	g.nearest = product(sharp.Matrix, kinship.Matrix)
	ones := make([]float32, vec.Padded(n))
	for i := range n {
		ones[i] = 1
	}
	for i := range n {
		g.degree[i] = vec.Dot(g.link.Row(i), ones)
		vec.Scale(sharp.Row(i), 1/vec.Dot(sharp.Row(i), ones))
		total := vec.Dot(kinship.Row(i), ones) + 1e-6
		for j := range n {
			g.nearest.Row(j)[i] /= total
		}
	}
	g.between = square{product(product(sharp.Matrix, g.link.Matrix), sharp.Matrix)}
	return g
}

// product returns a·bᵀ.
func product(a, b vec.Matrix) vec.Matrix {
	m := vec.NewMatrix(a.Rows, b.Rows)
	m.SetProduct(a, vec.PackTransposed(make([]float32, vec.PackedLen(b.Cols, b.Rows)), b), nil)
	return m
}

const graphColumns = 20

// row appends the evidence on words i and j.
func (g *graph) row(rows []float32, i, j int) []float32 {
	a, b := &g.comparison.words[g.words[i]], &g.comparison.words[g.words[j]]
	link, shared, n := g.link.at(i, j), g.shared.at(i, j), float32(len(g.words))
	selves := [2]float32{g.shared.at(i, i), g.shared.at(j, j)}
	cohesion := [2]float32{g.between.at(i, i), g.between.at(j, j)}
	near := [2]float32{g.nearest.Row(i)[j], g.nearest.Row(j)[i]}
	small, large := min(g.degree[i], g.degree[j]), max(g.degree[i], g.degree[j])
	root := func(x float32) float32 { return float32(math.Sqrt(float64(x))) }
	return append(rows, float32(squash(2*float64(g.logits.at(i, j)))), 2*link-1, 2*g.joined.at(i, j)-1, 2*g.between.at(i, j)-1,
		2*shared/root(selves[0]*selves[1])-1, 2*shared/small-1, 2*shared/large-1,
		2*root(root(min(g.bridge.at(i, j), 1)))-1, 2*min(cohesion[0], cohesion[1])-1, 2*max(cohesion[0], cohesion[1])-1,
		2*small/n-1, 2*large/n-1, 2/small-1, 2*root(min(near[0], near[1]))-1, 2*root(max(near[0], near[1]))-1,
		2*g.kinship.at(int(a.language), int(b.language))-1, float32(indicator(a.language == b.language)),
		float32(indicator(a.synonyms+b.synonyms > 2)), g.tonal, float32(squash(float64(g.odds[a.concept].at(i, j)))))
}
