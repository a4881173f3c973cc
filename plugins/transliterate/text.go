package transliterate

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// What became of a token.
const (
	lookedUp   = "looked up"
	transduced = "transduced"
	kept       = "kept"
)

type textInputs struct {
	Model      Model             `etymon:",optional" doc:"From transliterate_train or transliterate_import."`
	Learned    Rules             `etymon:",optional" doc:"Weighted rules from transduce_train, edited or not, in place of the model."`
	Text       data.Text         `doc:"Running text in the source language."`
	Dictionary []data.Dictionary `etymon:",optional" doc:"Words whose conversions are known. A word's first entry overrides the model."`
	Rules      Rules             `etymon:",optional" doc:"Your own ordered rules, applied to what the model gives."`
}

type textOutputs struct {
	Text       data.Text  `doc:"The text with each word converted, and all else in its place. Digits and punctuation that the target's script lacks become plain ones."`
	Tokens     data.Table `doc:"A row for each token: line, source, target, and status (looked up, transduced or kept)."`
	LookedUp   int        `doc:"How many tokens the dictionary had."`
	Transduced int        `doc:"How many were converted."`
	Kept       int        `doc:"How many were left alone: numbers, punctuation, addresses and words in other scripts."`
}

// Text is the transliterate_text stage.
var Text = sdk.Define("transliterate_text",
	"Convert each word of running text, keeping its layout, addresses and words in other scripts.",
	struct{}{}, convertText).Parallel()

type conversion struct{ target, status string }

func convertText(ctx *sdk.Context, _ struct{}, in textInputs, out *textOutputs) error {
	converter, err := in.converter(ctx)
	if err != nil {
		return err
	}
	conversions, err := convertVocabulary(ctx, in, converter)
	if err != nil {
		return err
	}
	tokens, err := out.Tokens.CreateTable("line", "source", "target", "status")
	if err != nil {
		return err
	}
	counts := map[string]int{}
	var readErr error
	err = out.Text.Write(func(yield func(string) bool) {
		number := 0
		record := func(source string, c conversion) {
			tokens.Write(strconv.Itoa(number), source, c.target, c.status)
			counts[c.status]++
		}
		for line, err := range in.Text.Lines() {
			number++
			readErr = err
			if err != nil || !yield(converter.convertLine(line.Text, conversions, record)) {
				return
			}
		}
	})
	out.LookedUp, out.Transduced, out.Kept = counts[lookedUp], counts[transduced], counts[kept]
	if len(conversions) == 0 {
		ctx.Warnf("the text has no words to convert")
	}
	ctx.Notef("tokens: %d looked up, %d transduced, %d kept", out.LookedUp, out.Transduced, out.Kept)
	return errors.Join(readErr, err, tokens.Close())
}

func (f wordFinder) convertLine(line string, conversions map[string]conversion, record func(string, conversion)) string {
	return f.rewrite(line, func(word string) string {
		record(word, conversions[word])
		return conversions[word].target
	}, func(between string, afterConverted bool) {
		for token := range strings.FieldsSeq(between) {
			c := conversion{f.Punctuate(token, true, true, afterConverted), transduced}
			if c.target == token {
				c.status = kept
			}
			record(token, c)
		}
	})
}

// A textConverter gives each word its best candidate.
type textConverter struct {
	wordFinder
	spelling translit.Spelling
	convert  func(words []string) ([]translit.Result, error)
}

// converter goes by the learned rules, or else the model.
func (in textInputs) converter(ctx *sdk.Context) (textConverter, error) {
	if in.Learned.Given() {
		learned, err := in.Learned.readLearned(ctx)
		return textConverter{newWordFinder(learned.writing, false), learned.spelling, func(words []string) ([]translit.Result, error) {
			results := make([]translit.Result, len(words))
			var uncovered []string
			for i, word := range words {
				ctx.Progress(i, len(words))
				if ctx.Err() != nil {
					return nil, ctx.Err()
				}
				candidates, covered := learned.apply(word, defaultTop)
				results[i] = translit.Result{Candidates: candidates, Kept: len(candidates) == 0}
				if !covered {
					uncovered = append(uncovered, word)
				}
			}
			reportUncovered(ctx, uncovered, len(words))
			return results, nil
		}}, err
	}
	if !in.Model.Given() {
		return textConverter{}, sdk.ArgErrorf("model", "there is nothing to convert with; give model or learned")
	}
	model, err := in.Model.read()
	if err != nil {
		return textConverter{}, err
	}
	return textConverter{newWordFinder(model.Writing(), model.ReadsApostrophe()), model.Spelling(), func(words []string) ([]translit.Result, error) {
		results, _, err := convert(ctx, model, words, defaultTop) // the beam grows with it, and the answers must agree with a list's
		return results, err
	}}, nil
}

// convertVocabulary converts each distinct word once.
func convertVocabulary(ctx *sdk.Context, in textInputs, c textConverter) (map[string]conversion, error) {
	known, err := readGlossary(in.Dictionary)
	if err != nil {
		return nil, err
	}
	phrases := 0
	for word := range known {
		if !slices.Equal(c.words(word), []string{word}) {
			phrases++
		}
	}
	if phrases > 0 {
		ctx.Warnf("%d entries of the dictionary are not single words, so they match no token", phrases)
	}
	spelling := c.spelling
	own, err := in.Rules.readOwn(ctx, spelling)
	if err != nil {
		return nil, err
	}
	conversions := map[string]conversion{}
	var words []string
	for line, err := range in.Text.Lines() {
		if err != nil {
			return nil, err
		}
		for _, word := range c.words(line.Text) {
			if _, ok := conversions[word]; ok {
				continue
			}
			if len(word) > 4*data.MaxWordRunes && !c.keeps(word) {
				return nil, in.Text.Errorf(line.Number, "a word is longer than the limit of %d bytes; put spaces between words", 4*data.MaxWordRunes)
			}
			word = strings.Clone(word)
			if entries := known.lookUp(word, spelling); len(entries) > 0 {
				conversions[word] = conversion{entries[0].Target, lookedUp}
				continue
			}
			conversions[word] = conversion{word, kept}
			if !c.keeps(word) {
				words = append(words, word)
			}
		}
	}
	spelt := make([]string, len(words))
	for i, word := range words {
		letters, _ := c.bare(word)
		spelt[i] = spelling.Source.Join(strings.Split(letters, ""))
	}
	results, err := c.convert(spelt)
	for i, result := range results {
		if !result.Kept {
			// In text, spaces between a word's symbols would pass for gaps between words.
			conversions[words[i]] = conversion{strings.Join(spelling.Target.Split(own(result.Candidates[0].Target)), ""), transduced}
		}
	}
	return conversions, err
}
