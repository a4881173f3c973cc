package lexicon

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// transcriptions returns an entry's own pronunciations as segments. One with sounds in
// brackets, as in "pərana(ʔ)kan", is said with them and without. Those that are not
// IPA are left out, and so are those of a part of the word, such as the rhyme "-oso".
func transcriptions(e data.Entry) (all [][]string) {
	if e.Pronunciation == "" {
		return nil
	}
	add := func(text string) {
		segments, unknown := ipa.Segment(text)
		if len(unknown) == 0 && slices.ContainsFunc(segments, func(s string) bool { return !isTone(s) }) {
			all = append(all, segments)
		}
	}
	for _, text := range append([]string{e.Pronunciation}, e.OtherPronunciations...) {
		if isPart(text) && !isPart(e.Word) {
			continue
		}
		if !strings.Contains(text, "(") {
			add(text)
			continue
		}
		add(strings.ReplaceAll(strings.ReplaceAll(text, "(", ""), ")", ""))
		add(withoutBrackets(text))
	}
	return all
}

func isPart(text string) bool { return strings.HasPrefix(text, "-") || strings.HasSuffix(text, "-") }

func isTone(segment string) bool {
	features, _ := ipa.Describe(segment)
	return features.Type == ipa.Tone
}

// A notation brings the lists' transcriptions to the one in which the language reads
// spellings. A lexicon has words of both kinds, and a model would learn a sound that
// is written in two ways as two sounds.
type notation struct {
	generic bool              // the readings are guesses, and do not show which marks matter
	spelt   map[string]int    // how often the spellings' readings have each segment
	broad   map[string]string // what stands for each listed segment; "" for nothing
}

func newNotation(generic bool) *notation {
	return &notation{generic: generic, spelt: map[string]int{}, broad: map[string]string{}}
}

func (n *notation) learn(words []*word) {
	listed := map[string]int{}
	for _, w := range words {
		count(n.spelt, w.Sounds)
		count(listed, w.listed)
	}
	tonal := slices.ContainsFunc(slices.Collect(maps.Keys(n.spelt)), isTone)
	for segment := range listed {
		if tonal || !isTone(segment) {
			n.broad[segment] = n.withoutDetail(segment)
		}
	}
	if !n.generic {
		n.unifyLetters(words, listed)
	}
}

func count(counts map[string]int, pronunciations [][]string) {
	for _, sounds := range pronunciations {
		for _, segment := range sounds {
			counts[segment]++
		}
	}
}

// contrastive holds the marks that commonly tell words apart, the last to be given up first:
// ejection, tenseness, aspiration, the secondary articulations, prenasalisation, syllabicity,
// nasality and length. The cedilla is part of the letter ç.
const contrastive = "\u0327ʼ\u0348ʰʱˤʲʷⁿᵐᵑ\u0329\u0303ː"

// withoutDetail drops the marks of a segment that the language's readings do without.
func (n *notation) withoutDetail(segment string) string {
	if n.spelt[segment] > 0 {
		return segment
	}
	letters := strings.ReplaceAll(norm.NFD.String(segment), "ɫ", "l")
	keeping := func(marks string) string {
		return norm.NFC.String(strings.Map(func(r rune) rune {
			if unicode.In(r, unicode.Mn, unicode.Lm) && !strings.ContainsRune(marks, r) {
				return -1
			}
			return r
		}, letters))
	}
	if n.generic {
		return keeping(contrastive)
	}
	marks := []rune(contrastive)
	for kept := len(marks); kept > 0; kept-- {
		if broad := keeping(string(marks[:kept])); n.spelt[broad] > 0 {
			return broad
		}
	}
	// A letter that the readings lack altogether keeps its length, which nothing speaks against.
	if bare := keeping("\u0327"); n.spelt[bare] > 0 {
		return bare
	}
	return keeping("\u0327ː")
}

// unifyLetters finds where the lists and the pack write one sound with different letters,
// as with ɹ and r. That is so when each keeps to its own letter, and the two stand in
// the same place in most words, so that no contrast is lost by renaming one.
func (n *notation) unifyLetters(words []*word, listed map[string]int) {
	const (
		leastWords = 20 // that must show it
		dominance  = 5  // how many times commoner a letter must be than its rivals
	)
	used := map[string]int{}
	for segment, times := range listed {
		used[n.broad[segment]] += times
	}
	opposite := map[string]map[string]int{} // by listed letter, the spelling's letters in its place
	for _, w := range words {
		if len(w.listed) == 0 || len(w.Sounds) == 0 || len(w.listed[0]) != len(w.Sounds[0]) {
			continue
		}
		for i, segment := range w.listed[0] {
			letter := n.broad[segment]
			if letter == "" || dominance*n.spelt[letter] > used[letter] {
				continue
			}
			if opposite[letter] == nil {
				opposite[letter] = map[string]int{}
			}
			opposite[letter][w.Sounds[0][i]]++
		}
	}
	for segment, letter := range n.broad {
		total := 0
		for _, times := range opposite[letter] {
			total += times
		}
		for other, times := range opposite[letter] {
			if times >= leastWords && times > dominance*(total-times) && used[letter] > dominance*used[other] && other != ipa.OpenVowel {
				n.broad[segment] = other
			}
		}
	}
}

// broaden rewrites a listed pronunciation in place. Tones go unless the readings have them.
// An affricate that was cut in two, as "t ʃ", is joined if the word's spelling is read with it.
func (n *notation) broaden(segments []string, spelt [][]string) []string {
	broad := segments[:0]
	for _, segment := range segments {
		segment = n.broad[segment]
		last := len(broad) - 1
		switch {
		case segment == "":
		case last >= 0 && len(spelt) > 0 && isAffricateOf(spelt[0], broad[last], segment):
			broad[last] += segment
		default:
			broad = append(broad, segment)
		}
	}
	return broad
}

func isAffricateOf(sounds []string, stop, release string) bool {
	return (stop == "t" || stop == "d") && slices.Contains(sounds, stop+release)
}
