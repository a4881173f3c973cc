package pos

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

type filterSettings struct {
	Keep []string `doc:"The tags to keep."`
}

type filterInputs struct {
	Words data.Words `doc:"Words with a pos column, as pos_tag gives them."`
}

type filterOutputs struct {
	Words  data.Words `doc:"The words that were kept."`
	Marked data.Words `doc:"Every word, with the reason for its removal in the column filtered. Give this to a classifier, which then calls the removed words unknown."`
	Kept   int        `doc:"How many words were kept."`
}

// Filter is the stage "pos_filter".
var Filter = sdk.Define("pos_filter", "Keep the words with certain parts of speech.",
	filterSettings{Keep: []string{"NOUN", "PROPN"}}, filter)

// universalTags are those of Universal Dependencies.
const universalTags = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"

func filter(ctx *sdk.Context, s filterSettings, in filterInputs, out *filterOutputs) error {
	words, err := in.Words.Read()
	if err != nil {
		return err
	}
	present := map[string]bool{}
	for _, word := range words {
		present[strings.ToUpper(word.POS)] = true
	}
	delete(present, "")
	if len(present) == 0 && len(words) > 0 {
		return in.Words.Errorf(0, "has no parts of speech; add a pos column, or tag the words with pos_tag")
	}
	if len(s.Keep) == 0 {
		return sdk.ArgErrorf("keep", "name at least one tag")
	}
	keep := map[string]bool{}
	for _, tag := range s.Keep {
		upper := strings.ToUpper(tag)
		keep[upper] = true
		if !present[upper] && !slices.Contains(strings.Fields(universalTags), upper) {
			return sdk.ArgErrorf("keep", "%q is not a tag; the words have %s", tag, strings.Join(slices.Sorted(maps.Keys(present)), ", "))
		}
	}
	var kept []data.Word
	for i, word := range words {
		switch {
		case word.Filtered != "":
		case keep[strings.ToUpper(word.POS)]:
			kept = append(kept, word)
		case word.POS == "":
			words[i].Filtered = "no part of speech"
		default:
			words[i].Filtered = "tagged " + word.POS
		}
	}
	out.Kept = len(kept)
	ctx.Notef("kept %d of %d words", len(kept), len(words))
	return errors.Join(out.Words.Write(kept), out.Marked.Write(words))
}
