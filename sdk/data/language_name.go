package data

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// tellLanguage returns the code of the one language that the text names, or "".
func tellLanguage(text string) string {
	if short, abbreviated := strings.CutSuffix(text, "."); abbreviated {
		if code, customary := expandAbbreviation(short); customary {
			return code
		}
		text = short
	}
	if code, err := iso.Resolve(text); !errors.Is(err, iso.ErrUnknown) {
		return code // An ambiguous name is no abbreviation, and has none.
	}
	if code, _ := expandAbbreviation(text); code != "" {
		return code
	}
	if code := translatedName(text); code != "" {
		return code
	}
	// One letter after a name marks a dialect or a grade, as in "Eng C".
	if i := strings.LastIndexByte(text, ' '); i > 0 && i == len(text)-2 && !strings.Contains(text[:i], " ") {
		return tellLanguage(text[:i])
	}
	return languageWithin(withFullNames(text))
}

// translatedNames has the commonest donors as they are called in the other
// languages in which dictionaries are annotated, without accents.
//
//nolint:misspell // These are not English.
const translatedNames = `ara arabe arabisch kiarabu арабский
cmn chinois chino chines chinesisch tionghoa китайский
deu allemand aleman alemao deutsch jerman kijerumani немецкий
ell grec griego grego griechisch yunani греческий
eng anglais ingles englisch inggris kiingereza английский
fas persan persa persisch kiajemi персидский
fra francais frances franzosisch prancis perancis kifaransa французский
ita italien italiano italienisch итальянский
lat latim lateinisch латинский
nld neerlandais neerlandes holandes niederlandisch belanda
por portugais portugues portugiesisch portugis kireno португальский
rus russe ruso russo russisch русский
san sanscrit sanscrito sanskerta санскрит
spa espagnol espanol castellano espanhol spanisch spanyol испанский
tur turc turco turkisch турецкий`

// translatedName returns the code for a name such as "Português", or "".
func translatedName(text string) string {
	const breve = '\u0306' // of й, which is a letter
	plain := norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) && r != breve {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text)))
	for line := range strings.Lines(translatedNames) {
		if names := strings.Fields(line); slices.Contains(names[1:], plain) {
			return names[0]
		}
	}
	return ""
}

// withFullNames expands the abbreviations among other words, as in "Ar. kitāb".
func withFullNames(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		if short, abbreviated := strings.CutSuffix(word, "."); abbreviated && isCapitalised(short) {
			if code, _ := expandAbbreviation(short); code != "" {
				words[i] = iso.Name(code)
			}
		}
	}
	return strings.Join(words, " ")
}

// abbreviable has the donors whose names dictionaries cut short, with the
// contractions that are not a beginning of the name.
const abbreviable = "Afrikaans Amharic Arabic Aramaic Bengali Chinese Danish Dutch English French German Greek Gk=Greek Hausa Hebrew " +
	"Hindi Hungarian Indonesian Italian Japanese Javanese Korean Latin Malay Mongolian Norwegian Persian Polish Portuguese " +
	"Pg=Portuguese Russian Sanskrit Skt=Sanskrit Skr=Sanskrit Spanish Swahili Swedish Tamil Tibetan Turkish Urdu Vietnamese"

// expandAbbreviation reads "Port" or "Skt". One such as "Sw", which fits two
// names, is customary but has no code.
func expandAbbreviation(short string) (code string, customary bool) {
	var names []string
	for item := range strings.FieldsSeq(abbreviable) {
		contraction, name, contracted := strings.Cut(item, "=")
		if contracted && strings.EqualFold(contraction, short) {
			names = append(names, name)
		}
		if !contracted && len(short) > 1 && len(short) < len(item) && strings.EqualFold(item[:len(short)], short) {
			names = append(names, item)
		}
	}
	if strings.EqualFold(short, "ar") { // In dictionaries Aramaic is "Aram."
		names = []string{"Arabic"}
	}
	if len(names) == 1 {
		code, _ = iso.Code(names[0])
	}
	return code, names != nil
}

// languageWithin finds a name among other words, as in "English C" or "Arabic
// (Omani)". It gives "" for two languages, a denial, or a whole sentence.
func languageWithin(text string) (found string) {
	const maxWords = 6
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M) && r != '-' })
	if len(words) > maxWords || slices.ContainsFunc(words, func(w string) bool { return slices.Contains([]string{"not", "or", "cf"}, strings.ToLower(w)) }) {
		return ""
	}
	for len(words) > 0 {
		code, length := longestName(words)
		if code != "" && found != "" && code != found {
			return ""
		}
		if code != "" {
			found = code
		}
		words = words[length:]
	}
	return found
}

// longestName returns the language that the first words name, and how many
// they are. Only a name with a capital counts, since so many short words are codes.
func longestName(words []string) (code string, length int) {
	const codeLetters = 3
	first, _ := utf8.DecodeRuneInString(words[0])
	for n := len(words); n > 0 && unicode.IsUpper(first); n-- {
		name := strings.Join(words[:n], " ")
		if code, known := iso.Code(name); known && len(name) > codeLetters {
			return code, n
		}
	}
	return "", 1
}
