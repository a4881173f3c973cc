package dictionary

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/language"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

type liftSettings struct {
	Threshold float64 `min:"0" max:"1" doc:"The least probability of an origin that is written."`
}

type liftInputs struct {
	Files     []data.File   `etymon:",optional" doc:"The first of these that is LIFT, or a FieldWorks export's folder or zip archive, is written again."`
	Origins   data.Origins  `doc:"A classifier's answers. A reviewed word has the probability 1."`
	Etymons   data.Origins  `etymon:",optional" doc:"Loans with the probability that the etymon is right too. With it, an etymon below the threshold is left out."`
	Recipient lang.Language `etymon:",optional" doc:"The language of the words. With it, a word is recognised however it is typed."`
}

type liftOutputs struct {
	Lift  data.LIFT `doc:"The dictionary with the new etymologies, and otherwise unchanged."`
	Found bool      `doc:"Whether one of the files is LIFT. If not, lift is a new dictionary of the loans alone."`
	Added int       `doc:"How many etymologies were added."`
}

// Lift is the stage "dictionary_lift".
var Lift = sdk.Define("dictionary_lift", `Write confident and reviewed loans into a LIFT dictionary, for FieldWorks to import.

An answer finds its entry by id, or else by headword. An entry that has an
etymology is never changed, and a native word gets none.`,
	liftSettings{Threshold: 0.8}, writeLIFT)

func writeLIFT(ctx *sdk.Context, s liftSettings, in liftInputs, out *liftOutputs) error {
	document, err := firstLIFT(in.Files)
	if err != nil {
		return err
	}
	if document.Entries == nil {
		return in.writeNew(s.Threshold, out)
	}
	origins, err := in.answers(s.Threshold)
	if err != nil {
		return err
	}
	answers, err := answersFor(document.Entries, origins, in.Recipient)
	if err != nil {
		return err
	}
	kept := 0
	for i, o := range answers {
		switch {
		case o == nil || !isLikelyLoan(*o, s.Threshold):
		case document.Entries[i].HasEtymology:
			kept++
		default:
			document.Entries[i].Add = etymologyOf(*o)
			out.Added++
		}
	}
	out.Found = true
	ctx.Notef("added %d etymologies; %d more loans have one already", out.Added, kept)
	return out.Lift.Write(document)
}

func isLikelyLoan(o data.Origin, threshold float64) bool {
	return o.Probability >= threshold && (o.Origin == data.Other || !slices.Contains(notDonors(), o.Origin))
}

// writeNew makes a dictionary of the loans. Those with an etymon are stems, where the origins may be inflected.
func (in liftInputs) writeNew(threshold float64, out *liftOutputs) error {
	source, system := in.Origins, language.Und
	if in.Etymons.Given() {
		source = in.Etymons
	}
	if in.Recipient != nil {
		system = language.Make(in.Recipient.Info().Code)
	}
	loans, _, err := source.Read()
	if err != nil {
		return err
	}
	loans = slices.DeleteFunc(loans, func(o data.Origin) bool { return o.Name || !isLikelyLoan(o, threshold) })
	words := make([]data.Word, len(loans))
	for i, o := range loans {
		words[i] = data.Word{Word: o.Word, Gloss: o.Gloss}
	}
	document := data.NewLIFT(system.String(), words)
	for i, o := range loans {
		document.Entries[i].Add = etymologyOf(o)
	}
	out.Added = len(loans)
	return out.Lift.Write(document)
}

// firstLIFT returns no entries if no file is LIFT.
func firstLIFT(files []data.File) (data.LIFTDocument, error) {
	for _, file := range files {
		if document, err := file.ReadLIFT(); !errors.Is(err, data.ErrNotLIFT) {
			return document, err
		}
	}
	return data.LIFTDocument{}, nil
}

// answers returns the origins without the etymons that are in doubt.
func (in liftInputs) answers(threshold float64) ([]data.Origin, error) {
	origins, _, err := in.Origins.Read()
	if err != nil || !in.Etymons.Given() {
		return origins, err
	}
	loans, _, err := in.Etymons.Read()
	sure := map[[2]string]bool{} // not by word, since those are stems
	for _, o := range loans {
		if o.Probability >= threshold {
			sure[[2]string{o.Origin, o.Etymon}] = true
		}
	}
	for i, o := range origins {
		if !sure[[2]string{o.Origin, o.Etymon}] {
			origins[i].Etymon = ""
		}
	}
	return origins, err
}

// answersFor returns each entry's answer, or nil. An answer that names its own
// entry says nothing of that entry's homographs.
func answersFor(entries []data.LIFTEntry, origins []data.Origin, recipient lang.Language) ([]*data.Origin, error) {
	var words []string
	for _, o := range origins {
		words = append(words, o.Word)
	}
	for _, e := range entries {
		words = append(words, e.Headwords...)
	}
	words, err := normalise(words, recipient)
	if err != nil {
		return nil, err
	}
	type key struct{ word, id string }
	own, headwords := map[key]bool{}, make([][]string, len(entries))
	rest := words[len(origins):]
	for i, e := range entries {
		headwords[i], rest = rest[:len(e.Headwords)], rest[len(e.Headwords):]
		for _, word := range headwords[i] {
			own[key{word, e.ID}] = true
		}
	}
	byKey := map[key]*data.Origin{}
	for i, o := range slices.Backward(origins) { // so that the first stands
		if own[key{words[i], o.ID}] {
			byKey[key{words[i], o.ID}] = &origins[i]
		} else {
			byKey[key{words[i], ""}] = &origins[i]
		}
	}
	answers := make([]*data.Origin, len(entries))
	for i, e := range entries {
		for _, word := range headwords[i] {
			answers[i] = cmp.Or(answers[i], byKey[key{word, e.ID}])
		}
		// A lexeme form under a citation form is a root, which may spell another word.
		answers[i] = cmp.Or(answers[i], byKey[key{headwords[i][0], ""}])
	}
	return answers, nil
}

func etymologyOf(o data.Origin) *data.Etymology {
	e := &data.Etymology{Form: o.Etymon, System: language.Und.String()}
	if o.Origin != data.Other {
		e.Language, e.System = iso.Name(o.Origin), language.Make(o.Origin).String()
	}
	if o.Probability < 1 {
		e.Note = fmt.Sprintf("Proposed by etymon with probability %.2f", min(o.Probability, 0.99))
	}
	return e
}
