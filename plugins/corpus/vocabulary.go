// Package corpus holds the stages that read running text.
package corpus

import (
	"errors"
	"strconv"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// Stages returns the stages of this package.
func Stages() []sdk.Part { return []sdk.Part{SegmentWords, Tokenise, Vocabulary, Bitext} }

type vocabularySettings struct {
	MinCount int  `min:"1" doc:"Leave out words that occur less often than this."`
	MaxWords int  `min:"0" doc:"List only this many of the commonest words. 0 lists all."`
	Examples bool `doc:"Whether to give each word an example sentence."`
}

type vocabularyInputs struct {
	Language  lang.Language  `doc:"The language of the corpus."`
	Corpus    []data.Text    `doc:"Running text: files or folders, compressed or not, or the tokens of another stage."`
	Tokenised []text.Tokens  `etymon:",optional" doc:"Each text of corpus from corpus_tokens, in the same order, to spare cutting it again."`
	Lexicon   []data.Lexicon `etymon:",optional" doc:"Word lists to segment by, for a language written without spaces."`
}

type vocabularyOutputs struct {
	Words     data.Words  `doc:"Each word with its count and an example sentence, commonest first."`
	Tokenised text.Tokens `doc:"The corpus cut into tokens, for pos_tag or vocabulary to take in its place."`
	Types     int         `doc:"How many words are listed."`
	Tokens    int         `doc:"How many running words the corpus has."`
}

// Vocabulary is the stage "vocabulary".
var Vocabulary = sdk.Define("vocabulary", `List the words of a corpus, with counts and examples.

Spellings that the language treats as one word are counted together, and listed
as the corpus most often writes them. Punctuation and numbers are left out.`,
	vocabularySettings{MinCount: 1, Examples: true}, listVocabulary).Parallel()

func listVocabulary(ctx *sdk.Context, s vocabularySettings, in vocabularyInputs, out *vocabularyOutputs) error {
	if len(in.Tokenised) > 0 && len(in.Tokenised) != len(in.Corpus) {
		return sdk.ArgErrorf("tokenised", "it has %d texts, and corpus has %d", len(in.Tokenised), len(in.Corpus))
	}
	tokeniser, err := text.NewTokeniser(in.Language, in.Lexicon, ctx.Threads())
	if err != nil {
		return err
	}
	quotes, err := newExamples(tokeniser, ctx.TempDir())
	if err != nil {
		return err
	}
	defer quotes.file.Close()
	tokenised, err := out.Tokenised.Create(tokeniser)
	if err != nil {
		return err
	}
	for batch, err := range tokeniser.Batches(ctx, in.Corpus, in.Tokenised...) {
		if err != nil {
			return errors.Join(err, tokenised.Close())
		}
		tokenised.Write(batch)
		if s.Examples {
			quotes.collect(batch)
		}
	}
	if err := errors.Join(tokenised.Close(), quotes.buffer.Flush()); err != nil {
		return err
	}
	if tokeniser.Uncut() {
		ctx.Warnf("%s", text.UncutAdvice)
	}
	table, err := out.Words.CreateTable("word", "count", "example")
	if err != nil {
		return err
	}
	for _, word := range tokeniser.Ranked() {
		out.Tokens += word.Count
		if word.Count < s.MinCount || s.MaxWords > 0 && out.Types == s.MaxWords {
			continue
		}
		example, err := quotes.of(word.Word)
		if err != nil {
			return errors.Join(err, table.Close())
		}
		table.Write(word.Text, strconv.Itoa(word.Count), example)
		out.Types++
	}
	if rare := len(tokeniser.Words) - out.Types; rare > 0 && s.MaxWords > 0 && out.Types == s.MaxWords {
		ctx.Notef("the %d rarest words are left out", rare)
	} else if rare > 0 {
		ctx.Notef("%d words occur fewer than %d times and are left out", rare, s.MinCount)
	}
	ctx.Notef("%d distinct words in %d running words", out.Types, out.Tokens)
	return table.Close()
}
