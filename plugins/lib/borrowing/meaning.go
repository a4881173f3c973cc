package borrowing

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
)

// meaning weighs how readily a word's concept is borrowed, by other languages
// (Tadmor 2009) and in its field and category by the word's own.
type meaning struct {
	*list
	// analysed is how often other languages have several parts for a concept,
	// and length is how long their words for it are.
	analysed, length []float64
}

func newMeaning(l *list) extractor {
	m := &meaning{list: l}
	for _, words := range l.byConcept {
		analysed, length := 0.0, 0.0
		for _, i := range words {
			analysed += indicator(l.words[i].morphemes() > 1)
			length += float64(len(l.words[i].Segments))
		}
		m.analysed, m.length = append(m.analysed, analysed/float64(len(words))), append(m.length, length/float64(len(words)))
	}
	return m
}

func (m *meaning) columns() evidence.Table {
	return newTable(len(m.words), Meaning, "field", "category", "field_category", "abroad", "excess", "among_alike",
		"borrowed_synonyms", "native_synonyms", "synonyms", "adjacent", "analysed", "length")
}

// A residual sums how far labels lie above what was expected of them.
type residual struct{ sum, variance float64 }

func (r *residual) add(label Label, expected, weight float64) {
	if label != Unlabelled {
		r.sum += weight * (indicator(label == Loan) - expected)
		r.variance += math.Abs(weight) * expected * (1 - expected)
	}
}

// shift is one Newton step for the log-odds, under a prior of that precision.
func (r residual) shift(precision float64) float64 { return r.sum / (r.variance + precision) }

func (m *meaning) measure(v *view, out func(int) row) {
	alike := m.likeness(v)
	for language, asked := range v.asked {
		if len(asked) == 0 {
			continue
		}
		rate := v.rate[language]
		fields, categories, both := map[int32]*tally{}, map[int32]*tally{}, map[[2]int32]*tally{}
		byConcept := make([]tally, len(m.byConcept))
		for _, i := range v.known[language] {
			at(fields, m.field[i]).add(v.labels[i], 1)
			at(categories, m.category[i]).add(v.labels[i], 1)
			at(both, [2]int32{m.field[i], m.category[i]}).add(v.labels[i], 1)
			if c := m.concept[i]; c >= 0 {
				byConcept[c].add(v.labels[i], 1)
			}
		}
		for _, i := range asked {
			out(i).set(0, at(fields, m.field[i]).lift(rate, 10), at(categories, m.category[i]).lift(rate, 10),
				at(both, [2]int32{m.field[i], m.category[i]}).lift(rate, 10))
			c := m.concept[i]
			if c < 0 {
				continue
			}
			var abroad tally
			var excess, amongAlike residual
			synonyms := 0.0
			for _, j := range m.byConcept[c] {
				other := m.language[j]
				if int(other) == language {
					synonyms++
					continue
				}
				abroad.add(v.labels[j], 1)
				excess.add(v.labels[j], v.rate[other], 1)
				amongAlike.add(v.labels[j], v.rate[other], alike[language][other])
			}
			out(i).set(3, logit(abroad.share(0.2, 2)), excess.shift(1), amongAlike.shift(0.05), byConcept[c].loans, byConcept[c].all-byConcept[c].loans,
				synonyms, adjacent(byConcept, int(c)).lift(rate, 2), m.analysed[c], m.length[c])
		}
	}
}

func at[K comparable](tallies map[K]*tally, key K) *tally {
	if tallies[key] == nil {
		tallies[key] = new(tally)
	}
	return tallies[key]
}

// adjacent tallies the concepts listed near one, since questionnaires keep
// such sets as numerals and weekdays together.
func adjacent(byConcept []tally, concept int) (near tally) {
	const reach = 8
	for c := max(concept-reach, 0); c <= min(concept+reach, len(byConcept)-1); c++ {
		if t := byConcept[c]; c != concept && t.all > 0 {
			weight := math.Pow(0.75, math.Abs(float64(c-concept))-1)
			near.loans += weight * t.loans / t.all
			near.all += weight
		}
	}
	return near
}

// likeness is the squared correlation between two languages in which concepts
// they borrow.
func (m *meaning) likeness(v *view) [][]float64 {
	n := len(m.byLanguage)
	products, pairs := make([][]float64, n), make([][]float64, n)
	for a := range n {
		products[a], pairs[a] = make([]float64, n), make([]float64, n)
	}
	z := make([]float64, len(m.words))
	for i, label := range v.labels {
		rate := v.rate[m.language[i]]
		z[i] = (indicator(label == Loan) - rate) / math.Sqrt(rate*(1-rate))
	}
	for _, words := range m.byConcept {
		words = slices.DeleteFunc(slices.Clone(words), func(i int) bool { return v.labels[i] == Unlabelled })
		for _, i := range words {
			a := m.language[i]
			for _, j := range words {
				products[a][m.language[j]] += z[i] * z[j]
				pairs[a][m.language[j]]++
			}
		}
	}
	for a := range n {
		for b := range n {
			r := max(products[a][b]/(pairs[a][b]+50), 0)
			products[a][b] = r * r
		}
	}
	return products
}
