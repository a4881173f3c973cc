package data_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// lift has the elements that FieldWorks writes, with etymologies in its earlier and its later form.
const lift = `<?xml version="1.0" encoding="UTF-8" ?>
<lift producer="SIL.FLEx 9.1" version="0.13">
<header><fields><field tag="tone"><form lang="en"><text>Tone</text></form></field></fields></header>
<entry id="1">
 <lexical-unit>
  <form lang="tr-Zxxx-x-audio"><text>kitap.wav</text></form>
  <form lang="tr-fonipa"><text>citap</text></form>
  <form lang="tr"><text>kitab</text></form>
 </lexical-unit>
 <citation><form lang="tr"><text>ki<span class="Emphasis">ta</span>p</text></form></citation>
 <etymology type="proto" source=""><form lang="ar"><text>كتاب</text></form><trait name="languages" value="Arabic"/></etymology>
 <sense><grammatical-info value="Noun"/>
  <gloss lang="en"><text>book</text></gloss><gloss lang="ru"><text>книга</text></gloss>
  <definition><form lang="en"><text>bound pages</text></form></definition>
  <example><form lang="tr"><text>Kitap oku.</text></form></example>
  <subsense><definition><form lang="en"><text>scripture &amp; law</text></form></definition></subsense>
 </sense>
</entry>
<entry id="2" dateDeleted="2020-01-01"><lexical-unit><form lang="tr"><text>gone</text></form></lexical-unit></entry>
<entry id="3"><lexical-unit><form lang="tr"><text>su</text></form></lexical-unit>
 <pronunciation><form lang="tr-fonipa"><text>[su]</text></form></pronunciation>
 <etymology type="proto" source="Proto-Turkic"><form lang="en"><text>*sub</text></form></etymology></entry>
<entry id="4"><lexical-unit><form lang="tr"><text>vagon</text></form></lexical-unit>
 <etymology type="borrowed" source="French"><form lang="fr"><text>wagon</text></form></etymology></entry>
<entry id="5"><lexical-unit><form lang="tr"><text>yol</text></form></lexical-unit></entry>
<entry id="6"/>
</lift>
`

func TestLIFTIsALexicon(t *testing.T) {
	for _, content := range []string{lift, gzipped(t, lift), utf16(t, unicode.LittleEndian, strings.Replace(lift, "UTF-8", "UTF-16", 1))} {
		entries, err := data.Lexicon{File: file(t, content)}.Read()
		check(t, err)
		equal(t, entries, []data.Entry{
			{Word: "kitap", Pronunciation: "citap", Gloss: "book; scripture & law"}, {Word: "su", Pronunciation: "su"}, {Word: "vagon"}, {Word: "yol"},
		})
	}
	words, err := data.Words{File: file(t, lift)}.Read()
	check(t, err)
	equal(t, words[0], data.Word{Word: "kitap", POS: "Noun", Gloss: "book; scripture & law", ID: "1", Pronunciation: "citap"})
}

func TestLIFTEtymologiesAreLabels(t *testing.T) {
	labels, err := data.Labels{File: file(t, lift)}.Read()
	check(t, err)
	equal(t, labels, []data.Label{
		{Word: "kitap", Origin: "ara", Etymon: "كتاب", Gloss: "book; scripture & law", ID: "1", Line: 4},
		{Word: "su", Origin: "native", ID: "3", Line: 20},
		{ID: "4", Word: "vagon", Origin: "fra", Etymon: "wagon", Line: 23},
	})
}

func TestLIFTWritingSystemsCanBeChosen(t *testing.T) {
	f := file(t, lift)
	f.Options.Columns = columns{"word": "word tr-fonipa", "translation": "gloss ru"}
	g, err := data.Dictionary{File: f}.Read()
	check(t, err)
	equal(t, []string{g.Entries[0].Word, g.Entries[0].Translation, g.Entries[1].Word}, []string{"citap", "книга", "su"})
}

func TestLIFTRefusals(t *testing.T) {
	for content, want := range map[string]string{
		strings.ReplaceAll(lift, "etymology", "note"):      "in: is LIFT, and none of its entries gives the origin",
		strings.Replace(lift, "</citation>", "", 1):        "in:18: is not well-formed LIFT",
		strings.TrimSuffix(lift, "</lift>\n"):              "unexpected EOF",
		strings.Replace(lift, "yol", "\xff", 1):            "in:25: is not UTF-8",
		`<lift version="0.13"><header/></lift>`:            "in: has no LIFT entries",
		`<?xml version="1.0"?><lift-ranges></lift-ranges>`: "starts with <lift-ranges>",
	} {
		_, err := data.Labels{File: file(t, content)}.Read()
		refused(t, err, want)
	}
}
