package detect

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type detectSettings struct {
	Recall  float64  `min:"0.01" max:"100" doc:"How readily a word is called a loan. The odds of a loan are multiplied by this, so a higher value finds more loans, and a lower one surer ones."`
	Ignore  []string `doc:"Families of evidence to leave out: lexicon, contact, characters, shape, meaning, spelling, corpus, pos."`
	Details bool     `doc:"Whether to write the table of evidence, which is large."`
}

type detectInputs struct {
	Recipient  lang.Language            `doc:"The borrowing language."`
	Donors     map[string]lang.Language `etymon:",optional" doc:"The lending languages, by code."`
	Matches    map[string]Matches       `etymon:",optional" doc:"Each one's matches, from loan_match."`
	Readings   Readings                 `doc:"The words as given, from loan_forms."`
	Forms      Forms                    `doc:"Their forms. A word with a label keeps it."`
	Background Forms                    `etymon:",optional" doc:"The same background that loan_match was given."`
	Evidence   []data.Evidence          `etymon:",optional" doc:"Your own tables of words and numbers, at any scale. Labels show what they are worth, and a saved model then needs them. A stem that a table lacks has the mean of its listed inflections, or else 0."`
	Hints      []data.Evidence          `etymon:",optional" doc:"Further tables of evidence from other stages, such as pos_tag. A saved model can do without these."`
	Dev        []data.Labels            `etymon:",optional" doc:"Some of the labels, which are held out to decide how far the others may change the built-in model."`
	Examples   data.Table               `etymon:",optional" doc:"A table of word and example, as from vocabulary."`
	Learned    Learned                  `etymon:",optional" doc:"What a saved model has learned, to apply in place of learning."`
}

type detectOutputs struct {
	Origins         data.Origins   `doc:"A row for every word, spelt as given: its origin, probabilities and etymon, and why."`
	Entries         data.Origins   `doc:"A row for each borrowed stem, with the probability that both origin and etymon are right: what a dictionary needs."`
	Candidates      data.Table     `doc:"Each stem's likely etymons in every donor, with their glosses, probabilities and aligned sounds."`
	Donors          data.Table     `doc:"Each origin's share of the stems, and its surest examples."`
	Correspondences data.Table     `doc:"What each sound of each donor becomes: how many times, and in what share of cases."`
	Evidence        data.Table     `doc:"With details: each form's evidence before any label, in a column for each origin and feature. An empty cell is not known."`
	Learned         Learned        `doc:"What it has learned, for loan_pack."`
	Needs           []string       `doc:"The names of your own columns that it has learned to use."`
	Counts          map[string]int `doc:"How many words got each origin."`
}

// Detect is the stage "loan_detect".
var Detect = sdk.Define("loan_detect", `Give each word an origin, an etymon and their probabilities.

A model that was trained on many other languages weighs each word's matches, its
meaning, and how it sounds beside the rest of the list. Labels correct that model
in proportion to their number. An inflected word gets its stem's origin.`,
	detectSettings{Recall: loan.DefaultRecall}, detect).Parallel()

func detect(ctx *sdk.Context, s detectSettings, in detectInputs, out *detectOutputs) error {
	model, err := in.Learned.read()
	if err != nil {
		return err
	}
	forms, list, err := openList(in.Forms, in.Background, model)
	if err != nil {
		return err
	}
	donors, donorsErr := readDonors(in.Recipient, in.Donors, in.Matches, list)
	hints, hintsErr := readEvidence(nil, in.Hints)
	readings, readingsErr := in.Readings.read()
	own, ownErr := readOwnEvidence(in.Recipient, in.Evidence, forms, readings, model == nil)
	if err := cmp.Or(donorsErr, hintsErr, readingsErr, ownErr); err != nil {
		return err
	}
	given := loan.Given{Own: own, Hints: hints.columnsFor(forms)}
	warnOfAbsentFamilies(ctx, s.Ignore, given)
	e := explainer{forms: forms, recall: s.Recall}
	if model != nil {
		e.Decision, err = apply(ctx, model, list, donors, given)
	} else {
		e.Decision, err = in.learn(ctx, loan.World().Judge(list, donors, s.Ignore...), forms, readings, given)
	}
	if err != nil {
		return err
	}
	in.noteSharedWords(ctx, e.Decision)
	saved := aside(func() ([]string, error) {
		learned := model
		if learned == nil {
			learned = e.Model()
		}
		return learned.Needs, out.Learned.write(learned)
	})
	a := answers{readings: readings, forms: forms, hints: hints}
	if err := a.decide(in.Recipient, in.Examples, e.bestMatch, e.verdict); err != nil {
		return err
	}
	out.Counts, err = a.write(ctx, out.Origins, out.Entries)
	needs, savedErr := saved()
	out.Needs = needs
	return errors.Join(err, savedErr, e.writeCandidates(a, out.Candidates), e.writeDonors(a, out.Donors), writeCorrespondences(e.Donors, out.Correspondences), e.writeEvidence(out.Evidence, s.Details))
}

// noteSharedWords says why a donor with many matches may have no loans.
func (in detectInputs) noteSharedWords(ctx *sdk.Context, d *loan.Decision) {
	for place, donor := range d.Donors {
		switch name, recipient := nameOfOrigin(donor.Code), in.Recipient.Info().Name; {
		case donor.Borrower:
			ctx.Notef("%s has borrowed much from %s, so shared words count as native unless labels show otherwise", name, recipient)
		case d.Related(place):
			ctx.Notef("%s is taken to be related to %s, so shared words count as native unless labels, or their meaning and close likeness, show otherwise", name, recipient)
		default:
			in.warnOfUnnamedLender(ctx, donor)
		}
	}
}

// warnOfUnnamedLender covers Turkish as a donor to a dialect of Arabic. Only the lexicon of Arabic can show which words went the other way.
func (in detectInputs) warnOfUnnamedLender(ctx *sdk.Context, donor loan.Donor) {
	recipient := in.Recipient.Info()
	relatives := slices.DeleteFunc(slices.Clone(donor.Lenders), func(code string) bool {
		return !recipient.Related(lang.Info{Code: code})
	})
	if len(relatives) > 0 && !slices.ContainsFunc(relatives, func(code string) bool { return in.Matches[code].Given() }) {
		name, lender := nameOfOrigin(donor.Code), nameOfOrigin(relatives[0])
		ctx.Warnf("%s has borrowed much from %s, a relative of %s; name %s as a donor too, or inherited words will pass as loans from %s", name, lender, recipient.Name, lender, name)
	}
}

func apply(ctx *sdk.Context, model *loan.Model, list *match.List, donors []loan.Donor, given loan.Given) (*loan.Decision, error) {
	if !slices.EqualFunc(donors, model.Donors, func(d loan.Donor, saved loan.SavedDonor) bool {
		return d.Code == saved.Code && saved.Found.Uses(d.Alphabets)
	}) {
		return nil, sdk.ArgErrorf("matches", "they are not those of the model's donors")
	}
	for _, name := range model.Needs {
		if given.Own.Find(name) == nil {
			return nil, sdk.ArgErrorf("evidence", "the model was trained with your own column %q, and needs it for these words too", name)
		}
	}
	for _, column := range given.Own {
		if !slices.Contains(model.Needs, column.Name) {
			ctx.Warnf("the column %q is not used: the model was not trained with it", column.Name)
		}
	}
	return model.Apply(list, donors, given), nil
}

// checkSize refuses a list that is too short to show how likely a match is by chance,
// since every word would then seem borrowed. Known loans need only their etymons.
func (in detectInputs) checkSize(forms []form) error {
	const leastStems = 20
	isNative := func(f form) bool { return f.origin == data.Native }
	if len(forms) >= leastStems || len(labelledOnly(forms)) == len(forms) || slices.ContainsFunc(forms, isNative) {
		return nil
	}
	return sdk.ArgErrorf("forms", "%d stems are too few to learn what is usual in %s; give more words, a corpus, some native labels or a saved model", len(forms), in.Recipient.Info().Name)
}

func (in detectInputs) learn(ctx *sdk.Context, j *loan.Judgement, forms []form, readings []reading, given loan.Given) (*loan.Decision, error) {
	if err := in.checkSize(forms); err != nil {
		return nil, err
	}
	dev, err := readLabels(ctx, in.Recipient, in.Dev, each(forms, func(f form) key { return f.key }), readings)
	if err != nil {
		return nil, err
	}
	var labels []loan.Label
	withEtymon := map[string][]int{}
	for i, f := range forms {
		if f.origin == "" {
			continue
		}
		if f.etymon != "" && f.etymon != data.NoEtymon && in.Matches[f.origin].Given() {
			withEtymon[f.origin] = append(withEtymon[f.origin], len(labels))
		}
		labels = append(labels, loan.Label{Word: i, Origin: f.origin, Dev: dev[f.unspoken()].origin != ""})
	}
	for _, code := range slices.Sorted(maps.Keys(withEtymon)) {
		etymons, err := readEtymonsAs(ctx, in.Donors[code], each(withEtymon[code], func(at int) string { return forms[labels[at].Word].etymon }))
		if err != nil {
			return nil, err
		}
		for i, at := range withEtymon[code] {
			labels[at].Etymon = etymons[i]
		}
	}
	return j.Decide(labels, given)
}
