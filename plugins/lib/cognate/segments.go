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

// SplitLetters stands in for a transcription: a letter with its marks is a
// segment.
func SplitLetters(spelling string) []string {
	var segments []string
	for _, r := range norm.NFC.String(strings.ToLower(spelling)) {
		switch last := len(segments) - 1; {
		case unicode.IsSpace(r) || strings.ContainsRune("_-+", r):
			segments = append(segments, Boundary)
		case last >= 0 && segments[last] != Boundary && unicode.In(r, unicode.Mn, unicode.Lm):
			segments[last] += string(r)
		default:
			segments = append(segments, string(r))
		}
	}
	return segments
}
