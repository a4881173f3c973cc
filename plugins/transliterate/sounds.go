package transliterate

import (
	"maps"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// orGeneric returns l, or else the reader that goes by each letter's script.
func orGeneric(l lang.Language) lang.Language {
	if l == nil {
		return lang.Generic("und")
	}
	return l
}

// sounds holds the sounds of each symbol, read by itself.
type sounds map[string][]ipa.Features

// readSounds reads the symbols of words that are written in script.
func readSounds(l lang.Language, script translit.Script, words []string) (sounds, error) {
	s := sounds{}
	for _, word := range words {
		folded, _ := translit.Fold(word)
		for _, symbol := range script.Split(folded) {
			s[symbol] = nil
		}
	}
	symbols := slices.Sorted(maps.Keys(s))
	readings, err := orGeneric(l).Read(symbols)
	for i, reading := range readings {
		segments, unknown := ipa.Segment(symbols[i])
		// Spaced symbols are most often a transcription already.
		if len(reading.Sounds) > 0 && (!script.Spaced || len(unknown) > 0) {
			segments = reading.Sounds[0]
		}
		for _, segment := range segments {
			if features, ok := ipa.Describe(segment); ok {
				s[symbols[i]] = append(s[symbols[i]], features)
			}
		}
	}
	return s, err
}

// first returns the sound that a symbol starts with, or the zero Features.
func (s sounds) first(symbol string) ipa.Features {
	if len(s[symbol]) == 0 {
		return ipa.Features{}
	}
	return s[symbol][0]
}

// distance is 1 if either sound is unknown.
func distance(a, b ipa.Features) float64 {
	if a.Type == 0 || b.Type == 0 {
		return 1
	}
	return a.Distance(b)
}

func traits(f ipa.Features) []string {
	switch f.Type {
	case ipa.Consonant:
		return []string{f.Type.String(), f.Manner.String(), f.Place.String(), (f.Flags & ipa.Voiced).String() + " consonant"}
	case ipa.Vowel:
		return []string{f.Type.String(), f.Height.String(), f.Backness.String()}
	}
	return nil
}

// phonetics reads the symbols of pairs. The factors are the type, the height and
// the last, which is "manner" or "place".
func phonetics(pairs []translit.Pair, from, to lang.Language, last string) (translit.Phonetics, error) {
	var sides [2]sounds
	for side, l := range []lang.Language{from, to} {
		words := make([]string, len(pairs))
		for i, pair := range pairs {
			words[i] = translit.Clean([]string{pair.Source, pair.Target}[side])
		}
		var err error
		if sides[side], err = readSounds(l, translit.DetectScript(words), words); err != nil {
			return translit.Phonetics{}, err
		}
	}
	sources, targets := sides[0], sides[1]
	factor := func(class func(ipa.Features) string) func(string, bool) string {
		return func(symbol string, target bool) string {
			if target {
				return class(targets.first(symbol))
			}
			return class(sources.first(symbol))
		}
	}
	return translit.Phonetics{
		Traits: func(symbol string) []string { return traits(sources.first(symbol)) },
		Similarity: func(source, target string) float64 {
			return 1 - distance(sources.first(source), targets.first(target))
		},
		Factors: []func(string, bool) string{
			factor(func(f ipa.Features) string { return f.Type.String() }),
			factor(func(f ipa.Features) string { return f.Height.String() }),
			factor(func(f ipa.Features) string {
				if last == "place" {
					return f.Place.String()
				}
				return f.Manner.String()
			}),
		},
	}, nil
}

type transcribeInputs struct {
	Pairs data.Pairs    `doc:"Pairs of words in their own spellings."`
	From  lang.Language `doc:"The language of the sources."`
	To    lang.Language `doc:"The language of the targets."`
}

type transcribeOutputs struct {
	Pairs data.Pairs `doc:"The same pairs as IPA segments with spaces between them."`
}

// Transcribe is the transcribe_pairs stage.
var Transcribe = sdk.Define("transcribe_pairs",
	"Turn pairs of words into IPA, to learn or score sound changes rather than spellings.\n\n"+
		"A word that its language cannot read stays as it is.",
	struct{}{}, func(ctx *sdk.Context, _ struct{}, in transcribeInputs, out *transcribeOutputs) error {
		pairs, err := in.Pairs.Read()
		if err != nil {
			return err
		}
		var unread []string
		for side, l := range []lang.Language{in.From, in.To} {
			cells, words := make([]*string, len(pairs)), make([]string, len(pairs))
			for i := range pairs {
				cells[i] = []*string{&pairs[i].Source, &pairs[i].Target}[side]
				words[i] = *cells[i]
			}
			readings, err := l.Read(words)
			if err != nil {
				return err
			}
			for i, reading := range readings {
				if len(reading.Sounds) == 0 || len(reading.Unknown) > 0 {
					unread = append(unread, words[i])
				}
				if len(reading.Sounds) > 0 {
					*cells[i] = translit.Script{Spaced: true}.Join(reading.Sounds[0])
				}
			}
		}
		if len(unread) > 0 {
			ctx.Warnf("%d words have characters that their language lacks: %s", len(unread), examples(unread))
		}
		return out.Pairs.Write(pairs)
	})
