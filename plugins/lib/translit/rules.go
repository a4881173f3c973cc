package translit

import (
	"github.com/etymon-nlp/etymon/plugins/lib/chunkrule"
	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
)

// DefaultRules returns the thresholds of the [Rules] method.
func DefaultRules() chunkrule.Options {
	return chunkrule.Options{MaxLength: 5, MinProbability: 0.5}
}

// ruleSet is a struct so that a model without rules still shows its method.
type ruleSet struct {
	Rules []chunkrule.Rule `json:"rules"`
}

func learnRules(inventory *graphone.Inventory, paths [][]int32, options chunkrule.Options) []chunkrule.Rule {
	words := make([]chunkrule.Aligned, len(paths))
	for n, path := range paths {
		words[n].Source, words[n].Targets = inventory.Source(path), inventory.Chunks(path)
	}
	return chunkrule.Learn(words, options)
}

func rulesConverter(match func([]int32) []chunkrule.Match[int32]) converter {
	return func(word []int32, n int) (results []scored) {
		for _, c := range chunkrule.Rank(word, match(word), n+1) { // one may be empty
			results = append(results, scored{c.Target, c.Weight})
		}
		return results
	}
}

// Rule is a learned rule with its symbols spelt out.
type Rule struct {
	chunkrule.Rule
	Source, Target []string
	// Shown is a training pair that follows the rule.
	Shown Pair
}

// LearnRules returns the rules of the [Rules] method, for people to read.
func LearnRules(pairs []Pair, phonetics Phonetics, options chunkrule.Options) ([]Rule, Spelling, Report) {
	c := newCorpus(pairs, phonetics, true)
	inventory := c.inventory()
	paths, _, unaligned := c.align(inventory, nil)
	var rules []Rule
	for _, r := range learnRules(inventory, paths, options) {
		rules = append(rules, Rule{r, c.Spell(r.From), c.Spell(r.To), c.spell(c.pairs[r.Example])})
	}
	return rules, c.Spelling, Report{Unaligned: unaligned}
}
