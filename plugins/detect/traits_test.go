package detect

import (
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/plugins/lib/origin"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func TestAFamilyIsWhatElseTheRootTakesInTheCorpus(t *testing.T) {
	d := newDescriber(nil, []form{
		{word: "sinash", count: 3}, {word: "sina", count: 9, endings: []string{"-maq", "-di"}},
		{word: "sinaqchi", count: 1}, {word: "sinap"}, {word: "sing", count: 2},
	}, nil)
	// sinap is not of the corpus, and the word's own derivative tells nothing of its root.
	want := []string{"then chi", "q among 1", "less 1 then di ", "less 1 then maq", "less 1 then sh ", "aq among 1", "less 2 then g  "}
	if got := d.family(form{word: "sinaq"}); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALabelledLoanHasOnlyTheEtymonsThatWereFoundWithoutItsLabel(t *testing.T) {
	table := func(rows string) Etymons {
		return sdktest.File[Etymons](t, "word\tcandidate\tscore\tdonor\talignment\tgloss\tname\n"+rows)
	}
	best := must(shapeInputs{
		Etymons:     []Etymons{table("kino\tкино\t9\trus\nbank\tбанка\t9\trus\nqelem\tклемма\t1\trus\nsu\tсук\t-1\trus\n"), table("qelem\tعلم\t1\tara\nqelem\tقلم\t6\tara\n")},
		Loans:       sdktest.File[Forms](t, strings.Join(formHeader, "\t")+"\nkino\nbank\n"),
		LoanEtymons: table("bank\tбанк\t2\trus\n"),
	}.sources())
	for word, want := range map[string][]string{"kino": nil, "su": nil, "bank": {"банк"}, "qelem": {"клемма", "قلم"}} {
		if got := each(best[word], func(e etymon) string { return e.source }); !slices.Equal(got, want) {
			t.Errorf("%s has %q, want %q", word, got, want)
		}
	}
}

func TestADoubtBetweenDonorsIsNoDoubtOfBorrowing(t *testing.T) {
	b := bench{classifySettings: classifySettings{Recall: 1, Together: true}, describe: func(string) (f loglinear.Features) { return f }}
	b.classifier = classifier{Origins: []string{"ara", "fas", data.Native}, Shares: []float64{0.2, 0.2, 0.6}, Rules: defaultRules()}
	probabilities := []float64{0.25, 0.35, 0.4}
	if v := b.decide("qelem", probabilities, 0); v.origin != "fas" || v.probability != 0.35 {
		t.Errorf("together: %+v", v)
	}
	b.Together = false
	if v := b.decide("qelem", probabilities, 0); v.origin != data.Native || v.probability != 0.4 {
		t.Errorf("each alone: %+v", v)
	}
}

func TestOneGuessedLoanDoesNotWinTheWholeList(t *testing.T) {
	examples := make([]loglinear.Example, 1000)
	examples[0].Class = 1
	c := classifier{Shares: []float64{0.999, 0.001}, Weights: must(loglinear.Train(examples, 2, loglinear.Options{}))}
	c.temper(examples, 1+guessDoubt)
	probabilities := each(examples, func(e loglinear.Example) []float64 { return c.Weights.Probabilities(e.Features) })
	if shares := origin.Shift(probabilities, c.Shares, origin.Caution{Weight: 20}); shares[1] > 0.05 {
		t.Errorf("with no evidence at all, its origin has a share of %.2f", shares[1])
	}
}
