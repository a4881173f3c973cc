package data_test

import (
	"math"
	"os"
	"slices"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
)

func TestConnections(t *testing.T) {
	for _, c := range []struct {
		from, to data.Artefact
		fits     bool
	}{
		{data.Origins{}, data.Labels{}, true},
		{data.Origins{}, data.Words{}, true},
		{data.Evidence{}, data.Table{}, true},
		{data.Words{}, data.Lexicon{}, true},
		{data.Predictions{}, data.Pairs{}, true},
		{data.Workbook{}, data.Labels{}, true},
		{data.Words{}, data.Labels{}, false},
		{data.Table{}, data.Words{}, false},
		{data.Vectors{}, data.Table{}, false},
	} {
		if got := c.from.Kind().Fits(c.to.Kind()); got != c.fits {
			t.Errorf("%T fits %T: %v", c.from, c.to, got)
		}
	}
}

func roundTrip[T any](t *testing.T, kind interface {
	Read() (T, error)
	Write(T) error
}, want T,
) {
	t.Helper()
	check(t, kind.Write(want))
	got, err := kind.Read()
	check(t, err)
	equal(t, got, want)
}

func TestRoundTrips(t *testing.T) {
	f := file(t, "")
	roundTrip(t, data.Words{File: f}, []data.Word{{Word: "1984", Count: 2}, {Word: "go", POS: "VERB", Filtered: "not a noun"}})
	roundTrip(t, data.Words{File: f}, nil)
	roundTrip(t, data.Labels{File: f}, []data.Label{{Word: "çay", Origin: "fas", Etymon: "چای", Line: 2}})
	roundTrip(t, data.Pairs{File: f}, []data.Pair{{Source: "a", Target: `"`, Score: 1.234}, {Source: "b", Target: "c", Count: 2}})
	roundTrip(t, data.Candidates{File: f}, []data.Candidate{{Word: "a", Candidate: "b", Rank: 2, Score: 1e-9}})
	roundTrip(t, data.Predictions{File: f}, []data.Prediction{{Source: "a", Rank: 1, Score: -1.0 / 3}})
	roundTrip(t, data.Lexicon{File: f}, []data.Entry{{Word: "门", Variant: "門", Pronunciation: "men2", Pinyin: true}, {Word: "su", Pronunciation: "su", Count: 4, Gloss: "water"}})
	roundTrip(t, data.SoundedLexicon{File: f}, []data.SoundedEntry{{Word: "read", Sounds: [][]string{{"r", "iː", "d"}, {"r", "ɛ", "d"}}, Count: 3, Headword: true}})
	roundTrip(t, data.Evidence{File: f}, data.Features{Names: []string{"rus.lm", "count"}, Rows: []data.FeatureRow{{Word: "a", Etymon: "b", Values: []float64{0.1, -2}}}})
	roundTrip(t, data.Vectors{File: f}, data.Embedding{Words: []string{"a b", "12"}, Dim: 2, Values: []float32{0.1, -2, 1e-9, 4}})
	roundTrip(t, data.Scores{File: f}, data.Evaluation{
		Scores:    map[string]float64{"f1": 0.5},
		Intervals: map[string][2]float64{"f1": {0.4, 0.6}},
		Confusion: &data.Confusion{Labels: []string{"a", "b"}, Counts: [][]int{{1, 2}, {3, 4}}},
	})
}

func TestLabelsTakeLanguagesByName(t *testing.T) {
	labels, err := data.Labels{File: file(t, "çay,Persian\nsu,NATIVE\nyol,\nvagon,RUS,вагон\n")}.Read()
	check(t, err)
	equal(t, labels, []data.Label{
		{Word: "çay", Origin: "fas", Line: 1}, {Word: "su", Origin: "native", Line: 2}, {Word: "vagon", Origin: "rus", Etymon: "вагон", Line: 4},
	})
	_, err = data.Labels{File: file(t, "word,origin\nçay,yes\n")}.Read()
	refused(t, err, `in:2: the origin is "yes"`)
}

func TestOriginsAreLabelsWithEvidence(t *testing.T) {
	origins := data.Origins{File: file(t, "")}
	want := []data.Origin{{Word: "Omsk", Origin: "rus", Probability: 0.9, Etymon: "Омск", Name: true, Extra: []string{"sound"}}}
	check(t, origins.Write(want, "evidence"))
	got, extra, err := origins.Read()
	check(t, err)
	equal(t, got, want)
	equal(t, extra, []string{"evidence"})
	labels, err := data.Labels(origins).Read()
	check(t, err)
	equal(t, labels, []data.Label{{Word: "Omsk", Origin: "rus", Etymon: "Омск", Line: 2}})
}

func TestMissingEvidenceIsNaN(t *testing.T) {
	features, err := data.Evidence{File: file(t, "word\ta\tb\nsu\t\t2\n")}.Read()
	check(t, err)
	equal(t, math.IsNaN(features.Rows[0].Values[0]), true)
}

func TestDictionaryKeepsRowsAsTheyWere(t *testing.T) {
	g, err := data.Dictionary{File: file(t, "Note;Meaning;Headword\n old ;water; su\n")}.Read()
	check(t, err)
	equal(t, g.Entries[0].Word, "su")
	g.Entries = append(g.Entries, data.GlossaryEntry{Word: "çay", Translation: "tea"})
	out := data.Dictionary{File: file(t, "")}
	check(t, out.Write(g))
	written, err := os.ReadFile(out.Path)
	check(t, err)
	equal(t, string(written), "Note\tMeaning\tHeadword\n old \twater\t su\n\ttea\tçay\n")
}

func TestLexiconFormats(t *testing.T) {
	for content, want := range map[string]data.Entry{
		"чай\n":          {Word: "чай"},
		"чай 12\n":       {Word: "чай", Count: 12},
		"чай\ttʃ a j\n":  {Word: "чай", Pronunciation: "tʃ a j"},
		"чай\ta drink\n": {Word: "чай", Gloss: "a drink"},
		"L2_orth,L2_ipa,L2_gloss,L2_etym\nчай,[tɕaj],\"tea,\ntea leaves\",\n": {Word: "чай", Pronunciation: "tɕaj", Gloss: "tea,\ntea leaves"},
		"Column Count::2\nColumn Names::Word\tFrequency\nчай\t3\n":            {Word: "чай", Count: 3},
		"# CC-CEDICT\r\n大門 大门 [da4 men2] /gate/door, main/\r\n":               {Word: "大门", Variant: "大門", Pronunciation: "da4 men2", Pinyin: true, Gloss: "gate; door, main"},
	} {
		got, err := data.Lexicon{File: file(t, content)}.Read()
		check(t, err)
		equal(t, got, []data.Entry{want})
	}
	_, err := data.Lexicon{File: file(t, "門 门 [men2] /door/\n门 door\n")}.Read()
	refused(t, err, "in:2: is not a CC-CEDICT entry")
}

func TestCEDICTServesAsADictionary(t *testing.T) {
	g, err := data.Dictionary{File: file(t, "# CC-CEDICT\n#! version=1\n門 门 [men2] /gate/door/\n")}.Read()
	check(t, err)
	equal(t, g.Entries, []data.GlossaryEntry{{Word: "门", Translation: "gate; door", Cells: []string{"门", "門", "men2", "gate; door"}}})
}

const conllu = `# text = del _
1-2	del	_	_	_	_	_	_	_	_
1	de	de	ADP	_	_	3	case	_	_
2	el	el	DET	_	_	3	det	_	_
2.1	va	ir	VERB	_	_	_	_	0:root	_
3	_	_	SYM	_	_	0	root	_	_

`

func TestTreebank(t *testing.T) {
	sentences, err := data.Treebank{File: file(t, conllu+conllu[:len(conllu)-2])}.Read()
	check(t, err)
	equal(t, len(sentences), 2)
	equal(t, sentences[1].Words(), []data.Token{
		{ID: "1", Form: "de", Lemma: "de", UPOS: "ADP", Head: "3", Deprel: "case"},
		{ID: "2", Form: "el", Lemma: "el", UPOS: "DET", Head: "3", Deprel: "det"},
		{ID: "3", Form: "_", UPOS: "SYM", Head: "0", Deprel: "root"},
	})
	out := data.Treebank{File: file(t, "")}
	check(t, out.Write(slices.Values(sentences)))
	written, err := os.ReadFile(out.Path)
	check(t, err)
	equal(t, string(written), conllu+conllu)

	_, err = data.Treebank{File: file(t, "# a\n1 de de ADP\n")}.Read()
	refused(t, err, "in:2: a line of CoNLL-U has 10 fields")
}

// In little-endian float32, these are 1 and -2.
const binaryVectors = "1 2\nsu \x00\x00\x80\x3f\x00\x00\x00\xc0\n"

func TestVectorFormats(t *testing.T) {
	want := data.Embedding{Words: []string{"su"}, Dim: 2, Values: []float32{1, -2}}
	for _, content := range []string{"1 2\r\nsu 1.0 -2.0 \r\n", "su 1 -2\n", binaryVectors, gzipped(t, binaryVectors)} {
		got, err := data.Vectors{File: file(t, content)}.Read()
		check(t, err)
		equal(t, got, want)
	}
	out := data.Vectors{File: file(t, "")}
	check(t, out.WriteBinary(want))
	written, err := os.ReadFile(out.Path)
	check(t, err)
	equal(t, string(written), binaryVectors)

	for content, want := range map[string]string{
		"2 2\nsu 1 2\n":         "promises 2 vectors",
		"2 2\nsu 1 2\nay 1\n":   "in:3: expected a word and 2 numbers",
		"1 2\nsu 0.5 1 2\n":     "in:2: expected a word and 2 numbers, but there are more",
		"su 1 NaN\n":            "in:1:",
		"9" + binaryVectors[1:]: "ends at vector 2",
	} {
		_, err := data.Vectors{File: file(t, content)}.Read()
		refused(t, err, want)
	}
}

func TestScoresOfALaterVersionAreRefused(t *testing.T) {
	_, err := data.Scores{File: file(t, `{"version":2,"scores":{}}`)}.Read()
	refused(t, err, "has version 2")
}
