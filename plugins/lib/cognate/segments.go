package cognate

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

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
		case Boundary, "_", "#", "-", "◦", "·":
			segments = append(segments, Boundary)
		default:
			for part := range strings.FieldsFuncSeq(sound, func(r rune) bool { return r == '.' }) { // It groups sounds with dots.
				segments = append(segments, ipa.Normalise(part))
			}
		}
	}
	return segments
}

// PartsMorphemes reports whether a character of a spelling is a [Boundary].
func PartsMorphemes(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("_-+", r) }

// SplitLetters stands in for a transcription: a letter with its marks is a segment.
// The star of a reconstruction and the marks of stress are no sounds, and an apostrophe
// between vowels, or before a first one, is a glottal stop.
func SplitLetters(spelling string) []string {
	var segments []string
	letters := []rune(norm.NFC.String(strings.ToLower(spelling)) + " ")
	isVowel := func(segment string) bool { return describe(segment).class.isVowel() }
	for i, r := range letters[:len(letters)-1] {
		switch last := len(segments) - 1; {
		case strings.ContainsRune("*ˈˌ", r):
		case PartsMorphemes(r):
			segments = append(segments, Boundary)
		case strings.ContainsRune("ʻʼ'’‘", r) && isVowel(string(letters[i+1])) && (last < 0 || segments[last] == Boundary || isVowel(segments[last])):
			segments = append(segments, "ʔ")
		case last >= 0 && segments[last] != Boundary && unicode.In(r, unicode.Mn, unicode.Lm) && scholarlyLetters[string(r)] == "":
			segments[last] += string(r)
		default:
			segments = append(segments, string(r))
		}
	}
	return segments
}
