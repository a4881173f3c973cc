package lang

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/runenames"

	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// The scripts whose Unicode names spell out their sounds, as in LIMBU LETTER KA.
var (
	syllabaries = []*unicode.RangeTable{unicode.Hiragana, unicode.Katakana, unicode.Ethiopic, unicode.Cherokee,
		unicode.Canadian_Aboriginal, unicode.Vai}
	// In alphabets a letter has the first sound of its name.
	alphabets = []*unicode.RangeTable{unicode.Mongolian, unicode.Coptic, unicode.Hanifi_Rohingya, unicode.Osmanya,
		unicode.Osage, unicode.Kayah_Li, unicode.Gothic}
	// In abugidas a consonant implies a vowel, which may be silent.
	abugidas = []*unicode.RangeTable{unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi, unicode.Gujarati, unicode.Oriya,
		unicode.Tamil, unicode.Telugu, unicode.Kannada, unicode.Malayalam, unicode.Tibetan, unicode.Myanmar, unicode.Khmer,
		unicode.Lao, unicode.Chakma, unicode.Syloti_Nagri, unicode.Newa, unicode.Tirhuta, unicode.Kaithi, unicode.Takri}
	// In fullAbugidas it is always spoken.
	fullAbugidas = []*unicode.RangeTable{unicode.Limbu, unicode.Cham, unicode.Saurashtra, unicode.Buginese,
		unicode.Batak, unicode.Rejang, unicode.Tagalog, unicode.Hanunoo, unicode.Buhid, unicode.Tagbanwa}
)

// guessFromName reads a letter of those scripts, or else returns nil.
func guessFromName(r rune) *letter {
	name := strings.Fields(strings.ToLower(runenames.Name(r)))
	if len(name) < 2 {
		return nil
	}
	last, isLetter := name[len(name)-1], unicode.In(r, unicode.Lo, unicode.Ll)
	switch {
	case unicode.In(r, abugidas...):
		return abugidaLetter(r, name, "<a>")
	case unicode.In(r, fullAbugidas...):
		return abugidaLetter(r, name, "<full>")
	case isLetter && unicode.Is(unicode.Yi, r): // whose names end in a letter for the tone, and have y as a vowel
		syllable := last[:1] + strings.ReplaceAll(strings.TrimRight(last[1:], "txp"), "y", "ɨ")
		return &letter{string(r), soundsOfName(syllable), last}
	case isLetter && unicode.In(r, syllabaries...) && !slices.Contains(name, "final"): // finals are named by their shape
		return &letter{string(r), soundsOfName(last), last}
	case unicode.In(r, alphabets...) && (isLetter || slices.Contains(name, "vowel")):
		first := last[:max(strings.IndexAny(last, "aeiou"), 1)]
		return &letter{string(r), soundsOfName(first), first}
	}
	return nil
}

// abugidaLetter gives a consonant the marker of its implied vowel, and gives
// whatever takes that vowel's place the marker <sign>.
func abugidaLetter(r rune, name []string, implied string) *letter {
	const viramaClass = 9 // Unicode's combining class of the signs that remove a vowel
	has := func(word string) bool { return slices.Contains(name[1:], word) }
	last := name[len(name)-1]
	consonant := strings.TrimRight(last, "ao")
	l := &letter{string(r), soundsOfName(last), last}
	switch {
	case norm.NFC.PropertiesString(l.spelling).CCC() == viramaClass:
		l.sounds, l.roman = []string{"<sign>"}, "~"
	case has("anusvara"):
		l.sounds, l.roman = []string{"<anusvara>"}, "n"
	case has("vowel") && has("sign"):
		l.sounds, l.roman = append([]string{"<sign>"}, l.sounds...), "~"+last
	case has("medial") || has("subjoined"):
		l.sounds, l.roman = slices.Concat([]string{"<sign>"}, soundsOfName(consonant), []string{implied}), "~"+last
	case has("final") || has("small") || has("consonant"):
		l.sounds, l.roman = soundsOfName(consonant), consonant
	case !unicode.Is(unicode.Lo, r):
		return nil
	case has("independent"): // Khmer, whose names write a glottal stop as q
		l.roman = strings.TrimPrefix(last, "q")
		l.sounds = soundsOfName(l.roman)
	case has("vowel-carrier"):
		l.sounds, l.roman = []string{implied}, "a"
	case !has("letter"):
		return nil
	case consonant != "" && consonant != last:
		l.sounds, l.roman = append(soundsOfName(consonant), implied), consonant+"a"
	}
	return l
}

var nameSounds = strings.NewReplacer(
	"sh", "ʃ", "zh", "ʒ", "ch", "tʃʰ", "jh", "dʒʱ", "kh", "kʰ", "gh", "ɡʱ", "th", "tʰ", "dh", "dʱ", "ph", "pʰ", "bh", "bʱ",
	"ng", "ŋ", "ny", "ɲ", "c", "tʃ", "j", "dʒ", "y", "j",
)

// soundsOfName reads a syllable as Unicode spells it. A doubled letter there
// marks length or retroflexion, which is dropped.
func soundsOfName(name string) []string {
	sounds, _ := ipa.Segment(nameSounds.Replace(string(slices.Compact([]rune(name)))))
	return sounds
}
