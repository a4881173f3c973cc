package wordlist

import (
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/borrowing"
	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type detectSettings struct {
	Donor     string   `doc:"The language of the list whose loans are sought, as wordlist_read gives it."`
	Donors    []string `doc:"Further such languages of the list."`
	Evidence  string   `doc:"The evidence to weigh: all, or some of sounds, relatives, meaning, neighbours, donor and prior, joined by +."`
	Ablations []string `doc:"Other sets of evidence to answer with, for comparison, such as \"sounds+relatives\"."`
	Threshold float64  `min:"0" max:"1" doc:"The least probability of a word that is called borrowed. With 0, each language gets the threshold with the best expected F1, which is below 0.5."`
	UseLabels bool     `doc:"Whether to learn from the labels."`
}

type detectInputs struct {
	Forms     Forms                          `doc:"The word list, from wordlist_read."`
	Languages map[string]lang.Language       `etymon:",optional" doc:"Some languages of the list, by their names there, and other donors by code. Their packs say which are related."`
	Lexicons  map[string]data.SoundedLexicon `etymon:",optional" doc:"The words of donors that are not in the list, by code."`
	Prior     data.File                      `etymon:",optional" doc:"A loanword detector to use in place of the built-in one, such as one that was trained without the test languages."`
}

type detectOutputs struct {
	Origins    data.Table            `doc:"For each word: id, borrowed, probability, etymon, and then its language, concept, form, label and donor."`
	Borrowings Borrowings            `doc:"The words that are called borrowed, as a CLDF BorrowingTable."`
	Ablations  map[string]data.Table `keys:"ablations" doc:"The origins under each ablation."`
}

// Detect judges every word of a list.
var Detect = sdk.Define("wordlist_detect", `Find the loanwords in a comparative word list.

It needs no labels. With donors, it finds the words that are like theirs and are not
inherited, and proposes etymons. With none, it finds the words that look foreign or
break the pattern of inheritance. Labels correct these answers. A labelled word is
judged without any label of its own fold, in any language, so the answers can be
scored, and where they differ from a label, that label deserves a second look.`, detectSettings{Evidence: "all", UseLabels: true}, detect).Parallel()

func detect(ctx *sdk.Context, s detectSettings, in detectInputs, out *detectOutputs) error {
	forms, err := in.Forms.read()
	if err != nil {
		return err
	}
	if err := transcribe(ctx, forms, in.Languages); err != nil {
		return err
	}
	task := borrowing.Task{
		Donors: s.donors(), Descent: cognateTask(ctx, forms, in.Languages), Related: in.related, Borrower: in.borrower,
		Threads: ctx.Threads(), Progress: ctx.Progress,
	}
	if err := in.readDonors(&task); err != nil {
		return err
	}
	if err := s.fillTask(&task, forms); err != nil {
		return err
	}
	learns := slices.ContainsFunc(task.Labels, func(l borrowing.Label) bool { return l != borrowing.Unlabelled })
	if err := checkDonors(ctx, task, learns); err != nil {
		return err
	}
	found, err := borrowing.Detect(ctx, task)
	if err != nil {
		return err
	}
	if err := cognate.CheckSize(task.Descent.Words); err != nil {
		ctx.Warnf("The languages were not compared with each other, so inherited words may be taken for loans: %v.", err)
	}
	if !learns {
		noteUnsupervised(ctx, task, found)
	}
	for i, name := range s.Ablations {
		if err := writeOrigins(out.Ablations[name], s.decide(forms, found.Trials[i+1])); err != nil {
			return err
		}
	}
	answers := s.decide(forms, found.Trials[0])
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

// fillTask adds the words, their labels and the trials.
func (s detectSettings) fillTask(task *borrowing.Task, forms []form) error {
	for i, names := range append([]string{s.Evidence}, s.Ablations...) {
		argument := "ablations"
		if i == 0 {
			argument = "evidence"
		}
		evidence, err := parseEvidence(argument, names, len(task.Donors)+len(task.Lexicons) > 0)
		if err != nil {
			return err
		}
		task.Trials = append(task.Trials, evidence)
	}
	task.Labels = make([]borrowing.Label, len(forms))
	for i, f := range forms {
		f.Gloss, f.Spelling = f.meaning(), norm.NFC.String(f.Spelling)
		task.Words = append(task.Words, f.Word)
		if s.UseLabels {
			task.Labels[i] = f.label
		}
	}
	var folds int
	task.Folds, folds = numberFolds(forms)
	if s.UseLabels && folds > maxFolds {
		return sdk.ArgErrorf("forms", "the labelled words are in %d folds; the limit is %d", folds, maxFolds)
	}
	return nil
}

// An answer is a form with its judgement.
type answer struct {
	form
	borrowing.Answer
	etymonID string
}

func (a answer) rounded() string { return strconv.FormatFloat(a.Probability, 'f', 4, 64) }

// decide applies the user's threshold, and keeps the sources of loans only.
func (s detectSettings) decide(forms []form, judged []borrowing.Answer) []answer {
	answers := make([]answer, len(forms))
	for i, a := range judged {
		if s.Threshold > 0 {
			a.Borrowed = a.Probability >= s.Threshold
		}
		if !a.Borrowed {
			a.Source = borrowing.Source{}
		}
		answers[i] = answer{form: forms[i], Answer: a}
		if a.Listed {
			answers[i].etymonID = forms[a.Source.Word].id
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
		table.Write(a.id, strconv.FormatBool(a.Borrowed), a.rounded(), a.Etymon, a.Language, a.Concept, a.Spelling, formatLabel(a.label), a.Donor)
	}
	return table.Close()
}
