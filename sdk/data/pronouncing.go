package data

import (
	"cmp"
	"strings"
	"sync"
	"unicode"
)

// A pronouncing dictionary, as CMUdict, Kaldi and Phonetisaurus write it, has
// lines of a word and its phones, all parted by spaces.

// parsePronouncing returns no word for a comment. It drops the (2) of a second
// pronunciation, and counts the probabilities that may stand before the phones.
func parsePronouncing(line string) (word string, phones []string, probabilities int) {
	line, _, _ = strings.Cut(line, " # ")
	fields := strings.Fields(line)
	if len(fields) == 0 || strings.HasPrefix(line, ";;;") || fields[0] == "#" {
		return "", nil, 0
	}
	word, phones = fields[0], fields[1:]
	if stem, number, cut := strings.Cut(word, "("); cut && stem != "" && isDigits(strings.TrimSuffix(number, ")")) {
		word = stem
	}
	for len(phones) > 0 && strings.Contains(phones[0], ".") && isNumber(phones[0]) {
		phones, probabilities = phones[1:], probabilities+1
	}
	return word, phones, probabilities
}

// isPronouncing tells one from a list of phrases, and from words that are spaced
// throughout, by a word that is followed by pieces too short to be words. Lines with
// tabs are a table, unless they have the Montreal Forced Aligner's probabilities.
func isPronouncing(lines []Line) bool {
	const alignerProbabilities = 4
	var entries, pronounced, spaced, apart, pieces, letters int
	var tabs, aligner bool
	for _, line := range lines {
		word, phones, probabilities := parsePronouncing(line.Text)
		if word == "" {
			continue
		}
		if strings.ContainsAny(strings.Join(phones, ""), ",;") {
			return false
		}
		tabs = tabs || strings.Contains(line.Text, "\t")
		aligner = aligner || probabilities == alignerProbabilities && len(phones) > 1
		entries, pieces = entries+1, pieces+len(phones)
		letters += countLetters(strings.Join(phones, ""))
		if len(phones) == 0 || isNumber(phones[0]) || strings.ContainsAny(word[1:], ",;") {
			continue
		}
		pronounced++
		if len(phones) > 1 {
			spaced++
		}
		if countLetters(word) > 2 || isOtherScript(word) != isOtherScript(phones[0]) {
			apart++
		}
	}
	return (aligner || !tabs) && 10*pronounced > 8*entries && 2*spaced > entries && 2*apart > entries && 4*letters < 7*pieces
}

// countLetters leaves out modifiers, such as the ʰ of tʰ.
func countLetters(text string) (n int) {
	for _, r := range text {
		if unicode.IsLetter(r) && !unicode.Is(unicode.Lm, r) {
			n++
		}
	}
	return n
}

// pronouncingRows shows the entries as a table.
func (f File) pronouncingRows(next func() (Line, error)) func() (Row, error) {
	return headed([]string{"word", "phones"}, func() (Row, error) {
		line, err := next()
		word, phones, _ := parsePronouncing(line.Text)
		if err != nil || word == "" {
			return Row{}, err
		}
		if len(phones) == 0 {
			return Row{}, f.Errorf(line.Number, "%.40q has no phones, though the other lines are words and their phones", word)
		}
		written := strings.Join(phones, " ")
		word, _ = fromARPAbet(word, written)
		return Row{Line: line.Number, Cells: []string{word, written}}, nil
	})
}

// arpabet gives the IPA of CMUdict's 39 phones, and of two vowels without stress.
var arpabet = sync.OnceValue(func() map[string]string {
	sounds := map[string]string{}
	for pair := range strings.FieldsSeq("AA=ɑ AE=æ AH=ʌ AH0=ə AO=ɔ AW=aʊ AY=aɪ EH=ɛ ER=ɝ ER0=ɚ EY=eɪ IH=ɪ IY=i OW=oʊ OY=ɔɪ UH=ʊ UW=u " +
		"B=b CH=t͡ʃ D=d DH=ð F=f G=ɡ HH=h JH=d͡ʒ K=k L=l M=m N=n NG=ŋ P=p R=ɹ S=s SH=ʃ T=t TH=θ V=v W=w Y=j Z=z ZH=ʒ") {
		phone, ipa, _ := strings.Cut(pair, "=")
		sounds[phone] = ipa
	}
	return sounds
})

// fromARPAbet gives an entry in ARPAbet its IPA, and small letters, since
// CMUdict's capitals do not mark names. Any other entry stays as it is.
func fromARPAbet(word, phones string) (spelling, sounds string) {
	var segments []string
	for phone := range strings.FieldsSeq(phones) {
		segment := cmp.Or(arpabet()[phone], arpabet()[strings.TrimRight(phone, "012")])
		if segment == "" {
			return word, phones
		}
		segments = append(segments, segment)
	}
	if segments == nil {
		return word, phones
	}
	if word == strings.ToUpper(word) {
		word = strings.ToLower(word)
	}
	return word, strings.Join(segments, " ")
}
