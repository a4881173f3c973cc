package data

import (
	"cmp"
	"strings"
	"unicode"
)

// A pronouncing dictionary, as CMUdict, Kaldi and Phonetisaurus write it, has
// lines of a word and its phones, all parted by spaces.

// parsePronouncing returns no word for a comment. It drops the (2) of a second
// pronunciation, and the probabilities that may stand before the phones.
func parsePronouncing(line string) (word string, phones []string) {
	line, _, _ = strings.Cut(line, " # ")
	fields := strings.Fields(line)
	if len(fields) == 0 || strings.HasPrefix(line, ";;;") || fields[0] == "#" {
		return "", nil
	}
	word, phones = fields[0], fields[1:]
	if stem, number, cut := strings.Cut(word, "("); cut && stem != "" && isDigits(strings.TrimSuffix(number, ")")) {
		word = stem
	}
	for len(phones) > 0 && strings.Contains(phones[0], ".") && isNumber(phones[0]) {
		phones = phones[1:]
	}
	return word, phones
}

// isPronouncing tells one from a list of phrases, and from words that are spaced
// throughout, by a word that is followed by pieces too short to be words.
func isPronouncing(lines []Line) bool {
	var entries, spaced, apart, pieces, letters int
	for _, line := range lines {
		word, phones := parsePronouncing(line.Text)
		if word == "" {
			continue
		}
		if strings.Contains(line.Text, "\t") || strings.ContainsAny(strings.Join(phones, ""), ",;") {
			return false
		}
		entries, pieces = entries+1, pieces+len(phones)
		if len(phones) > 0 && (countLetters(word) > 2 || isOtherScript(word) != isOtherScript(phones[0])) {
			apart++
		}
		if len(phones) > 1 && !isNumber(phones[0]) && !strings.ContainsAny(word, ",;") {
			spaced++
		}
		letters += countLetters(strings.Join(phones, ""))
	}
	return 10*spaced > 8*entries && 2*apart > entries && 4*letters < 7*pieces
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

// pronouncingRows shows the entries as a table. Its phones are as written, and
// its ipa has ARPAbet converted.
func (f File) pronouncingRows(next func() (Line, error)) func() (Row, error) {
	sounds := arpabet()
	return headed([]string{"word", "phones", "ipa"}, func() (Row, error) {
		line, err := next()
		word, phones := parsePronouncing(line.Text)
		if err != nil || word == "" {
			return Row{}, err
		}
		if len(phones) == 0 {
			return Row{}, f.Errorf(line.Number, "%.40q has no phones, though the other lines are words and their phones", word)
		}
		written := strings.Join(phones, " ")
		ipa, converted := fromARPAbet(phones, sounds)
		if !converted {
			ipa = written
		} else if word == strings.ToUpper(word) { // CMUdict's capitals do not mark names.
			word = strings.ToLower(word)
		}
		return Row{Line: line.Number, Cells: []string{word, written, ipa}}, nil
	})
}

// arpabet gives the IPA of CMUdict's 39 phones, and of two vowels without stress.
func arpabet() map[string]string {
	sounds := map[string]string{}
	for pair := range strings.FieldsSeq("AA=ɑ AE=æ AH=ʌ AH0=ə AO=ɔ AW=aʊ AY=aɪ EH=ɛ ER=ɝ ER0=ɚ EY=eɪ IH=ɪ IY=i OW=oʊ OY=ɔɪ UH=ʊ UW=u " +
		"B=b CH=t͡ʃ D=d DH=ð F=f G=ɡ HH=h JH=d͡ʒ K=k L=l M=m N=n NG=ŋ P=p R=ɹ S=s SH=ʃ T=t TH=θ V=v W=w Y=j Z=z ZH=ʒ") {
		phone, ipa, _ := strings.Cut(pair, "=")
		sounds[phone] = ipa
	}
	return sounds
}

func fromARPAbet(phones []string, sounds map[string]string) (ipa string, ok bool) {
	segments := make([]string, len(phones))
	for i, phone := range phones {
		if segments[i] = cmp.Or(sounds[phone], sounds[strings.TrimRight(phone, "012")]); segments[i] == "" {
			return "", false
		}
	}
	return strings.Join(segments, " "), true
}
