package translate

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func TestData(t *testing.T) {
	out, err := sdktest.Run(t, Data, dataSettings{Repeat: 2}, dataInputs{
		From: language(t, "eng"), To: language(t, "rus"),
		Sources: []data.Text{lines(t, "Yes.\n\nA test.\nOf course.\n\n")}, Targets: []data.Text{lines(t, "Да.\nНу.\nПроба.\nКонечно.")},
		Tables:  []data.Table{sdktest.File[data.Table](t, "Russian,deu,eng\n\"Два\nслова\",,Two words\n,Nein,No\n")},
		Pairs:   dictionary(t, "atom\tатом; частица"),
		HeldOut: optional(t, "A  test. \nКонечно."),
	})
	if err != nil {
		t.Fatal(err)
	}
	got := sdktest.Content(t, out.Source) + sdktest.Content(t, out.Target)
	if want := "Yes.\nTwo words\natom\natom\nДа.\nДва слова\nатом\nатом\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBPE(t *testing.T) {
	learned, err := sdktest.Run(t, LearnBPE, LearnBPE.Defaults(), learnInputs{Text: optional(t, "low lower\r\nlot")})
	if err != nil {
		t.Fatal(err)
	}
	out, err := sdktest.Run(t, ApplyBPE, struct{}{}, applyInputs{Codes: learned.Codes, Text: lines(t, "slow\n\nlo")})
	if err != nil {
		t.Fatal(err)
	}
	if got := sdktest.Content(t, learned.Codes) + sdktest.Content(t, out.Text); got != "#version: 0.2\nl o\ns@@ lo@@ w\n\nl@@ o\n" {
		t.Errorf("got %q", got)
	}
	_, err = sdktest.Run(t, ApplyBPE, struct{}{}, applyInputs{Codes: sdktest.File[Codes](t, "l o\nl o 12\n"), Text: lines(t, "a")})
	wantError(t, err, ":2: a line of codes")
	_, err = sdktest.Run(t, LearnBPE, LearnBPE.Defaults(), learnInputs{Text: optional(t, strings.Repeat("a", maxWordBytes+1))})
	wantError(t, err, ":1: a word is longer")
}

// toyText has a verb that moves, and in every other sentence a name that occurs once.
func toyText(t *testing.T) trainInputs {
	nouns := [][2]string{{"cat", "кот"}, {"house", "дом"}, {"bread", "хлеб"}, {"friend", "друг"}}
	verbs := [][2]string{{"sees", "видит"}, {"wants", "хочет"}}
	random := rand.New(rand.NewPCG(1, 1))
	var source, target []string
	for i := range 300 {
		words := [][2]string{nouns[random.IntN(4)], verbs[random.IntN(2)], nouns[random.IntN(4)]}
		if i%2 == 0 {
			words[2*random.IntN(2)] = [2]string{string([]rune{'x', 'a' + rune(i%20), 'a' + rune(i/20)}), string([]rune{'ж', 'а' + rune(i%20), 'а' + rune(i/20)})}
		}
		source = append(source, fmt.Sprintf("%s %s %s.", words[0][0], words[1][0], words[2][0]))
		target = append(target, fmt.Sprintf("%s «%s» %s!", words[0][1], words[2][1], words[1][1]))
	}
	return trainInputs{From: language(t, "eng"), To: language(t, "rus"), Source: lines(t, strings.Join(source, "\n")), Target: lines(t, strings.Join(target, "\n"))}
}

func TestTrainAndTranslate(t *testing.T) {
	s, in := Train.Defaults(), toyText(t)
	s.Width, s.Merges, s.Epochs, s.Batch, s.Rate, s.Dropout = 32, 40, 8, 8, 0.02, 0
	translates := func(model Model, source, want string) {
		t.Helper()
		out, err := sdktest.Run(t, Translate, Translate.Defaults(), decodeInputs{From: in.From, Model: model, Text: lines(t, source)})
		if err != nil {
			t.Fatal(err)
		}
		if got := sdktest.Content(t, out.Text); got != want+"\n" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	first, err := sdktest.Run(t, Train, s, in)
	if err != nil {
		t.Fatal(err)
	}
	translates(first.Model, "Cat sees bread.\n\nfriend wants house.", "кот «хлеб» видит!\n\nдруг «дом» хочет!")

	s.Pointers, s.Epochs, in.Model = true, 4, first.Model
	second, err := sdktest.Run(t, Train, s, in)
	if err != nil {
		t.Fatal(err)
	}
	translates(second.Model, "Zebra sees bread.\ncat wants 12.", "*Zebra «хлеб» видит!\nкот «12» хочет!")
	// A dictionary overrules the model, and no pointer is dropped.
	listed := decodeInputs{From: in.From, Model: second.Model, Dictionary: dictionary(t, "bread\tдом\nsees\tвидит"), Text: lines(t, "Zebra sees bread.\nZebra gnu yak elk sees 13-21-3, 5.")}
	guided, err := sdktest.Run(t, Translate, Translate.Defaults(), listed)
	if err != nil {
		t.Fatal(err)
	}
	translations := strings.Split(sdktest.Content(t, guided.Text), "\n")
	for n, words := range [][]string{{"*Zebra", "дом", "видит"}, {"*Zebra", "*gnu", "*yak", "*elk", "видит", "13-21-3", "5"}} {
		for _, word := range words {
			if !strings.Contains(translations[n], word) {
				t.Errorf("%q lacks %s", translations[n], word)
			}
		}
	}
	// Nothing is lost of a sentence with more rare words than there are pointers, nor a
	// sign that training never saw.
	var many []string
	for letter := 'a'; letter <= 't'; letter++ {
		many = append(many, "zz"+string(letter))
	}
	listed.Text = lines(t, strings.Join(many, " ")+" € sees.")
	guided, err = sdktest.Run(t, Translate, Translate.Defaults(), listed)
	if err != nil {
		t.Fatal(err)
	}
	for _, word := range append(many, "€", "видит", "!") {
		if got := sdktest.Content(t, guided.Text); strings.Count(got, word) != 1 {
			t.Errorf("%q should have %s once", got, word)
		}
	}
	again, err := sdktest.Run(t, Train, s, in, sdktest.Threads(3))
	content := sdktest.Content(t, second.Model)
	if err != nil || sdktest.Content(t, again.Model) != content {
		t.Errorf("three threads give another model (%v)", err)
	}

	later := Model{data.File{Path: filepath.Join(t.TempDir(), "model")}}
	if err := modelFormat.Write(later.Path, manifest{modelFormat.Version + 1}, nil); err != nil {
		t.Fatal(err)
	}
	content = sdktest.Content(t, Model{data.File{Path: "testdata/format1.etymon"}})
	for want, broken := range map[string]string{
		"is not a translation model": "word\ttranslation\n",
		"install a newer etymon":     sdktest.Content(t, later),
		"cannot be read":             content[:len(content)/2],
		"does not fit its network":   strings.Replace(content, `"pieces":[`, `"pieces":["q",`, 1),
		"translates from deu":        strings.Replace(content, `"from":"eng"`, `"from":"deu"`, 1),
	} {
		_, err := sdktest.Run(t, Translate, Translate.Defaults(), decodeInputs{From: in.From, Model: sdktest.File[Model](t, broken), Text: in.Source})
		wantError(t, err, want)
	}
}

func TestWithoutATranslationEveryWordIsLookedUp(t *testing.T) {
	for _, c := range []struct{ from, to, entries, source, want string }{
		{"eng", "deu", "cat\tKatze\nsees\tsieht", "cat sees 12 zebras.", "Katze sieht 12 zebras."},
		{"eng", "deu", "cat\tKatze\nst\tSankt\nc\tZeh", "21st cat: -5°C, $350 www.cat.org", "21st Katze: -5°C, $350 www.cat.org"},
		{"eng", "cmn", "cat\t猫\nsees\t看见", "cat sees 12 cat.", "猫 看见 12 猫."},
		{"cmn", "eng", "猫\tcat\n看见\tsees", "猫看见12猫", "cat sees 12 cat"},
	} {
		in := replaceInputs{From: language(t, c.from), To: language(t, c.to), Source: lines(t, c.source), Dictionary: dictionary(t, c.entries)}
		out, err := sdktest.Run(t, Replace, Replace.Defaults(), in)
		if err != nil {
			t.Fatal(err)
		}
		if got := sdktest.Content(t, out.Text); got != c.want+"\n" {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestDecomposedLettersPlaceMarkersAlike(t *testing.T) {
	const composed, decomposed = "большой", "большои\u0306"
	for _, c := range [][2]string{{decomposed, composed}, {composed, decomposed}} {
		out, err := sdktest.Run(t, Replace, Replace.Defaults(), replaceInputs{
			From: language(t, "eng"), To: language(t, "rus"), Dictionary: dictionary(t, "big\t"+c[0]+"\ntractor\tтрактор"),
			Source: lines(t, "big tractor"), Translation: lines(t, "<unk> "+c[1]),
		})
		if err != nil {
			t.Fatal(err)
		}
		if got := sdktest.Content(t, out.Text); got != "трактор "+c[1]+"\n" {
			t.Errorf("got %q", got)
		}
	}
}

func TestModelOfFormat1(t *testing.T) {
	model := Model{data.File{Path: "testdata/format1.etymon"}}
	out, err := sdktest.Run(t, Translate, Translate.Defaults(), decodeInputs{From: language(t, "eng"), Model: model, Text: lines(t, "house\nzebra sees")})
	if err != nil {
		t.Fatal(err)
	}
	if got := sdktest.Content(t, out.Text); got != "дом\n*zebra видит\n" {
		t.Errorf("got %q", got)
	}
}
