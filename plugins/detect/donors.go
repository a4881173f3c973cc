package detect

import (
	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type donorsInputs struct {
	Recipient  lang.Language            `doc:"The borrowing language."`
	Donors     map[string]lang.Language `doc:"The languages that may have lent words, by code."`
	Matches    map[string]Matches       `doc:"Each one's matches, from loan_match."`
	Targets    Forms                    `doc:"The words that were matched."`
	Background Forms                    `etymon:",optional" doc:"The same background that loan_match was given."`
}

func (in donorsInputs) open() (*match.List, []loan.Donor, error) {
	_, list, err := openList(in.Targets, in.Background, nil)
	if err != nil {
		return nil, nil, err
	}
	donors, err := readDonors(in.Recipient, in.Donors, in.Matches, list)
	return list, donors, err
}

type chooseInputs struct {
	donorsInputs
	Readings Readings `etymon:",optional" doc:"The words as given, from loan_forms. Their capitals show the names, which are passed over."`
}

// names returns the places of the words that are never written small.
func (in chooseInputs) names(list *match.List) (places []int, err error) {
	if !in.Readings.Given() {
		return nil, nil
	}
	readings, err := in.Readings.read()
	named, telling := capitalised(readings, nil)
	for i, w := range list.Words {
		if telling && named[w.Spelling] {
			places = append(places, i)
		}
	}
	return places, err
}

type donorsOutputs struct {
	Found []string `doc:"The codes of the donors and relatives that it found."`
}

// Donors is the stage "loan_donors".
var Donors = sdk.Define("loan_donors", `Find which of many languages the words were borrowed from.

It takes the language that explains the most words, and then each further one that
explains enough of the rest. A language that has only borrowed the same words adds nothing.`,
	struct{}{}, chooseDonors).Parallel()

func chooseDonors(ctx *sdk.Context, _ struct{}, in chooseInputs, out *donorsOutputs) error {
	list, candidates, err := in.open()
	if err != nil {
		return err
	}
	names, err := in.names(list)
	if err != nil {
		return err
	}
	out.Found = each(loan.World().Choose(list, candidates, names...), func(place int) string { return candidates[place].Code })
	if len(out.Found) == 0 {
		ctx.Warnf("no language matches more words than chance would; give more words, or their glosses")
	}
	return nil
}

type correspondencesOutputs struct {
	Correspondences data.Table `doc:"What each sound of each donor becomes: how many times, and in what share of cases."`
}

// Correspondences is the stage "loan_correspondences".
var Correspondences = sdk.Define("loan_correspondences", `List the sound changes that loan_match has learned.

loan_detect writes a better list, since it has weighed rival donors and labels.`,
	struct{}{}, listCorrespondences)

func listCorrespondences(_ *sdk.Context, _ struct{}, in donorsInputs, out *correspondencesOutputs) error {
	list, donors, err := in.open()
	if err != nil {
		return err
	}
	for i, donor := range donors {
		donors[i].Donor = donor.Under(list, loan.World().Substitutions, donor.Adaptation)
	}
	return writeCorrespondences(donors, out.Correspondences)
}
