package detect

import (
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/lang"
)

// withLength makes a recipient that has no pack read a doubled letter as one long
// sound, which is what most spellings mean by it. As two, the second would cost
// an insertion in every match: Yaqui meesa is from mesa. Where there is a background
// already, as in a saved model, words are read so only if its own were.
func withLength(recipient lang.Language, background []form) lang.Language {
	if !recipient.Info().Generic {
		return recipient
	}
	doubled := func(f form) bool { return len(lengthen(f.sounds)) < len(f.sounds) }
	knowsLength := slices.ContainsFunc(alphabetOf(background), func(sound string) bool { return strings.HasSuffix(sound, long) })
	if len(background) > 0 && (!knowsLength || slices.ContainsFunc(background, doubled)) {
		return recipient
	}
	return lengthening{recipient}
}

const long = "ː"

type lengthening struct{ lang.Language }

func (l lengthening) Read(words []string) ([]lang.Reading, error) {
	readings, err := l.Language.Read(words)
	for _, r := range readings {
		if len(r.Sounds) > 0 {
			r.Sounds[0] = lengthen(spoken(r))
		}
	}
	return readings, err
}

// lengthen turns each run of one sound into that sound, long.
func lengthen(sounds []string) []string {
	merged := make([]string, 0, len(sounds))
	for i, segment := range sounds {
		if short := strings.TrimSuffix(segment, long); i > 0 && short == strings.TrimSuffix(sounds[i-1], long) {
			merged[len(merged)-1] = short + long
		} else {
			merged = append(merged, segment)
		}
	}
	return merged
}
