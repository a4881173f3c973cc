package main

import (
	"math/rand/v2"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
)

// An ageing makes a list's loans old, by changing the donor. The lists have mostly recent loans,
// and would teach that a faint match is chance. Chinese in Japanese has hardly any other kind.
type ageing struct {
	// sounds is the share of the donor's sounds that have changed, and words that of its words that are gone.
	sounds, words float64
}

// apply leaves the entries no spelling, since that would still match. Those that gloss themselves keep it as a gloss.
func (a ageing) apply(entries []match.Entry, glossLanguage bool) (aged []match.Entry) {
	random := rand.New(rand.NewPCG(1, 1))
	pools := map[bool][]string{} // vowels and consonants, as often as they occur
	for _, e := range entries {
		for _, segment := range e.Sounds[0] {
			isVowel := channel.IsVowel(segment)
			pools[isVowel] = append(pools[isVowel], segment)
		}
	}
	for _, e := range entries {
		if random.Float64() < a.words {
			continue
		}
		var sounds []string
		for _, segment := range e.Sounds[0] {
			const lost = 1.0 / 3 // of the changes
			switch draw := random.Float64(); {
			case draw >= a.sounds:
				sounds = append(sounds, segment)
			case draw >= lost*a.sounds || sounds == nil:
				pool := pools[channel.IsVowel(segment)]
				sounds = append(sounds, pool[random.IntN(len(pool))])
			}
		}
		if glossLanguage {
			e.Gloss = e.Word + ";" + e.Gloss
		}
		e.Word, e.Sounds = "", [][]string{sounds}
		aged = append(aged, e)
	}
	return aged
}
