package translate

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/etymon-nlp/etymon/plugins/lib/nmt"
	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
	"github.com/etymon-nlp/etymon/plugins/lib/unknown"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

type decodeSettings struct {
	Beam      int     `min:"1" max:"100" doc:"How many partial translations the search keeps."`
	MinLength float64 `min:"0" max:"2" doc:"The least length of a translation, as a share of what the training text leads one to expect."`
	NoRepeat  int     `min:"0" max:"100" doc:"No run of so many pieces is written twice in a sentence. 0 allows any."`
	MaxLength float64 `min:"0" max:"10" doc:"With a dictionary, the model adds no words between its translations beyond this share of the expected length."`
	Bias      float64 `min:"0.01" max:"0.99" doc:"With a dictionary, its weight against the model. More lets the model add fewer words of its own."`
}

type decodeInputs struct {
	From       lang.Language     `doc:"The source language."`
	Model      Model             `doc:"From translate_train."`
	Text       data.Text         `doc:"Sentences, one a line, not tokenised."`
	Lexicon    []data.Lexicon    `etymon:",optional" doc:"The word lists that the source was segmented by in training."`
	Dictionary []data.Dictionary `etymon:",optional" doc:"Source words and their translations. With it, a translation has every pointer and the first sense of every other word that is listed."`
}

type decodeOutputs struct {
	Text data.Text `doc:"The translations. A word that the model points at is written after a star, for replace_unknown."`
}

// Translate is the stage "translate".
var Translate = sdk.Define("translate", "Translate sentences with a trained system, by beam search.",
	decodeSettings{Beam: 4, MinLength: 0.9, NoRepeat: 3, MaxLength: 1.3, Bias: 0.5}, decode).Parallel()

func decode(ctx *sdk.Context, s decodeSettings, in decodeInputs, out *decodeOutputs) error {
	model, err := in.Model.read(in.From)
	if err != nil {
		return err
	}
	given, err := readInStep(in.Text)
	if err != nil {
		return err
	}
	source, err := newSide(in.From, in.Lexicon)
	if err != nil {
		return err
	}
	lines, err := source.Tokenise(given[0])
	if err != nil {
		return err
	}
	if err := checkLengths(in.Text, lines); err != nil {
		return err
	}
	translations, err := in.lookUp(source)
	if err != nil {
		return err
	}
	script := unknown.MainScript(given[0])
	sentences := make([]nmt.Sentence, len(lines))
	for n, line := range lines {
		sentences[n] = sentenceOf(source, line, script, translations, len(in.Dictionary) > 0)
	}
	search := seq2seq.Search{
		Beam: s.Beam, LengthPower: 1, MinRatio: s.MinLength * model.Ratio, NoRepeat: s.NoRepeat,
		Threads: ctx.Threads(), Progress: ctx.Progress,
	}
	if len(in.Dictionary) > 0 {
		search.Bias, search.MaxRatio = s.Bias, s.MaxLength*model.Ratio
	}
	written, err := model.Translate(ctx, sentences, search)
	if err != nil {
		return err
	}
	return out.Text.Write(slices.Values(written))
}

// sentenceOf copies numbers, and names in another script. With join, a run of
// them such as 27:37 or New York is one token, which cannot then be torn apart.
func sentenceOf(source side, line text.Line, script *unicode.RangeTable, translations []string, join bool) (s nmt.Sentence) {
	tokens, spans := sourceTokens(source, line), source.spans(line)
	for i := 0; i < len(tokens); i++ {
		token, word, translation := tokens[i], line.Text[spans[i].From:spans[i].To], translations[line.Tokens[i]]
		switch {
		case unknown.IsWordIn(script, word):
			word = unknown.Star + word
		case unknown.IsContent(word):
			if last := unknown.EndOfCopy(script, line.Text, spans, i); join && last > i {
				word, i = line.Text[spans[i].From:spans[last].To], last
				token = nmt.Space + word
			}
			translation = word
		}
		s.Tokens, s.Copies, s.Translations = append(s.Tokens, token), append(s.Copies, word), append(s.Translations, translation)
	}
	return s
}

// lookUp returns the translation of each token, or "" for it.
func (in decodeInputs) lookUp(source side) ([]string, error) {
	if len(in.Dictionary) == 0 {
		return make([]string, len(source.Forms)), nil
	}
	entries, err := readEntries(in.From, in.Dictionary)
	if err != nil {
		return nil, err
	}
	known := source.vocabularyWith(entries)
	stems, stemsErr := source.stems(known)
	g, err := newGlossary(in.From, entries, known)
	if err := cmp.Or(stemsErr, err); err != nil {
		return nil, err
	}
	translations := make([]string, len(stems))
	for token, stem := range stems {
		translations[token], _ = g.lookUp(source.key(int32(token)), stem)
	}
	return translations, nil
}
