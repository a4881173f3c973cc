package detect

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/adapt"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/plugins/lib/origin"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type classifySettings struct {
	Recall   float64 `min:"0.01" max:"100" doc:"A word is a loan if the probability of that, times this, beats that of native. Above 1 finds more loans, and below 1 surer ones."`
	Balance  float64 `min:"0" max:"1" doc:"Favours rare origins: each probability is also divided by its origin's share of the labels, to this power. Weak evidence needs it."`
	Together bool    `doc:"Whether the donors stand together against native. If not, or if most labels were guessed, the likeliest must beat it alone."`
	Shift    bool    `doc:"Whether to estimate the share of each origin from the words, and not take it from the labels."`
	Kin      bool    `doc:"Whether words that begin alike vote on each other's origin."`
	Other    bool    `doc:"Whether to look for loans from none of the donors."`
}

type classifyInputs struct {
	Recipient   lang.Language            `doc:"The borrowing language."`
	Donors      map[string]lang.Language `doc:"The lending languages, by code."`
	Readings    Readings                 `doc:"The words as given, from loan_forms."`
	Forms       Forms                    `doc:"Their forms. A word with a label keeps it."`
	Classifier  Classifier               `doc:"From loan_train."`
	Evidence    []data.Evidence          `doc:"The tables of evidence that the classifier was trained with."`
	Etymons     []Etymons                `etymon:",optional" doc:"Possible sources, from loan_match and loan_meaning."`
	LoanEtymons []Etymons                `etymon:",optional" doc:"Those of the labelled loans, in place of etymons, from models that have not seen them. One that has would find whatever it had guessed."`
	Examples    data.Table               `etymon:",optional" doc:"A table of word and example, as from vocabulary."`
}

type classifyOutputs struct {
	Origins data.Origins   `doc:"A row for every word, spelt as given: its origin, probability and etymon, and why."`
	Entries data.Origins   `doc:"A row for each borrowed stem, with the probability that both origin and etymon are right: what a dictionary needs."`
	Counts  map[string]int `doc:"How many words got each origin."`
}

// Classify is the stage "loan_classify".
var Classify = sdk.Define("loan_classify", `Give each word an origin, a probability and an etymon.

An inflected word gets its stem's origin. A word that looks borrowed, but from
none of the donors, is other. A native word that matches a word of a related
language is reported as a possible cognate.`,
	classifySettings{Recall: 1.6, Together: true, Shift: true, Kin: true, Other: true}, classify)

// A bench holds everything that bears on the words.
type bench struct {
	classifySettings
	classifier
	evidence  evidence
	describe  func(word string) loglinear.Features
	forms     map[string]*form
	labelled  []form
	etymons   map[string][]etymon
	relatives []string
}

// A verdict is the answer for one form.
type verdict struct {
	origin      string
	probability float64
	reason      string
	sources     []source // the likeliest first
	cognate     string
}

func classify(ctx *sdk.Context, s classifySettings, in classifyInputs, out *classifyOutputs) error {
	b, err := in.open(s)
	if err != nil {
		return err
	}
	readings, err := in.Readings.read()
	if err != nil {
		return err
	}
	examples, err := readExamples(in.Recipient, in.Examples)
	if err != nil {
		return err
	}
	b.chooseStems(readings)
	verdicts := b.judge(readings)
	origins, entries := b.rows(readings, verdicts, examples)
	out.Counts = map[string]int{}
	for _, o := range origins {
		out.Counts[o.Origin]++
	}
	commonest := commonestFirst(out.Counts)
	ctx.Notef("%d words: %s", len(origins), strings.Join(each(commonest, func(o string) string { return fmt.Sprint(out.Counts[o], " ", o) }), ", "))
	return errors.Join(out.Origins.Write(origins, extraHeader...), out.Entries.Write(entries))
}

func (in classifyInputs) open(s classifySettings) (*bench, error) {
	b := &bench{classifySettings: s}
	if err := readJSON(in.Classifier.File, &b.classifier); err != nil {
		return nil, err
	}
	forms, err := in.Forms.read()
	if err != nil {
		return nil, err
	}
	b.forms, b.labelled = byWord(forms), labelledOnly(forms)
	if b.evidence, err = readEvidence(in.Evidence, b.forms); err != nil {
		return nil, err
	}
	for _, column := range b.Columns {
		if b.evidence.place(column) < 0 {
			return nil, sdk.ArgErrorf("evidence", "the classifier was trained with the column %q, which none of these tables has", column)
		}
	}
	b.describe = b.features(b.evidence)
	if b.etymons, err = in.etymonsByWord(b.labelled); err != nil {
		return nil, err
	}
	for _, code := range slices.Sorted(maps.Keys(in.Donors)) {
		if in.Recipient.Info().Related(in.Donors[code].Info()) {
			b.relatives = append(b.relatives, code)
		}
	}
	return b, nil
}

func (in classifyInputs) etymonsByWord(labelled []form) (map[string][]etymon, error) {
	all, allErr := groupEtymons(in.Etymons)
	heldOut, heldOutErr := groupEtymons(in.LoanEtymons)
	for _, f := range labelled {
		if len(in.LoanEtymons) > 0 && f.origin != data.Native {
			all[f.word] = heldOut[f.word]
		}
	}
	return all, errors.Join(allErr, heldOutErr)
}

func (b *bench) judge(readings []reading) map[string]verdict {
	verdicts := map[string]verdict{}
	var open []*form
	for _, r := range readings {
		if _, seen := verdicts[r.stem]; seen || r.reason != "" {
			continue
		}
		f := b.forms[r.stem]
		if verdicts[r.stem] = (verdict{origin: f.origin, probability: 1, reason: "label"}); f.origin == "" {
			open = append(open, f)
		}
	}
	// In order of spelling, so that the order of the input cannot sway the sums.
	slices.SortFunc(open, func(a, b *form) int { return strings.Compare(a.word, b.word) })
	probabilities := each(open, func(f *form) []float64 { return b.Weights.Probabilities(b.describe(f.word)) })
	shares := b.Shares
	if b.Shift {
		const trust = 20 // words' worth, in the shares of the labels
		caution := origin.Caution{Weight: trust}
		if native := slices.Index(b.Origins, data.Native); native >= 0 {
			// Text has many slips and fragments that match some donor by chance. If they
			// raised its share, it would win more of them.
			caution.Native, caution.Mix, caution.Capped = native, b.Rules.Mix, inflectedShare(readings) >= runningText
		}
		shares = origin.Shift(probabilities, b.Shares, caution)
	}
	if b.Kin && b.Rules.Kin > 0 {
		origin.PoolKin(b.members(open, probabilities), b.Rules.Kin, b.Rules.Suffixes)
	}
	novel := b.novelty(open, shares)
	for i, f := range open {
		verdicts[f.word] = b.decide(f.word, probabilities[i], novel[i])
	}
	for word, v := range verdicts {
		v.sources = b.sources(b.forms[word], v.origin)
		if v.origin == data.Native {
			v.cognate = b.cognate(word)
		}
		verdicts[word] = v
	}
	return verdicts
}

// members returns the forms to judge, and the labelled ones as their known kin.
func (b *bench) members(open []*form, probabilities [][]float64) []origin.Member {
	members := make([]origin.Member, len(open))
	for i, f := range open {
		members[i] = origin.Member{Sounds: f.sounds, Probabilities: probabilities[i]}
	}
	for _, f := range b.labelled {
		if slices.Contains(b.Origins, f.origin) {
			known := each(b.Origins, func(o string) float64 { return indicator(o == f.origin) })
			members = append(members, origin.Member{Sounds: f.sounds, Probabilities: known, Known: true})
		}
	}
	return members
}

// novelty returns the probability that each form is from none of the origins.
func (b *bench) novelty(forms []*form, shares []float64) []float64 {
	if !b.Other || b.evidence.place(data.Native+"."+labelsColumn) < 0 {
		return make([]float64, len(forms))
	}
	known := each(forms, func(f *form) float64 {
		ratio := math.Inf(-1)
		for c, o := range b.Origins {
			fit := b.evidence.get(f.word, o, labelsColumn)
			if b.evidence.place(o+"."+listedColumn) >= 0 {
				fit = b.evidence.get(f.word, o, "lexicon_or_look")
			}
			ratio = adapt.LogAdd(ratio, math.Log(shares[c])+fit)
		}
		return ratio
	})
	return origin.NewWords(each(forms, func(f *form) adapt.Word { return f.adapted() })).Novel(known)
}

func (b *bench) decide(word string, probabilities []float64, novel float64) verdict {
	native, best := verdict{origin: data.Native}, verdict{origin: data.Other, probability: novel, reason: "it looks like the words of no known origin"}
	nativeWorth, most, borrowed := 0.0, novel, novel
	for c, o := range b.Origins {
		p := probabilities[c]*(1-novel) + indicator(o == data.Other)*novel
		worth := p * math.Pow(b.Shares[c], -b.Balance)
		if o == data.Native {
			native.probability, nativeWorth = p, worth
			continue
		}
		if borrowed += worth - indicator(o == data.Other)*novel; worth > most {
			best, most = verdict{origin: o, probability: p}, worth
		}
	}
	if !b.Together || !b.Rules.Together {
		borrowed = most
	}
	if nativeWorth > borrowed*b.Recall {
		best = native
	}
	const surest = 0.999 // only a label is certain
	if best.probability = min(best.probability, surest); best.reason == "" {
		best.reason = b.explain(word, slices.Index(b.Origins, best.origin), probabilities)
	}
	return best
}
