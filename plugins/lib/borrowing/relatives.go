package borrowing

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
)

const (
	nearestKept = 12
	// longestPosting bounds the work for a word: a commoner n-gram says little.
	longestPosting = 150
)

// A link joins a word to another that is like it, to a degree from 0 to 1.
type link struct {
	word     int
	strength float64
}

func strongestFirst(a, b link) int {
	return cmp.Or(cmp.Compare(b.strength, a.strength), cmp.Compare(a.word, b.word))
}

// relatives looks at the labels of related forms in the same language. A word
// that stands for two concepts has one origin, while a compound or derivative
// is usually the language's own, whatever its parts are.
type relatives struct {
	*list
	same, inner, outer, nearest [][]link // of each word
	// analysed is how much of a word other words cover.
	analysed []float64
}

func newRelatives(l *list) extractor {
	n := len(l.words)
	r := &relatives{list: l, same: make([][]link, n), inner: make([][]link, n), outer: make([][]link, n), nearest: make([][]link, n), analysed: make([]float64, n)}
	for _, words := range l.byLanguage {
		r.linkParts(words)
		r.linkNearest(words)
	}
	return r
}

func (r *relatives) linkParts(words []int) {
	byForm := map[string][]int{}
	for _, i := range words {
		if form := strings.Join(r.words[i].Segments, " "); len(byForm[form]) < longestPosting {
			byForm[form] = append(byForm[form], i)
		}
	}
	for _, i := range words {
		segments := r.words[i].Segments
		covered := make([]float64, len(segments))
		for start := range segments {
			for end := start + 1; end <= len(segments); end++ {
				whole := end-start == len(segments)
				free := (start == 0 || segments[start-1] == cognate.Boundary) && (end == len(segments) || segments[end] == cognate.Boundary)
				if !free && end-start < 3 {
					continue
				}
				for _, j := range byForm[strings.Join(segments[start:end], " ")] {
					strength := float64(end-start) / float64(len(segments))
					switch {
					case j == i:
					case whole:
						r.same[i] = append(r.same[i], link{j, 0.5 + 0.5*indicator(r.words[i].Spelling == r.words[j].Spelling)})
					default:
						r.inner[i], r.outer[j] = append(r.inner[i], link{j, strength}), append(r.outer[j], link{i, strength})
						copy(covered[start:end], slices.Repeat([]float64{1}, end-start))
					}
				}
			}
		}
		for _, c := range covered {
			r.analysed[i] += c / float64(len(covered))
		}
	}
}

// linkNearest finds candidates by shared trigrams, and ranks them by edit
// distance.
func (r *relatives) linkNearest(words []int) {
	postings := map[string][]int{} // of places in words
	for k, i := range words {
		trigrams(r.words[i].Segments, func(g string) { postings[g] = append(postings[g], k) })
	}
	shared := make([]float64, len(words))
	for _, i := range words {
		form := r.words[i].Segments
		var found []int
		trigrams(form, func(g string) {
			if posting := postings[g]; len(posting) <= longestPosting {
				for _, k := range posting {
					if shared[k] == 0 {
						found = append(found, k)
					}
					shared[k] += 1 / math.Sqrt(float64(len(posting)))
				}
			}
		})
		var links []link
		for _, k := range found {
			if !slices.Equal(form, r.words[words[k]].Segments) {
				links = append(links, link{words[k], shared[k]})
			}
			shared[k] = 0
		}
		links = strongest(links, 3*nearestKept)
		for k, l := range links {
			links[k].strength = similarity(form, r.words[l.word].Segments)
		}
		r.nearest[i] = slices.Clone(strongest(links, nearestKept))
	}
}

// trigrams names those of a form, its edges included.
func trigrams(form []string, each func(string)) {
	form = slices.Concat([]string{"#"}, form, []string{"#"})
	for end := 3; end <= len(form); end++ {
		each(strings.Join(form[end-3:end], " "))
	}
}

func strongest(links []link, n int) []link {
	slices.SortFunc(links, strongestFirst)
	return links[:min(len(links), n)]
}

// similarity is 1 less the normalised edit distance. The extra symbol makes a
// match of short forms count for less.
func similarity(a, b []string) float64 {
	longer := max(len(a), len(b))
	return float64(longer-editdist.Levenshtein(a, b)) / float64(longer+1)
}

// vote weighs the labels at the end of some links, and finds the strongest
// link to a loan and to a native word.
func (v *view) vote(links []link) (votes tally, loan, native float64) {
	for _, l := range links {
		votes.add(v.labels[l.word], l.strength*l.strength*l.strength)
		switch v.labels[l.word] {
		case Loan:
			loan = max(loan, l.strength)
		case Native:
			native = max(native, l.strength)
		}
	}
	return votes, loan, native
}

func (r *relatives) columns() evidence.Table {
	var names []string
	for _, kind := range []string{"same", "inner", "outer", "nearest"} {
		names = append(names, kind, kind+"_loan", kind+"_native")
	}
	return newTable(len(r.words), Relatives, append(names, "analysed", "same_count", "inner_count", "outer_count")...)
}

func (r *relatives) measure(v *view, out func(int) row) {
	for language, asked := range v.asked {
		for _, i := range asked {
			for k, links := range [][]link{r.same[i], r.inner[i], r.outer[i], r.nearest[i]} {
				votes, loan, native := v.vote(links)
				out(i).set(3*k, votes.lift(v.rate[language], 0.3), loan, native)
			}
			out(i).set(12, r.analysed[i], logCount(r.same[i]), logCount(r.inner[i]), logCount(r.outer[i]))
		}
	}
}

func logCount[T any](items []T) float64 { return math.Log1p(float64(len(items))) }
