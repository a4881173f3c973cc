package cognate

import (
	"cmp"
	"maps"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// JoinLetters makes sounds of the letters of one language's words, which may be in IPA or in
// a practical spelling. Unlike a pack, it keeps the tones, and leaves nearly every single
// letter as it is.
func JoinLetters(words [][]string) [][]string {
	values, digraphs := conventions(words)
	joined := make([][]string, len(words))
	for k, letters := range words {
		for _, letter := range letters {
			sound := cmp.Or(values[letter], ipa.Normalise(letter))
			if last := len(joined[k]) - 1; last >= 0 {
				if both := join(joined[k][last], sound, digraphs); both != "" {
					joined[k][last] = both
					continue
				}
			}
			joined[k] = append(joined[k], sound)
		}
	}
	return joined
}

// conventions tells from a language's words what it means by some letters and pairs. A pair
// is one sound only where the language has no other way to write that sound.
func conventions(words [][]string) (values, digraphs map[string]string) {
	has := map[string]bool{}
	var ys, glides, toned int
	for _, letters := range words {
		for i, letter := range letters {
			has[letter] = true
			has[aspiration] = has[aspiration] || strings.HasSuffix(letter, aspiration)
			if letter == "y" {
				ys++
				glides += int(indicator(isVowelAt(letters, i-1) || isVowelAt(letters, i+1)))
			}
		}
		toned += int(indicator(len(letters) > 1 && raisedDigits[letters[len(letters)-1]] != ""))
	}
	values = maps.Clone(scholarlyLetters)
	digraphs = map[string]string{"nɡ": "ŋ", "sh": "ʃ", "zh": "ʒ", "wh": "ʍ"}
	if 2*toned > len(words) { // or else a digit is a letter, or tells homonyms apart
		maps.Copy(values, raisedDigits)
	}
	if 5*glides > 4*ys { // The vowel y would often stand alone.
		values["y"], values["j"], digraphs["nj"] = "j", "dʒ", "ɲ"
	}
	maps.DeleteFunc(digraphs, func(_, sound string) bool { return has[sound] })
	for _, stop := range strings.Fields("p t c k q b d ɡ ts dz tʃ dʒ tɕ ʈ ɖ") {
		if !has[aspiration] {
			digraphs[stop+"h"] = stop + aspiration
		}
	}
	if !has["ʃ"] {
		digraphs["ch"] = "tʃ"
	}
	return values, digraphs
}

// scholarlyLetters are not IPA, and mean much the same in every spelling and romanisation that has them.
var scholarlyLetters = map[string]string{
	"?": "ʔ", "ʾ": "ʔ", "ʿ": "ʕ", "ḥ": "ħ", "ḫ": "x", "ñ": "ɲ", "ń": "ɲ", "ň": "ɲ", "ṅ": "ŋ",
	"š": "ʃ", "ş": "ʃ", "ș": "ʃ", "ś": "ɕ", "ž": "ʒ", "ź": "ʑ", "č": "tʃ", "ć": "tɕ", "ǰ": "dʒ", "ǧ": "dʒ", "ț": "ts",
}

const aspiration = "ʰ"

var raisedDigits = map[string]string{"0": "⁰", "1": "¹", "2": "²", "3": "³", "4": "⁴", "5": "⁵", "6": "⁶", "7": "⁷", "8": "⁸", "9": "⁹"}

// join returns the one sound that two stand for, or "".
func join(first, second string, digraphs map[string]string) string {
	switch a, b := describe(first), describe(second); {
	case digraphs[first+second] != "":
		return digraphs[first+second]
	case (a.class.isVowel() || a.Type == ipa.Consonant) && !a.Flags.Has(ipa.Long) && (second == first || second == "ː"):
		return first + "ː"
	case a.Type == ipa.Consonant && strings.HasSuffix(first, "ː"): // A long digraph doubles its first letter, as in tth.
		short := strings.TrimSuffix(first, "ː")
		if both := join(short, second, digraphs); both != "" && second != short {
			return both + "ː"
		}
	case a.class == toneClass && b.class == toneClass:
		return first + second
	case a.Type == ipa.Consonant && b.Type == ipa.Consonant:
		if sounds, _ := ipa.Segment(first + second); len(sounds) == 1 { // an affricate
			return sounds[0]
		}
	}
	return ""
}

func isVowelAt(letters []string, i int) bool {
	return 0 <= i && i < len(letters) && describe(letters[i]).class.isVowel()
}
