package classify

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/boost"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// A Contest is the evidence on a list whose origins are native, each donor, and other.
type Contest struct {
	Evidence
	// Parts holds, for each donor and word, the log of its share of the word among the donors,
	// by the matches alone. A donor without any, such as a relative, is no rival of the others.
	Parts [][]float32
}

// rivals lists the origins of the donors that compete for the words.
func (c Contest) rivals() (origins []int) {
	for donor, parts := range c.Parts {
		if parts != nil {
			origins = append(origins, 1+donor)
		}
	}
	return origins
}

func (c Contest) part(origin, word int) float64 { return float64(c.Parts[origin-1][word]) }

func (c Contest) other() int { return len(c.Evidence) - 1 }

// favourite returns the rival that has the greatest part of a word, or other if there are none.
func (c Contest) favourite(rivals []int, word int) int {
	best, most := c.other(), math.Inf(-1)
	for _, origin := range rivals {
		if part := c.part(origin, word); part > most {
			best, most = origin, part
		}
	}
	return best
}

// A Forest knows no language. It asks two questions apart, so that a word which
// several donors have is as surely a loan as if only one had it:
//
//	odds(origin : native) = odds(loan : native) × P(origin | loan)
type Forest struct {
	// Loans gives the log-odds of a loan, from the columns of the word and of its favourite donor.
	Loans Trees `json:"loans"`
	// Donors adds to a donor's part what makes it the log-odds of that donor against other.
	Donors Trees `json:"donors"`
}

// Trees score a row of some columns.
type Trees struct {
	Columns []string     `json:"columns"`
	Model   *boost.Model `json:"model"`
}

func (t Trees) scorer(e Evidence) func(word, origin int) float64 {
	rowOf := e.rows(t.Columns)
	var row []float32
	return func(word, origin int) float64 {
		row = rowOf(row[:0], word, origin)
		return t.Model.Score(row)
	}
}

func (t Trees) fits() bool { return t.Model != nil && t.Model.Columns() <= len(t.Columns) }

// Probabilities returns those of the origins, for each of n words.
func (f Forest) Probabilities(c Contest, n int) [][]float64 {
	all, rivals := make([][]float64, n), c.rivals()
	loans, donors := f.Loans.scorer(c.Evidence), f.Donors.scorer(c.Evidence)
	for word := range all {
		p := slices.Repeat([]float64{math.Inf(-1)}, len(c.Evidence))
		p[c.other()] = 0
		for _, origin := range rivals {
			p[origin] = c.part(origin, word) + donors(word, origin)
		}
		loglinear.Softmax(p)
		floats.Scale(math.Exp(loans(word, c.favourite(rivals, word))), p)
		for donor, parts := range c.Parts {
			if parts == nil {
				p[1+donor] = math.Exp(loans(word, 1+donor))
			}
		}
		p[0] = 1
		floats.Scale(1/floats.Sum(p), p)
		all[word] = p
	}
	return all
}

// Fits reports whether a forest that was read from a file is whole.
func (f Forest) Fits() bool { return f.Loans.fits() && f.Donors.fits() }

// A Sample is a contest with its answers.
type Sample struct {
	Contest
	// Origins holds that of each word to learn from, and −1 for the rest.
	Origins []int
	// OnlyDonors is set if its native words must not be learned from.
	OnlyDonors bool
}

// growth shows each tree few columns. A new language may mislead in any one, so all should have a say.
var growth = boost.Options{Trees: 300, Depth: 4, Rate: 0.07, Rows: 0.4, Columns: 0.1, L2: 20}

// TrainForest learns from the lists of many languages.
func TrainForest(samples []Sample) Forest {
	random := rand.New(rand.NewPCG(1, 1))
	samples = slices.Clone(samples)
	var all evidence.Table
	for i, s := range samples {
		samples[i].Evidence = s.blurred(random)
		all = append(all, slices.Concat(s.Evidence...)...)
	}
	own := slices.DeleteFunc(slices.Clone(all), func(c evidence.Column) bool { return c.Subject == evidence.OfRivals })
	return Forest{trainLoans(samples, Evidence{own}.Names(), random), trainDonors(samples, Evidence{all}.Names(), random)}
}

func trainLoans(samples []Sample, columns []string, random *rand.Rand) Trees {
	var rows [][]float32
	var labels []bool
	for _, s := range samples {
		rowOf, rivals := s.rows(columns), s.rivals()
		for word, right := range s.Origins {
			if right >= 0 && !s.OnlyDonors {
				rows, labels = append(rows, rowOf(make([]float32, 0, len(columns)), word, s.favourite(rivals, word))), append(labels, right > 0)
			}
		}
	}
	return Trees{columns, boost.Train(rows, labels, growth, random)}
}

// trainDonors grows few trees. Few lists have several donors, so more would learn their quirks in place of the parts.
func trainDonors(samples []Sample, columns []string, random *rand.Rand) Trees {
	var rows [][]float32
	var labels []bool
	options := growth
	options.Trees, options.Rate = 60, 0.1
	for _, s := range samples {
		rowOf, rivals := s.rows(columns), s.rivals()
		for word, right := range s.Origins {
			if right <= 0 || rivals == nil {
				continue
			}
			for _, origin := range rivals {
				rows, labels = append(rows, rowOf(make([]float32, 0, len(columns)), word, origin)), append(labels, origin == right)
				options.Offsets = append(options.Offsets, s.part(origin, word))
			}
			options.Groups = append(options.Groups, len(rivals))
		}
	}
	return Trees{columns, boost.Train(rows, labels, options, random)}
}

// blurred adds noise to the columns that describe a whole list. There are few long lists, so the trees would
// otherwise know each by its exact figures, and learn its quirks. Short ones are many, and need less.
func (e Evidence) blurred(random *rand.Rand) Evidence {
	const mostSpread, long = 0.6, 1200 // of those columns, which are logarithms; and in words
	blurred := make(Evidence, len(e))
	for origin, table := range e {
		for _, c := range table {
			if c.Subject == evidence.OfList {
				c.Values = slices.Clone(c.Values)
				spread := mostSpread * min(1, float64(len(c.Values))/long)
				for i := range c.Values {
					c.Values[i] += float32(spread * random.NormFloat64())
				}
			}
			blurred[origin] = append(blurred[origin], c)
		}
	}
	return blurred
}
