package lang

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// carrier is the dotted circle on which the IPA chart shows a diacritic. A segment
// such as ◌ː stands alone while the rules run, and then joins the sound before it.
const carrier = "◌"

func isDiacritic(segment string) bool { return strings.HasPrefix(segment, carrier) }

// attachDiacritics joins each diacritic to the sound before it, in place. One that
// has no sound to join, or that the sound has already, is dropped.
func attachDiacritics(pronunciations [][]string) [][]string {
	kept := pronunciations[:0]
	for _, sounds := range pronunciations {
		if slices.ContainsFunc(sounds, isDiacritic) {
			sounds = attach(sounds)
		}
		if len(sounds) > 0 && !slices.ContainsFunc(kept, func(seen []string) bool { return slices.Equal(seen, sounds) }) {
			kept = append(kept, sounds)
		}
	}
	if len(kept) == 0 {
		return nil
	}
	return kept
}

func attach(segments []string) []string {
	sounds := segments[:0]
	for _, segment := range segments {
		mark, loose := strings.CutPrefix(segment, carrier)
		last := len(sounds) - 1
		switch {
		case !loose:
			sounds = append(sounds, segment)
		case last >= 0 && sounds[last] != OpenVowel && !strings.Contains(norm.NFD.String(sounds[last]), mark):
			// Length is written last.
			short := strings.TrimSuffix(sounds[last], "ː")
			sounds[last] = norm.NFC.String(short + mark + sounds[last][len(short):])
		}
	}
	return slices.Clip(sounds)
}
