package lang

import (
	"cmp"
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

// GenericLosses ends a sentence that says what a language without a pack loses.
const GenericLosses = "sounds are guessed letter by letter, and suffixes, variant spellings and foreign letters are not recognised."

// Generic returns a reader for a language that has no pack. It gives each letter
// the sound that it usually has in its script, or in the language's spelling if it knows that.
func Generic(code string) Language {
	p, name := generic(), iso.Name(code)
	p.adoptOrthographies(code)
	p.info = Info{Code: code, Name: name, Generic: true, Family: iso.Family(code), Description: name + " has no pack, so its " + GenericLosses}
	return p
}

func generic() *Pack {
	p := must(LoadPack(must(fs.Sub(folders, "generic"))))
	p.alphabet.file = "the usual sound of each letter"
	p.addScripts()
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

// guessLetter reads a character by its place in a script's chart or by its Unicode
// name, or as a letter and its accent, or as IPA, or as the letters that it is a
// variant of. It returns nil if none of these tells a sound.
func (a *alphabet) guessLetter(r rune) *letter {
	spelling := string(r)
	if l := cmp.Or(a.guessFromChart(r), guessFromName(r)); l != nil {
		return l
	}
	if parts := []rune(norm.NFD.String(spelling)); len(parts) > 1 && unicode.IsLetter(parts[0]) {
		last := len(parts) - 1
		base, accent := a.next(norm.NFC.String(string(parts[:last]))), a.next(string(parts[last]))
		if base != nil && accent != nil {
			return &letter{spelling, slices.Concat(base.sounds, accent.sounds), base.roman}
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

// guessFromChart reads a letter by its counterpart in the table. Unicode lays out
// nine Indian scripts as it does Devanagari, katakana as hiragana, and Ethiopic in
// rows of a consonant with each vowel.
func (a *alphabet) guessFromChart(r rune) *letter {
	const indianBlock, sixthOrder = 0x80, 5
	switch {
	case !unicode.IsLetter(r) && !unicode.IsMark(r):
	case '\u0980' <= r && r <= '\u0D7F':
		l := a.counterpart(r, '\u0900'+r%indianBlock)
		if l != nil && r >= '\u0B00' { // from Odia on, a missing vowel is always marked
			if at := slices.Index(l.sounds, "<schwa>"); at >= 0 {
				l.sounds[at] = "<full>"
			}
		}
		return l
	case 'ァ' <= r && r <= 'ヶ':
		return a.counterpart(r, r-'ァ'+'ぁ')
	case 'ሀ' <= r && r <= 'ፗ':
		l, order := a.counterpart(r, r-r%8+sixthOrder), r%8
		if l != nil {
			vowel := [...][]string{{"<first>"}, {"u"}, {"i"}, {"a"}, {"e"}, nil, {"o"}, {"w", "a"}}[order]
			l.sounds = append(l.sounds[:1], vowel...)
			l.roman += [...]string{"ä", "u", "i", "a", "e", "", "o", "wa"}[order]
		}
		return l
	}
	return nil
}

// counterpart returns a copy of the table's row for model, spelt r, or else nil.
func (a *alphabet) counterpart(r, model rune) *letter {
	for _, l := range a.byFirst[model] {
		if l.spelling == string(model) {
			return &letter{string(r), slices.Clone(l.sounds), l.roman}
		}
	}
	return nil
}
