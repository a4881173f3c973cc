package borrowing

import (
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/plugins/lib/intern"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// phonotactics compares models of a language's loans and of its native words
// (Miller et al. 2020).
type phonotactics struct {
	*list
	tiers []tier
}

// A tier is one way to read every word, with the order of its models.
type tier struct {
	name  string
	order int
	forms [][]int32
}

func newPhonotactics(l *list) extractor {
	var segments, letters, classes [][]int32
	var known intern.Table
	classesOf := cognate.SoundClasses()
	for _, w := range l.words {
		segments, letters = append(segments, known.AddAll(w.Segments)), append(letters, []rune(strings.ToLower(w.Spelling)))
		classes = append(classes, slices.Compact(classesOf(w.Segments))) // Lists differ in how they write length.
	}
	return &phonotactics{l, []tier{{"bigrams", 2, segments}, {"segments", 4, segments}, {"letters", 5, letters}, {"classes", 4, classes}}}
}

// vocabulary is about the size of a large inventory of sounds or letters.
const vocabulary = 100

func (p *phonotactics) columns() evidence.Table {
	names := []string{"rate", "morphemes"}
	for _, t := range p.tiers {
		names = append(names, t.name, t.name+"_best", t.name+"_worst")
	}
	return newTable(len(p.words), Sounds, names...)
}

func (p *phonotactics) measure(v *view, out func(int) row) {
	for language, asked := range v.asked {
		for _, i := range asked {
			out(i).set(0, logit(v.rate[language]), float64(p.words[i].morphemes()))
		}
		if len(asked) == 0 || len(v.known[language]) == 0 {
			continue
		}
		for k, t := range p.tiers {
			loans, natives := t.train(v, language, Loan), t.train(v, language, Native)
			for _, i := range asked {
				total, best, worst := compare(loans, natives, t.forms[i])
				out(i).set(2+3*k, total, best, worst)
			}
		}
	}
}

func (t tier) train(v *view, language int, label Label) *ngram.Model {
	words := slices.DeleteFunc(slices.Clone(v.known[language]), func(i int) bool { return v.labels[i] != label })
	return ngram.Train(pick(t.forms, words), ngram.Options{Order: t.order, Vocabulary: vocabulary})
}

// compare returns the log-likelihood ratio of a form, and of the stretches of
// it that speak most for each side: a loan may carry native affixes.
func compare(a, b *ngram.Model, form []int32) (total, best, worst float64) {
	stateA, stateB := a.Start(), b.Start()
	high, low := 0.0, 0.0
	for i := range len(form) + 1 {
		symbol := ngram.End
		if i < len(form) {
			symbol = form[i]
		}
		var x, y float32
		x, stateA = a.Score(stateA, symbol)
		y, stateB = b.Score(stateB, symbol)
		step := float64(x - y)
		total, high, low = total+step, max(high+step, 0), min(low+step, 0)
		best, worst = max(best, high), min(worst, low)
	}
	return total, best, worst
}
