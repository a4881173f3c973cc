package detect

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/sdk/lang"
)

// formsToJudge returns the stems, the whole words that may only look inflected, and
// the corpus's commonest stems.
func (c corpus) formsToJudge(readings []reading, pool int) (keys []key) {
	listed := map[string]bool{}
	for _, r := range readings {
		if r.reason != "" {
			continue
		}
		keys, listed[r.stem] = append(keys, r.judged()), true
		if r.stem != r.normal && mayBeWhole(r, c.paradigms[r.stem]) {
			keys = append(keys, r.whole())
		}
	}
	for _, stem := range c.stems[:min(len(c.stems), pool)] {
		// Without its gloss, a headword would be learned from a second time.
		if !listed[stem] {
			keys = append(keys, key{word: stem})
		}
	}
	return keys
}

// mayBeWhole reports whether there is reason to doubt a word's stem: the word is
// from a list and not from text, or the corpus hardly knows the stem, or knows it
// mostly by this word, or the suffix is short.
func mayBeWhole(r reading, stem *paradigm) bool {
	if r.count == 0 || stem == nil || len(stem.endings) < 2 {
		return true
	}
	const common = 5
	return r.count >= common && 10*r.count > stem.count || r.suffixLength() < surelySuffix && r.count > 1
}

// surelySuffix is the length of an ending that seldom looks like a suffix by chance.
const surelySuffix = 3

func (r reading) suffixLength() int {
	return utf8.RuneCountInString(r.normal) - utf8.RuneCountInString(r.stem)
}

// A bestMatch is a form's best match in an unrelated donor. Its score is the log-likelihood
// ratio against chance, or 0.
type bestMatch struct {
	etymon string
	score  float64
}

// chooseStems keeps a word whole where its ending only looks like a suffix: if it has
// a label of its own, or matches a donor's word better than its stem does. A short stem
// matches easily by chance, so it must do better by so much more.
func chooseStems(readings []reading, forms []form, places map[key]int, bestOf func(place int) bestMatch) {
	const surelyStem, perSound = 5, 1.5 // sounds, and nats for each that it has fewer
	for i := range readings {
		r := &readings[i]
		whole, hasWhole := places[r.whole()]
		stem, hasStem := places[r.judged()]
		keepsWhole := func() bool {
			ofWhole, ofStem := bestOf(whole), bestOf(stem)
			if ofWhole.score > 0 && ofWhole.etymon != ofStem.etymon {
				ofStem.score -= perSound * float64(max(0, surelyStem-len(forms[stem].sounds)))
			}
			return ofWhole.score > ofStem.score
		}
		switch {
		case r.reason != "":
		case !hasWhole && !hasStem:
			r.reason = "its stem cannot be read"
		case !hasWhole, r.stem == r.normal:
		case !hasStem, forms[whole].origin != "", forms[stem].origin == "" && keepsWhole():
			r.stem, r.shown = r.normal, r.word
		case forms[stem].origin != "" && bestOf(whole).score > bestOf(stem).score+perSound:
			r.stem, r.shown = r.normal, r.word
		}
	}
}

// showStems spells each stem as the words themselves do if it is among them, or
// else as a dictionary would, but in Latin letters if its word is.
func showStems(language lang.Language, readings []reading) error {
	given := map[string]string{}
	for _, r := range slices.Backward(readings) {
		given[r.normal] = r.word
	}
	stems := sortedSet(each(readings, func(r reading) string { return r.stem }))
	stems = slices.DeleteFunc(stems, func(stem string) bool { return given[stem] != "" })
	read, err := language.Read(stems)
	if err != nil {
		return err
	}
	for i, r := range readings {
		readings[i].shown = given[r.stem]
		if at, ok := slices.BinarySearch(stems, r.stem); ok {
			readings[i].shown = read[at].Standard
			if isLatin(r.word) && !isLatin(read[at].Standard) {
				readings[i].shown = cmp.Or(read[at].Roman, r.stem)
			}
		}
	}
	return nil
}

func isLatin(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Latin, r) })
}
