package wordlist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

type cognateScoreInputs struct {
	Forms    Forms    `doc:"The word list with its own cognate sets."`
	Cognates Cognates `doc:"The sets to score."`
}

type cognateScoreOutputs struct {
	Scores data.Scores `doc:"B-cubed precision, recall and f of the sets; and the same with partial_ and borrowing_ before them, where the list judges morphemes or has xenolog clusters."`
	F      float64     `doc:"B-cubed F of the sets of words, or else of those of morphemes."`
}

// ScoreCognates compares sets with a word list's own.
var ScoreCognates = sdk.Define("cognate_score", `Score cognate sets against those of a word list.

B-cubed precision and recall are averaged over the words that the list judges,
within each concept. For borrowings, a word in no cluster is a cluster of its own.`, struct{}{}, scoreCognates)

// clusters holds the gold and the given cluster of some words or morphemes.
type clusters struct{ gold, given [][2]string }

func (c *clusters) add(concept, gold string, given int) {
	c.gold, c.given = append(c.gold, [2]string{concept, gold}), append(c.given, [2]string{concept, strconv.Itoa(given)})
}

func scoreCognates(ctx *sdk.Context, _ struct{}, in cognateScoreInputs, out *cognateScoreOutputs) error {
	forms, err := in.Forms.read()
	if err != nil {
		return err
	}
	entries, err := in.Cognates.read()
	if err != nil {
		return err
	}
	byID := map[string]entry{}
	for _, e := range entries {
		byID[e.id] = e
	}
	var words, morphemes, borrowings clusters
	hasXenologs := slices.ContainsFunc(forms, func(f form) bool { return f.xenolog != "" })
	for i, f := range forms {
		e, ok := byID[f.id]
		if !ok {
			return sdk.ArgErrorf("cognates", "has no set for the word %q", f.id)
		}
		if isJudgement(f.cogid) {
			words.add(f.Concept, f.cogid, e.set)
		}
		if parts := strings.Fields(f.cogids); len(parts) == len(e.parts) {
			for k, part := range parts {
				if isJudgement(part) {
					morphemes.add(f.Concept, part, e.parts[k])
				}
			}
		}
		if hasXenologs {
			borrowings.add(f.Concept, cmp.Or(f.xenolog, "\t"+f.id), cmp.Or(e.xenolog, -1-i))
		}
	}
	scores := map[string]float64{}
	for prefix, c := range map[string]clusters{"": words, "partial_": morphemes, "borrowing_": borrowings} {
		if c.gold != nil {
			scores[prefix+"precision"], scores[prefix+"recall"], scores[prefix+"f"] = cognate.BCubed(c.gold, c.given)
		}
	}
	out.F = cmp.Or(scores["f"], scores["partial_f"])
	if out.F == 0 {
		ctx.Warnf("Nothing was scored: the list has no cogid, and its cogids do not match the morphemes of its words.")
	} else {
		ctx.Notef("Against the list's own cognate sets, B-cubed F is %.3f.", out.F)
	}
	return out.Scores.Write(data.Evaluation{Scores: scores})
}
