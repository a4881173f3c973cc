package wordlist

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/etymon-nlp/etymon/plugins/lib/borrowing"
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
var Score = sdk.Define("wordlist_score", `Score answers against the labels of a word list.

A fold with no right loan scores 0. An interval is the score plus or minus 1.96
standard errors, from a bootstrap over concepts.`, scoreSettings{Average: "words"}, score)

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
	m, errs := all.Mean(), all.StandardErrors(s.Seed.Rand(0))
	e := data.Evaluation{Scores: map[string]float64{}, Intervals: map[string][2]float64{}, Confusion: &data.Confusion{Labels: []string{"not borrowed", "borrowed"}, Counts: all.Confusion()}}
	report := func(name string, value, standardError float64) {
		e.Scores[name] = value
		e.Intervals[name] = [2]float64{max(value-1.96*standardError, 0), min(value+1.96*standardError, 1)}
	}
	report("f1", m.F1, errs.F1)
	report("precision", m.Precision, errs.Precision)
	report("recall", m.Recall, errs.Recall)
	ctx.Notef("F1 %.3f %.3f on %d words; precision %.3f, recall %.3f", m.F1, e.Intervals["f1"], len(forms), m.Precision, m.Recall)
	for _, name := range slices.Sorted(maps.Keys(in.Ablations)) {
		other, err := readAnswers(in.Ablations[name], forms)
		if err != nil {
			return err
		}
		ablated, key := s.arrange(forms, other), "f1_"+name
		report(key, ablated.Mean().F1, ablated.StandardErrors(s.Seed.Rand(0)).F1)
		ctx.Notef("F1 %.3f %.3f from %s", e.Scores[key], e.Intervals[key], name)
	}
	out.F1 = m.F1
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

// arrange puts each answer in the fold and language that it is averaged by.
func (s scoreSettings) arrange(forms []form, answers map[string]bool) *borrowing.Scorer {
	var scorer borrowing.Scorer
	for _, f := range forms {
		w := borrowing.ScoredWord{Gold: f.label == borrowing.Loan, Answer: answers[f.id], Concept: cmp.Or(f.Concept, "\t"+f.id)}
		if s.Average != "words" {
			w.Fold = f.fold
		}
		if s.Average == "languages" {
			w.Language = f.Language
		}
		scorer.Add(w)
	}
	return &scorer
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
		m, loans := words.Mean(), words.Confusion()[1]
		rows = append(rows, []string{language, strconv.Itoa(len(byLanguage[language])), strconv.Itoa(loans[0] + loans[1]), round(m.F1), round(m.Precision), round(m.Recall)})
	}
	return to.WriteTable([]string{"language", "words", "loans", "f1", "precision", "recall"}, rows)
}
