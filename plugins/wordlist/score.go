package wordlist

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/etymon-nlp/etymon/plugins/lib/borrowing"
	"github.com/etymon-nlp/etymon/plugins/lib/metric"
	"github.com/etymon-nlp/etymon/plugins/lib/resample"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

type scoreSettings struct {
	Average string   `choices:"words,folds,languages" doc:"With words, all answers count together. With folds, each fold is scored and the scores are averaged. With languages, each fold of each language is scored, and the scores are averaged over folds and then languages."`
	Except  []string `doc:"Languages to leave out, such as those that settings were chosen on."`
	Seed    sdk.Seed
}

type scoreInputs struct {
	Forms     Forms                 `doc:"The word list with its labels and folds."`
	Origins   data.Table            `doc:"The answers: id and borrowed."`
	Ablations map[string]data.Table `etymon:",optional" doc:"Other answers to compare, by name."`
}

type scoreOutputs struct {
	Scores    data.Scores `doc:"f1, precision and recall of the loans, and f1_NAME for each ablation, with 95% intervals."`
	Languages data.Table  `doc:"The scores of each language."`
	F1        float64     `etymon:"f1" doc:"F1 of the loans."`
}

// Score compares answers with a word list's labels.
var Score = sdk.Define("wordlist_score", `Scores answers against the labels of a word list.

A fold with no right loan scores 0. An interval is the score plus or minus 1.96
standard errors, from a bootstrap over concepts.`, scoreSettings{Average: "words"}, score)

// counts is a confusion matrix: counts[gold][answer], with 1 for a loan.
type counts [2][2]float64

type measures struct{ f1, precision, recall float64 }

func (c counts) measures() measures {
	precision, recall, f1 := metric.Detection(c[1][1], c[1][1]+c[0][1], c[1][1]+c[1][0])
	return measures{f1, precision, recall}
}

// A scoredWord is a labelled word and its answer.
type scoredWord struct {
	gold, answer int
	// The word is scored in one cell of one group, and resampled with its cluster.
	group, cell, cluster int
}

type scoredWords struct {
	words                   []scoredWord
	groups, cells, clusters int
}

func score(ctx *sdk.Context, s scoreSettings, in scoreInputs, out *scoreOutputs) error {
	forms, err := in.Forms.read()
	if err != nil {
		return err
	}
	forms = slices.DeleteFunc(forms, func(f form) bool {
		return f.label == borrowing.Unlabelled || slices.Contains(s.Except, f.Language)
	})
	if len(forms) == 0 {
		return sdk.ArgErrorf("forms", "there are no labelled words to score against")
	}
	answers, err := readAnswers(in.Origins, forms)
	if err != nil {
		return err
	}
	all := s.arrange(forms, answers)
	m, errs := all.average(nil), all.standardErrors(s.Seed.Rand(0))
	e := data.Evaluation{Scores: map[string]float64{}, Intervals: map[string][2]float64{}, Confusion: all.confusion()}
	report := func(name string, value, standardError float64) {
		e.Scores[name] = value
		e.Intervals[name] = [2]float64{max(value-1.96*standardError, 0), min(value+1.96*standardError, 1)}
	}
	report("f1", m.f1, errs.f1)
	report("precision", m.precision, errs.precision)
	report("recall", m.recall, errs.recall)
	ctx.Notef("F1 %.3f %.3f on %d words; precision %.3f, recall %.3f", m.f1, e.Intervals["f1"], len(forms), m.precision, m.recall)
	for _, name := range slices.Sorted(maps.Keys(in.Ablations)) {
		other, err := readAnswers(in.Ablations[name], forms)
		if err != nil {
			return err
		}
		ablated, key := s.arrange(forms, other), "f1_"+name
		report(key, ablated.average(nil).f1, ablated.standardErrors(s.Seed.Rand(0)).f1)
		ctx.Notef("F1 %.3f %.3f from %s", e.Scores[key], e.Intervals[key], name)
	}
	out.F1 = m.f1
	if err := s.writeLanguages(out.Languages, forms, answers); err != nil {
		return err
	}
	return out.Scores.Write(e)
}

func readAnswers(table data.Table, forms []form) (map[string]bool, error) {
	answers := map[string]bool{}
	for row, err := range table.Rows(data.Column{Name: "id"}, data.Column{Name: "borrowed"}) {
		if err == nil {
			answers[row.Get("id")], err = row.Bool("borrowed")
		}
		if err != nil {
			return nil, err
		}
	}
	for _, f := range forms {
		if _, ok := answers[f.id]; !ok {
			return nil, table.Errorf(0, "has no answer for the word with the id %q", f.id)
		}
	}
	return answers, nil
}

func (s scoreSettings) arrange(forms []form, answers map[string]bool) scoredWords {
	groups, cells, clusters := map[string]int{}, map[string]int{}, map[string]int{}
	number := func(known map[string]int, key string) int {
		if _, ok := known[key]; !ok {
			known[key] = len(known)
		}
		return known[key]
	}
	words := make([]scoredWord, len(forms))
	for i, f := range forms {
		w := &words[i]
		if f.label == borrowing.Loan {
			w.gold = 1
		}
		if answers[f.id] {
			w.answer = 1
		}
		if s.Average != "words" {
			w.cell = number(cells, f.fold)
		}
		if s.Average == "languages" {
			w.group = number(groups, f.Language)
		}
		if f.Concept == "" {
			f.Concept = "\t" + f.id
		}
		w.cluster = number(clusters, f.Concept)
	}
	return scoredWords{words, max(len(groups), 1), max(len(cells), 1), len(clusters)}
}

// average scores each cell, and averages over cells and then groups. Weights,
// if not nil, says how often each cluster counts.
func (s scoredWords) average(weights []float64) measures {
	cells := make([]counts, s.groups*s.cells)
	for _, w := range s.words {
		weight := 1.0
		if weights != nil {
			weight = weights[w.cluster]
		}
		cells[w.group*s.cells+w.cell][w.gold][w.answer] += weight
	}
	var mean measures
	for group := range slices.Chunk(cells, s.cells) {
		group = slices.DeleteFunc(group, func(c counts) bool { return c == counts{} })
		for _, c := range group {
			m, n := c.measures(), float64(len(group)*s.groups)
			mean = measures{mean.f1 + m.f1/n, mean.precision + m.precision/n, mean.recall + m.recall/n}
		}
	}
	return mean
}

// standardErrors resamples concepts, since the words for one are not
// independent.
func (s scoredWords) standardErrors(random *rand.Rand) measures {
	const samples = 500
	var f1, precision, recall []float64
	for weights := range resample.Bootstrap(s.clusters, samples, random) {
		m := s.average(weights)
		f1, precision, recall = append(f1, m.f1), append(precision, m.precision), append(recall, m.recall)
	}
	return measures{stat.StdDev(f1, nil), stat.StdDev(precision, nil), stat.StdDev(recall, nil)}
}

func (s scoredWords) confusion() *data.Confusion {
	c := &data.Confusion{Labels: []string{"not borrowed", "borrowed"}, Counts: [][]int{{0, 0}, {0, 0}}}
	for _, w := range s.words {
		c.Counts[w.gold][w.answer]++
	}
	return c
}

func (s scoreSettings) writeLanguages(to data.Table, forms []form, answers map[string]bool) error {
	byLanguage := map[string][]form{}
	for _, f := range forms {
		byLanguage[f.Language] = append(byLanguage[f.Language], f)
	}
	round := func(x float64) string { return strconv.FormatFloat(x, 'f', 3, 64) }
	var rows [][]string
	for _, language := range slices.Sorted(maps.Keys(byLanguage)) {
		words := s.arrange(byLanguage[language], answers)
		m, loans := words.average(nil), words.confusion().Counts[1]
		rows = append(rows, []string{language, strconv.Itoa(len(words.words)), strconv.Itoa(loans[0] + loans[1]), round(m.f1), round(m.precision), round(m.recall)})
	}
	return to.WriteTable([]string{"language", "words", "loans", "f1", "precision", "recall"}, rows)
}
