package translate

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/etymon-nlp/etymon/plugins/lib/unknown"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

type oovSettings struct {
	Stems bool `doc:"Count a word as known if a dictionary has its stem, as replace_unknown does."`
}

type oovInputs struct {
	Language   lang.Language     `doc:"The source language."`
	Text       data.Text         `doc:"The text to translate."`
	Training   []data.Text       `etymon:",optional" doc:"The source side of the training data. Its words are known."`
	Dictionary []data.Dictionary `etymon:",optional" doc:"The dictionaries that you had before."`
	Added      []data.Dictionary `etymon:",optional" doc:"The entries that extend them, such as loan pairs."`
	Lexicon    []data.Lexicon    `etymon:",optional" doc:"Word lists to segment by, for a language written without spaces. Without them, the headwords serve."`
}

type oovOutputs struct {
	Rates        data.Table `doc:"By token and by type: how many words there are, and how many are unknown before and after."`
	Gained       data.Table `doc:"The words that the added entries made known, commonest first, with their translations."`
	Unknown      data.Words `doc:"The words that are unknown still."`
	TokensBefore float64    `doc:"The percentage of running words that were unknown."`
	TokensAfter  float64    `doc:"The same with the added entries."`
	TypesBefore  float64    `doc:"The percentage of distinct words that were unknown."`
	TypesAfter   float64    `doc:"The same with the added entries."`
}

// OOV is the stage "oov_rate".
var OOV = sdk.Define("oov_rate", `Count a text's unknown words, before and after a dictionary is extended.

A word is out of vocabulary (OOV) if neither the training text nor a dictionary
has it, in any spelling. Numbers and punctuation do not count.`, oovSettings{Stems: true}, oovRate)

// coverage counts words, and those that are unknown.
type coverage struct{ all, before, after int }

func (c *coverage) add(count int, before, after bool) {
	c.all += count
	if before {
		c.before += count
	}
	if after {
		c.after += count
	}
}

func (c coverage) percentages() (before, after float64) {
	return 100 * float64(c.before) / float64(c.all), 100 * float64(c.after) / float64(c.all)
}

func (c coverage) row(unit string) []string {
	before, after := c.percentages()
	return []string{unit, strconv.Itoa(c.all), strconv.Itoa(c.before), strconv.Itoa(c.after), twoPlaces(before), twoPlaces(after)}
}

func oovRate(ctx *sdk.Context, s oovSettings, in oovInputs, out *oovOutputs) error {
	source, had, added, err := in.read(ctx)
	if err != nil {
		return err
	}
	forms, err := source.forms(source.known)
	if err != nil {
		return err
	}
	counts := func(method unknown.Method) bool {
		return method == unknown.ByEntry || method == unknown.ByStem && s.Stems
	}
	var tokens, types coverage
	var gained [][]string
	var remaining []data.Word
	for _, word := range source.words() {
		form := forms[word.token]
		_, old := had.LookUp(form)
		translation, method := added.LookUp(form)
		before := source.trained[form.Key] == 0 && !counts(old)
		after := before && !counts(method)
		tokens.add(word.count, before, after)
		types.add(1, before, after)
		if after {
			remaining = append(remaining, data.Word{Word: form.Text, Count: word.count})
		} else if before {
			gained = append(gained, []string{form.Text, strconv.Itoa(word.count), translation, string(method)})
		}
	}
	if tokens.all == 0 {
		return in.Text.Errorf(0, "holds no words")
	}
	out.TokensBefore, out.TokensAfter = tokens.percentages()
	out.TypesBefore, out.TypesAfter = types.percentages()
	ctx.Notef("unknown: %.2f%% of tokens before and %.2f%% after; %.2f%% of types before and %.2f%% after",
		out.TokensBefore, out.TokensAfter, out.TypesBefore, out.TypesAfter)
	return errors.Join(
		out.Rates.WriteTable([]string{"unit", "words", "unknown_before", "unknown_after", "percent_before", "percent_after"}, [][]string{tokens.row("tokens"), types.row("types")}),
		out.Gained.WriteTable([]string{"word", "count", "translation", "method"}, gained),
		out.Unknown.Write(remaining),
	)
}

func (in oovInputs) read(ctx *sdk.Context) (source sourceText, had, added unknown.Glossary, err error) {
	lines, linesErr := readInStep(in.Text)
	old, oldErr := readEntries(in.Language, in.Dictionary)
	fresh, freshErr := readEntries(in.Language, in.Added)
	if err := cmp.Or(linesErr, oldErr, freshErr); err != nil {
		return source, had, added, err
	}
	if source, err = readSource(ctx, in.Language, lines[0], in.Training, in.Lexicon, slices.Concat(old, fresh)); err != nil {
		return source, had, added, err
	}
	had, oldErr = newGlossary(in.Language, old, source.known)
	added, freshErr = newGlossary(in.Language, fresh, source.known)
	return source, had, added, cmp.Or(oldErr, freshErr)
}

// occurrences is a word, by its first token, and how often a text has it.
type occurrences struct {
	token int32
	count int
}

// words returns the text's distinct words, commonest first.
func (s sourceText) words() (words []occurrences) {
	places := map[int32]int{}
	for _, line := range s.lines {
		for _, token := range line.Tokens {
			word := s.Forms[token].Word
			if word == text.NoWord {
				continue
			}
			if _, ok := places[word]; !ok {
				places[word], words = len(words), append(words, occurrences{token: token})
			}
			words[places[word]].count++
		}
	}
	slices.SortStableFunc(words, func(a, b occurrences) int { return b.count - a.count })
	return words
}
