package detect

import (
	"cmp"
	"slices"
	"strings"
)

// A speller has the letters with which a language usually writes each sound.
type speller map[soundAt]string

// A sound is often written in another way at the start of a word.
type soundAt struct {
	sound   string
	initial bool
}

// newSpeller learns from the words that have a letter for each sound, and then
// from those in which the letters of all sounds but one are known.
func newSpeller(words []form) speller {
	s := speller{}
	s.learn(words, func(f form) []string { return strings.Split(f.word, "") })
	s.learn(words, s.fillGap)
	return s
}

// learn takes the commonest spelling of each sound, in the words that cut can part into one for each.
func (s speller) learn(words []form, cut func(form) []string) {
	counts := map[soundAt]map[string]int{}
	for _, f := range words {
		parts := cut(f)
		for i := 0; len(parts) == len(f.sounds) && i < len(parts); i++ {
			at := soundAt{f.sounds[i], i == 0}
			if counts[at] == nil {
				counts[at] = map[string]int{}
			}
			counts[at][parts[i]]++
		}
	}
	for at, spellings := range counts {
		s[at] = commonestFirst(spellings)[0]
	}
}

// fillGap parts a word whose spelling is as expected for all its sounds, or for all but one.
func (s speller) fillGap(f form) []string {
	parts := make([]string, len(f.sounds))
	for i, sound := range f.sounds {
		parts[i] = s[soundAt{sound, i == 0}]
	}
	for i := range parts {
		rest, begins := strings.CutPrefix(f.word, strings.Join(parts[:i], ""))
		rest, ends := strings.CutSuffix(rest, strings.Join(parts[i+1:], ""))
		if begins && ends && (parts[i] == "" || !slices.Contains(parts, "")) {
			parts[i] = rest
			return parts
		}
	}
	return nil
}

func (s speller) spell(sounds []string) string {
	var word strings.Builder
	for i, sound := range sounds {
		word.WriteString(cmp.Or(s[soundAt{sound, i == 0}], s[soundAt{sound, i != 0}], sound))
	}
	return word.String()
}
