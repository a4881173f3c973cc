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
	Donors    []string `doc:"Further such languages of the list."`
	Evidence  string   `doc:"The evidence to weigh: all, or some of sounds, relatives, meaning, neighbours and donor, joined by +."`
	Ablations []string `doc:"Other sets of evidence to answer with, for comparison, such as \"sounds+relatives\"."`
	Threshold float64  `min:"0" max:"1" doc:"The least probability of a word that is called borrowed. With 0, each language gets the threshold with the best expected F1, which is below 0.5."`
	UseLabels bool     `doc:"Whether to learn from the labels."`
	Seed      sdk.Seed
}

type detectInputs struct {
	Forms     Forms                          `doc:"The word list, from wordlist_read."`
	Languages map[string]lang.Language       `etymon:",optional" doc:"Some languages of the list, by their names there. Their packs say which are related."`
	Lexicons  map[string]data.SoundedLexicon `etymon:",optional" doc:"The words of donors that are not in the list, by code."`
	Prior     data.File                      `etymon:",optional" doc:"Another prior for the detector than the embedded one, as a benchmark needs."`
}

type detectOutputs struct {
	Origins    data.Table            `doc:"For each word: id, borrowed, probability, etymon, and then its language, concept, form, label and donor."`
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
	task := borrowing.Task{Donors: s.donors(), Threads: ctx.Threads(), Rand: s.Seed.Rand, Progress: ctx.Progress}
	hasDonors := len(task.Donors)+len(in.Lexicons) > 0
	for i, names := range append([]string{s.Evidence}, s.Ablations...) {
		argument := "ablations"
		if i == 0 {
			argument = "evidence"
		}
		evidence, err := parseEvidence(argument, names, hasDonors)
		if err != nil {
			return err
		}
		task.Trials = append(task.Trials, evidence)
	}
	learns, err := s.fillTask(ctx, &task, forms)
	if err != nil {
		return err
	}
	j := judge{ctx: ctx, in: in, forms: forms, heard: slices.Clone(forms), listed: task.Donors}
	if hasDonors || !learns {
		if err := transcribe(ctx, j.heard, in.Languages); err != nil {
			return err
		}
	}
	if err := j.gatherDonors(); err != nil {
		return err
	}
	if err := j.checkConcepts(learns); err != nil {
		return err
	}
	answer := j.answerAlone
	if learns {
		answer = j.answerFromLabels
	}
	trials, err := answer(task)
	if err != nil {
		return err
	}
	for i, name := range s.Ablations {
		if err := writeOrigins(out.Ablations[name], s.decide(trials[i+1])); err != nil {
			return err
		}
	}
	answers := s.decide(trials[0])
	if err := writeOrigins(out.Origins, answers); err != nil {
		return err
	}
	return out.Borrowings.write(answers)
}

// donors returns those of the list, each once.
func (s detectSettings) donors() []string {
	names := slices.Sorted(slices.Values(append([]string{s.Donor}, s.Donors...)))
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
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

// fillTask adds the words and their labels, and reports whether there are enough to learn from.
func (s detectSettings) fillTask(ctx *sdk.Context, task *borrowing.Task, forms []form) (learns bool, err error) {
	counts := map[borrowing.Label]int{}
	for _, f := range forms {
		task.Labels = append(task.Labels, f.label)
		counts[f.label]++
	}
	var folds int
	task.Words = withClasses(forms)
	task.Folds, folds = numberFolds(forms)
	learns = s.UseLabels && min(counts[borrowing.Loan], counts[borrowing.Native]) >= leastLabels
	switch {
	case learns && (folds < 3 || folds > maxFolds):
		return false, sdk.ArgErrorf("forms", "the labelled words are in %d folds; there must be from 3 to %d", folds, maxFolds)
	case !learns && s.UseLabels:
		ctx.Notef("Words are judged without labels. To learn from those takes %d of each kind.", leastLabels)
	}
	return learns, nil
}

// An answer is a form with its judgement.
type answer struct {
	form
	borrowed    bool
	probability float64
	source      // of its likeliest match, which counts only if the word is borrowed
}

func (a answer) rounded() string { return strconv.FormatFloat(a.probability, 'f', 4, 64) }

// decide applies the user's threshold.
func (s detectSettings) decide(answers []answer) []answer {
	answers = slices.Clone(answers)
	for i := range answers {
		a := &answers[i]
		if s.Threshold > 0 {
			a.borrowed = a.probability >= s.Threshold
		}
		if !a.borrowed {
			a.source = source{}
		}
	}
	return answers
}

func writeOrigins(to data.Table, answers []answer) error {
	table, err := to.CreateTable("id", "borrowed", "probability", "etymon", "language", "concept", "form", "label", "donor")
	if err != nil {
		return err
	}
	for _, a := range answers {
		table.Write(a.id, strconv.FormatBool(a.borrowed), a.rounded(), a.etymon, a.Language, a.Concept, a.Spelling, formatLabel(a.label), a.donor)
	}
	return table.Close()
}
