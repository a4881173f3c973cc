package lang

import (
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/runenames"

	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// Generic returns a reader for a language that has no pack. It gives each letter
// the sound that it usually has in its script.
func Generic(code string) Language {
	p := must(LoadPack(must(fs.Sub(folders, "generic"))))
	name := iso.Name(code)
	p.info = Info{Code: code, Name: name, Generic: true, Description: name + " has no pack, so its sounds are guessed letter by letter, " +
		"inflected forms are not stemmed, variant spellings count as different words, and foreign letters are not noticed."}
	p.alphabet.file = "the usual sound of each letter"
	var guesses sync.Map
	p.alphabet.guess = func(r rune) *letter {
		l, ok := guesses.Load(r)
		if !ok {
			l, _ = guesses.LoadOrStore(r, p.alphabet.guessLetter(r))
		}
		return l.(*letter)
	}
	return p
}

// guessLetter reads a character by its Unicode name, or as the letter under its
// accents, or as IPA, or as the letters that it is a variant of. It returns nil if
// none of these tells a sound.
func (a *alphabet) guessLetter(r rune) *letter {
	spelling := string(r)
	base := []rune(norm.NFD.String(spelling))[0]
	if l := guessFromName(r); l != nil {
		return l
	}
	if base != r && unicode.IsLetter(base) {
		if l := a.next(string(base)); l != nil {
			return &letter{spelling, l.sounds, l.roman}
		}
	}
	if sounds, _ := ipa.Segment(spelling); sounds != nil && unicode.IsLetter(r) {
		return &letter{spelling, sounds, spelling}
	}
	if unicode.IsMark(r) || unicode.Is(unicode.Lm, r) {
		return &letter{spelling: spelling}
	}
	if plain := plainLetters(r); plain != spelling && unicode.IsLetter(r) {
		if sounds, roman, unknown := a.spell(plain, nil); unknown == nil {
			return &letter{spelling, sounds, roman}
		}
	}
	return nil
}

// plainLetters returns the parts of a ligature, or a letter without the stroke, hook
// or dots that were added to it. Unicode does not decompose the latter, but names them
// after their base, as in LATIN SMALL LETTER L WITH BAR.
func plainLetters(r rune) string {
	if name, _, added := strings.Cut(runenames.Name(r), " WITH "); added {
		const lastArabic = '\u06FF'
		for base := 'a'; base <= lastArabic; base++ {
			if runenames.Name(base) == name {
				return string(base)
			}
		}
	}
	return norm.NFKC.String(string(r))
}

// guessFromName reads the scripts whose Unicode names spell out their sounds:
// the abugidas of South and South-East Asia, and the syllabaries.
func guessFromName(r rune) *letter {
	if unicode.Is(unicode.Hangul, r) {
		return guessHangul(r)
	}
	words := strings.Fields(strings.ToLower(runenames.Name(r)))
	syllabary := unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Ethiopic, unicode.Cherokee,
		unicode.Canadian_Aboriginal, unicode.Vai, unicode.Yi)
	if len(words) < 3 || (!syllabary && !isAbugida(r)) {
		return nil
	}
	last, has := words[len(words)-1], func(word string) bool { return slices.Contains(words[1:], word) }
	l := &letter{spelling: string(r), sounds: soundsOfName(last), roman: last}
	switch {
	case has("virama") || has("asat") || has("coeng") || has("halanta"):
		l.sounds, l.roman = []string{"<sign>"}, "~"
	case has("anusvara") || has("tippi"):
		l.sounds, l.roman = []string{"n"}, "n"
	case has("sara"):
		l.sounds, l.roman = append([]string{"<sign>"}, soundsOfName(words[3])...), words[3]
	case has("vowel") && has("sign"):
		l.sounds, l.roman = append([]string{"<sign>"}, l.sounds...), "~"+last
	case has("medial") || has("subjoined"):
		l.sounds, l.roman = slices.Concat([]string{"<sign>"}, soundsOfName(strings.TrimSuffix(last, "a")), []string{"<a>"}), "~"+last
	case !unicode.In(r, unicode.Lo, unicode.Ll):
		return nil
	case syllabary:
	case unicode.In(r, unicode.Thai, unicode.Lao):
		l.roman = strings.TrimSuffix(words[2], "o")
		l.sounds = append(soundsOfName(l.roman), "<a>")
	case has("letter"):
		if consonant := strings.TrimRight(last, "ao"); consonant != "" && consonant != last {
			l.sounds, l.roman = append(soundsOfName(consonant), "<a>"), consonant+"a"
		}
	default:
		return nil
	}
	return l
}

func isAbugida(r rune) bool {
	return ('\u0900' <= r && r <= '\u0D7F') || // from Devanagari to Malayalam
		unicode.In(r, unicode.Thai, unicode.Lao, unicode.Tibetan, unicode.Myanmar, unicode.Khmer, unicode.Javanese)
}

// soundsOfName reads a syllable as Unicode spells it. A doubled letter there
// marks length or retroflexion, which is dropped.
func soundsOfName(name string) []string {
	name = string(slices.Compact([]rune(name)))
	sounds, _ := ipa.Segment(strings.NewReplacer(
		"sh", "ʃ", "zh", "ʒ", "ch", "tʃʰ", "jh", "dʒʱ", "kh", "kʰ", "gh", "ɡʱ", "th", "tʰ", "dh", "dʱ", "ph", "pʰ", "bh", "bʱ",
		"ng", "ŋ", "ny", "ɲ", "c", "tʃ", "j", "dʒ", "y", "j",
	).Replace(name))
	return sounds
}

// guessHangul reads a syllable block by the arithmetic of Unicode, section 3.12.
func guessHangul(r rune) *letter {
	const first, vowels, finals = '가', 21, 28
	if r < first || r > '힣' {
		return nil
	}
	i := int(r - first)
	transcription := strings.Split("k,k,n,t,t,ɾ,m,p,p,s,s,,tɕ,tɕ,tɕʰ,kʰ,tʰ,pʰ,h", ",")[i/finals/vowels] +
		strings.Split("a,ɛ,ja,jɛ,ʌ,e,jʌ,je,o,wa,wɛ,we,jo,u,wʌ,we,wi,ju,ɯ,ɯi,i", ",")[i/finals%vowels] +
		strings.Split(",k,k,k,n,n,n,t,l,k,m,l,l,l,p,l,m,p,p,t,t,ŋ,t,t,k,t,p,t", ",")[i%finals]
	sounds, _ := ipa.Segment(transcription)
	return &letter{string(r), sounds, transcription}
}
