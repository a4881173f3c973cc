package tagging

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/etymon-nlp/etymon/plugins/lib/compact"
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
	Lines    data.Text                `etymon:",optional" doc:"The lines that hold them, from tag_read. Without it, each sentence is a line."`
	Language lang.Language            `etymon:",optional" doc:"The recipient, as in training."`
	Matches  map[string]data.Evidence `etymon:",optional" doc:"For each donor that training had, the table from tag_match."`
	Origins  data.Origins             `etymon:",optional" doc:"A word-level detector's answers for the words of the text."`
}

// Apply is the stage "tag_apply".
var Apply = sdk.Define("tag_apply", `Tag the loanwords of a text with what the default method has learned.

The tags of a sentence do not depend on the other sentences.`,
	applySettings{Threshold: tagDefaults.Threshold, Trust: tagDefaults.Trust}, apply).Parallel()

func apply(ctx *sdk.Context, s applySettings, in applyInputs, out *tagOutputs) error {
	t, err := in.Stack.open(orGeneric(in.Language))
	if err != nil {
		return err
	}
	if t.donors != len(in.Matches) {
		return sdk.ArgErrorf("matches", "the tagger learned from those of %d donors, and here are %d", t.donors, len(in.Matches))
	}
	c := t.newCorpus()
	if err := c.readText(in.Language, in.Text, t.known); err != nil {
		return err
	}
	if err := c.addMatches(in.Matches); err != nil {
		return err
	}
	for i, w := range c.Words {
		if saved, ok := t.met[w.Form]; ok {
			c.Words[i] = saved // as it was stemmed and matched in training
		}
	}
	if err := c.addVerdicts(in.Origins); err != nil {
		return err
	}
	spans, err := t.Tag(ctx, &c.Corpus, spantag.StackOptions{Threshold: s.Threshold, Trust: s.Trust, Threads: ctx.Threads()})
	if err != nil {
		return in.Stack.explain(err)
	}
	return c.write(ctx, spans, in.Lines, *out)
}

// A savedTagger is an opened [Stack].
type savedTagger struct {
	*spantag.Tagger
	types  []string
	donors int                     // that it compares by sound
	met    map[string]spantag.Word // by form
	// known stems new words, which thus do not bear on each other.
	known *lang.Vocabulary
}

func (s Stack) open(language lang.Language) (*savedTagger, error) {
	saved, err := s.read()
	if err != nil {
		return nil, err
	}
	t := &savedTagger{types: saved.Types, donors: len(saved.Words[0].Matches), met: make(map[string]spantag.Word, len(saved.Words))}
	for _, w := range saved.Words {
		t.met[w.Form] = w
	}
	if t.known, err = vocabularyOf(language, lexicalForms(saved.Words)); err != nil {
		return nil, err
	}
	t.Tagger, err = saved.Tagger()
	return t, s.explain(err)
}

func (t *savedTagger) newCorpus() *corpus {
	c := newCorpus(t.types)
	c.lexicons = t.Lexicons
	return c
}

func lexicalForms(words []spantag.Word) (forms []string) {
	for _, w := range words {
		if w.Lexical {
			forms = append(forms, w.Form)
		}
	}
	return forms
}

func (s Stack) read() (*spantag.Saved, error) {
	content, err := data.Decode(s.File, io.ReadAll)
	if err != nil {
		return nil, err
	}
	unmarshal := compact.Unmarshal
	if bytes.HasPrefix(content, []byte("{")) { // version 1
		unmarshal = json.Unmarshal
	}
	var saved spantag.Saved
	if err := unmarshal(content, &saved); err != nil {
		return nil, s.Errorf(0, "%w", err)
	}
	if len(saved.Words) == 0 {
		return nil, s.Errorf(0, "holds no tagger; only the default method saves one")
	}
	return &saved, nil
}

func (s Stack) write(saved *spantag.Saved) error { return compact.WriteFile(s.Path, saved) }

// explain says which file is damaged.
func (s Stack) explain(err error) error {
	if errors.Is(err, spantag.ErrDamaged) {
		return s.Errorf(0, "is damaged: %w", err)
	}
	return err
}
