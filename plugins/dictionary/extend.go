// Package dictionary holds the stages that add loanwords to a dictionary.
package dictionary

import (
	"slices"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// Stages returns the stages of this package.
func Stages() []sdk.Part { return []sdk.Part{Extend, Lift, LoanPairs} }

type extendSettings struct {
	Threshold float64  `min:"0" max:"1" doc:"The least probability of a pair that is added."`
	Donors    []string `doc:"Add only loans from these languages. Empty means all."`
}

type extendInputs struct {
	Origins    data.Origins    `doc:"A classifier's answers: word, origin, probability, etymon and name."`
	Dictionary data.Dictionary `etymon:",optional" doc:"Your dictionary: a table of words and translations, with any other columns."`
	Recipient  lang.Language   `etymon:",optional" doc:"The language of the words. With it, a word is recognised however it is typed."`
}

type extendOutputs struct {
	Dictionary data.Dictionary `doc:"Your rows, and then the new pairs with their origin, source and score."`
	Added      int             `doc:"How many pairs were added."`
}

// Extend is the stage "dictionary_extend".
var Extend = sdk.Define("dictionary_extend", `Add confident loanwords and their etymons to a dictionary.

Names, loans without an etymon and pairs that the dictionary has are not added.
New rows have "etymon" as their source, so that they can be told from yours. A row
of yours that has such a pair gets its origin and score, if both cells are blank. In LIFT,
the entry of the word gets them, and the etymon has a column of its own.`,
	extendSettings{Threshold: 0.8}, extend)

func extend(ctx *sdk.Context, s extendSettings, in extendInputs, out *extendOutputs) error {
	origins, _, err := in.Origins.Read()
	if err != nil {
		return err
	}
	loans, err := s.confident(ctx, origins)
	if err != nil {
		return err
	}
	glossary, err := read(in.Dictionary)
	if err != nil {
		return err
	}
	fresh, listed, err := unlisted(loans, glossary, in.Recipient)
	if err != nil {
		return err
	}
	add(&glossary, fresh)
	annotate(&glossary, listed)
	out.Added = len(fresh)
	ctx.Notef("added %d pairs; %d more were there already", len(fresh), len(loans)-len(fresh))
	return out.Dictionary.Write(glossary)
}

func notDonors() []string { return []string{"", data.Native, data.Other, data.Unknown} }

// confident returns the loans that deserve an entry.
func (s extendSettings) confident(ctx *sdk.Context, origins []data.Origin) ([]data.Origin, error) {
	var donors []string
	for _, name := range s.Donors {
		code, ok := iso.Code(name)
		if !ok {
			return nil, sdk.ArgErrorf("donors", "%q is not a language's ISO 639-3 code or English name", name)
		}
		donors = append(donors, code)
	}
	var loans []data.Origin
	var doubtful, names, bare int
	for _, o := range origins {
		switch {
		case slices.Contains(notDonors(), o.Origin):
		case len(donors) > 0 && !slices.Contains(donors, o.Origin):
		case o.Probability < s.Threshold:
			doubtful++
		case o.Name:
			names++
		case o.Etymon == "":
			bare++
		default:
			loans = append(loans, o)
		}
	}
	if doubtful+names+bare > 0 {
		ctx.Notef("loans left out of the dictionary: %d not sure enough, %d names, %d without an etymon", doubtful, names, bare)
	}
	return loans, nil
}
