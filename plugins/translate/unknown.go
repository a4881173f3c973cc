package translate

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/plugins/lib/nmt"
	"github.com/etymon-nlp/etymon/plugins/lib/unknown"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

type unknownSettings struct {
	Common int `min:"0" doc:"So many of the commonest words of the target are no unknown word's translation. Any system writes them by chance."`
}

type unknownInputs struct {
	From          lang.Language        `doc:"The source language."`
	To            lang.Language        `doc:"The target language."`
	TrainSource   data.Text            `doc:"The source side of the training data. Words that it lacks are unknown."`
	TrainTarget   data.Text            `doc:"Its target side."`
	Source        data.Text            `doc:"The test sentences."`
	Reference     data.Text            `doc:"Their right translations."`
	Systems       map[string]data.Text `doc:"Each system's translations."`
	Lexicon       []data.Lexicon       `etymon:",optional" doc:"Word lists to segment by, if the source is written without spaces."`
	TargetLexicon []data.Lexicon       `etymon:",optional" doc:"The same for the target."`
}

type unknownOutputs struct {
	Words   data.Table     `doc:"A row for each unknown token that has a counterpart: line, word, reference, and whether each system has it."`
	Unknown int            `doc:"How many tokens of the test sentences are unknown words."`
	Linked  int            `doc:"How many of them have a counterpart in the reference."`
	Right   map[string]int `doc:"For each system, how many of those it translates as the reference does."`
}

// Unknown is the stage "unknown_score".
var Unknown = sdk.Define("unknown_score", `Count the unknown words that each system translates as the reference does.

An unknown word's counterpart is the word of the reference that is romanised much
like it, or else the one that word alignment links to it in both directions. A
system is right if its sentence has a word with the counterpart's stem. The
counterparts are found without the systems, and some are wrong.`, unknownSettings{Common: 200}, scoreUnknown)

// maxAligned is the most tokens in a training sentence that is aligned.
const maxAligned = 100

// A counterpart is an unknown token of a test line, and the reference's token for it.
type counterpart struct {
	line            int
	word, reference int32
}

func scoreUnknown(ctx *sdk.Context, s unknownSettings, in unknownInputs, out *unknownOutputs) error {
	names, systems := sortedSystems(in.Systems)
	lines, err := readInStep(append(systems, in.Source, in.Reference)...)
	if err != nil {
		return err
	}
	b, err := newBitext(in.From, in.To, in.Lexicon, in.TargetLexicon)
	if err != nil {
		return err
	}
	if _, err := b.add(in.TrainSource, in.TrainTarget, maxAligned); err != nil {
		return err
	}
	j := counterpartFinder{first: len(b.sources), trained: b.source.counts(), common: map[int32]bool{text.NoWord: true}}
	ranked := b.target.Ranked()
	for _, form := range ranked[:min(len(ranked), s.Common)] {
		j.common[form.Word] = true
	}
	if long, err := b.add(in.Source, in.Reference, maxTokens); err != nil || long > 0 {
		return cmp.Or(err, in.Source.Errorf(0, "%d lines or their references are over the limit of %d tokens", long, maxTokens))
	}
	known := b.target.vocabulary()
	counterparts, err := j.counterparts(b)
	if err != nil {
		return err
	}
	out.Unknown, out.Linked, out.Right = j.unknown, len(counterparts), map[string]int{}

	outputs := make([][]text.Line, len(names))
	for i := range names {
		if outputs[i], err = b.target.Tokenise(lines[i]); err != nil {
			return err
		}
	}
	forms, err := b.target.forms(known)
	if err != nil {
		return err
	}
	rows := make([][]string, len(counterparts))
	for i, c := range counterparts {
		rows[i] = []string{strconv.Itoa(c.line + 1), b.source.Forms[c.word].Text, b.target.Forms[c.reference].Text}
	}
	for n, name := range names {
		out.Right[name] = 0
		for i, c := range counterparts {
			right := slices.ContainsFunc(outputs[n][c.line].Tokens, func(token int32) bool { return forms[token].Stem == forms[c.reference].Stem })
			rows[i] = append(rows[i], strconv.FormatBool(right))
			if right {
				out.Right[name]++
			}
		}
		ctx.Notef("%s: %d of %d unknown words as in the reference; %d more have no counterpart", name, out.Right[name], out.Linked, out.Unknown-out.Linked)
	}
	return out.Words.WriteTable(append([]string{"line", "word", "reference"}, names...), rows)
}

// A counterpartFinder finds what the reference makes of unknown words.
type counterpartFinder struct {
	first   int // of the test pairs in the bitext
	trained map[string]int
	common  map[int32]bool // words of the target
	unknown int            // tokens met
}

func (j *counterpartFinder) counterparts(b bitext) (found []counterpart, err error) {
	stemmed, err := b.stemmed()
	if err != nil {
		return nil, err
	}
	sourceRoman, sourceErr := j.romanise(b.source.language, stemmed.Source)
	targetRoman, targetErr := j.romanise(b.target.language, stemmed.Target)
	if err := cmp.Or(sourceErr, targetErr); err != nil {
		return nil, err
	}
	for line, links := range stemmed.Align(align.Intersection)[j.first:] {
		reference := b.targets[j.first+line].Tokens
		var places []int32 // in the reference, of the words that may be counterparts
		var spellings [][]rune
		for k, token := range reference {
			if !j.common[b.target.Forms[token].Word] {
				places, spellings = append(places, int32(k)), append(spellings, targetRoman[token])
			}
		}
		for i, word := range b.sources[j.first+line].Tokens {
			if form := stemmed.Source.Forms[word]; !form.IsWord || j.trained[form.Key] > 0 {
				continue
			}
			j.unknown++
			isLinked := func(k int) bool { return slices.Contains(links, align.Link{Source: int32(i), Target: places[k]}) }
			if k := unknown.Counterpart(sourceRoman[word], spellings, isLinked); k >= 0 {
				found = append(found, counterpart{line, word, reference[places[k]]})
			}
		}
	}
	return found, nil
}

// romanise spells in Latin letters the stem of each token of the test sentences.
func (j *counterpartFinder) romanise(language lang.Language, t nmt.Text) (map[int32][]rune, error) {
	var tokens []int32
	for _, line := range t.Lines[j.first:] {
		tokens = append(tokens, line.Tokens...)
	}
	slices.Sort(tokens)
	tokens = slices.Compact(tokens)
	words := make([]string, len(tokens))
	for i, token := range tokens {
		words[i] = t.Forms[token].Stem
	}
	readings, err := language.Read(words)
	roman := map[int32][]rune{}
	for i, reading := range readings {
		roman[tokens[i]] = []rune(cmp.Or(reading.Roman, words[i]))
	}
	return roman, err
}
