package cognate

import (
	"strings"

	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// Boundary parts the morphemes of a word, and Gap stands in an alignment where
// a word has no sound.
const (
	Boundary = "+"
	Gap      = "-"
)

// A class groups sounds that often replace each other, after the SCA classes of
// List (2012).
type class uint8

const (
	unknownClass class = iota // not IPA
	boundaryClass
	toneClass
	openVowel
	midFrontVowel
	closeFrontVowel
	centralVowel
	midBackVowel
	closeBackVowel
	labialStop
	labialFricative
	labialNasal
	labialGlide
	dentalStop
	dentalFricative
	sibilant
	affricate
	dentalNasal
	backNasal
	lateral
	rhotic
	palatalGlide
	velarStop
	velarFricative
	glottalStop
	glottalFricative
	classes = iota
)

func (c class) isVowel() bool { return openVowel <= c && c <= closeBackVowel }

func (c class) isConsonant() bool { return c >= labialStop || c == unknownClass }

// A sound is what the prior knows of a segment.
type sound struct {
	ipa.Features
	class class
}

// describe passes over stress marks, and whatever else in a segment is not IPA.
func describe(segment string) sound {
	if segment == Boundary {
		return sound{class: boundaryClass}
	}
	f, ok := ipa.Describe(segment)
	if !ok {
		pieces, _ := ipa.Segment(segment)
		f, _ = ipa.Describe(strings.Join(pieces, ""))
	}
	switch f.Type {
	case ipa.Tone:
		return sound{f, toneClass}
	case ipa.Vowel:
		return sound{f, vowelClass(f)}
	case ipa.Consonant:
		return sound{f, consonantClass(f)}
	}
	return sound{}
}

func vowelClass(f ipa.Features) class {
	high := f.Height <= ipa.NearClose
	switch {
	case f.Height >= ipa.NearOpen:
		return openVowel
	case f.Backness == ipa.Central:
		return centralVowel
	case f.Backness == ipa.Back && high:
		return closeBackVowel
	case f.Backness == ipa.Back:
		return midBackVowel
	case high:
		return closeFrontVowel
	}
	return midFrontVowel
}

func consonantClass(f ipa.Features) class {
	labial := f.Place <= ipa.Labiodental
	coronal := !labial && f.Place <= ipa.Alveolopalatal
	switch {
	case f.Manner == ipa.Nasal && labial:
		return labialNasal
	case f.Manner == ipa.Nasal && f.Place >= ipa.Velar:
		return backNasal
	case f.Manner == ipa.Nasal:
		return dentalNasal
	case f.Flags.Has(ipa.Lateral):
		return lateral
	case f.Manner == ipa.Trill, f.Manner == ipa.Tap, f.Manner == ipa.Approximant && coronal:
		return rhotic
	case f.Manner == ipa.Approximant && f.Place == ipa.Palatal:
		return palatalGlide
	case f.Manner == ipa.Approximant:
		return labialGlide
	case f.Manner == ipa.Fricative:
		return fricativeClass(f.Place)
	case labial:
		return labialStop
	case f.Place >= ipa.Pharyngeal:
		return glottalStop
	case f.Place >= ipa.Velar:
		return velarStop
	case f.Manner == ipa.Affricate, f.Place >= ipa.Alveolopalatal:
		return affricate
	}
	return dentalStop
}

func fricativeClass(place ipa.Place) class {
	switch {
	case place <= ipa.Labiodental:
		return labialFricative
	case place == ipa.Dental:
		return dentalFricative
	case place <= ipa.Palatal:
		return sibilant
	case place <= ipa.Uvular:
		return velarFricative
	}
	return glottalFricative
}

// An inventory numbers segments, and the sounds that they stand for.
type inventory struct {
	sounds    []sound
	bySound   map[sound]int32
	bySegment map[string]site
}

func newInventory() *inventory {
	return &inventory{bySound: map[sound]int32{}, bySegment: map[string]site{}}
}

// SoundClasses returns a function that numbers the classes of a word's segments, but for its tones.
func SoundClasses() func(segments []string) []int32 {
	v := newInventory()
	return func(segments []string) (numbers []int32) {
		for _, segment := range segments {
			if c := v.site(segment).class; c != toneClass {
				numbers = append(numbers, int32(c))
			}
		}
		return numbers
	}
}

// site returns a segment without its context.
func (v *inventory) site(segment string) site {
	if s, ok := v.bySegment[segment]; ok {
		return s
	}
	described := describe(segment)
	if _, ok := v.bySound[described]; !ok {
		v.bySound[described] = int32(len(v.sounds))
		v.sounds = append(v.sounds, described)
	}
	s := site{segment: int32(len(v.bySegment)), sound: v.bySound[described], class: described.class}
	v.bySegment[segment] = s
	return s
}
