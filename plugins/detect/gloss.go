package detect

import (
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type glossInputs struct {
	Recipient    lang.Language     `doc:"The borrowing language."`
	Candidates   []data.Candidates `etymon:",optional" doc:"Translations from word_align, into the language in which the lexicons are glossed."`
	Dictionaries []data.Dictionary `etymon:",optional" doc:"Dictionaries into that language, or into the donors'."`
}

type glossOutputs struct {
	Glosses data.Candidates `doc:"The translations of each normalised word, each with a confidence."`
}

// Glosses is the stage "loan_glosses".
var Glosses = sdk.Define("loan_glosses", `Gather what the recipient's words mean.

loan_forms takes these as the words' glosses, and loan_match as their translations,
should they be a donor's words.`,
	struct{}{}, gatherGlosses)

func gatherGlosses(_ *sdk.Context, _ struct{}, in glossInputs, out *glossOutputs) error {
	var all []data.Candidate
	for _, file := range in.Dictionaries {
		glossary, err := file.Read()
		if err != nil {
			return err
		}
		for _, entry := range glossary.Entries {
			all = append(all, data.Candidate{Word: entry.Word, Candidate: senseOf(entry.Translation), Score: 1})
		}
	}
	for _, file := range in.Candidates {
		candidates, err := file.Read()
		if err != nil {
			return err
		}
		all = append(all, slices.DeleteFunc(candidates, isDoubtful)...)
	}
	all, err := normalised(in.Recipient, all)
	if err != nil {
		return err
	}
	all = slices.DeleteFunc(all, func(c data.Candidate) bool { return c.Word == "" || c.Candidate == "" })
	ranks := map[string]int{}
	for i, c := range all {
		ranks[c.Word]++
		all[i].Rank = ranks[c.Word]
	}
	return out.Glosses.Write(all)
}

// isDoubtful reports whether an aligned translation is too often wrong to serve as
// a gloss, which would then count against the true etymon.
func isDoubtful(c data.Candidate) bool {
	const leastScore = 0.3
	return c.Score < leastScore
}

// normalised returns candidates with their words normalised.
func normalised(recipient lang.Language, candidates []data.Candidate) ([]data.Candidate, error) {
	words, err := recipient.Normalise(each(candidates, func(c data.Candidate) string { return c.Word }))
	for i, word := range words {
		candidates[i].Word = word
	}
	return candidates, err
}

func readCandidates(recipient lang.Language, file data.Candidates) ([]data.Candidate, error) {
	candidates, err := file.Read()
	if err != nil {
		return nil, err
	}
	return normalised(recipient, candidates)
}

// addGlosses gives one to the forms that have none.
func addGlosses(forms []form, file data.Candidates) error {
	if !file.Given() {
		return nil
	}
	glosses, err := file.Read()
	places := placesOf(forms)
	for _, g := range glosses {
		if place, ok := places[key{word: g.Word}]; ok {
			forms[place].gloss = strings.TrimPrefix(forms[place].gloss+"; "+g.Candidate, "; ")
		}
	}
	return err
}
