package transliterate

import (
	"math"
	"slices"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// standIns spells each letter of some scripts with the other known ones that sound most
// like it, as q with k. Of equals it takes the earlier.
func standIns(l lang.Language, scripts, known []string) (map[string]string, error) {
	heard, err := readSounds(l, translit.Script{}, known)
	if err != nil {
		return nil, err
	}
	consonant := slices.IndexFunc(known, func(symbol string) bool { return heard[symbol].sound.Type == ipa.Consonant })
	if consonant < 0 {
		return nil, nil
	}
	words := slices.Concat(known, alphabets(scripts))
	for i, symbol := range words {
		if isMark(symbol) {
			words[i] = known[consonant] + symbol
		}
	}
	heard, err = readSounds(l, translit.Script{}, words)
	if err != nil {
		return nil, err
	}
	spellings := map[string]string{}
	for symbol := range heard {
		peers := slices.DeleteFunc(slices.Clone(known), func(k string) bool { return k == symbol || isMark(k) != isMark(symbol) })
		if spelling := heard.spell(heard[symbol].segments, peers); spelling != "" {
			spellings[symbol] = spelling
		}
	}
	return spellings, nil
}

// alphabets returns the small letters and the marks of some scripts, without Hangul
// syllables, which are read by their letters. Chinese characters are too many, and have no sound of their own.
func alphabets(scripts []string) (symbols []string) {
	for _, script := range scripts {
		if script == "Han" {
			continue
		}
		for _, span := range unicode.Scripts[script].R16 {
			for r := rune(span.Lo); r <= rune(span.Hi); r += rune(span.Stride) {
				if symbol := string(r); unicode.In(r, unicode.Ll, unicode.Lo, unicode.M) && norm.NFKC.IsNormalString(symbol) && !isSyllableBlock(r) {
					symbols = append(symbols, symbol)
				}
			}
		}
	}
	return symbols
}

func isSyllableBlock(r rune) bool { return r >= '가' && r <= '힣' }

// spell writes sounds from left to right, each time with the nearest of some letters.
// It returns "" if none has a sound.
func (s sounds) spell(segments []ipa.Features, letters []string) (spelling string) {
	for len(segments) > 0 {
		best, least := "", math.Inf(1)
		for _, symbol := range letters {
			own := s[symbol].segments
			if len(own) == 0 || len(own) > len(segments) {
				continue
			}
			sum := 0.0
			for i := range own {
				sum += distance(own[i], segments[i])
			}
			if mean := sum / float64(len(own)); mean < least {
				best, least = symbol, mean
			}
		}
		if best == "" {
			return ""
		}
		spelling, segments = spelling+best, segments[len(s[best].segments):]
	}
	return spelling
}
