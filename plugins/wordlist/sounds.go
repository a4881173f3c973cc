package wordlist

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/plugins/lib/borrowing"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

const boundary = string(borrowing.Boundary)

// SplitSegments reads CLDF's Segments or LingPy's TOKENS. A cell with no
// spaces is a plain transcription.
func SplitSegments(cell string) []string {
	fields := strings.Fields(cell)
	if len(fields) == 1 && !strings.Contains(strings.Trim(cell, "/"), "/") {
		if segments, unknown := ipa.Segment(cell); len(unknown) == 0 {
			return segments
		}
	}
	var segments []string
	for _, field := range fields {
		// "á/a" is a grapheme and the sound that it stands for.
		switch sound := strings.Trim(field[strings.LastIndexByte(field, '/')+1:], "[]"); sound {
		case "", "(", ")": // EDICTOR brackets what an alignment leaves out.
		case boundary, "_", "#", "-", "◦", "·":
			segments = append(segments, boundary)
		default:
			for part := range strings.FieldsFuncSeq(sound, func(r rune) bool { return r == '.' }) { // It groups sounds with dots.
				segments = append(segments, ipa.Normalise(part))
			}
		}
	}
	return segments
}

// splitLetters stands in for a transcription: a letter with its marks is a
// segment.
func splitLetters(spelling string) []string {
	var segments []string
	for _, r := range normaliseSpelling(spelling) {
		switch last := len(segments) - 1; {
		case unicode.IsSpace(r) || strings.ContainsRune("_-+", r):
			segments = append(segments, boundary)
		case last >= 0 && segments[last] != boundary && unicode.In(r, unicode.Mn, unicode.Lm):
			segments[last] += string(r)
		default:
			segments = append(segments, string(r))
		}
	}
	return segments
}

func normaliseSpelling(spelling string) string { return norm.NFC.String(strings.ToLower(spelling)) }

// withClasses returns the words as the detector takes them.
func withClasses(forms []form) []borrowing.Word {
	known := map[string][]rune{}
	words := make([]borrowing.Word, len(forms))
	for i, f := range forms {
		w := f.Word
		w.Spelling = normaliseSpelling(w.Spelling)
		for _, segment := range w.Segments {
			if _, ok := known[segment]; !ok {
				known[segment] = []rune(soundClass(segment))
			}
			w.Classes = append(w.Classes, known[segment]...)
		}
		w.Classes = slices.Compact(w.Classes) // Lists differ in how they write length.
		words[i] = w
	}
	return words
}

// soundClass groups the sounds that often replace each other, after
// Dolgopolsky and List (2012). A tone has no class, and a letter that is not
// IPA is its own.
func soundClass(segment string) string {
	f, ok := ipa.Describe(segment)
	switch {
	case !ok:
		return strings.ToUpper(string([]rune(segment)[0]))
	case f.Type == ipa.Tone:
		return ""
	case f.Type == ipa.Vowel:
		return vowelClass(f)
	}
	return consonantClass(f)
}

func vowelClass(f ipa.Features) string {
	switch high := f.Height <= ipa.NearClose; {
	case f.Height >= ipa.NearOpen:
		return "a"
	case f.Backness == ipa.Back && high:
		return "u"
	case f.Backness == ipa.Back:
		return "o"
	case high:
		return "i"
	}
	return "e"
}

func consonantClass(f ipa.Features) string {
	labial, coronal := f.Place <= ipa.Labiodental, f.Place <= ipa.Alveolopalatal
	switch {
	case f.Manner == ipa.Nasal && labial:
		return "M"
	case f.Manner == ipa.Nasal:
		return "N"
	case f.Flags.Has(ipa.Lateral):
		return "L"
	case f.Manner == ipa.Trill || f.Manner == ipa.Tap || f.Manner == ipa.Approximant && coronal && !labial:
		return "R"
	case f.Manner == ipa.Approximant && f.Place == ipa.Palatal:
		return "J"
	case f.Manner == ipa.Approximant:
		return "W"
	case labial:
		return "P"
	case f.Place >= ipa.Pharyngeal || f.Manner == ipa.Fricative && !coronal && !f.Flags.Has(ipa.Voiced):
		return "H"
	case f.Manner == ipa.Affricate || f.Place == ipa.Palatal:
		return "C"
	case f.Manner == ipa.Fricative && coronal && f.Place != ipa.Dental:
		return "S"
	case coronal:
		return "T"
	}
	return "K"
}
