package tagging

import (
	"maps"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/metric"
	"github.com/etymon-nlp/etymon/plugins/lib/resample"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

type scoreSettings struct{ Seed sdk.Seed }

type scoreInputs struct {
	Tagged data.Tagged   `doc:"A tagger's answers."`
	Gold   []data.Tagged `doc:"The same tokens with their right tags."`
}

type scoreOutputs struct {
	Scores data.Scores        `doc:"f1, precision and recall of all spans, the same for each type, and macro_f1, with 95% intervals."`
	Values map[string]float64 `doc:"The same scores, for tables."`
	F1     float64            `etymon:"f1" doc:"F1 of all spans."`
}

// Score is the stage "tag_score".
var Score = sdk.Define("tag_score", `Score tagged text against gold.

A span is right if its bounds and its type are, as in the CoNLL scorer. Tokens
that gold tags _ are left out. Intervals come from a bootstrap over sentences.`,
	scoreSettings{}, score)

func score(ctx *sdk.Context, s scoreSettings, in scoreInputs, out *scoreOutputs) error {
	gold, answers, err := in.align()
	if err != nil {
		return err
	}
	wanted, all := countSpans(gold), countSpans(slices.Concat(gold, answers))
	if len(wanted) == 0 {
		ctx.Warnf("no token of gold is tagged as a loan, so every score is 0")
	}
	if len(all) > 2*maxTypes {
		return sdk.ArgErrorf("gold", "there are %d types of span, and the limit is %d", len(all), 2*maxTypes)
	}
	m := spanMetric{types: slices.Sorted(maps.Keys(all))}
	tallies, confusion := make(resample.Tallies, len(gold)), m.newConfusion()
	for n := range gold {
		tallies[n] = m.tally(gold[n].Spans(), answers[n].Spans(), confusion.Counts)
	}
	const samples = 1000
	e := data.Evaluation{Scores: m.measure(tallies.Sum()), Intervals: resample.Intervals(tallies, m.measure, samples, s.Seed.Rand(0)), Confusion: confusion}
	out.Values, out.F1 = e.Scores, e.Scores["f1"]
	ctx.Notef("span F1 %.3f %.3f; precision %.3f, recall %.3f", out.F1, e.Intervals["f1"], e.Scores["precision"], e.Scores["recall"])
	return out.Scores.Write(e)
}

// align cuts the answers into the sentences of gold, without the tags of
// tokens that gold does not judge.
func (in scoreInputs) align() (gold, answers []data.TaggedSentence, err error) {
	given, err := in.Tagged.Read()
	if err != nil {
		return nil, nil, err
	}
	var tokens, tags []string
	for _, s := range given {
		tokens, tags = append(tokens, s.Tokens...), append(tags, s.Tags...)
	}
	const remedy = "to score a text, tag the gold file itself, whose tags are then not read"
	for _, file := range in.Gold {
		sentences, err := file.Read()
		if err != nil {
			return nil, nil, err
		}
		for _, s := range sentences {
			for i, token := range s.Tokens {
				if i == len(tokens) {
					return nil, nil, file.Errorf(s.Line, "the tagged text ends before %.40q of this sentence; %s", token, remedy)
				}
				if token != tokens[i] {
					return nil, nil, file.Errorf(s.Line, "this sentence has %.40q where the tagged text has %.40q; %s", token, tokens[i], remedy)
				}
				if s.Tags[i] == data.Unlabelled {
					tags[i] = data.Outside
				}
			}
			n := len(s.Tokens)
			gold, answers = append(gold, s), append(answers, data.TaggedSentence{Tags: tags[:n]})
			tokens, tags = tokens[n:], tags[n:]
		}
	}
	if len(tokens) > 0 {
		return nil, nil, sdk.ArgErrorf("gold", "it ends %d tokens before the tagged text; %s", len(tokens), remedy)
	}
	return gold, answers, nil
}

// spanMetric tallies right, given and wanted spans for each type in turn.
type spanMetric struct{ types []string }

func (m spanMetric) newConfusion() *data.Confusion {
	c := &data.Confusion{Labels: append(slices.Clone(m.types), "no such span")}
	for range c.Labels {
		c.Counts = append(c.Counts, make([]int, len(c.Labels)))
	}
	return c
}

// tally also adds to a confusion matrix of the spans with the same bounds.
func (m spanMetric) tally(gold, answers []data.Span, confusion [][]int) []float64 {
	counts, none := make([]float64, 3*len(m.types)), len(m.types)
	unmatched := map[[2]int]int{}
	for _, span := range answers {
		kind := slices.Index(m.types, span.Type)
		unmatched[[2]int{span.Start, span.End}] = kind
		counts[3*kind+1]++
	}
	for _, span := range gold {
		kind, bounds := slices.Index(m.types, span.Type), [2]int{span.Start, span.End}
		answer, found := unmatched[bounds]
		if delete(unmatched, bounds); !found {
			answer = none
		}
		if counts[3*kind+2]++; answer == kind {
			counts[3*kind]++
		}
		confusion[kind][answer]++
	}
	for _, answer := range unmatched {
		confusion[none][answer]++
	}
	return counts
}

func (m spanMetric) measure(sum []float64) map[string]float64 {
	scores := map[string]float64{}
	detect := func(prefix string, right, given, wanted float64) float64 {
		scores[prefix+"precision"], scores[prefix+"recall"], scores[prefix+"f1"] = metric.Detection(right, given, wanted)
		return scores[prefix+"f1"]
	}
	var right, given, wanted, total, present float64
	for kind, name := range m.types {
		counts := sum[3*kind:]
		right, given, wanted = right+counts[0], given+counts[1], wanted+counts[2]
		if counts[2] > 0 {
			total, present = total+detect(name+"_", counts[0], counts[1], counts[2]), present+1
		}
	}
	if detect("", right, given, wanted); present > 0 {
		scores["macro_f1"] = total / present
	}
	return scores
}
