package cognate

import "slices"

// A role is the place of a sound in its word, after the prosodic strings of
// List (2014). Sounds are lost and changed more readily in some than in others.
type role uint8

const (
	firstConsonant role = iota
	firstCluster        // a further consonant before the first vowel
	betweenVowels
	onset // after a consonant or a boundary
	coda
	lastConsonant
	initialVowel
	firstVowel
	innerVowel
	finalVowel
	onlyVowelFinal
	notSound // a tone or a boundary
	roles    = iota
)

// A zone says where in a word the sounds that it lacks would have stood.
type zone uint8

const (
	inside zone = iota
	beforeWord
	afterWord
	betweenMorphemes
	zones = iota
)

// A site is a segment in a word.
type site struct {
	segment, sound int32 // in the inventory
	class          class
	role           role
	zone           zone  // of the place before it
	affix          uint8 // how like a part of an affix it is, below affixGrades
}

// A form is a word as the aligners see it.
type form []site

// form keeps the boundaries as sites only if they are to be aligned.
func (v *inventory) form(segments []string, boundaries bool) form {
	f, before := make(form, 0, len(segments)), beforeWord
	for _, segment := range segments {
		s := v.site(segment)
		s.zone = before
		if boundaries || s.class != boundaryClass {
			f = append(f, s)
		}
		switch {
		case len(f) == 0:
		case s.class == boundaryClass, s.class == toneClass:
			before = betweenMorphemes
		default:
			before = inside
		}
	}
	vowels := 0
	for i := range f {
		f[i].role = f.roleAt(i, vowels)
		if f[i].class.isVowel() {
			vowels++
		}
	}
	return f
}

// roleAt returns the role of a sound, given how many vowels precede it.
func (f form) roleAt(i, vowels int) role {
	last := i+1 == len(f) || i+2 == len(f) && f[i+1].class == toneClass
	switch c := f[i].class; {
	case c.isVowel() && i == 0:
		return initialVowel
	case c.isVowel() && vowels == 0 && last:
		return onlyVowelFinal
	case c.isVowel() && vowels == 0:
		return firstVowel
	case c.isVowel() && last:
		return finalVowel
	case c.isVowel():
		return innerVowel
	case !c.isConsonant():
		return notSound
	case i == 0:
		return firstConsonant
	case last:
		return lastConsonant
	case vowels == 0:
		return firstCluster
	case !f[i+1].class.isVowel() && f[i].zone == inside:
		return coda
	case f[i-1].class.isVowel() && f[i].zone == inside:
		return betweenVowels
	}
	return onset
}

// zoneAt returns the zone of the place before site i.
func (f form) zoneAt(i int) zone {
	if i == len(f) {
		return afterWord
	}
	return f[i].zone
}

// Morphemes returns the bounds of each morpheme of a word. A morpheme ends at a
// [Boundary] and, where that marks none, after a tone.
func Morphemes(segments []string) (bounds [][2]int) {
	marked, start := slices.Contains(segments, Boundary), 0
	for i, segment := range segments {
		end := i + 1
		switch {
		case segment == Boundary:
			end = i
		case i+1 < len(segments) && (marked || describe(segment).class != toneClass):
			continue
		}
		if end > start {
			bounds = append(bounds, [2]int{start, end})
		}
		start = i + 1
	}
	return bounds
}

// affixShares are the shares of a language's concepts, beyond chance, that must
// have a beginning or an ending for it to reach each grade of affix.
var affixShares = [...]float64{0.012, 0.035, 0.09}

const (
	affixGrades  = len(affixShares) + 1
	longestAffix = 5 // segments
)

// markAffixes grades the sites of one language's words, which are in order of
// concept. An ending that many words share, such as that of the infinitive, says
// little about whether two roots are cognate (Dellert 2018).
func markAffixes(forms []form, concepts []int32) {
	frequency, total := map[int32]float64{}, 0.0
	for _, f := range forms {
		for _, s := range f {
			frequency[s.segment]++
			total++
		}
	}
	type edge struct {
		segments [longestAffix]int32
		ending   bool
	}
	type tally struct {
		concepts float64
		last     int32
	}
	tallies := map[edge]tally{}
	eachEdge := func(f form, visit func(e edge, sites form, chance float64)) {
		for _, ending := range []bool{false, true} {
			e, chance := edge{ending: ending}, 1.0
			for n := 1; n <= min(longestAffix, len(f)-2); n++ {
				sites, inner := f[:n], f[n-1]
				if ending {
					sites, inner = f[len(f)-n:], f[len(f)-n]
				}
				e.segments[n-1] = inner.segment + 1
				chance *= 2 * frequency[inner.segment] / total // Consonants and vowels take turns.
				visit(e, sites, chance)
			}
		}
	}
	for w, f := range forms {
		eachEdge(f, func(e edge, _ form, _ float64) {
			if t := tallies[e]; t.concepts == 0 || t.last != concepts[w] {
				tallies[e] = tally{t.concepts + 1, concepts[w]}
			}
		})
	}
	words := float64(len(forms))
	for _, f := range forms {
		eachEdge(f, func(e edge, sites form, chance float64) {
			excess := (tallies[e].concepts-2)/words - 1.5*chance
			grade, _ := slices.BinarySearch(affixShares[:], excess)
			for i := range sites {
				sites[i].affix = max(sites[i].affix, uint8(grade))
			}
		})
	}
}
