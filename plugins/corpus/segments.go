package corpus

import (
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

type segmentInputs struct {
	Language lang.Language  `doc:"The language of the text."`
	Lexicon  []data.Lexicon `etymon:",optional" doc:"Its word lists, which always serve."`
	Text     []data.Text    `etymon:",optional" doc:"The running text. Its start shows whether words and labels are needed."`
	Words    data.Words     `etymon:",optional" doc:"Further words, such as those to judge."`
	Labels   []data.Labels  `etymon:",optional" doc:"Words of known origin."`
}

type segmentOutputs struct {
	Words data.Words `doc:"Those in scripts without spaces, for the lexicon of a stage that reads the text."`
	Any   bool       `doc:"Whether there are any."`
}

// SegmentWords is the stage "segment_words".
var SegmentWords = sdk.Define("segment_words", `Gather the words by which text without spaces is cut.

For other text the list is empty, so a new word or label does not have it read again.`, struct{}{}, gatherWords)

func gatherWords(ctx *sdk.Context, _ struct{}, in segmentInputs, out *segmentOutputs) error {
	list := text.WordList{}
	if err := list.AddLexicons(in.Lexicon); err != nil {
		return err
	}
	if len(in.Lexicon) > 0 && len(list) == 0 {
		return sdk.ArgErrorf("lexicon", "%s is the recipient, and cannot be its own donor; a list of its words serves only to cut a script without spaces", in.Language.Info().Name)
	}
	if in.anyUncut(ctx) {
		if err := in.addOwnWords(list); err != nil {
			return err
		}
	}
	out.Any = len(list) > 0
	return list.Write(out.Words)
}

// anyUncut spares a text whose words are parted already: a short list would only break those that it lacks.
// The stages that read the whole text report its faults.
func (in segmentInputs) anyUncut(ctx *sdk.Context) bool {
	for _, file := range in.Text {
		tokeniser, err := text.NewTokeniser(in.Language, nil, 1)
		if err != nil {
			return false
		}
		for range tokeniser.Batches(ctx, []data.Text{file}) {
			break
		}
		if tokeniser.Uncut() {
			return true
		}
	}
	return false
}

// addOwnWords leaves the counts of listed words alone, so that a review does not have the text cut anew.
func (in segmentInputs) addOwnWords(list text.WordList) error {
	add := func(word string, count int) {
		if list[word] == 0 {
			list.Add(word, count)
		}
	}
	if in.Words.Given() {
		for word, err := range in.Words.All() {
			if err != nil {
				return err
			}
			add(word.Word, word.Count)
		}
	}
	for _, file := range in.Labels {
		labels, err := file.Read()
		if err != nil {
			return err
		}
		for _, label := range labels {
			add(label.Word, 1)
		}
	}
	return nil
}
