package detect

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/metric"
	"github.com/etymon-nlp/etymon/plugins/lib/resample"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type scoreSettings struct{ Seed sdk.Seed }

type scoreInputs struct {
	Recipient lang.Language           `doc:"The borrowing language."`
	Origins   data.Origins            `doc:"The answers."`
	Gold      []data.Labels           `doc:"The right origins, and perhaps etymons. Of several files the later wins."`
	Labels    []data.Labels           `etymon:",optional" doc:"What was learned from. It warns if gold has the same words."`
	Pairs     []data.Pairs            `etymon:",optional" doc:"Donor words and loans that were learned from. It warns of these too."`
	Ablations map[string]data.Origins `etymon:",optional" doc:"Other answers to compare, by name."`

	Candidates map[string]data.Candidates `etymon:",optional" doc:"For a donor, the words that have a candidate in it. They are also scored apart, as rus_f1_with_candidate; rus_coverage is the share of its loans that are among them."`
}

type scoreOutputs struct {
	Scores  data.Scores        `doc:"Every score with its 95% interval, and the confusion matrix."`
	Values  map[string]float64 `doc:"The same scores, by name."`
	Low     map[string]float64 `doc:"The low end of each score's 95% interval."`
	High    map[string]float64 `doc:"The high end."`
	MacroF1 float64            `etymon:"macro_f1" doc:"The mean of the donors' F1."`
	LoanF1  float64            `etymon:"loan_f1" doc:"F1 of loan against native."`
}

// Score is the stage "loan_score".
var Score = sdk.Define("loan_score", `Score origins against gold labels.

It gives precision, recall and F1 for each donor of gold, their mean, and the
same for loan against native, where other is a loan and unknown is not. Etymons
are compared ignoring case and combining marks. The calibration error is over
ten bins of probability. Intervals come from a bootstrap over words.`,
	scoreSettings{}, score)

// A mark is a gold label with its answer.
type mark struct {
	gold, answer        string
	stem                string // as the answer shows it
	probability         float64
	hasEtymon, sameWord bool
}

func score(ctx *sdk.Context, s scoreSettings, in scoreInputs, out *scoreOutputs) error {
	gold, err := in.labels(ctx, in.Gold)
	if err != nil {
		return err
	}
	if len(gold) == 0 {
		return sdk.ArgErrorf("gold", "it has no labels")
	}
	if err := in.warnOfLeaks(ctx, gold); err != nil {
		return err
	}
	marks, err := in.mark(ctx, in.Origins, gold)
	if err != nil {
		return err
	}
	e := data.Evaluation{Confusion: confusion(marks)}
	e.Scores, e.Intervals = bootstrap(marks, s.Seed.Rand(0))
	show := func(name string) string { return fmt.Sprintf("%.3f %.3f", e.Scores[name], e.Intervals[name]) }
	donors := each(donorsOf(marks), func(donor string) string { return fmt.Sprintf("%s %.3f", donor, e.Scores[donor+"_f1"]) })
	ctx.Notef("macro-F1 %s on %d words: %s", show("macro_f1"), len(marks), strings.Join(donors, ", "))
	ctx.Notef("loan F1 %s; calibration error %s", show("loan_f1"), show("calibration_error"))
	if _, ok := e.Scores["etymon_accuracy"]; ok {
		ctx.Notef("right etymon first %s", show("etymon_accuracy"))
	}
	for _, donor := range slices.Sorted(maps.Keys(in.Candidates)) {
		if err := in.scoreCovered(&e, marks, donor, s.Seed.Rand(0)); err != nil {
			return err
		}
		ctx.Notef("%s: %.3f of its loans have a candidate; F1 among the words with one %s", donor, e.Scores[donor+"_coverage"], show(donor+"_f1_with_candidate"))
	}
	for _, name := range slices.Sorted(maps.Keys(in.Ablations)) {
		marks, err = in.mark(ctx, in.Ablations[name], gold)
		if err != nil {
			return err
		}
		scores, intervals := bootstrap(marks, s.Seed.Rand(0))
		for _, key := range []string{"macro_f1", "loan_f1"} {
			e.Scores[key+"_"+name], e.Intervals[key+"_"+name] = scores[key], intervals[key]
		}
		ctx.Notef("%s: macro-F1 %s, loan F1 %s", name, show("macro_f1_"+name), show("loan_f1_"+name))
	}
	out.Low, out.High = e.Bounds()
	out.Values, out.MacroF1, out.LoanF1 = e.Scores, e.Scores["macro_f1"], e.Scores["loan_f1"]
	return out.Scores.Write(e)
}

// scoreCovered adds a donor's scores among the words that were judged with a candidate
// in it. A method that needs candidates can say nothing of the rest.
func (in scoreInputs) scoreCovered(e *data.Evaluation, marks []mark, donor string, random *rand.Rand) error {
	candidates, err := readCandidates(in.Recipient, in.Candidates[donor])
	if err != nil {
		return err
	}
	stems, err := in.Recipient.Normalise(each(marks, func(m mark) string { return m.stem }))
	if err != nil {
		return err
	}
	has := map[string]bool{}
	for _, c := range candidates {
		has[c.Word] = true
	}
	var covered []mark
	var loans, coveredLoans float64
	for i, m := range marks {
		loans += indicator(m.gold == donor)
		if has[stems[i]] && m.answer != data.Unknown {
			covered, coveredLoans = append(covered, m), coveredLoans+indicator(m.gold == donor)
		}
	}
	e.Scores[donor+"_coverage"] = coveredLoans / max(1, loans)
	var scores map[string]float64
	var intervals map[string][2]float64
	if coveredLoans > 0 {
		scores, intervals = bootstrap(covered, random)
	}
	for _, name := range []string{donor + "_precision", donor + "_recall", donor + "_f1"} {
		e.Scores[name+"_with_candidate"], e.Intervals[name+"_with_candidate"] = scores[name], intervals[name]
	}
	return nil
}

func (in scoreInputs) warnOfLeaks(ctx *sdk.Context, gold map[key]data.Label) error {
	labels, err := in.labels(ctx, in.Labels)
	if err != nil {
		return err
	}
	var paired []string
	for _, file := range in.Pairs {
		pairs, err := file.Read()
		if err != nil {
			return err
		}
		paired = append(paired, each(pairs, func(p data.Pair) string { return p.Target })...)
	}
	paired, err = in.Recipient.Normalise(paired)
	if err != nil {
		return err
	}
	scored := map[string]bool{}
	for k := range gold {
		scored[k.word] = true
	}
	warn := func(name string, learned []string) {
		if leaked := slices.DeleteFunc(sortedSet(learned), func(word string) bool { return !scored[word] }); len(leaked) > 0 {
			ctx.Warnf("%d of the %d gold words are also among the %s, so the scores are too high", len(leaked), len(gold), name)
		}
	}
	warn("labels", each(slices.Collect(maps.Keys(labels)), func(k key) string { return k.word }))
	warn("pairs", paired)
	return nil
}

// labels merges files by normalised word.
func (in scoreInputs) labels(ctx *sdk.Context, files []data.Labels) (map[key]data.Label, error) {
	merged := map[key]data.Label{}
	for _, file := range files {
		labels, err := reviewed(ctx, in.Recipient, file)
		if err != nil {
			return nil, err
		}
		words, err := in.Recipient.Normalise(each(labels, func(l data.Label) string { return l.Word }))
		if err != nil {
			return nil, err
		}
		later, has := map[key]data.Label{}, map[string]bool{}
		for i, word := range words {
			later[key{word: word, sense: senseOf(labels[i].Gloss)}], has[word] = labels[i], true
		}
		// A row without a gloss is for every sense of its word.
		maps.DeleteFunc(merged, func(k key, _ data.Label) bool {
			_, forAll := later[key{word: k.word}]
			return forAll || k.sense == "" && has[k.word]
		})
		maps.Copy(merged, later)
	}
	maps.DeleteFunc(merged, func(_ key, l data.Label) bool { return l.Origin == data.Unknown })
	return merged, nil
}

func (in scoreInputs) mark(ctx *sdk.Context, file data.Origins, gold map[key]data.Label) ([]mark, error) {
	origins, header, err := file.Read()
	if err != nil {
		return nil, err
	}
	words, err := in.Recipient.Normalise(each(origins, func(o data.Origin) string { return o.Word }))
	if err != nil {
		return nil, err
	}
	// A gold word is scored by its homograph with the same gloss, or else by any.
	bySense, byWord := map[key]data.Origin{}, map[string]data.Origin{}
	for i, word := range words {
		bySense[key{word: word, sense: senseOf(origins[i].Gloss)}], byWord[word] = origins[i], origins[i]
	}
	var marks []mark
	stemAt := slices.Index(header, "stem")
	for _, k := range slices.SortedFunc(maps.Keys(gold), key.compare) {
		answer, ok := bySense[k]
		if !ok {
			answer, ok = byWord[k.word]
		}
		if !ok {
			continue
		}
		label, stem := gold[k], answer.Word
		if stemAt >= 0 && stemAt < len(answer.Extra) {
			stem = answer.Extra[stemAt]
		}
		marks = append(marks, mark{label.Origin, answer.Origin, stem, answer.Probability, label.Etymon != "", bare(label.Etymon) == bare(answer.Etymon)})
	}
	if len(marks) == 0 {
		return nil, sdk.ArgErrorf("gold", "none of its words is among those that were judged")
	}
	if missing := len(gold) - len(marks); missing > 0 {
		ctx.Warnf("%d of the %d gold words are not among those that were judged, and are not scored", missing, len(gold))
	}
	return marks, nil
}

func bare(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(word))
}

func isLoan(origin string) bool { return origin != data.Native && origin != data.Unknown }

func donorsOf(marks []mark) []string {
	origins := sortedSet(each(marks, func(m mark) string { return m.gold }))
	return slices.DeleteFunc(origins, func(o string) bool { return !isLoan(o) || o == data.Other })
}

// A mark's tally has these counts, and then those of metric.Origins.
const (
	bins          = 10 // first, right answers less their probabilities in each bin
	judgedAt      = bins
	etymonsAt     = bins + 1
	rightEtymonAt = bins + 2
	ownCounts     = bins + 3
)

func (m mark) tally(origins metric.Origins) []float64 {
	own := make([]float64, ownCounts)
	if m.answer != data.Unknown {
		own[min(max(int(bins*m.probability), 0), bins-1)] = indicator(m.gold == m.answer) - m.probability
		own[judgedAt] = 1
	}
	own[etymonsAt], own[rightEtymonAt] = indicator(m.hasEtymon), indicator(m.hasEtymon && m.sameWord)
	return append(own, origins.Tally(m.gold, m.answer)...)
}

// bootstrap returns the scores and their intervals.
func bootstrap(marks []mark, random *rand.Rand) (map[string]float64, map[string][2]float64) {
	const samples = 400
	origins := metric.Origins{Donors: donorsOf(marks), NotLoans: []string{data.Native, data.Unknown}}
	measure := func(sum []float64) map[string]float64 {
		scores := origins.Measure(sum[ownCounts:])
		if sum[etymonsAt] > 0 {
			scores["etymon_accuracy"] = sum[rightEtymonAt] / sum[etymonsAt]
		}
		return scores
	}
	tallies := resample.Tallies(each(marks, func(m mark) []float64 { return m.tally(origins) }))
	// Noise only adds to the calibration error, so its percentiles may all lie above it. But it
	// is a length, and can be wrong by no more than the distance that the bins' gaps move.
	const calibration = "calibration_error"
	sum := tallies.Sum()
	gaps := calibrationGaps(sum)
	intervals := resample.Intervals(tallies, func(sum []float64) map[string]float64 {
		scores := measure(sum)
		scores[calibration] = floats.Distance(calibrationGaps(sum), gaps, 1)
		return scores
	}, samples, random)
	scores, margin := measure(sum), intervals[calibration][1]
	scores[calibration] = floats.Norm(gaps, 1)
	intervals[calibration] = [2]float64{max(scores[calibration]-margin, 0), min(scores[calibration]+margin, 1)}
	return scores, intervals
}

// calibrationGaps has each bin's right answers less their probabilities, as a share of all answers.
func calibrationGaps(sum []float64) []float64 {
	return floats.ScaleTo(make([]float64, bins), 1/max(sum[judgedAt], 1), sum[:bins])
}

func confusion(marks []mark) *data.Confusion {
	c := &data.Confusion{}
	for _, m := range marks {
		c.Labels = append(c.Labels, m.gold, m.answer)
	}
	slices.Sort(c.Labels)
	c.Labels = slices.Compact(c.Labels)
	c.Counts = each(c.Labels, func(string) []int { return make([]int, len(c.Labels)) })
	for _, m := range marks {
		c.Counts[slices.Index(c.Labels, m.gold)][slices.Index(c.Labels, m.answer)]++
	}
	return c
}
