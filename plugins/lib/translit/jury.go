package translit

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/nn"
	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
)

// jury averages the scores of the folds' spellers, transducers and critics. The folds
// are heard one by one, and only on the proposals that are still close, as in the races
// of Maron and Moore (1994). It serves one goroutine.
type jury struct {
	*ensemble
	spellers    *seq2seq.Spellers
	transducers *seq2seq.Committee
	tape        *nn.Tape // for the critics
}

// closeMargin is how far, by the ranker's score, a proposal may lag after one fold
// and be heard by the next. It shrinks as the error of the mean does.
const closeMargin = 2

func (e *ensemble) jury() *jury {
	return &jury{e, seq2seq.NewSpellers(e.Spellers, e.Lexicon.language()), seq2seq.NewCommittee(e.Transducers[:len(e.Spellers)]), nn.NewTape(1)}
}

// judge completes proposals, which the first transducer has scored already.
func (j *jury) judge(word []int32, proposals []proposal) {
	contenders := proposals
	for fold := 0; fold < len(j.Spellers) && len(contenders) > 0; fold++ {
		paths := pathsIn(contenders)
		average := func(contender, feature int, votes ...float64) {
			means := contenders[contender].Dense[feature:]
			for i, vote := range votes {
				means[i] += (vote - means[i]) / float64(fold+1)
			}
		}
		for i, logProbs := range j.spellers.Poll(fold, j.Lexicon.spellings(j.Joint.Inventory, paths)) {
			average(i, forwardSpeller, logProbs[:]...)
		}
		if fold > 0 {
			for i, logProbs := range j.transducers.Poll(fold, word, paths) {
				average(i, forwardTransducer, logProbs[:]...)
			}
		}
		if fold < len(j.Critics) {
			scores := j.Critics[fold].Score(j.tape, j.Lexicon.remarks(j.Joint.Inventory, paths))
			// Each critic has its own constant, so keep the first contender's mean as it is.
			offset := 0.0
			if fold > 0 {
				offset = contenders[0].Dense[criticScore] - scores[0]
			}
			for i, score := range scores {
				average(i, criticScore, score+offset)
			}
		}
		contenders = j.rivals(contenders, closeMargin/math.Sqrt(float64(fold+1)))
	}
}

// rivals returns the proposals within a margin of the best, or none if it is alone.
func (j *jury) rivals(proposals []proposal, margin float64) []proposal {
	best := math.Inf(-1)
	for _, p := range proposals {
		best = max(best, j.Ranker.Score(p.Candidate))
	}
	proposals = slices.DeleteFunc(slices.Clone(proposals), func(p proposal) bool { return j.Ranker.Score(p.Candidate) < best-margin })
	if len(proposals) == 1 {
		return nil
	}
	return proposals
}
