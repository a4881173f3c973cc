package grow

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
)

// parse takes word/label for a loan.
func parse(text string) Sentence {
	var s Sentence
	for field := range strings.FieldsSeq(text) {
		word, label, loan := strings.Cut(field, "/")
		if !loan {
			label = "O"
		}
		s = append(s, Word{word, label, loan})
	}
	return s
}

var closing = map[string]string{"(": ")", "[": "]", "<": ">", "{": "}"}

// bracketed has sentences whose last word depends on the first, which is beyond
// a trigram's reach.
func bracketed() []Sentence {
	random := rand.New(rand.NewPCG(1, 1))
	var sentences []Sentence
	for range 400 {
		from := func(words string) string { return pick(random, strings.Fields(words)) }
		open := from("( [ < {")
		sentences = append(sentences, parse(strings.Join([]string{
			open, from("a b c d"), from("e f g h"), from("tok/rus bank/rus kino/rus"), from("i j k l"), closing[open],
		}, " ")))
	}
	return Distinct(sentences)
}

func small() Options {
	return Options{
		Vocabulary: 100, Dimensions: 32, Hidden: 32, Layers: 1, Filters: 8, Windows: []int{2, 3},
		Epochs: 40, Steps: 5, Batch: 16, Rate: 0.01, Dropout: 0.05, Seed: 1,
		Logf: func(string, ...any) {}, Progress: func(int, int) {},
	}
}

func TestGrowsWellFormedSentences(t *testing.T) {
	text := bracketed()
	anchors := slices.Repeat(Loans(text), 30)
	model, fit, err := Train(t.Context(), text, anchors, small())
	if err != nil {
		t.Fatal(err)
	}
	// Of seven units, a perfect model is unsure of five, and a perfect trigram of six.
	perfect, trigram := math.Pow(4*4*4*3*4, 1.0/7), math.Pow(4*4*4*3*4*4, 1.0/7)
	if p := fit.Perplexity[forwardPhase]; p.Final < 0.97*perfect || p.Final > 0.93*trigram || p.Trigram < trigram || p.Trigram > 1.3*trigram {
		t.Errorf("got %+v, want about %.2f against %.2f", p, perfect, trigram)
	}
	made, err := model.Grow(t.Context(), anchors, 0.8, rand.New(rand.NewPCG(1, 2)))
	if err != nil {
		t.Fatal(err)
	}
	good := 0
	for i, s := range made {
		if len(s) == 6 && s[3] == anchors[i] && closing[s[0].Text] == s[5].Text {
			good++
		}
	}
	if good < len(anchors)*9/10 {
		t.Errorf("%d of %d are well formed, as in %v", good, len(anchors), made[0])
	}
}

// Sampling runs the model a step at a time, and scoring all at once. Near a
// temperature of 0, what is sampled must be what scores best.
func TestWritingAgreesWithScoring(t *testing.T) {
	o := small()
	o.Layers, o.Hidden = 2, 10
	m := newModel(bracketed(), o)
	clear(m.forward.unigrams)
	m.forward.unigrams[edge] = -50
	for _, d := range m.forward.write(m.sampler, [][]int32{{1}, {4, 2, 3}, {5, 5}}, 1e-6, rand.New(rand.NewPCG(1, 1))) {
		if d.closed || len(d.units) != m.forward.most {
			t.Fatalf("%+v should have been cut off", d)
		}
		for at := d.given; at < len(d.units); at++ {
			var rivals []draft
			for unit := range int32(m.units.len()) {
				rivals = append(rivals, draft{units: append(slices.Clone(d.units[:at]), unit), given: at})
			}
			if logProbs := m.forward.score(nn.NewTape(1), rivals, nil, 0); logProbs[d.units[at]] != slices.Max(logProbs) {
				t.Errorf("unit %d of %v is not the likeliest", at, d.units)
			}
		}
	}
}

// With no pretraining and no teacher, only the discriminator's reward can show
// the generators that real sentences never have the word "a".
func TestRewardAloneMovesTheGenerators(t *testing.T) {
	text := bracketed()
	r := trainer{Model: newModel(text, small()), anchors: Loans(text)}
	r.fit = slices.DeleteFunc(text, func(s Sentence) bool { return s[1].Text == "a" })
	unit := r.units.encode(parse("a")...)[0]
	r.forward.unigrams[unit] += 1.5
	share := func() float64 {
		_, drafts := r.sample(slices.Repeat(r.anchors, 100), 1, rand.New(rand.NewPCG(1, 1)))
		all := slices.Concat(unitsOf(drafts)...)
		return 1 - float64(len(slices.DeleteFunc(all, func(u int32) bool { return u == unit })))/float64(len(all))
	}
	before, game := share(), &round{trainer: r}
	how := nn.Training{Examples: 1, Epochs: 60, Rate: 0.005, Loss: game.discriminate, Then: []nn.Objective{game.followPolicy}}
	if _, err := nn.Train(t.Context(), r.params, how); err != nil {
		t.Fatal(err)
	}
	if after := share(); after > before/2 {
		t.Errorf("its share went from %.3f to %.3f", before, after)
	}
}

func TestRareWordsShareAUnit(t *testing.T) {
	u := newWordUnits([]Sentence{parse("the the the alar/rus blar/rus clar/rus dlar/rus elar/rus kino/rus flar")}, 10)
	got := u.encode(parse("the alar/rus newlar/rus kino/rus new/rus flar new/ara")...)
	if want := []int32{1, 2, 2, 3, 3, 4, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := u.decode([]int32{1, 3, 4}, rand.New(rand.NewPCG(1, 1))); !slices.Equal(got, parse("the kino/rus flar")) {
		t.Errorf("got %v", got)
	}
}

func TestSpeltWordsKeepOnlyCertainLabels(t *testing.T) {
	u := newCharacterUnits([]Sentence{parse("ab/rus ba aa"), parse("aa/ara")})
	want := append(parse("ab/rus ba"), Word{Text: "aa"}, Word{Text: "bb"})
	if got := u.decode(u.encode(parse("ab ba aa bb")...), nil); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSubstitutePrefersALikeWord(t *testing.T) {
	text := []Sentence{parse("many banklar/rus"), parse("one kitab/ara here")}
	got := Substitute(text, parse("kinolar/rus qelem/ara"), rand.New(rand.NewPCG(1, 1)))
	if want := []Sentence{parse("many kinolar/rus"), parse("one qelem/ara here")}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestMeasure(t *testing.T) {
	reference := NewReference([]Sentence{parse("a x/rus"), parse("a b")})
	got := reference.Measure([]Sentence{parse("a x/rus"), parse("a y b b")}, parse("x/rus y/rus"))
	if want := (Quality{Sentences: 2, Holding: 0.5, Copies: 0.5, Attested: 5.0 / 8, Distinct: 7.0 / 8, Length: 3}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := reference.Attested(); got != 2.0/6 {
		t.Errorf("the real text has %v", got)
	}
}
