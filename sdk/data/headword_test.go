package data_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
)

func wordsOf(t *testing.T, f data.File) string {
	t.Helper()
	words, err := data.Words{File: f}.Read()
	check(t, err)
	var texts []string
	for _, w := range words {
		texts = append(texts, strings.TrimSuffix(fmt.Sprintf("%s=%d", w.Word, w.Count), "=0"))
	}
	return strings.Join(texts, "|")
}

func TestListsAsPeopleHaveThem(t *testing.T) {
	for content, want := range map[string]string{
		// Headwords.
		"bank1\nbank2\nbank3\ncomputer¹\nmp3\nschool (n.)\ndoctor, physician\n(to) run\nbook/SM\n":    "bank|bank|bank|computer|mp3|school|doctor|physician|run|book",
		"word\tgloss\nHaus, -es\tx\nkm/h\tx\ncolour / color\tx\nwaste not, want it not\tx\n[su]\tx\n": "Haus|km/h|colour|color|waste not, want it not|[su]",
		"su\n-\n?\n#N/A\n#ИМЯ?\n#tag\n":                                                                   "su|#tag",
		"```tsv\nword\n<b>su</b>\n```\n":                                                                  "<b>su</b>",
		"/aama\nba/ata\nsla/\n医生，大夫\n一不做，二不休\n":                                                           "/aama|ba/ata|sla/|医生|大夫|一不做，二不休",
		"word,count\nsu,NA\nyol,#DIV/0!\nat,3\n":                                                          "su|yol|at=3",
		"bank1\nbank2\ncat\ndog\nmp3\nH2O\nb2b\n":                                                         "bank|bank|cat|dog|mp3|H2O|b2b",
		"word\nbank 1\nbank_2\nApollo 1\nschool n.\nrun, v.\nN/A\nErr:502\n":                              "bank|bank|Apollo 1|school|run",
		"word\tgloss\nmtu, pl. watu\tx\nndugu ~ dugu\tx\nMesser, -\tx\nWashington, D.C.\tx\n":             "mtu|ndugu|dugu|Messer|Washington, D.C.",
		"word\tgloss\n(n)dugu\tx\ncolo(u)r\tx\nbank(n)\tx\ngo, went.\tx\nthee, obs.\tx\nDr.\tx\nk(a\tx\n": "ndugu|colour|bank|go|went|thee|Dr.|k(a",
		// Digits that spell.
		"sta7¹\nsta7²\nmi7\ns7a\nlha\n": "sta7|sta7|mi7|s7a|lha", "ma55\nma21\nta1\nka2\n": "ma55|ma21|ta1|ka2",
		"ц1а\nт1е\nк1ант\nх1ума\nдог1\nнана\nда\n": "ц1а|т1е|к1ант|х1ума|дог1|нана|да",
		"ma1\nma2\nma3\nma4\n": "ma1|ma2|ma3|ma4", "ni3hao3\nma1\nde\nle\n": "ni3hao3|ma1|de|le", "ta¹³\nka²\nna⁵⁵\n": "ta¹³|ka²|na⁵⁵",
		"la2\nsa3a\n7ub\nbet\nkitab\n": "la2|sa3a|7ub|bet|kitab",
		// Bare lists, and what only looks like them.
		"Smith, John\nPetrov, Anton\n": "Smith, John|Petrov, Anton", "Apollo 13\nBoeing 747\nLondon\n": "Apollo 13|Boeing 747|London",
		"Boeing 747\nWindows 95\nApollo 13\n":          "Boeing 747|Windows 95|Apollo 13",
		"Li 50\nWu 40\nSmith 30\nJones 20\nBrown 10\n": "Li=50|Wu=40|Smith=30|Jones=20|Brown=10", "Haus 3\nund 20\nBaum 10\n": "Haus=3|und=20|Baum=10",
		"su, 3\nyol, 4\n": "su=3|yol=4", "su,water\nyol,road\n": "su|yol", "a la carte\nxe đạp điện\n": "a la carte|xe đạp điện", "AH0 B AE1\nAE1 N D\n": "AH0 B AE1|AE1 N D",
		// Relative frequencies.
		"the 0.05\nof 2.5e-06\n": "the=50000000|of=2500", "word;per million\nthe;1500,5\nof;0,0001\n": "the=1500500|of=1",
		"the\t5312.125\nof\t300.250\nto\t12.375\nin\t1.125\nat\t1.500\n": "the=5312125|of=300250|to=12375|in=1125|at=1500",
		// A rank before the word, and languages as headings.
		"101\tthe\t50\n102\tof\t30\n": "the=50|of=30", "Swahili,English\nmaji,water\n": "maji",
		// hunspell.
		"2\t1\nكتب/12\nقلم/69\n": "كتب|قلم", "2\t1\nغير\nسوى\n": "غير|سوى",
		"4\n\ta comment\n0/nm\nHaus/abc po:noun\nkm\\/h\nNew York/12,34\tst:x\nice cream is:sg\n": "Haus|km/h|New York|ice cream",
		"2\nsu\nyol\n": "su|yol", "bank/SM\nNASA/M\ngo/ab\n": "bank|NASA|go",
		// A stray CR.
		"su\r\t3\nyol\r\t4\n": "su=3|yol=4", "su\r\r\nyol\r\r\n": "su|yol", "su\nyol\rat\nel\n": "su|yol|at|el",
	} {
		if got := wordsOf(t, file(t, content)); got != want {
			t.Errorf("%q gives %s, want %s", content, got, want)
		}
	}
	equal(t, wordsOf(t, file(t, "bank1\ndoctor, physician\n-\n").Verbatim()), "bank1|doctor, physician|-")
}

func TestOtherThingsThanWordsAreRefusedByName(t *testing.T) {
	for content, want := range map[string]string{
		"English,Swahili\nwater,maji\n": `found no "word" column`,
		"\uFEFF\\lx maji\n\\ge water\n": "Toolbox",
		"\xba\x16\x4f\x2f\x0c\x00":      "fastText",
	} {
		if _, err := (data.Words{File: file(t, content)}).Read(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: the error is %v, want %s", content, err, want)
		}
	}
}

func TestAWordThatWord2vecCutIsRead(t *testing.T) {
	e, err := data.Vectors{File: file(t, "2 1\nда\xd0 0.5\nb 1\n")}.Read()
	check(t, err)
	equal(t, e.Words, []string{"да\uFFFD", "b"})
	if _, err := (data.Vectors{File: file(t, "1 1\nna\xefve 0.5\n")}).Read(); err == nil {
		t.Error("Latin-1 was read as UTF-8")
	}
}

func TestLabelsAndPairsLeavePlaceholdersOut(t *testing.T) {
	labels, err := data.Labels{File: file(t, "word,origin,etymon\nbenki¹ (n.),ｅｎｇ,-\nmtu,#N/A,\nkitabu,ara,?\n")}.Read()
	check(t, err)
	equal(t, labels, []data.Label{{Word: "benki", Origin: "eng", Line: 2}, {Word: "kitabu", Origin: "ara", Line: 4}})

	var warning string
	pairs, err := data.Pairs{File: file(t, "a\tб\nb\t?\nc\t#N/A\n").OnWarning(func(fault string) { warning = fault })}.Read()
	check(t, err)
	equal(t, pairs, []data.Pair{{Source: "a", Target: "б"}})
	equal(t, warning, `has a placeholder for a word, such as "?" on line 2; rows left out: 2`)
}

func TestALexiconListsPunctuationWithoutAWarning(t *testing.T) {
	entries, err := data.Lexicon{File: file(t, "word,count\nда,9\n—,5\n").OnWarning(func(fault string) { t.Error(fault) })}.Read()
	check(t, err)
	equal(t, entries, []data.Entry{{Word: "да", Count: 9}})

	var warning string
	_, err = data.Lexicon{File: file(t, "word,count\nда,9\n—,5\n#N/A,2\n").OnWarning(func(fault string) { warning = fault })}.Read()
	check(t, err)
	equal(t, warning, `has a placeholder for a word, such as "#N/A" on line 4; rows left out: 1`)
}

func TestADictionarysHeadwordsAreBareButItsCellsAreNot(t *testing.T) {
	g, err := data.Dictionary{File: file(t, "word,translation\nbank1 (n.),банк\nsea,?\n")}.Read()
	check(t, err)
	equal(t, g.Entries, []data.GlossaryEntry{
		{Word: "bank", Translation: "банк", Cells: []string{"bank1 (n.)", "банк"}}, {Word: "sea", Cells: []string{"sea", "?"}},
	})
}

func TestPronouncingDictionaries(t *testing.T) {
	cmu := file(t, ";;; # CMUdict\nABOUT  AH0 B AW1 T\nCHURCH(2)  CH ER1 CH # a remark\n")
	entries, err := data.Lexicon{File: cmu}.Read()
	check(t, err)
	equal(t, entries, []data.Entry{{Word: "about", Pronunciation: "ə b aʊ t"}, {Word: "church", Pronunciation: "t͡ʃ ɝ t͡ʃ"}})
	pairs, err := data.Pairs{File: cmu}.Read()
	check(t, err)
	equal(t, pairs[1], data.Pair{Source: "church", Target: "CH ER1 CH"})
	pairs, err = data.Pairs{File: file(t, "naso 1.0 n a s o\ntapo 0.5 t a p o\n")}.Read()
	check(t, err)
	equal(t, pairs[0], data.Pair{Source: "naso", Target: "n a s o"})

	for _, content := range []string{
		"CAT\tK AE1 T\n", "word,pronunciation\ncat,K AE1 T\n", "cat k æ t\na ə\nabout ə b aʊ t\n",
		"cat\tk æ t\ndog\t0.99\t0.1\t1.0\t1.0\td ɒ ɡ\n", "CAT  K AE1 T\n,COMMA  K AA1 M AH0\nA  AH0\n",
	} {
		entries, err := data.Lexicon{File: file(t, content)}.Read()
		check(t, err)
		equal(t, entries[0], data.Entry{Word: "cat", Pronunciation: "k æ t"})
	}
}

func TestAStrayCRKeepsTextsInStep(t *testing.T) {
	lines, err := data.Collect(data.InStep(data.Text{File: file(t, "a\rb\nc\n")}, data.Text{File: file(t, "x\ry\r")}))
	check(t, err)
	equal(t, lines, [][]string{{"a b", "x"}, {"c", "y"}})
}

func TestTagsAsPeopleWriteThem(t *testing.T) {
	ud := func(id, form, head, relation string) string {
		return strings.Join([]string{id, form, "_", "X", "_", "_", head, relation, "_", "OrigLang=fr\n"}, "\t")
	}
	for content, want := range map[string]string{
		"big\tB-ENG\ndata\tI-eng\n\nlook\tb-Eng\n":              "big B-ENG data I-ENG look B-ENG",
		"el\tO\nbig\tB\ndata\tI\n":                              "el O big B-other data I-other",
		"id\ttoken\ttag\n1\tel\tO\n2\tlook\tB-ENG\n\n1\ty\tO\n": "el O look B-ENG y O",
		"1\tO\n2\tO\n": "1 O 2 O", "\"\"\"\"\tO\n\",\"\tO\n": `" O , O`,
		"s1\t1\tel\tO\ns1\t3\t2020\tO\n": "el O 2020 O", "1-1\t0-2\tel\tO\n1-2\t3-7\tlook\tB-ENG\n": "el O look B-ENG", "1. el O\n2. I O\n": "el O I O",
		"ni3 PRON O\nhao3 ADJ O\n": "ni3 O hao3 O",
		ud("1", "coup", "0", "root") + ud("2", "d'état", "1", "flat:foreign") + ud("3", "chic", "1", "amod"): "coup B-fr d'état I-fr chic B-fr",
	} {
		sentences, err := data.Tagged{File: file(t, content)}.Read()
		check(t, err)
		var got []string
		for _, s := range sentences {
			for i, token := range s.Tokens {
				got = slices.Concat(got, []string{token, s.Tags[i]})
			}
		}
		equal(t, strings.Join(got, " "), want)
	}
}
