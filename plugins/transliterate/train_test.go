package transliterate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

// cyrillic is the truth that the tests learn: it has digraphs, a letter that
// becomes two, and one that depends on the next.
var cyrillic = strings.NewReplacer("sh", "ш", "ci", "си", "c", "к", "x", "кс", "a", "а", "i", "и", "o", "о",
	"m", "м", "n", "н", "r", "р", "s", "с", "t", "т")

func inventedWords(n int, seed uint64) []string {
	random, words := rand.New(rand.NewPCG(seed, 0)), make([]string, n)
	onsets, vowels := strings.Fields("sh c x m n r s t"), strings.Fields("a i o")
	for i := range words {
		for range 2 + random.IntN(3) {
			words[i] += onsets[random.IntN(len(onsets))] + vowels[random.IntN(len(vowels))]
		}
	}
	return words
}

func invented(n int, seed uint64) string {
	var table strings.Builder
	for _, word := range inventedWords(n, seed) {
		fmt.Fprintf(&table, "%s\t%s\n", word, cyrillic.Replace(word))
	}
	return table.String()
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func pairFiles(t *testing.T, table string) []data.Pairs {
	return []data.Pairs{sdktest.File[data.Pairs](t, table)}
}

func trained(t *testing.T, method, table string, options ...sdktest.Option) Model {
	t.Helper()
	settings := Train.Defaults()
	settings.Method = method
	return must(sdktest.Run(t, Train, settings, trainInputs{Pairs: pairFiles(t, table)}, options...))(t).Model
}

// best returns the first candidate of each word, joined by commas.
func best(t *testing.T, predictions data.Predictions) string {
	var targets []string
	for _, p := range must(predictions.Read())(t) {
		if p.Rank == 1 {
			targets = append(targets, p.Target)
		}
	}
	return strings.Join(targets, ",")
}

func converted(t *testing.T, model Model, words string, options ...sdktest.Option) string {
	t.Helper()
	in := convertInputs{Model: model, Words: sdktest.File[data.Words](t, "word\n"+words)}
	return best(t, must(sdktest.Run(t, Transliterate, Transliterate.Defaults(), in, options...))(t).Predictions)
}

var methods = []string{"ensemble", "quick", "neural", "joint", "compact", "mapping", "phrase", "factored", "rules"}

func TestEveryMethodLearnsFromAHundredPairs(t *testing.T) {
	gold := sdktest.File[data.Pairs](t, invented(100, 2))
	for _, method := range methods {
		least := 0.9
		if method == "mapping" { // it sees no context
			least = 0.4
		}
		out := must(sdktest.Run(t, Transliterate, Transliterate.Defaults(), convertInputs{Model: trained(t, method, invented(100, 1)), Pairs: gold}))(t)
		scores := must(sdktest.Run(t, Score, Score.Defaults(), scoreInputs{Predictions: out.Predictions, Gold: gold}))(t)
		if scores.Accuracy < least || scores.Top10 < 0.9 {
			t.Errorf("%s: accuracy %v, top 10 %v", method, scores.Accuracy, scores.Top10)
		}
	}
}

func TestModelIsTheSameOnAnyThreads(t *testing.T) {
	in := trainInputs{Pairs: pairFiles(t, invented(10, 1)), Lexicon: []data.Lexicon{sdktest.File[data.Lexicon](t, "мама\nтакси\n")}}
	for _, method := range []string{"ensemble", "neural"} {
		settings := Train.Defaults()
		settings.Method = method
		content := func(threads int) string {
			return sdktest.Content(t, must(sdktest.Run(t, Train, settings, in, sdktest.Threads(threads)))(t).Model)
		}
		if content(1) != content(4) {
			t.Errorf("%s: the model files differ", method)
		}
	}
}

func TestNoWordIsLost(t *testing.T) {
	var notes []string
	model := trained(t, "joint", invented(100, 1)+"ma\tмамамамама\n", sdktest.Notes(&notes))
	long := strings.Repeat("ma", 120)
	got := converted(t, model, "Masha\nMASHA\nMa-Sha\nma\u0301sha\nma\u200bsha\nma2sha\n日本\n"+long, sdktest.Notes(&notes))
	if want := "Маша,МАША,Ма-Ша,маша,маша,ма2ша,日本," + cyrillic.Replace(long); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, want := range []string{"1 of 101 pairs could not be aligned", "4 of 8 words have characters never seen", "1 of 8 words could not be converted and were kept as they are: 日本"} {
		if !strings.Contains(strings.Join(notes, "\n"), want) {
			t.Errorf("notes %q lack %q", notes, want)
		}
	}
}

func TestPresentationFormsKeepTheirMarks(t *testing.T) {
	model := trained(t, "joint", "ئات\t'at\nيات\tyat\nتاي\ttay\nتائا\tta'a\n")
	if got := converted(t, model, "\uFE8B\uFE8E\uFE95\n\uFEF3\uFE8E\uFE95"); got != "'at,yat" {
		t.Errorf("got %s", got)
	}
}

func TestSpacedSymbolsStayWhole(t *testing.T) {
	model := trained(t, "joint", "cha\tt͡ʃ aː\nma\tm aː\nchi\tt͡ʃ i\nmi\tm i\nim\ti m\nach\taː t͡ʃ\n")
	if got := converted(t, model, "Michi"); got != "m i t͡ʃ i" {
		t.Errorf("got %q", got)
	}
}

func TestSyllablesOnEitherSide(t *testing.T) {
	kana := strings.NewReplacer("shi", "シ", "ka", "カ", "ki", "キ", "ma", "マ", "mo", "モ", "tsu", "ツ")
	var there, back string
	for _, a := range strings.Fields("shi ka ki ma mo tsu") {
		for _, b := range strings.Fields("shika kima motsu kaka tsushi mamoki") {
			there, back = there+a+b+"\t"+kana.Replace(a+b)+"\n", back+kana.Replace(a+b)+"\t"+a+b+"\n"
		}
	}
	got := converted(t, trained(t, "joint", there), "matsumoshi") + converted(t, trained(t, "joint", back), "マツモシ")
	if got != "マツモシmatsumoshi" {
		t.Errorf("got %s", got)
	}
}

func TestLexiconSettlesFreeVariation(t *testing.T) {
	// Whether o becomes о or у cannot be told from the source, only from the list.
	var pairs, list, words, want []string
	for i, word := range slices.Compact(slices.Sorted(slices.Values(inventedWords(130, 3)))) {
		target := cyrillic.Replace(word)
		if i%2 == 0 {
			target = strings.ReplaceAll(target, "о", "у")
		}
		list = append(list, target)
		if i%5 == 0 {
			words, want = append(words, word), append(want, target)
		} else {
			pairs = append(pairs, word+"\t"+target)
		}
	}
	model := must(sdktest.Run(t, Train, Train.Defaults(), trainInputs{
		Pairs:   pairFiles(t, strings.Join(pairs, "\n")),
		Lexicon: []data.Lexicon{sdktest.File[data.Lexicon](t, strings.Join(list, "\n"))},
	}))(t).Model
	wrong := 0
	for i, got := range strings.Split(converted(t, model, strings.Join(words, "\n")), ",") {
		if got != want[i] {
			wrong++
		}
	}
	if wrong > 2 {
		t.Errorf("%d of %d are wrong", wrong, len(want))
	}
}

func TestAWordOfBothLanguagesStays(t *testing.T) {
	// Half of the words lose an i. Of those that keep it, the lexicon has some without it
	// too, as other words that are far more common.
	var pairs, list, words []string
	for n, word := range slices.Compact(slices.Sorted(slices.Values(inventedWords(700, 4)))) {
		shorter := strings.Replace(word, "i", "", 1)
		switch {
		case shorter == word:
		case n%2 == 0:
			pairs, list = append(pairs, word+"\t"+shorter), append(list, shorter+"\t300")
		case n%10 == 1:
			words, list = append(words, word), append(list, word+"\t30", shorter+"\t300")
		default:
			pairs, list = append(pairs, word+"\t"+word), append(list, word+"\t30", shorter+"\t300")
		}
	}
	settings := Train.Defaults()
	settings.Method = "quick"
	model := must(sdktest.Run(t, Train, settings, trainInputs{
		Pairs:   pairFiles(t, strings.Join(pairs, "\n")),
		Lexicon: []data.Lexicon{sdktest.File[data.Lexicon](t, strings.Join(list, "\n"))},
	}))(t).Model
	if got, want := converted(t, model, strings.Join(words, "\n")), strings.Join(words, ","); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFaultyModelsAreRefused(t *testing.T) {
	whole := sdktest.Content(t, trained(t, "joint", invented(30, 1)))
	for content, want := range map[string]string{
		"a\tb\n":                             "is not a transliteration model",
		whole[:len(whole)-2]:                 "damaged or cut short",
		"etymon transliteration model 5\n{}": "upgrade etymon",
		"etymon transliteration model 2\n{}": "train it again",
	} {
		_, err := sdktest.Run(t, Transliterate, Transliterate.Defaults(), convertInputs{Model: sdktest.File[Model](t, content), Words: sdktest.File[data.Words](t, "ma")})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMosesFilesGiveTheSameModel(t *testing.T) {
	model := trained(t, "phrase", invented(60, 1)+"ma ma\tма ма\n")
	files := must(sdktest.Run(t, Export, Export.Defaults(), exportInputs{model}))(t)
	again := must(sdktest.Run(t, Import, importSettings{files.Weights}, importInputs{files.PhraseTable, files.LanguageModel}))(t)
	words := strings.Join(inventedWords(30, 2), "\n") + "\nma ta"
	if got, want := converted(t, again.Model, words), converted(t, model, words); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	_, err := sdktest.Run(t, Import, Import.Defaults(), importInputs{sdktest.File[PhraseTable](t, "a ||| b ||| 1 1 1 1 2.718\na ||| c ||| 1 1\n"), files.LanguageModel})
	if err == nil || !strings.Contains(err.Error(), "input:2: expected four or five scores") {
		t.Errorf("got %v", err)
	}
}

func TestMiningFindsTheTruePairs(t *testing.T) {
	words, table := inventedWords(301, 1), ""
	for i, word := range words[:300] {
		table += word + "\t" + cyrillic.Replace(words[i+min(i%3, 1)]) + "\n"
	}
	mined := must(must(sdktest.Run(t, Mine, Mine.Defaults(), mineInputs{Pairs: pairFiles(t, table)}))(t).Pairs.Read())(t)
	right := len(slices.DeleteFunc(slices.Clone(mined), func(p data.Pair) bool { return cyrillic.Replace(p.Source) != p.Target }))
	if right < 90 || len(mined)-right > 10 {
		t.Errorf("%d of the 100 true pairs, and %d others", right, len(mined)-right)
	}
}

func TestUnconvertedPairsDoNotTeachCopying(t *testing.T) {
	// A text leaves some names in their own script. Here those have all the words with l.
	table := invented(100, 1) + "lama\tлама\n"
	for _, word := range inventedWords(15, 2) {
		table += "l" + word + "\tl" + word + "\n"
	}
	mined := must(sdktest.Run(t, Mine, Mine.Defaults(), mineInputs{Pairs: pairFiles(t, table)}))(t)
	pairs := must(mined.Pairs.Read())(t)
	if len(pairs) < 90 || slices.ContainsFunc(pairs, func(p data.Pair) bool { return p.Source == p.Target }) {
		t.Errorf("mined %v", pairs)
	}
	if got := converted(t, trained(t, "joint", table), "lsoma\nlmato"); got != "лсома,лмато" {
		t.Errorf("got %s", got)
	}
}

func TestWordsMayStayWithinOneScript(t *testing.T) {
	var table string
	for _, word := range inventedWords(100, 1) {
		table += word + "\t" + strings.ReplaceAll(word, "x", "ks") + "\n"
	}
	var notes []string
	if got := converted(t, trained(t, "joint", table, sdktest.Notes(&notes)), "mato\nxato"); got != "mato,ksato" || notes != nil {
		t.Errorf("got %s, notes %q", got, notes)
	}
}

func TestTinyTrainingSetsWarn(t *testing.T) {
	for _, method := range methods {
		for table, want := range map[string]string{"source\ttarget\n": "mama", "source\ttarget\nma\tма\n": "мама"} {
			var notes []string
			if got := converted(t, trained(t, method, table, sdktest.Notes(&notes)), "mama"); got != want || !strings.Contains(strings.Join(notes, "\n"), "pairs to learn") {
				t.Errorf("%s from %q: got %s, notes %q", method, table, got, notes)
			}
		}
	}
}

func TestALexiconOfTheTargetsChangesNothing(t *testing.T) {
	var pairs, targets []string
	for _, word := range inventedWords(80, 3) {
		pairs, targets = append(pairs, word+"\t"+cyrillic.Replace(word)), append(targets, cyrillic.Replace(word))
	}
	const others = "мама\nмаша\nшамама\n"
	onlyTargets, settings := strings.Join(targets, "\n"), Train.Defaults()
	settings.Method = "quick"
	model := func(wantNote string, lists ...string) string {
		in, notes := trainInputs{Pairs: pairFiles(t, strings.Join(pairs, "\n"))}, []string{}
		for _, list := range lists {
			in.Lexicon = append(in.Lexicon, sdktest.File[data.Lexicon](t, list))
		}
		out := must(sdktest.Run(t, Train, settings, in, sdktest.Notes(&notes)))(t)
		if all := strings.Join(notes, "\n"); !strings.Contains(all, wantNote) || wantNote == "" && all != "" {
			t.Errorf("got the notes %q, want %q", notes, wantNote)
		}
		return sdktest.Content(t, out.Model)
	}
	if model("lexicon 1 of 1 only repeats", onlyTargets) != model("") || model("lexicon 2 of 2 only repeats", others, onlyTargets) != model("", others) {
		t.Error("a list of the targets changed the model")
	}
	model("has nearly every target", others+onlyTargets)
}

func TestAMarkIsInsertedBesideAnyLetter(t *testing.T) {
	// The first syllable is stressed. Each consonant starts at most one word, and z none.
	const consonants = "bcdfghjklmnpqrstvw"
	var table string
	for i, c := range consonants {
		word := fmt.Sprintf("%ca%cozi", c, consonants[(i+5)%len(consonants)])
		table += word + "\tˈ" + word + "\n"
	}
	for _, method := range []string{"ensemble", "quick"} {
		if got := converted(t, trained(t, method, table), "zabo\nozi"); got != "ˈzabo,ˈozi" {
			t.Errorf("%s: got %s", method, got)
		}
	}
}
