package wordlist

import (
	"encoding/json"
	"io"
	"maps"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/borrowing"
	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// readDonors adds the lexicons to a task, and the prior that matches them.
func (in detectInputs) readDonors(task *borrowing.Task) (err error) {
	task.Lexicons = map[string][]match.Entry{}
	for _, code := range slices.Sorted(maps.Keys(in.Lexicons)) {
		words, err := in.Lexicons[code].Read()
		if err != nil {
			return err
		}
		if len(words) == 0 {
			return sdk.ArgErrorf("lexicons", "that of %s has no words", code)
		}
		for _, word := range words {
			task.Lexicons[code] = append(task.Lexicons[code], match.Entry(word))
		}
	}
	task.Prior, err = in.prior()
	return err
}

func (in detectInputs) prior() (*loan.Prior, error) {
	if !in.Prior.Given() {
		return loan.World(), nil
	}
	p, err := data.Decode(in.Prior, func(r io.Reader) (p loan.Prior, err error) {
		err = json.NewDecoder(r).Decode(&p)
		return p, err
	})
	if err == nil && (!p.First.Fits() || !p.Second.Fits()) {
		err = in.Prior.Errorf(0, "is not a prior of the loanword detector")
	}
	return &p, err
}

// related says what the packs know of two languages.
func (in detectInputs) related(language, donor string) (related, known bool) {
	first, second := in.Languages[language], in.Languages[donor]
	if first == nil || second == nil {
		return false, false
	}
	return first.Info().Related(second.Info()), true
}

func (in detectInputs) borrower(language, donor string) bool {
	first, second := in.Languages[language], in.Languages[donor]
	return first != nil && second != nil && second.Info().BorrowsFrom(first.Info())
}

// checkDonors refuses a list whose words can be matched with a donor's neither by meaning nor by labels.
func checkDonors(ctx *sdk.Context, task borrowing.Task, learns bool) error {
	for _, donor := range task.Donors {
		concepts := map[string]bool{}
		for _, w := range task.Words {
			if w.Language == donor {
				concepts[w.Concept] = w.Concept != ""
			}
		}
		switch {
		case len(concepts) == 0:
			return sdk.ArgErrorf("donor", "the word list has no words of %q", donor)
		case slices.ContainsFunc(task.Words, func(w borrowing.Word) bool { return w.Language != donor && concepts[w.Concept] }):
		case learns:
			ctx.Warnf("No word has a concept in common with the donor's, which is the best evidence of a loan.")
		case !slices.ContainsFunc(task.Words, func(w borrowing.Word) bool { return w.Concept != "" }):
			return sdk.ArgErrorf("forms", "the list has no labels and no concept column, so its words cannot be matched with the donor's")
		default:
			return sdk.ArgErrorf("forms", "the list has no labels, and no word has a concept in common with the donor's; write each concept alike in every language")
		}
	}
	return nil
}

// noteUnsupervised says what the answers rest on where there are no labels.
func noteUnsupervised(ctx *sdk.Context, task borrowing.Task, found *borrowing.Result) {
	ctx.Notef("Words are judged without labels.")
	switch {
	case len(task.Donors)+len(task.Lexicons) > 0:
	case found.Cognates == nil:
		ctx.Warnf("With no labels, no donor and no languages to compare, words are judged only by their form and meaning. That is a rough guess.")
	default:
		noteFamilies(ctx, found.Cognates)
	}
	for _, donor := range task.Donors {
		if names := found.Related[donor]; names != nil {
			ctx.Notef("Words that %s may have inherited along with %s do not count as loans. A column family says which languages are related.", some(names, 5, ", "), donor)
		}
		if names := found.Doubtful[donor]; names != nil {
			ctx.Warnf("The list does not show whether %s is related to %s. If it is, inherited words may be taken for loans; add a column family.", donor, some(names, 5, ", "))
		}
	}
}
