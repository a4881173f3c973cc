package detect

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/classify"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type classifySettings struct {
	Recall   float64 `min:"0.01" max:"100" doc:"How readily a word is called a loan. The odds of a loan are multiplied by this, so a higher value finds more loans, and a lower one surer ones."`
	Balance  float64 `min:"0" max:"1" doc:"Favours rare origins: each probability is also divided by its origin's share of the labels, to this power. Weak evidence needs it."`
	Together bool    `doc:"Whether the donors' probabilities are added up before they are compared with that of native. If not, only the likeliest donor counts."`
	Shift    bool    `doc:"Whether to estimate the share of each origin from the words, and not take it from the labels."`
	Kin      bool    `doc:"Whether words that begin alike, and so may share a root, are drawn towards one origin."`
	Other    bool    `doc:"Whether a word may get the origin other. Some labels must have it."`
}

type classifyInputs struct {
	Recipient  lang.Language            `doc:"The borrowing language."`
	Donors     map[string]lang.Language `doc:"The lending languages, by code."`
	Readings   Readings                 `doc:"The words as given, from loan_forms."`
	Forms      Forms                    `doc:"Their forms. A word with a label keeps it."`
	Classifier Classifier               `doc:"From loan_train."`
	Evidence   []data.Evidence          `doc:"The tables of evidence that the classifier was trained with."`
	Etymons    []Etymons                `etymon:",optional" doc:"Possible sources, from loan_strings and loan_spelling."`
	Examples   data.Table               `etymon:",optional" doc:"A table of word and example, as from vocabulary."`
}

type classifyOutputs struct {
	Origins data.Origins   `doc:"A row for every word, spelt as given: its origin, probability and etymon, and why."`
	Entries data.Origins   `doc:"A row for each borrowed stem, with the probability that both origin and etymon are right: what a dictionary needs."`
	Counts  map[string]int `doc:"How many words got each origin."`
}

// Classify is the stage "loan_classify".
var Classify = sdk.Define("loan_classify", `Give each word an origin from tables of evidence.

It applies a classifier from loan_train. An inflected word gets its stem's origin.
A native word that matches a word of a related language is reported as a possible cognate.`,
	classifySettings{Recall: 1.6, Together: true, Shift: true, Kin: true, Other: true}, classifyWords)

// A tableJudge applies a classifier to tables of evidence.
type tableJudge struct {
	classifySettings
	classifier
	evidence      wordColumns
	forms         []form
	etymons       map[string][]etymon
	relatives     []string
	probabilities [][]float64
}

func classifyWords(ctx *sdk.Context, s classifySettings, in classifyInputs, out *classifyOutputs) error {
	j := tableJudge{classifySettings: s}
	readings, readingsErr := in.Readings.read()
	var formsErr, evidenceErr, etymonsErr error
	j.forms, formsErr = in.Forms.read()
	j.evidence, evidenceErr = readEvidence(in.Recipient, in.Evidence)
	j.etymons, etymonsErr = groupEtymons(in.Etymons)
	err := cmp.Or(readStored(in.Classifier.File, json.Unmarshal, &j.classifier), readingsErr, formsErr, evidenceErr, etymonsErr)
	if err != nil {
		return err
	}
	for _, column := range j.Columns {
		if j.evidence[column] == nil {
			return sdk.ArgErrorf("evidence", "the classifier was trained with the column %q, which none of these tables has", column)
		}
	}
	for code, donor := range in.Donors {
		if in.Recipient.Info().Related(donor.Info()) {
			j.relatives = append(j.relatives, code)
		}
	}
	j.weigh(readings)
	a := answers{readings: readings, forms: j.forms, hints: j.evidence}
	if err := a.decide(in.Recipient, in.Examples, j.bestMatch, j.verdict); err != nil {
		return err
	}
	out.Counts, err = a.write(ctx, out.Origins, out.Entries)
	return err
}

func (j *tableJudge) weigh(readings []reading) {
	j.probabilities = each(j.forms, func(f form) []float64 { return j.Weights.Probabilities(j.features(j.evidence, f.word)) })
	given := map[key]bool{}
	for _, r := range readings {
		given[r.judged()], given[r.whole()] = true, true
	}
	var open [][]float64
	kin := map[string][][]float64{}
	for i, f := range j.forms {
		const shared = 4 // sounds
		if given[f.key] && f.origin == "" {
			start := strings.Join(f.sounds[:min(len(f.sounds), shared)], " ")
			open, kin[start] = append(open, j.probabilities[i]), append(kin[start], j.probabilities[i])
		}
	}
	if j.Shift {
		const labelsWorth = 100 // words
		classify.Shift(open, j.Shares, labelsWorth)
	}
	if !j.Kin {
		return
	}
	for _, group := range kin {
		const vote = 0.2 // the weight of the group beside a word's own evidence
		mean := make([]float64, len(j.Origins))
		for _, p := range group {
			floats.AddScaled(mean, 1/float64(len(group)), p)
		}
		for _, p := range group {
			floats.Scale(1-vote, p)
			floats.AddScaled(p, vote, mean)
		}
	}
}

func (j *tableJudge) bestMatch(place int) (best bestMatch) {
	for _, e := range j.etymons[j.forms[place].word] {
		if e.score > best.score && !slices.Contains(j.relatives, e.donor) {
			best = bestMatch{e.source, e.score}
		}
	}
	return best
}

func (j *tableJudge) verdict(place int) verdict {
	f, p := j.forms[place], j.probabilities[place]
	if f.origin != "" {
		return labelled(f, sourcesIn(j.etymons[f.word], f.origin))
	}
	class, native := j.choose(p), slices.Index(j.Origins, data.Native)
	v := verdict{origin: j.Origins[class], probability: min(surest, p[class]), loan: surest, evidence: j.explain(f.word, class, p)}
	if native >= 0 {
		v.loan = min(surest, 1-p[native])
	}
	v.reason, v.sources = "The tables of evidence favour this origin, "+v.evidence+".", sourcesIn(j.etymons[f.word], v.origin)
	if class != native {
		v.donor = min(surest, v.probability/v.loan)
		return v
	}
	best := etymon{score: 1} // beyond chance
	for _, e := range j.etymons[f.word] {
		if slices.Contains(j.relatives, e.donor) && e.score > best.score {
			best = e
		}
	}
	v.cognate = strings.TrimSpace(best.donor + " " + best.source)
	return v
}

func (j *tableJudge) choose(probabilities []float64) int {
	native, best := -1, -1
	worth, borrowed := make([]float64, len(probabilities)), 0.0
	for c, origin := range j.Origins {
		worth[c] = probabilities[c] * math.Pow(j.Shares[c], -j.Balance)
		switch {
		case origin == data.Native:
			native = c
		case origin != data.Other || j.Other:
			borrowed += worth[c]
			if best < 0 || worth[c] > worth[best] {
				best = c
			}
		}
	}
	if best >= 0 && !j.Together {
		borrowed = worth[best]
	}
	if best < 0 || native >= 0 && worth[native] > borrowed*j.Recall {
		return max(0, native)
	}
	return best
}

// explain names the families of evidence that did most to part the answer from
// its nearest rival, with their log-odds.
func (j *tableJudge) explain(word string, class int, probabilities []float64) string {
	rival := -1
	for c, p := range probabilities {
		if c != class && (rival < 0 || p > probabilities[rival]) {
			rival = c
		}
	}
	if rival < 0 {
		return "as the labels have no other"
	}
	weights := map[string]float64{}
	for i, x := range j.features(j.evidence, word).Dense {
		weights[familyOf(j.Columns[i])] += j.Weights.Contribution(i, x, class) - j.Weights.Contribution(i, x, rival)
	}
	families := largestFirst(weights, math.Abs)
	parts := each(families[:min(len(families), 3)], func(family string) string { return fmt.Sprintf("%s %+.1f", family, weights[family]) })
	return "against " + j.Origins[rival] + ": " + strings.Join(parts, ", ")
}
