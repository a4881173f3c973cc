package detect

import (
	"maps"
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
)

// finalVowels returns examples of the vowel that a language adds to a loan if
// its own words seldom end in a consonant, as Swahili has kitabu for kitāb. Without
// them nearly every true match costs an insertion, and too few beat chance to teach it.
func finalVowels(words []form) (seeds []editdist.Pair) {
	const (
		seldom = 0.15
		worth  = 8 // observations for each consonant
	)
	closed, endings := 0, map[string]map[string]float64{}
	for _, w := range words {
		n := len(w.sounds)
		if n < 2 {
			continue
		}
		if before, last := w.sounds[n-2], w.sounds[n-1]; !isVowel(last) {
			closed++
		} else if !isVowel(before) {
			if endings[before] == nil {
				endings[before] = map[string]float64{}
			}
			endings[before][last]++
		}
	}
	if float64(closed) > seldom*float64(len(words)) {
		return nil
	}
	for _, consonant := range slices.Sorted(maps.Keys(endings)) {
		vowels, total := slices.Sorted(maps.Keys(endings[consonant])), 0.0
		for _, vowel := range vowels {
			total += endings[consonant][vowel]
		}
		for _, vowel := range vowels {
			seeds = append(seeds, editdist.Pair{Source: []string{consonant}, Target: []string{consonant, vowel}, Weight: worth * endings[consonant][vowel] / total})
		}
	}
	return seeds
}

// rarities returns a cost for each sound that is rare among a language's vowels or
// consonants. A borrower takes the nearest sound that is at home in the language:
// Quechua has e and o in a few words, but says turnillu for tornillo.
func rarities(words []form) map[string]float64 {
	counts := map[string]float64{}
	for _, w := range words {
		for _, sound := range w.sounds {
			counts[sound]++
		}
	}
	totals, squares := map[bool]float64{}, map[bool]float64{}
	for sound, n := range counts {
		totals[isVowel(sound)] += n
		squares[isVowel(sound)] += n * n
	}
	costs := map[string]float64{}
	for sound, n := range counts {
		// Half the count of the sound that one meets on average.
		if rare := squares[isVowel(sound)] / totals[isVowel(sound)] / 2; n < rare {
			costs[sound] = round(math.Log(rare / n))
		}
	}
	return costs
}
