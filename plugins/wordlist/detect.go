package wordlist

import (
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/borrowing"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type detectSettings struct {
	Donor     string   `doc:"The language of the list whose loans are sought, as wordlist_read gives it."`
	Evidence  string   `doc:"The evidence to weigh: all, or some of sounds, relatives, meaning, neighbours and donor, joined by +."`
	Ablations []string `doc:"Other sets of evidence to answer with, for comparison, such as \"sounds+relatives\"."`
	Threshold float64  `min:"0" max:"1" doc:"The least probability of a word that is called borrowed. With 0, each language gets the threshold with the best expected F1, which is below 0.5."`
	UseLabels bool     `doc:"Whether to learn from the labels."`
	Seed      sdk.Seed
}

type detectInputs struct {
	Forms     Forms                    `doc:"The word list, from wordlist_read."`
	Languages map[string]lang.Language `etymon:",optional" doc:"Some languages of the list, by their names there. Their packs say which are related."`
}

type detectOutputs struct {
	Origins    data.Table            `doc:"For each word: id, borrowed, probability, etymon, and then its language, concept, form and label."`
	Borrowings Borrowings            `doc:"The words that are called borrowed, as a CLDF BorrowingTable."`
	Ablations  map[string]data.Table `keys:"ablations" doc:"The origins under each ablation."`
}

// Detect judges every word of a list.
var Detect = sdk.Define("wordlist_detect", `Finds the loanwords in a comparative word list.

It learns from the list's labels. A labelled word is judged without any label of
its own fold, in any language, so the answers can be scored, and where they
differ from a label, that label deserves a second look. With a donor it also
proposes etymons. Without labels, it finds the words that are like the donor's and
are not inherited, or with no donor, those that break the pattern of inheritance.`, detectSettings{Evidence: "all", UseLabels: true}, detect).Parallel()

// leastLabels is how many loans, and how many other words, must be labelled.
const leastLabels = 5

func detect(ctx *sdk.Context, s detectSettings, in detectInputs, out *detectOutputs) error {
	forms, err := in.Forms.read()
	if err != nil {
		return err
	}
	task := borrowing.Task{Donor: s.Donor, Prior: soundChange, Threads: ctx.Threads(), Rand: s.Seed.Rand, Progress: ctx.Progress}
	for i, names := range append([]string{s.Evidence}, s.Ablations...) {
		argument := "ablations"
		if i == 0 {
			argument = "evidence"
		}
		evidence, err := parseEvidence(argument, names, s.Donor != "")
		if err != nil {
			return err
		}
		task.Trials = append(task.Trials, evidence)
	}
	if err := s.fillTask(ctx, &task, forms); err != nil {
		return err
	}
	trials, err := judge(ctx, task, forms, in.Languages)
	if err != nil {
		return err
	}
	for i, name := range s.Ablations {
		if err := writeOrigins(out.Ablations[name], s.answers(forms, trials[i+1])); err != nil {
			return err
		}
	}
	answers := s.answers(forms, trials[0])
	if err := writeOrigins(out.Origins, answers); err != nil {
		return err
	}
	return out.Borrowings.write(answers)
}

func parseEvidence(argument, names string, donor bool) ([]borrowing.Evidence, error) {
	all := borrowing.AllEvidence()
	if names == "all" {
		return all, nil
	}
	var chosen []borrowing.Evidence
	for name := range strings.SplitSeq(names, "+") {
		evidence := borrowing.Evidence(strings.TrimSpace(name))
		if !slices.Contains(all, evidence) {
			return nil, sdk.ArgErrorf(argument, "there is no evidence called %q; write all, or join some of %q with +", name, all)
		}
		if evidence == borrowing.Donor && !donor {
			return nil, sdk.ArgErrorf(argument, "the evidence %q needs a donor", name)
		}
		chosen = append(chosen, evidence)
	}
	return chosen, nil
}

// fillTask adds the words and their labels, if there are enough to learn from.
func (s detectSettings) fillTask(ctx *sdk.Context, task *borrowing.Task, forms []form) error {
	counts := map[borrowing.Label]int{}
	for _, f := range forms {
		task.Labels = append(task.Labels, f.label)
		counts[f.label]++
	}
	var folds int
	task.Words = withClasses(forms)
	task.Folds, folds = numberFolds(forms)
	loans, natives := counts[borrowing.Loan], counts[borrowing.Native]
	enough := s.UseLabels && min(loans, natives) >= leastLabels
	switch {
	case task.Donor != "" && !slices.ContainsFunc(forms, func(f form) bool { return f.Language == task.Donor }):
		return sdk.ArgErrorf("donor", "the word list has no words of %q", task.Donor)
	case enough && (folds < 3 || folds > maxFolds):
		return sdk.ArgErrorf("forms", "the labelled words are in %d folds; there must be from 3 to %d", folds, maxFolds)
	case enough:
		if task.Donor != "" && !meetsDonor(forms, task.Donor) {
			ctx.Warnf("No word has a concept in common with the donor's, which is the best evidence of a loan.")
		}
	case task.Donor == "" && sharesConcept(cognateWords(forms)):
		ctx.Notef("Words are judged only by how they break the pattern of inheritance. To learn more takes %d labels of each kind, or a donor.", leastLabels)
		clear(task.Labels)
	case task.Donor == "" && !s.UseLabels:
		return sdk.ArgErrorf("use_labels", "without labels, the list must have several languages with words for the same concepts")
	case task.Donor == "":
		return sdk.ArgErrorf("forms", "the list labels %d loans and %d other words; label at least %d of each in a borrowed column, "+
			"or add other languages' words for the same concepts", loans, natives, leastLabels)
	case !slices.ContainsFunc(forms, func(f form) bool { return f.Concept != "" }):
		return sdk.ArgErrorf("forms", "the list has too few labels and no concept column, so its words cannot be matched with the donor's")
	case !meetsDonor(forms, task.Donor):
		return sdk.ArgErrorf("forms", "the list has too few labels, and no word has a concept in common with the donor's; write each concept alike in every language")
	default:
		ctx.Notef("Words are judged only by their match with the donor's. To learn more takes %d labels of each kind.", leastLabels)
		clear(task.Labels)
	}
	return nil
}

func meetsDonor(forms []form, donor string) bool {
	lent := map[string]bool{}
	for _, f := range forms {
		if f.Language == donor && f.Concept != "" {
			lent[f.Concept] = true
		}
	}
	return slices.ContainsFunc(forms, func(f form) bool { return f.Language != donor && lent[f.Concept] })
}

// An answer is a form with its judgement.
type answer struct {
	form
	borrowed    bool
	probability float64
	etymon      form // zero unless the word is borrowed and has a match
}

func (a answer) rounded() string { return strconv.FormatFloat(a.probability, 'f', 4, 64) }

func (s detectSettings) answers(forms []form, judged []borrowing.Answer) []answer {
	answers := make([]answer, len(forms))
	for i, j := range judged {
		a := answer{form: forms[i], borrowed: j.Borrowed, probability: j.Probability}
		if s.Threshold > 0 {
			a.borrowed = j.Probability >= s.Threshold
		}
		if a.borrowed && j.Etymon >= 0 {
			a.etymon = forms[j.Etymon]
		}
		answers[i] = a
	}
	return answers
}

func writeOrigins(to data.Table, answers []answer) error {
	table, err := to.CreateTable("id", "borrowed", "probability", "etymon", "language", "concept", "form", "label")
	if err != nil {
		return err
	}
	for _, a := range answers {
		table.Write(a.id, strconv.FormatBool(a.borrowed), a.rounded(), a.etymon.Spelling, a.Language, a.Concept, a.Spelling, formatLabel(a.label))
	}
	return table.Close()
}
