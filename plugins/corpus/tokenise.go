package corpus

import (
	"errors"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

type tokeniseInputs struct {
	Language lang.Language  `doc:"The language of the text."`
	Text     data.Text      `doc:"Running text: a file, compressed or not."`
	Lexicon  []data.Lexicon `etymon:",optional" doc:"Word lists to segment by, for a language written without spaces."`
}

type tokeniseOutputs struct {
	Tokenised text.Tokens `doc:"The text cut into tokens, line by line."`
}

// Tokenise is the stage "corpus_tokens".
var Tokenise = sdk.Define("corpus_tokens", `Cut a text into tokens once, for several stages that read it.

That is most of the work of vocabulary and bitext, which take its result beside the text.
A folder gives no tokens, since those stages choose among its documents and cut them themselves.`,
	struct{}{}, tokenise).Parallel()

func tokenise(ctx *sdk.Context, _ struct{}, in tokeniseInputs, out *tokeniseOutputs) error {
	tokeniser, err := text.NewTokeniser(in.Language, in.Lexicon, ctx.Threads())
	if err != nil {
		return err
	}
	w, err := out.Tokenised.Create(tokeniser)
	if err != nil {
		return err
	}
	if in.Text.Folder {
		return w.Close()
	}
	return errors.Join(w.WriteText(ctx, in.Text), w.Close())
}
