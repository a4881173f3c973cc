package ipa

import "strings"

// Type is the broadest division of segments.
type Type uint8

// The types of segment.
const (
	Consonant Type = iota + 1
	Vowel
	Tone
)

// Manner is a consonant's manner of articulation.
type Manner uint8

// The manners of articulation.
const (
	Stop Manner = iota + 1
	Implosive
	Click
	Affricate
	Fricative
	Nasal
	Trill
	Tap
	Approximant
)

// Place is a consonant's place of articulation.
type Place uint8

// The places of articulation, from the lips back.
const (
	Bilabial Place = iota + 1
	Labiodental
	Dental
	Alveolar
	Retroflex
	Postalveolar
	Alveolopalatal
	Palatal
	Velar
	Uvular
	Pharyngeal
	Glottal
)

// Height is the height of a vowel.
type Height uint8

// The heights, from the highest.
const (
	Close Height = iota + 1
	NearClose
	CloseMid
	Mid
	OpenMid
	NearOpen
	Open
)

// Backness is how far back a vowel is.
type Backness uint8

// The degrees of backness.
const (
	Front Backness = iota + 1
	Central
	Back
)

// Flags is a set of binary features.
type Flags uint16

// The binary features. Rounded also marks a labialised consonant, and
// Nasalised a prenasalised one.
const (
	Voiced Flags = 1 << iota
	Rounded
	Lateral
	Long
	Nasalised
	Aspirated
	Glottalised
	Palatalised
	Velarised
	Pharyngealised
	Rhotic
	Syllabic
	Diphthong
	// Unspecified marks [OpenVowel].
	Unspecified
)

// Has reports whether f holds all of flags.
func (f Flags) Has(flags Flags) bool { return f&flags == flags }

// Features describes a segment in the terms of the IPA chart. Fields that do
// not apply to its type are zero, and print as "".
type Features struct {
	Type     Type
	Manner   Manner
	Place    Place
	Height   Height
	Backness Backness
	Flags    Flags
}

func (t Type) String() string { return [...]string{"", "consonant", "vowel", "tone"}[t] }

func (m Manner) String() string {
	return [...]string{"", "stop", "implosive", "click", "affricate", "fricative", "nasal", "trill", "tap", "approximant"}[m]
}

func (p Place) String() string {
	return [...]string{
		"", "bilabial", "labiodental", "dental", "alveolar", "retroflex", "postalveolar",
		"alveolopalatal", "palatal", "velar", "uvular", "pharyngeal", "glottal",
	}[p]
}

func (h Height) String() string {
	return [...]string{"", "close", "near-close", "close-mid", "mid", "open-mid", "near-open", "open"}[h]
}

func (b Backness) String() string { return [...]string{"", "front", "central", "back"}[b] }

func (f Flags) String() string {
	var set []string
	for i, name := range [...]string{
		"voiced", "rounded", "lateral", "long", "nasalised", "aspirated", "glottalised",
		"palatalised", "velarised", "pharyngealised", "rhotic", "syllabic", "diphthong", "unspecified",
	} {
		if f.Has(1 << i) {
			set = append(set, name)
		}
	}
	return strings.Join(set, " ")
}

// String names the segment, as in "voiced bilabial stop".
func (f Features) String() string {
	names := []string{f.Flags.String(), f.Place.String(), f.Manner.String()}
	if f.Type != Consonant {
		names = []string{(f.Flags &^ Voiced).String(), f.Height.String(), f.Backness.String(), f.Type.String()}
	}
	return strings.Join(strings.Fields(strings.Join(names, " ")), " ")
}

// Describe returns the features of a segment, or false if it is not IPA. A
// diphthong has the features of its first vowel.
func Describe(segment string) (Features, bool) {
	if segment == OpenVowel {
		return Features{Type: Vowel, Height: Mid, Backness: Central, Flags: Voiced | Unspecified}, true
	}
	var f Features
	var marks []rune
	var previous rune
	for _, r := range decompose(segment) {
		letter, isLetter := letterFeatures(r)
		switch {
		case isLetter:
			f = f.join(letter)
		case r == cedilla && previous == 'c':
			f.Manner = Fricative
		case isDiacritic(r):
			marks = append(marks, r)
		default:
			return Features{}, false
		}
		previous = r
	}
	if f.Type == 0 {
		return Features{}, false
	}
	for _, mark := range marks {
		f.mark(mark)
	}
	return f, true
}

// join adds a further letter to a segment.
func (f Features) join(next Features) Features {
	switch {
	case f.Type == 0:
		return next
	case f == next && f.Type != Tone:
		f.Flags |= Long
	case f.Type == Vowel && next.Type != Tone:
		f.Flags |= Diphthong
	case next.Type != Consonant:
	case f.Manner == Nasal && next.Manner != Nasal:
		next.Flags |= Nasalised
		return next
	case f.Manner == Stop && next.Manner == Fricative:
		f.Manner, f.Place = Affricate, next.Place
		f.Flags |= next.Flags & Lateral
	case next.Place == Bilabial || next.Flags.Has(Rounded):
		f.Flags |= Rounded
	default:
		f.Flags |= next.Flags & Lateral
	}
	return f
}

// mark applies a diacritic. Those of tone and of fine shades change nothing.
func (f *Features) mark(r rune) {
	switch r {
	case 'ː', 'ˑ':
		f.Flags |= Long
	case 'ʰ', 'ʱ', '\u0324': // breathy
		f.Flags |= Aspirated
	case 'ʼ', 'ˀ', '\u0330': // creaky
		f.Flags |= Glottalised
	case 'ʲ':
		f.Flags |= Palatalised
	case 'ʷ':
		f.Flags |= Rounded
	case 'ˠ', '\u0334':
		f.Flags |= Velarised
	case 'ˤ':
		f.Flags |= Pharyngealised
	case 'ˡ':
		f.Flags |= Lateral
	case '˞', 'ʳ':
		f.Flags |= Rhotic
	case '\u0303', 'ⁿ', 'ᵐ', 'ᵑ', 'ᶮ', 'ᶯ', 'ᶬ':
		f.Flags |= Nasalised
	case '\u0325', '\u030A': // ring
		f.Flags &^= Voiced
	case '\u032C': // caron below
		f.Flags |= Voiced
	case '\u0329', '\u030D': // vertical line
		f.Flags |= Syllabic
	case '\u032A': // bridge below
		if f.Place == Alveolar {
			f.Place = Dental
		}
	case '\u0308': // diaeresis
		if f.Type == Vowel {
			f.Backness = Central
		}
	}
}
