package cognate

import (
	"strings"
	"testing"
)

// Each case is the words of one language. They are model-labelled.
func TestJoinLetters(t *testing.T) {
	for spellings, want := range map[string]string{
		"whare tangata":     "ʍ a r e, t a ŋ a t a",
		"šamiʿa ʾaḥ ǧoro":   "ʃ a m i ʕ a, ʔ a ħ, dʒ o r o",
		"kukka itte":        "k u kː a, i tː e",
		"attha anna":        "a tʰː a, a nː a",
		"ennya ossha":       "e ɲː a, o ʃː a",
		"ŋa anga":           "ŋ a, a n ɡ a",
		"nyama yaji chaa":   "ɲ a m a, j a dʒ i, tʃ aː",
		"lyn jan ty":        "l y n, j a n, t y",
		"khaj21 tsha3 ma⁵⁵": "kʰ a j ²¹, tsʰ a ³, m a ⁵⁵",
		"pʰa akha":          "pʰ a, a k h a",
		"ja7 ka ma?a":       "j a 7, k a, m a ʔ a",
		"t͡ʃa at-ha a:":     "tʃ a, a t + h a, aː",
	} {
		var words [][]string
		for spelling := range strings.FieldsSeq(spellings) {
			words = append(words, SplitLetters(spelling))
		}
		var got []string
		for _, sounds := range JoinLetters(words) {
			got = append(got, strings.Join(sounds, " "))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s gives %q, want %q", spellings, got, want)
		}
	}
}
