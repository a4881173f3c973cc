package data_test

import (
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
)

func TestOriginsAsLexicographersWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"Portuguese": "por", "Port.": "por", "Eng": "eng", "English C": "eng", "Skt.": "san", "Ar.": "ara", "Fr.": "fra",
		"probably Persian?": "fas", "borrowed from Arabic": "ara", "< Arabic": "ara", "Arabic (Omani)": "ara", "loan": "other",
		"Hebrew via English": "eng heb", "Arabic (via Persian)": "fas ara", "Persian < Arabic": "fas ara", "Arabic > Persian": "fas ara",
		"Greek via Arabic via Persian": "fas ara ell", "Persian, ultimately from Arabic": "fas ara",
		"Turkish": "native", "tr": "native", "Inherited": "native", "Turkish < Arabic": "native",
		"Português": "por", "ingles": "eng", "Русский": "rus", "Ar. kitāb": "ara", "Eng C": "eng", "Not borrowed": "native", "Eng. or Fr.": "other",
		"Sw.": "other", "Arabic or Persian": "other", "Arabic/Persian": "other", "not English": "other", "Arabic via Qqqq": "other ara",
	} {
		labels, _, err := data.Labels{File: file(t, "word\torigin\nx\t"+text+"\n")}.ReadFor("tur", "Turkish")
		check(t, err)
		equal(t, text+": "+strings.Join(append([]string{labels[0].Origin}, labels[0].Via...), " "), text+": "+want)
	}
}

func TestANameOfSeveralLanguagesMayBeTheRecipients(t *testing.T) {
	labels, _, err := data.Labels{File: file(t, "word,origin\nmuntu,Tonga\n")}.ReadFor("toi")
	check(t, err)
	equal(t, labels[0].Origin, data.Native)
}

func TestUntoldLanguagesAreReportedTogether(t *testing.T) {
	f := file(t, "word,origin\nçay,Perzian\nsu,native\nşah,Perzian\nyol,\nkalem,Qqqq\n")
	labels, untold, err := data.Labels{File: f}.ReadFor("tur")
	check(t, err)
	equal(t, []string{labels[0].Origin, labels[3].Origin}, []string{"other", ""})
	equal(t, untold, "has origins that name no one known language, so their words count as borrowed from `other`: "+
		`"Perzian" (2 words, from line 2), "Qqqq" (line 6); write an ISO 639-3 code or an English name, or native`)

	var warnings []string
	_, err = data.Labels{File: f.OnWarning(func(fault string) { warnings = append(warnings, fault) })}.Read()
	check(t, err)
	equal(t, warnings, []string{untold})
}

func TestHomographsKeepTheirGlossAndID(t *testing.T) {
	words, err := data.Words{File: file(t, "ID;Word;Meaning;Meaning\n1;yüz;face;x\n2;yüz;hundred;y\n")}.Read()
	check(t, err)
	equal(t, words, []data.Word{{Word: "yüz", Gloss: "face", ID: "1"}, {Word: "yüz", Gloss: "hundred", ID: "2"}})

	words, err = data.Words{File: file(t, "id\nmeaning\n")}.Read()
	check(t, err)
	equal(t, words, []data.Word{{Word: "id"}, {Word: "meaning"}})

	roundTrip(t, data.Labels{File: file(t, "")}, []data.Label{{Word: "kitap", Origin: "fas", Via: []string{"ara"}, Gloss: "book", ID: "k1", Line: 2}})
}

func TestFieldWorksSourceLanguages(t *testing.T) {
	entry := func(word, rest string) string {
		return `<entry><lexical-unit><form lang="seh"><text>` + word + `</text></form></lexical-unit>` + rest + "</entry>"
	}
	borrowed := func(form, note string) string {
		return `<etymology type="borrowed" source=""><form lang="en"><text>` + form +
			`</text></form><field type="languagenotes"><form lang="pt"><text>` + note + `</text></form></field></etymology>`
	}
	labels, err := data.Labels{File: file(t, "<lift>"+
		entry("paketi", borrowed("packet (ship)", "English"))+entry("ubale", borrowed("bale", "Sena"))+entry("bara", borrowed("", ""))+
		entry("foxolo", `<etymology type="proto"><form lang="en"><text>English: shovel, reversed</text></form></etymology>`)+
		entry("-ni", `<trait name="morph-type" value="suffix"/>`+borrowed("", "English"))+"</lift>")}.Read()
	check(t, err)
	equal(t, labels, []data.Label{
		{Word: "paketi", Origin: "eng", Etymon: "packet", Line: 1}, {Word: "ubale", Origin: "native", Line: 1}, {Word: "bara", Origin: "other", Line: 1},
		{Word: "foxolo", Origin: "eng", Etymon: "shovel", Line: 1},
	})
}
