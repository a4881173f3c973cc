package loan_test

import (
	"context"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A world is an invented language, spelt in IPA, with loans from two others.
type world struct {
	list     *match.List
	origins  []string
	etymons  []string
	lexicons map[string][]match.Entry
	donors   []loan.Donor
}

const natives, loansEach = 300, 60

// invent returns a word with one of the spaced choices from each part.
func invent(random *rand.Rand, parts ...string) (word string) {
	for _, part := range parts {
		choices := strings.Fields(part)
		word += choices[random.IntN(len(choices))]
	}
	return word
}

func entry(word string) match.Entry {
	return match.Entry{Word: word, Sounds: [][]string{strings.Split(word, "")}, Headword: true}
}

func newWorld(natives, loansEach int) *world {
	random := rand.New(rand.NewPCG(1, 2))
	w := &world{lexicons: map[string][]match.Entry{}}
	var words []match.Word
	add := func(word, origin, etymon string) {
		if !slices.ContainsFunc(words, func(w match.Word) bool { return w.Spelling == word }) {
			words = append(words, match.Word{Spelling: word, Sounds: strings.Split(word, "")})
			w.origins, w.etymons = append(w.origins, origin), append(w.etymons, etymon)
		}
	}
	const c, v = "p t k m n s l w h j", "a a i u"
	for len(words) < natives {
		add(invent(random, []string{c, v, c, v, c, v}[:4+random.IntN(3)]...), loan.Native, "")
	}
	changes := strings.NewReplacer("v", "w", "x", "h")
	for _, donor := range []struct {
		code  string
		parts []string
	}{
		{"qab", []string{"br dr tr pl b d v m k", "e o a", "nd rt st b d v l", "e o i", "r n l t", "o e"}},
		{"qac", []string{"ʃ z f x ʒ ʃt fl", "y ø ɛ", "z f ʃ x ŋ ʒ", "y ø ɛ", "ʃk zm f x", "y ø ɛ", "ʃ z f ŋ"}},
	} {
		for i := range 5 * loansEach {
			etymon := invent(random, donor.parts...)
			w.lexicons[donor.code] = append(w.lexicons[donor.code], entry(etymon))
			if i < loansEach {
				add(changes.Replace(etymon), donor.code, etymon)
			}
		}
	}
	w.list = match.NewList(words, nil)
	return w
}

var invented = sync.OnceValue(func() *world {
	w := newWorld(natives, loansEach)
	for _, code := range []string{"qab", "qac"} {
		found := must(match.Find(context.Background(), w.list, match.Input{Lexicon: match.NewLexicon(w.list.Recipient, w.lexicons[code])}, loan.World().Substitutions, 2))
		w.donors = append(w.donors, loan.Donor{Code: code, Donor: found})
	}
	return w
})

var judged = sync.OnceValue(func() *loan.Judgement { return loan.World().Judge(invented().list, invented().donors) })

func decide(labels ...loan.Label) *loan.Decision { return must(judged().Decide(labels, loan.Given{})) }

var unlabelled = sync.OnceValue(func() *loan.Decision { return decide() })

// decideWith judges the list without labels, against one lexicon for the donor qab.
func (w *world) decideWith(t *testing.T, lexicon []match.Entry) *loan.Decision {
	return w.among(w.with(t, loan.Donor{Code: "qab"}, lexicon))
}

// labels returns the true ones of the first n words of an origin.
func (w *world) labels(origin string, n int) (labels []loan.Label) {
	for i, o := range w.origins {
		if o == origin && len(labels) < n {
			labels = append(labels, loan.Label{Word: i, Origin: origin})
		}
	}
	return labels
}

// share returns that of the words of one origin which get an answer.
func (w *world) share(d *loan.Decision, origin, answer string) (share float64) {
	words := w.labels(origin, math.MaxInt)
	for _, l := range words {
		if d.Origins[d.Origin(l.Word, loan.DefaultRecall)] == answer {
			share += 1 / float64(len(words))
		}
	}
	return share
}

func (w *world) wantRight(t *testing.T, d *loan.Decision) {
	t.Helper()
	for _, origin := range []string{loan.Native, "qab", "qac"} {
		if right := w.share(d, origin, origin); right < 0.9 {
			t.Errorf("%.2f of the words of origin %s are right", right, origin)
		}
	}
}

func TestFindsLoansWithoutLabels(t *testing.T) { invented().wantRight(t, unlabelled()) }

// A word whose probability rose with its own label would teach the correction to
// trust evidence that no unlabelled word has.
func TestLabelsDrawnByLotAreNotToldBack(t *testing.T) {
	random, labels := rand.New(rand.NewPCG(3, 4)), invented().labels(loan.Native, natives)
	for i := range labels {
		labels[i].Origin = []string{loan.Native, "qab"}[random.IntN(2)]
	}
	d := decide(labels...)
	ordered, pairs := 0.0, 0.0
	for _, a := range labels {
		for _, b := range labels {
			if a.Origin != loan.Native || b.Origin == loan.Native {
				continue
			}
			pairs++
			if d.Probabilities[a.Word][0] > d.Probabilities[b.Word][0] {
				ordered++
			}
		}
	}
	// The few weights of the columns are fitted to all the labels, which gives a little over a half.
	if ordered/pairs > 0.75 {
		t.Errorf("the probabilities put %.2f of the pairs in the order of their labels", ordered/pairs)
	}
}

func TestALabelTeachesSoundChangesOnlyToOtherWords(t *testing.T) {
	w := invented()
	label := w.labels("qab", 1)[0]
	label.Etymon = entry(w.etymons[label.Word])
	right, wrong := decide(label).Donors[0], decide(loan.Label{Word: label.Word, Origin: loan.Native}).Donors[0]
	// A trace of the label comes back in the second round of EM, through the other words' posteriors.
	const trace = 1e-3
	same := func(word int) bool {
		return slices.EqualFunc(right.Words[word].Candidates, wrong.Words[word].Candidates, func(a, b match.Candidate) bool {
			return math.Abs(math.Log(float64(a.Ratios[match.Speech]/b.Ratios[match.Speech]))) < trace
		})
	}
	if len(right.Words[label.Word].Candidates) == 0 || !same(label.Word) {
		t.Errorf("its own matches are %v with one label, and %v with another", right.Words[label.Word], wrong.Words[label.Word])
	}
	if !slices.ContainsFunc(w.list.All(), func(word int) bool { return !same(word) }) {
		t.Error("no other word's matches changed")
	}
}

func TestLabelsShowTheLoansOfAWithheldDonorToBeOther(t *testing.T) {
	w := invented()
	labels := w.labels("qac", loansEach/2)
	for i := range labels {
		labels[i].Origin = loan.Other
	}
	d := must(loan.World().Judge(w.list, w.donors[:1]).Decide(slices.Concat(labels, w.labels(loan.Native, natives/2), w.labels("qab", loansEach/2)), loan.Given{}))
	if found, mistaken := w.share(d, "qac", loan.Other), w.share(d, loan.Native, loan.Other); found < 0.6 || mistaken > 0.02 {
		t.Errorf("%.2f of its loans are other, and %.2f of the native words", found, mistaken)
	}
}

// In a long list, loans that no lexicon has are found by their sounds, without labels.
func TestALongListShowsUnlistedLoans(t *testing.T) {
	w := newWorld(4000, 600)
	lexicon := slices.DeleteFunc(slices.Clone(w.lexicons["qab"]), func(e match.Entry) bool { return len(e.Word)%2 == 0 })
	found := must(match.Find(t.Context(), w.list, match.Input{Lexicon: match.NewLexicon(w.list.Recipient, lexicon)}, loan.World().Substitutions, 2))
	d := must(loan.World().Judge(w.list, []loan.Donor{{Code: "qab", Donor: found}}).Decide(nil, loan.Given{}))
	if loans, natives := w.share(d, "qab", "qab"), w.share(d, loan.Native, loan.Native); loans < 0.85 || natives < 0.95 {
		t.Errorf("it is right for %.2f of the donor's loans, and %.2f of the native words", loans, natives)
	}
}

// An unfinished dictionary has labels for some first letters and none for the rest.
func TestLabelsOfHalfTheAlphabetDoNotMakeTheOtherHalfLoans(t *testing.T) {
	list, known := newWorld(4000, 0).list, map[int]int{}
	for i, w := range list.Words {
		if w.Spelling < "n" {
			known[i] = 0
		}
	}
	doubtful := slices.Repeat([][]float64{{0.9, 0.1}}, len(list.Words))
	if shares := evidence.NewMixture(list, nil, slices.Repeat([]float32{1}, len(doubtful)), nil, doubtful, known).Shares; shares[1] > 0.25 {
		t.Errorf("%.2f of the native words are taken for loans", shares[1])
	}
}

func TestChooseTakesTheDonorsAndNotTheirNeighbour(t *testing.T) {
	w := invented()
	var garbled []match.Entry
	for _, e := range w.lexicons["qab"] {
		garbled = append(garbled, entry(strings.NewReplacer("o", "a", "e", "a").Replace(e.Word)))
	}
	neighbour := must(match.Find(t.Context(), w.list, match.Input{Lexicon: match.NewLexicon(w.list.Recipient, garbled)}, loan.World().Substitutions, 2))
	chosen := loan.World().Choose(w.list, slices.Concat([]loan.Donor{{Code: "qad", Donor: neighbour}}, w.donors))
	if slices.Sort(chosen); !slices.Equal(chosen, []int{1, 2}) {
		t.Errorf("it chose the languages %v", chosen)
	}
}

func TestOneOtherLabelDoesNotSpread(t *testing.T) {
	w := invented()
	stray := loan.Label{Word: natives - 1, Origin: loan.Other}
	w.wantRight(t, decide(stray))
	w.wantRight(t, decide(slices.Concat(w.labels(loan.Native, 10), w.labels("qab", 5), []loan.Label{stray})...))
}

func TestMoreRecallFindsMoreLoans(t *testing.T) {
	sure := match.Matches{Candidates: []match.Candidate{{Weight: 1, Ratios: [match.Media]float32{1e9}, Relatedness: float32(math.NaN())}}}
	d := &loan.Decision{
		Donors:        []loan.Donor{{Donor: &match.Donor{Words: []match.Matches{sure, {}}}}},
		Probabilities: [][]float64{{0.6, 0.4, 0}, {0.6, 0.4, 0}},
	}
	// The odds are 2 to 3. The first word has an etymon, and the second has none.
	for recall, want := range map[float64][2]int{0.5: {0, 0}, 1.4: {0, 0}, 1.6: {1, 0}, 2.3: {1, 0}, 2.5: {1, 1}} {
		if got := [2]int{d.Origin(0, recall), d.Origin(1, recall)}; got != want {
			t.Errorf("with a recall of %v the origins are %d, want %d", recall, got, want)
		}
	}
}

func TestAnEtymonIsCitedWithoutAnEndingThatTheLoanLacks(t *testing.T) {
	w := newWorld(natives, loansEach)
	var lexicon []match.Entry
	for i, singular := range w.lexicons["qab"] {
		plural := entry(singular.Word + "z")
		singular.Count, plural.Count = 100, 90
		// Plurals that stand alone teach the channel to drop the ending.
		if lexicon = append(lexicon, plural); i%3 == 0 {
			lexicon = append(lexicon, singular)
		}
	}
	d := w.decideWith(t, lexicon)
	word := slices.Index(w.origins, "qab")
	etymons := d.Etymons(word, 0)
	if len(etymons) == 0 || etymons[0].Word != w.etymons[word] || etymons[0].Probability < 0.9 {
		t.Errorf("the etymons of %s are %+v, want %s alone", w.list.Words[word].Spelling, etymons, w.etymons[word])
	}
}

// So few words show little of a language, and any lexicon might seem to explain them better.
func TestMostOfAFewNativeWordsStayNative(t *testing.T) {
	w, random := newWorld(40, 0), rand.New(rand.NewPCG(7, 8))
	var lexicon []match.Entry
	for range 200 {
		lexicon = append(lexicon, entry(invent(random, "b d k m n r s t", "a e i o u", "l n p r s t v z", "a e i o u", "k l m n s t")))
	}
	d := w.decideWith(t, lexicon)
	if natives := w.share(d, loan.Native, loan.Native); natives < 0.7 {
		t.Errorf("%.2f of them are native", natives)
	}
}

func TestATenthNativeLabelChangesLittle(t *testing.T) {
	w := invented()
	nine, ten := decide(w.labels(loan.Native, 9)...), decide(w.labels(loan.Native, 10)...)
	w.wantRight(t, ten)
	for word := range w.origins {
		if before, after := nine.Probabilities[word][0], ten.Probabilities[word][0]; math.Abs(before-after) > 0.1 {
			t.Fatalf("%s is native at %.2f, and then at %.2f", w.list.Words[word].Spelling, before, after)
		}
	}
}

func TestKnownLoansGetEtymonsAndLeaveTheRestAlone(t *testing.T) {
	w := invented()
	labels := w.labels("qab", loansEach)
	d, right := decide(labels...), 0
	w.wantRight(t, d)
	for _, l := range labels {
		if etymons := d.Etymons(l.Word, 0); len(etymons) > 0 && etymons[0].Word == w.etymons[l.Word] {
			right++
		}
	}
	if 10*right < 9*len(labels) {
		t.Errorf("%d of %d etymons are right", right, len(labels))
	}
}

func TestLabelsShowThatARelativeHasLent(t *testing.T) {
	w := invented()
	donors := slices.Clone(w.donors)
	donors[0].Related = true
	j, loans := loan.World().Judge(w.list, donors), w.labels("qab", 20)
	if share := w.share(must(j.Decide(nil, loan.Given{})), "qab", "qab"); share > 0.1 {
		t.Errorf("without labels, %.2f of the matches with a relative are loans", share)
	}
	w.wantRight(t, must(j.Decide(slices.Concat(loans, w.labels(loan.Native, 60)), loan.Given{})))
	// A dictionary that marks only loans says nothing of how many matches are inherited.
	if m := must(j.Decide(loans, loan.Given{})).Model(); m.Contacts[0].Borrowed != 0 {
		t.Errorf("labels of loans alone make %.2f of the matches loans", m.Contacts[0].Borrowed)
	}
}

func TestWordsThatTheRecipientLentAreNotItsLoans(t *testing.T) {
	w := invented()
	donors := slices.Clone(w.donors)
	if !slices.Contains(loan.World().Choose(w.list, donors), 0) {
		t.Fatal("the donor is not found")
	}
	donors[0].Borrower = true
	j := loan.World().Judge(w.list, donors)
	if share := w.share(must(j.Decide(nil, loan.Given{})), "qab", "qab"); share > 0.1 {
		t.Errorf("%.2f of the matches with a borrower are loans", share)
	}
	w.wantRight(t, must(j.Decide(slices.Concat(w.labels("qab", 20), w.labels(loan.Native, 60)), loan.Given{})))
	if slices.Contains(loan.World().Choose(w.list, donors), 0) {
		t.Error("a borrower is chosen as a donor")
	}
}

func TestOwnEvidenceCountsAtAnyScale(t *testing.T) {
	w, random := invented(), rand.New(rand.NewPCG(5, 6))
	// Nothing but the column tells these loans from native words.
	hidden := make([]bool, len(w.origins))
	labels := w.labels(loan.Native, natives/2)
	for i := range natives {
		hidden[i] = random.IntN(3) == 0
		if hidden[i] && i < len(labels) {
			labels[i].Origin = "qab"
		}
	}
	for _, scale := range []float32{1e-6, -1, 1e6} {
		column := evidence.Column{Name: "mine", Values: make([]float32, len(hidden))}
		for i := range hidden {
			if hidden[i] {
				column.Values[i] = scale
			}
		}
		d, wrong := must(judged().Decide(labels, loan.Given{Own: evidence.Table{column}})), 0
		for i := len(labels); i < natives; i++ {
			if hidden[i] != (d.Origin(i, loan.DefaultRecall) != 0) {
				wrong++
			}
		}
		if wrong > natives/20 || !slices.Equal(d.Model().Needs, []string{"mine"}) {
			t.Errorf("at a scale of %v, %d unlabelled words are wrong, and the model needs %q", scale, wrong, d.Model().Needs)
		}
	}
}

var stored = sync.OnceValue(func() []byte {
	w := invented()
	return must(json.Marshal(decide(slices.Concat(w.labels(loan.Native, 40), w.labels("qab", 10), w.labels("qac", 10))...).Model()))
})

func (w *world) apply(m *loan.Model, words []match.Word) *loan.Decision {
	list := m.Recipient.List(words)
	var donors []loan.Donor
	for i, saved := range m.Donors {
		in := match.Input{Lexicon: must(match.DecodeLexicon(match.NewLexicon(m.Recipient, w.lexicons[w.donors[i].Code]).Encode())), Saved: &saved.Found}
		donors = append(donors, loan.Donor{Code: saved.Code, Donor: must(match.Find(context.Background(), list, in, m.Prior.Substitutions, 1))})
	}
	return m.Apply(list, donors, loan.Given{})
}

func TestASavedModelJudgesEachWordAlone(t *testing.T) {
	w := invented()
	var m loan.Model
	if err := json.Unmarshal(stored(), &m); err != nil || !m.Fits() {
		t.Fatalf("the model does not open: %v", err)
	}
	// A derivative shares a stem with the first word, and so could vote on it.
	derivative := w.list.Words[0].Spelling + "ʃtyz"
	together := w.apply(&m, append(slices.Clone(w.list.Words), match.Word{Spelling: derivative, Sounds: strings.Split(derivative, "")}))
	w.wantRight(t, together)
	for _, word := range []int{0, natives, len(w.origins) - 1} {
		alone := w.apply(&m, w.list.Words[word:word+1])
		if !slices.Equal(alone.Probabilities[0], together.Probabilities[word]) {
			t.Errorf("%s has %v alone, and %v in the list", w.list.Words[word].Spelling, alone.Probabilities[0], together.Probabilities[word])
		}
	}
}

func TestMatchesAreTheSameForAnyThreads(t *testing.T) {
	w := invented()
	one := must(match.Find(t.Context(), w.list, match.Input{Lexicon: match.NewLexicon(w.list.Recipient, w.lexicons["qab"])}, loan.World().Substitutions, 1))
	if !slices.Equal(must(one.Encode()), must(w.donors[0].Encode())) {
		t.Error("one thread and two give different bytes")
	}
}

func TestACorpusCountsAgainstALoanOnlyForItsCommonestWords(t *testing.T) {
	w := invented()
	words := slices.Clone(w.list.Words)
	for i := range words {
		words[i].Count = 1
	}
	odds := func(word, count int) float64 {
		counted := slices.Clone(words)
		counted[word].Count = count
		l := match.NewList(counted, counted)
		p := must(loan.World().Judge(l, w.donors).Decide(nil, loan.Given{})).Probabilities[word][0]
		return p / (1 - p)
	}
	// 200 of some 620 tokens and 20,000 unseen ones are 97 times a ten-thousandth, and 97^0.6 is 15.6.
	if twice, often := odds(0, 2)/odds(0, 1), odds(0, 200)/odds(0, 2); twice > 1.5 || math.Abs(often-15.6) > 0.2 {
		t.Errorf("the odds of native grow %.2f times for a second use, and %.2f times for 200", twice, often)
	}
}

func TestASavedModelKnowsOnlyTheShortWordsThatRecur(t *testing.T) {
	w := invented()
	words, short, rare, long, name := slices.Clone(w.list.Words), 0, 1, natives, 2
	words[name].Spelling, words[name].Count, words[name].Name = "ali", 200, true
	words[short].Spelling, words[rare].Spelling, words[long].Spelling = "tak", "kat", "brandole"
	words[short].Count, words[rare].Count, words[long].Count = 200, 10, 200
	m := must(loan.World().Judge(match.NewList(words, words), w.donors).Decide(nil, loan.Given{})).Model()
	asked := []match.Word{words[short], words[rare], words[long], words[name]}
	for i := range asked {
		asked[i].Count = 0
	}
	knowing := w.apply(m, asked).Probabilities
	m.Retention = nil
	// 200 of 610 tokens and 20,000 unseen ones are 97 times a ten-thousandth, and 97^0.6 is 15.6.
	for i, p := range w.apply(m, asked).Probabilities {
		growth, want := knowing[i][0]/(1-knowing[i][0])*(1-p[0])/p[0], []float64{15.6, 1, 1, 1}[i]
		if math.Abs(growth-want) > 0.1 {
			t.Errorf("the odds that %s is native grow %.2f times, want %v", asked[i].Spelling, growth, want)
		}
	}
}

func TestLabelsOutweighFrequencyForTheWordsOfARelative(t *testing.T) {
	w := invented()
	donors := slices.Clone(w.donors)
	donors[0].Related = true
	labels, word := slices.Concat(w.labels("qab", 20), w.labels(loan.Native, 60)), w.labels("qab", 21)[20].Word
	odds := func(count int) float64 {
		words := slices.Clone(w.list.Words)
		words[word].Count = count
		p := must(loan.World().Judge(match.NewList(words, words), donors).Decide(labels, loan.Given{})).Probabilities[word]
		return p[0] / p[1]
	}
	if growth := odds(200) / odds(2); growth > 4 {
		t.Errorf("200 uses raise the odds of native against the relative %.1f times", growth)
	}
}

func TestABasicMeaningIsSeldomALoanByItsSoundsAlone(t *testing.T) {
	w := invented()
	list, donors, word := w.list, []*match.Donor{w.donors[0].Donor}, w.labels("qab", 1)[0].Word
	doubtful, beyondCore := slices.Repeat([][]float64{{0.8, 0.1, 0.1}}, len(list.Words)), slices.Repeat([]float32{0.5}, len(list.Words))
	m := evidence.NewMixture(list, donors, beyondCore, nil, doubtful, nil)
	m.Shares[2] = 0
	odds := func(borrowability float32) float64 {
		shared, _ := m.ShareOut(list, donors, slices.Repeat([]float32{borrowability}, len(list.Words)), doubtful)
		return shared[word][1] / shared[word][0]
	}
	// A loan's probability is 0.25 + 0.433 × borrowability, so the odds are 0.0832 and 0.874.
	if basic, unknown := odds(-0.4)/odds(0.5), odds(float32(math.NaN()))/odds(0.5); math.Abs(basic-0.095) > 0.001 || unknown != 1 {
		t.Errorf("the odds are %.3f times as great for a basic meaning, and %.3f times for none", basic, unknown)
	}
}

// The words with e and o are as native as the rest, as under vowel harmony.
func TestASecondKindOfNativeWordsIsNoLoan(t *testing.T) {
	words, harmony := newWorld(4000, 0).list.Words, strings.NewReplacer("a", "e", "u", "o", "k", "c")
	doubtful := slices.Repeat([][]float64{{0.99, 0.01}}, len(words))
	for i := range len(words) / 3 {
		spelling := harmony.Replace(words[i].Spelling)
		words[i], doubtful[i] = match.Word{Spelling: spelling, Sounds: strings.Split(spelling, "")}, []float64{0.4, 0.6}
	}
	list, unknown := match.NewList(words, nil), slices.Repeat([]float32{float32(math.NaN())}, len(words))
	m := evidence.NewMixture(list, nil, unknown, nil, doubtful, nil)
	m.Shares = []float64{0.7, 0.3}
	shared, tables := m.ShareOut(list, nil, unknown, doubtful)
	if alike := tables[1][0].Values[0]; alike < 0.5 || math.Abs(shared[0][0]-0.4) > 1e-9 {
		t.Errorf("a word that the last component fits better by %.1f nats is left native at %.2f, want 0.4", alike, shared[0][0])
	}
}

func TestNamesShowNoDonor(t *testing.T) {
	w := invented()
	var names []int
	for _, l := range w.labels("qab", math.MaxInt) {
		names = append(names, l.Word)
	}
	if chosen := loan.World().Choose(w.list, w.donors, names...); !slices.Equal(chosen, []int{1}) {
		t.Errorf("chose %v where the first donor has only names", chosen)
	}
}
