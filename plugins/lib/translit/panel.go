package translit

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/plugins/lib/chunkrule"
	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
	"github.com/etymon-nlp/etymon/plugins/lib/phrase"
)

// panelLimit is the most pairs for which the ensemble has a panel and spellers. With
// more, the other models gain too little from them to repay their time.
const panelLimit = 10_000

// panel holds the other methods and some coarser models, which judge proposals.
type panel struct {
	Phrase *phrase.Model    `json:"phrase"`
	Rules  []chunkrule.Rule `json:"rules"`
	// Actions models what is done to each symbol, knowing only its broadest class.
	Actions *ngram.Model `json:"actions"`
	// Edits models the units that change something, and so which changes go together.
	Edits         *ngram.Model `json:"edits"`
	UnitBigrams   *ngram.Model `json:"unit_bigrams"`
	TargetBigrams *ngram.Model `json:"target_bigrams"`
}

// example is a training pair with its two alignments.
type example struct {
	align.Pair
	path  []int32
	links []align.Link // only for a panel
}

func newPanel(inventory *graphone.Inventory, examples []example) *panel {
	var paths, done, edited, targets [][]int32
	var pairs []align.Pair
	var links [][]align.Link
	for _, x := range examples {
		paths, done, targets = append(paths, x.path), append(done, actions(inventory, x.path)), append(targets, x.Target)
		edited, pairs, links = append(edited, edits(inventory, x.path)), append(pairs, x.Pair), append(links, x.links)
	}
	repeated := DefaultRules()
	repeated.MinCount = 2
	return &panel{
		Phrase:        phrase.Train(pairs, links, phrase.Options{}),
		Rules:         learnRules(inventory, paths, repeated),
		Actions:       ngram.Train(done, ngram.Options{Order: 5}),
		Edits:         ngram.Train(edited, ngram.Options{Order: 3}),
		UnitBigrams:   ngram.Train(paths, ngram.Options{Order: 2}),
		TargetBigrams: ngram.Train(targets, ngram.Options{Order: 2}),
	}
}

func actions(inventory *graphone.Inventory, path []int32) []int32 {
	symbols := make([]int32, len(path))
	for i, unit := range path {
		u := inventory.Units[unit]
		symbols[i] = u.Action<<8 | inventory.Traits[u.Source][0]&0xFF
	}
	return symbols
}

func edits(inventory *graphone.Inventory, path []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(path), func(unit int32) bool { return inventory.Units[unit].Copies() })
}

// measure sets the features that a candidate has by itself.
func (p *panel) measure(dense []float64, inventory *graphone.Inventory, path, target []int32) {
	dense[actionModel], dense[editModel] = p.Actions.LogProb(actions(inventory, path)), p.Edits.LogProb(edits(inventory, path))
	dense[unitBigrams], dense[targetBigrams] = p.UnitBigrams.LogProb(path), p.TargetBigrams.LogProb(target)
}

// judge returns a function that sets how far each proposal is behind the best of
// the phrase and rules methods. A nil panel sets nothing.
func (p *panel) judge() func(word []int32, proposals []proposal) {
	if p == nil {
		return func([]int32, []proposal) {}
	}
	const phraseFloor, rulesFloor = -8, -4 // for a target that the method does not propose
	byPhrases, byRules := phraseConverter(p.Phrase.Decoder()), rulesConverter(chunkrule.Matcher(p.Rules))
	return func(word []int32, proposals []proposal) {
		phrases, rules := byPhrases(word, searchBeam), byRules(word, searchBeam)
		for _, proposal := range proposals {
			d, same := proposal.Dense, func(s scored) bool { return slices.Equal(s.target, proposal.target) }
			d[phraseScore], d[rulesScore] = phraseFloor, rulesFloor
			if i := slices.IndexFunc(phrases, same); i >= 0 {
				d[phraseScore], d[phraseProposed] = max(phraseFloor, phrases[i].score-phrases[0].score), 1
			}
			if i := slices.IndexFunc(rules, same); i >= 0 {
				d[rulesScore], d[rulesBest] = max(rulesFloor, rules[i].score-rules[0].score), float64(1-min(i, 1))
			}
		}
	}
}
