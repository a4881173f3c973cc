package ipa

import (
	"math"
	"math/bits"
)

// Distance is 0 for two spellings of one segment and 1 for segments with
// nothing in common, such as one that is not IPA. It parses both, so tabulate
// it, or use [Features.Distance], in a loop.
func Distance(a, b string) float64 {
	if a == b || Normalise(a) == Normalise(b) {
		return 0
	}
	fa, okA := Describe(a)
	fb, okB := Describe(b)
	if !okA || !okB {
		return 1
	}
	return max(fa.Distance(fb), shade)
}

// shade is the least distance between two different segments.
const shade = 0.02

// Distance is symmetric and lies between 0 and 1. It is a weighted sum of
// differences on scales of place, manner, height and backness, after ALINE
// (Kondrak 2000, A new algorithm for the alignment of phonetic sequences). It
// departs from ALINE in its weights, and in keeping glides near their vowels.
func (f Features) Distance(g Features) float64 {
	differs := f.Flags ^ g.Flags
	switch {
	case f == g:
		return 0
	case f.Type == Consonant && g.Type == Consonant:
		return min(1, consonantDistance(f, g)+cost(differs, Voiced, 0.15)+cost(differs, Lateral, 0.2)+
			cost(differs, ^(Voiced|Lateral), 0.05))
	case f.Type == Vowel && g.Type == Vowel:
		if differs.Has(Unspecified) {
			return 0.1 + cost(differs, Long, 0.1)
		}
		return min(0.7, 0.065*math.Abs(float64(f.Height)-float64(g.Height))+
			0.09*math.Abs(float64(f.Backness)-float64(g.Backness))+
			cost(differs, Rounded, 0.12)+cost(differs, ^Rounded, 0.04))
	case f.Type == Vowel && g.Type == Consonant:
		return g.Distance(f)
	case f.Manner == Approximant && g.Type == Vowel:
		if vowel, ok := f.glideVowel(); ok {
			return min(1, 0.25+vowel.Distance(g))
		}
	}
	return 1
}

func cost(differs, among Flags, each float64) float64 {
	return float64(each * float64(bits.OnesCount16(uint16(differs&among))))
}

func consonantDistance(f, g Features) float64 {
	place := [...]float64{
		Bilabial: 0, Labiodental: 0.06, Dental: 0.36, Alveolar: 0.4, Retroflex: 0.48, Postalveolar: 0.53,
		Alveolopalatal: 0.57, Palatal: 0.67, Velar: 0.8, Uvular: 0.9, Pharyngeal: 1.02, Glottal: 1.1,
	}
	stricture := [...]float64{
		Click: -0.15, Implosive: -0.07, Stop: 0, Nasal: 0.05, Affricate: 0.13, Fricative: 0.26,
		Trill: 0.45, Tap: 0.42, Approximant: 0.48,
	}
	d := min(0.5, math.Abs(place[f.Place]-place[g.Place])) + math.Abs(stricture[f.Manner]-stricture[g.Manner])
	if f.Manner == Nasal && g.Manner == Nasal {
		return 0.6 * d // nasals are told apart by place less well than other sounds
	}
	if f.Manner == Nasal || g.Manner == Nasal {
		return d + 0.3
	}
	return d
}

// glideVowel returns the vowel that a glide is the short form of.
func (f Features) glideVowel() (Features, bool) {
	vowel := Features{Type: Vowel, Height: Close, Backness: Back, Flags: f.Flags}
	switch f.Place {
	case Palatal:
		vowel.Backness = Front
	case Bilabial, Labiodental:
		vowel.Flags |= Rounded
	case Velar:
	default:
		return Features{}, false
	}
	return vowel, !f.Flags.Has(Lateral)
}
