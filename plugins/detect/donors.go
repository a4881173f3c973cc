package detect

import (
	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type donorsInputs struct {
	Recipient  lang.Language            `doc:"The borrowing language."`
	Donors     map[string]lang.Language `doc:"The languages that may have lent words, by code."`
	Matches    map[string]Matches       `doc:"Each one's matches, from loan_match."`
	Targets    Forms                    `doc:"The words that were matched."`
	Background Forms                    `etymon:",optional" doc:"The background that they were matched with."`
}

type donorsOutputs struct {
	Found []string `doc:"The codes of the donors and relatives that it found."`
}

// Donors is the stage "loan_donors".
var Donors = sdk.Define("loan_donors", `Find which of many languages the words were borrowed from.

It takes the language that explains the most words, and then each further one that
explains enough of the rest. A language that has only borrowed the same words adds nothing.`,
	struct{}{}, chooseDonors).Parallel()

func chooseDonors(ctx *sdk.Context, _ struct{}, in donorsInputs, out *donorsOutputs) error {
	_, list, err := openList(in.Targets, in.Background, nil)
	if err != nil {
		return err
	}
	candidates, err := readDonors(in.Recipient, in.Donors, in.Matches, list)
	if err != nil {
		return err
	}
	out.Found = each(loan.World().Choose(list, candidates), func(place int) string { return candidates[place].Code })
	if len(out.Found) == 0 {
		ctx.Warnf("none of the %d languages matches more words than chance would; give more words, or their glosses", len(candidates))
	}
	return nil
}
