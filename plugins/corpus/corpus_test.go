package corpus

import (
	"archive/zip"
	"fmt"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/languages/languagetest"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
	"github.com/etymon-nlp/etymon/sdk/text"
)

var open = languagetest.Open

func file(t *testing.T, content string) data.Text { return sdktest.File[data.Text](t, content) }

// folder takes names and contents in turn.
func folder(t *testing.T, files ...string) data.Text {
	var archive strings.Builder
	w := zip.NewWriter(&archive)
	for i := 0; i < len(files); i += 2 {
		member, err := w.Create(files[i])
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(member, files[i+1])
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	text := file(t, archive.String())
	text.Folder = true
	return text
}

func TestVocabulary(t *testing.T) {
	out, err := sdktest.Run(t, Vocabulary, Vocabulary.Defaults(), vocabularyInputs{
		Language: open(t, "rus"),
		Corpus:   []data.Text{file(t, "Кот! Там  спит кот, 12 лет.\r\n"), folder(t, "a.txt", "кот спит")},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := strings.ReplaceAll("word\tcount\texample\nкот\t3\t@\nспит\t2\t@\nТам\t1\t@\nлет\t1\t@\n", "@", "Там спит кот, 12 лет.")
	if got := sdktest.Content(t, out.Words); got != want || out.Types != 4 || out.Tokens != 7 {
		t.Errorf("%d types, %d tokens:\n%swant 4, 7:\n%s", out.Types, out.Tokens, got, want)
	}
}

func TestVocabularyNeedsWords(t *testing.T) {
	_, err := sdktest.Run(t, Vocabulary, Vocabulary.Defaults(), vocabularyInputs{Language: open(t, "rus"), Corpus: []data.Text{file(t, "12, 13.")}})
	if err == nil || !strings.Contains(err.Error(), "holds no words") {
		t.Errorf("err = %v", err)
	}
}

func TestVocabularyOfManyBatchesIgnoresThreads(t *testing.T) {
	var corpus strings.Builder
	letters := []rune("абвгдежзик")
	for i := range 70_000 {
		fmt.Fprintf(&corpus, "%c%c%c%c слово и слово.\n", letters[i%10], letters[i/10%10], letters[i/100%10], letters[i/7000])
	}
	in := vocabularyInputs{Language: open(t, "rus"), Corpus: []data.Text{file(t, corpus.String())}}
	var lists []string
	for _, threads := range []int{1, 3} {
		out, err := sdktest.Run(t, Vocabulary, Vocabulary.Defaults(), in, sdktest.Threads(threads))
		if err != nil || out.Types != 10_002 || out.Tokens != 280_000 {
			t.Fatalf("%d types, %d tokens, err = %v", out.Types, out.Tokens, err)
		}
		lists = append(lists, sdktest.Content(t, out.Words))
	}
	if lists[0] != lists[1] {
		t.Error("the list differs between 1 and 3 threads")
	}
}

func TestBitext(t *testing.T) {
	const want = "uig\trus\nكىتاب بار\tкнига есть\nسۇ\tвода\n"
	table := func(content string) data.Table { return sdktest.File[data.Table](t, content) }
	for name, c := range map[string]struct {
		in              bitextInputs
		want, note, err string
	}{
		"lines": {
			in:   bitextInputs{RecipientText: file(t, "كىتاب بار.\n\nسۇ\n\n\n"), DonorText: file(t, "книга есть, 3 OK\nнет\nвода")},
			want: want, note: "2 pairs; left out 1 with one side empty, and 1 words",
		},
		"folders": {
			in: bitextInputs{
				RecipientText: folder(t, "a", "كىتاب\nبار", "b", "يوق", "d", "سۇ"),
				DonorText:     folder(t, "d", "вода", "c", "да", "a", "книга есть", "e", "нет"),
			},
			want: want, note: "3 documents have no counterpart",
		},
		"table": {
			in:   bitextInputs{Table: table("id,Russian,eng,UG\n1,книга есть,x,كىتاب بار\n2,,y,يوق\n3,вода,,سۇ\n")},
			want: want, note: "2 pairs",
		},
		"table without the donor": {
			in: bitextInputs{Table: table("uig\teng\nسۇ\twater\n")}, want: "uig\trus\n", note: "no column for Russian",
		},
		"swapped": {
			in: bitextInputs{RecipientText: file(t, "水"), DonorText: file(t, "سۇ")}, want: "uig\trus\n", note: "swapped",
		},
		"table without the recipient": {in: bitextInputs{Table: table("rus\teng\nвода\twater\n")}, err: "its code, uig"},
		"unequal lines": {
			in: bitextInputs{RecipientText: file(t, "سۇ\nسۇ\n"), DonorText: file(t, "а\nб\nв\nг\n")}, err: "has 4 lines, but input has 2",
		},
		"no names in common": {in: bitextInputs{RecipientText: folder(t, "a.ug", "سۇ"), DonorText: folder(t, "a.ru", "вода")}, err: "matched by name"},
		"file and folder":    {in: bitextInputs{RecipientText: file(t, "سۇ"), DonorText: folder(t, "a", "вода")}, err: "one text is a folder"},
		"one side":           {in: bitextInputs{RecipientText: file(t, "سۇ")}, err: "donor_text"},
	} {
		c.in.Recipient, c.in.Donor = open(t, "uig"), open(t, "rus")
		var notes []string
		out, err := sdktest.Run(t, Bitext, Bitext.Defaults(), c.in, sdktest.Notes(&notes))
		if err != nil || c.err != "" {
			if err == nil || c.err == "" || !strings.Contains(err.Error(), c.err) {
				t.Errorf("%s: err = %v, want %q", name, err, c.err)
			}
			continue
		}
		if got := sdktest.Content(t, out.Bitext); got != c.want || !strings.Contains(strings.Join(notes, "\n"), c.note) {
			t.Errorf("%s: got %q with notes %q, want %q with %q", name, got, notes, c.want, c.note)
		}
	}
}

func TestBitextSegmentsByTheLexicon(t *testing.T) {
	out, err := sdktest.Run(t, Bitext, Bitext.Defaults(), bitextInputs{
		Recipient: open(t, "uig"), Donor: open(t, "cmn"),
		RecipientText: file(t, "سۇ"), DonorText: file(t, "我喜欢白菜。"),
		Lexicon: []data.Lexicon{sdktest.File[data.Lexicon](t, "我 9\n喜欢 5\n白菜 2\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	if got := sdktest.Content(t, out.Bitext); !strings.HasSuffix(got, "\t我 喜欢 白菜\n") {
		t.Errorf("got %q", got)
	}
}

func TestVocabularyOfABitextsDonor(t *testing.T) {
	pairs, err := sdktest.Run(t, Bitext, Bitext.Defaults(), bitextInputs{
		Recipient: open(t, "uig"), Donor: open(t, "rus"), RecipientText: file(t, "سۇ\n\n"), DonorText: file(t, "Да, OK.\nда\n"),
	})
	if err != nil {
		t.Fatal(err)
	}
	for examples, example := range map[bool]string{true: "Да , OK .", false: ""} {
		out, err := sdktest.Run(t, Vocabulary, vocabularySettings{MinCount: 1, Examples: examples},
			vocabularyInputs{Language: open(t, "rus"), Corpus: []data.Text{data.Text(pairs.DonorTokenised)}})
		if err != nil {
			t.Fatal(err)
		}
		if got, want := sdktest.Content(t, out.Words), "word\tcount\texample\nДа\t2\t"+example+"\nOK\t1\t"+example+"\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestVocabularyListsTheCommonest(t *testing.T) {
	out, err := sdktest.Run(t, Vocabulary, vocabularySettings{MinCount: 1, MaxWords: 2},
		vocabularyInputs{Language: open(t, "rus"), Corpus: []data.Text{file(t, "раз два три два три три")}})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := sdktest.Content(t, out.Words), "word\tcount\texample\nтри\t3\t\nдва\t2\t\n"; got != want || out.Tokens != 6 {
		t.Errorf("got %q of %d tokens, want %q of 6", got, out.Tokens, want)
	}
}

func TestTextThatIsCutBeforehandGivesTheSame(t *testing.T) {
	// Several batches, which end at other lines when there is a second text beside it.
	var first, second strings.Builder
	for i := range 40_000 {
		fmt.Fprintf(&first, "Там  спит,кот%c %d.\n\n", 'а'+i%32, i)
		fmt.Fprintf(&second, "müshük %d\nbar\n", i)
	}
	russian, uyghur, lines := open(t, "rus"), open(t, "uig"), file(t, first.String())
	cut := func(source data.Text) text.Tokens {
		out, err := sdktest.Run(t, Tokenise, struct{}{}, tokeniseInputs{Language: russian, Text: source})
		if err != nil {
			t.Fatal(err)
		}
		return out.Tokenised
	}
	read := func(tokens text.Tokens, list ...text.Tokens) (string, error) {
		words, err := sdktest.Run(t, Vocabulary, Vocabulary.Defaults(), vocabularyInputs{Language: russian, Corpus: []data.Text{lines}, Tokenised: list})
		if err != nil {
			return "", err
		}
		pairs, err := sdktest.Run(t, Bitext, struct{}{}, bitextInputs{
			Recipient: russian, Donor: uyghur, RecipientText: lines, RecipientTokenised: tokens, DonorText: file(t, second.String()),
		})
		return sdktest.Content(t, words.Words) + sdktest.Content(t, pairs.Bitext), err
	}
	want, _ := read(text.Tokens{})
	tokens, other := cut(lines), cut(file(t, "кот\n"))
	if got, err := read(tokens, tokens); err != nil || got != want || !strings.Contains(got, "Там спит,кота 0.") {
		t.Errorf("the results differ (%v):\n%.300s\nwant\n%.300s", err, got, want)
	}
	if _, err := read(other, other); err == nil || !strings.Contains(err.Error(), "fewer lines than the text") {
		t.Errorf("with a shorter text's tokens: %v", err)
	}
	other = cut(file(t, first.String()+"кот\n"))
	if _, err := read(other, other); err == nil || !strings.Contains(err.Error(), "more lines than the text") {
		t.Errorf("with a longer text's tokens: %v", err)
	}
	cut(folder(t, "unpaired.txt", "caf\xe9")) // which bitext would not read
}

func TestAnExampleShowsTheUsualCapitalAndAnAddressHasNoWords(t *testing.T) {
	const corpus = "Роза пришла к нам вчера.\nК нам пришла Роза вчера.\nОни звонят в Службу спасения.\nОн ходит на службу пешком.\nслужбу www.site.example a@b.example\n"
	out, err := sdktest.Run(t, Vocabulary, Vocabulary.Defaults(), vocabularyInputs{Language: open(t, "rus"), Corpus: []data.Text{file(t, corpus)}})
	if err != nil {
		t.Fatal(err)
	}
	got := sdktest.Content(t, out.Words)
	for _, row := range []string{"\nРоза\t2\tК нам пришла Роза вчера.\n", "\nслужбу\t3\tОн ходит на службу пешком.\n"} {
		if !strings.Contains(got, row) || strings.Contains(got, "example\t") {
			t.Errorf("got\n%swant the row %q, and no part of an address", got, row)
		}
	}
}
