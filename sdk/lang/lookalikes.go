package lang

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Letters that look the same, in the same order.
const (
	latinTwins    = "aceopxyijshəABCEHKMOPTXYIJSƏ"
	cyrillicTwins = "асеорхуіјѕһәАВСЕНКМОРТХУІЈЅӘ"
)

// Text that is copied from a PDF often has a radical for the character of the same
// shape. NFKC repairs the Kangxi radicals, but not these simplified and variant ones.
const (
	radicals          = "⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳"
	radicalCharacters = "民虎西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟"
)

func isRadical(r rune) bool { return '\u2E80' <= r && r <= '\u2FD5' }

// counterpartIn returns the character that stands in to where r does in from, or else r.
func counterpartIn(r rune, from, to string) rune {
	before, _, found := strings.Cut(from, string(r))
	if !found {
		return r
	}
	return []rune(to)[utf8.RuneCountInString(before)]
}

func isCyrillic(r rune) bool { return '\u0400' <= r && r <= '\u052F' }

func isLatin(r rune) bool { return r < '\u02B0' && unicode.IsLetter(r) }

// unmixScripts repairs a word that mixes Latin and Cyrillic letters, if those of one
// script all have twins in the other. The parts of IT-компания are judged apart.
func (p *Pack) unmixScripts(text string) string {
	if !strings.ContainsFunc(text, isCyrillic) {
		return text
	}
	if p.info.Generic {
		text = restorePalochka(text)
	}
	if !strings.ContainsFunc(text, isLatin) {
		return text
	}
	letters := []rune(norm.NFD.String(text))
	for rest := letters; len(rest) > 0; {
		end := slices.IndexFunc(rest, func(r rune) bool { return !isWordPart(r) })
		if end < 0 {
			end = len(rest)
		}
		p.unmix(rest[:end])
		rest = rest[min(end+1, len(rest)):]
	}
	return norm.NFC.String(string(letters))
}

func (p *Pack) unmix(word []rune) {
	latin, latinHasTwins := countScript(word, isLatin, latinTwins)
	cyrillic, cyrillicHasTwins := countScript(word, isCyrillic, cyrillicTwins)
	latinHasTwins = latinHasTwins && (p.info.Generic || slices.Contains(p.info.Scripts, "Cyrillic"))
	var from, to string
	switch {
	case latin == 0 || cyrillic == 0:
		return
	case latinHasTwins && (!cyrillicHasTwins || latin <= cyrillic):
		from, to = latinTwins, cyrillicTwins
	case cyrillicHasTwins:
		from, to = cyrillicTwins, latinTwins
	}
	for i, r := range word {
		word[i] = counterpartIn(r, from, to)
	}
}

func countScript(word []rune, inScript func(rune) bool, twins string) (letters int, allHaveTwins bool) {
	allHaveTwins = true
	for _, r := range word {
		if inScript(r) {
			letters++
			allHaveTwins = allHaveTwins && strings.ContainsRune(twins, r)
		}
	}
	return letters, allHaveTwins
}

// The languages of the Caucasus write the palochka, ӏ, which keyboards lack, with
// whatever looks like it.
const (
	palochkaTwins  = "IІl1"
	beforePalochka = "кптцчхгфщшлКПТЦЧХГФЩШЛ"
)

// restorePalochka repairs such a twin after a consonant that takes it, or after a
// vowel in lower case, or as a first Latin I before a vowel. The capital І of
// Khakas and Rusyn stays in a word that is all capitals.
func restorePalochka(text string) string {
	if !strings.ContainsAny(text, palochkaTwins) {
		return text
	}
	letters := []rune(" " + text + " ")
	hasLower := strings.ContainsFunc(text, func(r rune) bool { return isCyrillic(r) && unicode.IsLower(r) })
	for i := 1; i < len(letters)-1; i++ {
		before, r, after := letters[i-1], letters[i], letters[i+1]
		if !strings.ContainsRune(palochkaTwins, r) || isLatin(after) || unicode.IsDigit(after) {
			continue
		}
		capital := r == 'I' || r == 'І'
		switch {
		case strings.ContainsRune(beforePalochka, before) && (hasLower || !capital),
			capital && isCyrillic(before) && unicode.IsLower(before),
			r == 'I' && !unicode.IsLetter(before) && strings.ContainsRune("аеиоуыэ", after):
			letters[i] = 'ӏ'
		}
	}
	return string(letters[1 : len(letters)-1])
}
