package tagging

import (
	"encoding/json"
	"errors"
	"io"

	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type applySettings struct {
	Threshold float64 `min:"0.01" max:"0.99" doc:"As in tag."`
	Trust     float64 `min:"0" max:"1" doc:"As in tag."`
}

type applyInputs struct {
	Stack    Stack                    `doc:"From tag or tag_unpack."`
	Text     data.Tagged              `doc:"The sentences to tag, from tag_read. Their own tags are not read."`
	Language lang.Language            `etymon:",optional" doc:"The recipient, as in training."`
	Matches  map[string]data.Evidence `etymon:",optional" doc:"For each donor that training had, the table from tag_match."`
	Origins  data.Origins             `etymon:",optional" doc:"A word-level detector's answers for the words of the text."`
}

// Apply is the stage "tag_apply".
var Apply = sdk.Define("tag_apply", "Tag the loanwords of a text with what the default method has learned.",
	applySettings{Threshold: tagDefaults.Threshold, Trust: tagDefaults.Trust}, apply).Parallel()

func apply(ctx *sdk.Context, s applySettings, in applyInputs, out *tagOutputs) error {
	saved, err := in.Stack.read()
	if err != nil {
		return err
	}
	if donors := len(saved.Words[0].Matches); donors != len(in.Matches) {
		return sdk.ArgErrorf("matches", "the tagger learned from those of %d donors, and here are %d", donors, len(in.Matches))
	}
	c := &corpus{Corpus: spantag.Corpus{Types: saved.Types}, numbers: map[string]int32{}}
	for number, w := range saved.Words {
		c.numbers[w.Form] = int32(number)
	}
	if len(c.numbers) != len(saved.Words) {
		return in.Stack.Errorf(0, "is damaged: it has a word twice")
	}
	if err := c.readText(in.Language, in.Text); err != nil {
		return err
	}
	if err := c.addMatches(in.Matches); err != nil {
		return err
	}
	copy(c.Words, saved.Words) // as they were stemmed and matched in training
	if err := c.addVerdicts(in.Origins); err != nil {
		return err
	}
	tagger, err := saved.Tagger()
	if err != nil {
		return in.Stack.explain(err)
	}
	spans, err := tagger.Tag(ctx, &c.Corpus, spantag.StackOptions{Threshold: s.Threshold, Trust: s.Trust, Threads: ctx.Threads()})
	if err != nil {
		return in.Stack.explain(err)
	}
	return c.write(ctx, spantag.Unscored(spans), out.Tagged)
}

func (s Stack) read() (*spantag.Saved, error) {
	return data.Decode(s.File, func(r io.Reader) (*spantag.Saved, error) {
		var saved spantag.Saved
		err := json.NewDecoder(r).Decode(&saved)
		if err == nil && len(saved.Words) == 0 {
			err = errors.New("holds no tagger; only the default method saves one")
		}
		return &saved, err
	})
}

// explain says which file is damaged.
func (s Stack) explain(err error) error {
	if errors.Is(err, spantag.ErrDamaged) {
		return s.Errorf(0, "is damaged: %w", err)
	}
	return err
}
