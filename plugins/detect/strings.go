package detect

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type stringsSettings struct {
	K int `min:"1" max:"100" doc:"How many of the nearest donor words each measure is tried on."`
}

type stringsInputs struct {
	Recipient lang.Language       `doc:"The borrowing language."`
	Donor     lang.Language       `doc:"The lending language."`
	Lexicon   data.SoundedLexicon `doc:"Its words, from a lexicon stage."`
	Forms     Forms               `doc:"The words to compare, with those that are labelled."`
	Pairs     data.Pairs          `etymon:",optional" doc:"Donor words and their loans, to learn the letter mapping from. Without it, labelled loans are paired with their nearest donor words."`
}

type stringsOutputs struct {
	Evidence data.Evidence `doc:"The best value of ed, pred, cs, wcs, dice, jaccard and overlap, and of each again as mapped_ed and so on."`
	Etymons  Etymons       `doc:"The nearest donor word after mapping."`
}

// Strings is the stage "loan_strings".
var Strings = sdk.Define("loan_strings", `Compare romanised words by the string measures of Mi et al. (2014).

Each is taken twice: on the plain romanisations, and after each donor letter is
mapped to the letter that it is most often aligned with.`,
	stringsSettings{K: 10}, compareStrings)

var measureNames = []string{"ed", "pred", "cs", "wcs", "dice", "jaccard", "overlap"}

// measures returns the similarities of measureNames, scaled by length.
func measures(word, source []rune) []float64 {
	longer := float64(max(len(word), len(source), 1))
	dice, jaccard, overlap := editdist.Overlaps(word, source)
	return []float64{
		1 - float64(editdist.Levenshtein(word, source))/longer,
		max(0, float64(len(source)-2*editdist.PRED(word, source))) / longer,
		float64(editdist.CommonSubsequence(word, source)) / longer,
		float64(editdist.WCS(word, source)) / (longer * longer),
		dice, jaccard, overlap,
	}
}

func compareStrings(ctx *sdk.Context, s stringsSettings, in stringsInputs, out *stringsOutputs) error {
	forms, err := in.Forms.read()
	if err != nil {
		return err
	}
	entries, err := in.Lexicon.Read()
	if err != nil {
		return err
	}
	words, wordsErr := romanise(in.Recipient, each(forms, func(f form) string { return f.word }))
	sources, sourcesErr := romanise(in.Donor, each(entries, func(e data.SoundedEntry) string { return e.Word }))
	pairs, pairsErr := in.pairs()
	if err := errors.Join(wordsErr, sourcesErr, pairsErr); err != nil {
		return err
	}
	for i, f := range forms {
		if f.spoken != "" {
			words[i] = smallLetters(f.spoken)
		}
	}
	code, plain := in.Donor.Info().Code, s.compare(words, sources)
	for i, f := range forms {
		const alike = 0.6
		if !in.Pairs.Given() && f.origin == code && plain[i].values[0] >= alike {
			pairs = append(pairs, align.Pair{Source: sources[plain[i].source], Target: words[i]})
		}
	}
	mapped := s.compare(words, mapLetters(sources, pairs))
	ctx.Notef("learned the letter mapping from %d pairs", len(pairs))

	evidence := data.Features{Names: columnsOf(code, slices.Concat(measureNames, each(measureNames, func(name string) string { return "mapped_" + name })))}
	var etymons []etymon
	for i, f := range forms {
		evidence.Rows = append(evidence.Rows, data.FeatureRow{Word: f.word, Values: each(slices.Concat(plain[i].values, mapped[i].values), round)})
		if m := mapped[i]; m.values[0] > 0 {
			etymons = append(etymons, etymon{word: f.word, donor: code, source: entries[m.source].Word, score: m.values[0]})
		}
	}
	return errors.Join(out.Evidence.Write(evidence), out.Etymons.write(etymons))
}

func romanise(language lang.Language, words []string) ([][]rune, error) {
	readings, err := language.Read(words)
	return each(readings, func(r lang.Reading) []rune { return smallLetters(r.Roman) }), err
}

func smallLetters(roman string) []rune {
	return slices.DeleteFunc([]rune(bare(roman)), func(letter rune) bool { return !unicode.IsLower(letter) })
}

func (in stringsInputs) pairs() (romanised []align.Pair, err error) {
	if !in.Pairs.Given() {
		return nil, nil
	}
	pairs, err := in.Pairs.Read()
	if err != nil {
		return nil, err
	}
	sources, sourcesErr := romanise(in.Donor, each(pairs, func(p data.Pair) string { return p.Source }))
	targets, targetsErr := romanise(in.Recipient, each(pairs, func(p data.Pair) string { return p.Target }))
	for i := range min(len(sources), len(targets)) {
		romanised = append(romanised, align.Pair{Source: sources[i], Target: targets[i]})
	}
	return romanised, errors.Join(sourcesErr, targetsErr)
}

// mapLetters replaces each letter by the one that IBM Model 1 and an HMM most
// often align it with.
func mapLetters(words [][]rune, pairs []align.Pair) [][]rune {
	if len(pairs) == 0 {
		return words
	}
	counts := map[[2]rune]int{}
	for n, links := range align.Train(pairs, align.Options{}).Links() {
		for _, link := range links {
			counts[[2]rune{pairs[n].Source[link.Source], pairs[n].Target[link.Target]}]++
		}
	}
	mapping := map[rune]rune{}
	for _, pair := range slices.SortedFunc(maps.Keys(counts), func(a, b [2]rune) int { return slices.Compare(a[:], b[:]) }) {
		if counts[pair] > counts[[2]rune{pair[0], mapping[pair[0]]}] {
			mapping[pair[0]] = pair[1]
		}
	}
	return each(words, func(word []rune) []rune {
		return each(word, func(letter rune) rune {
			if to, ok := mapping[letter]; ok {
				return to
			}
			return letter
		})
	})
}

// A comparison holds a word's best value of each measure, and its nearest source.
type comparison struct {
	values []float64
	source int
}

func (s stringsSettings) compare(words, sources [][]rune) []comparison {
	letters := func(word []rune) []string { return strings.Split(string(word), "") }
	anyEdit := func(from, to string) float64 { return 4 * indicator(from != to) }
	lexicon := editdist.NewLexicon(each(sources, func(word []rune) editdist.Entry { return editdist.Entry{Segments: letters(word), Weight: 1} }))
	searcher := editdist.New(slices.Concat(each(words, letters)...), anyEdit, editdist.Options{}).Index(lexicon).Searcher()
	return each(words, func(word []rune) comparison {
		best := comparison{values: make([]float64, len(measureNames))}
		for _, match := range searcher.Search(letters(word), s.K).Matches {
			values := measures(word, sources[match.Entry])
			if values[0] > best.values[0] {
				best.source = match.Entry
			}
			for i, x := range values {
				best.values[i] = max(best.values[i], x)
			}
		}
		return best
	})
}
