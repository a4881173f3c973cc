package translit

import (
	"maps"
	"slices"
)

// dropUnconverted removes the pairs whose target is wholly or partly left in the
// sources' script, as a Russian text leaves iPhone. They would teach a model to copy.
// It returns the former index of each pair that stays.
func (c *corpus) dropUnconverted() (places []int) {
	foreign := c.foreignToTargets()
	kept := c.pairs[:0]
	for i, pair := range c.pairs {
		// One such letter among others may be a sign of the IPA, such as θ for Greek.
		run, longest := 0, 0
		for _, symbol := range pair.Target {
			run++
			if !foreign[symbol] {
				run = 0
			}
			longest = max(longest, run)
		}
		if longest == 0 || longest < min(2, len(pair.Target)) {
			kept, places = append(kept, pair), append(places, i)
		}
	}
	c.pairs = kept
	return places
}

// foreignToTargets marks the letters of the sources' main script, unless the
// targets are written in it too.
func (c *corpus) foreignToTargets() []bool {
	scripts := make([]string, len(c.Names))
	for symbol, name := range c.Names {
		scripts[symbol] = scriptOf(name)
	}
	sources, targets, letters := map[string]int{}, map[string]int{}, 0
	for _, pair := range c.pairs {
		for _, symbol := range pair.Source {
			sources[scripts[symbol]]++
		}
		for _, symbol := range pair.Target {
			targets[scripts[symbol]]++
		}
		letters += len(pair.Target)
	}
	main := mainScript(sources)
	// Japanese, which mixes scripts by rule, has more than this share in kana.
	const ownShare = 0.3
	foreign := make([]bool, len(c.Names))
	for symbol, script := range scripts {
		foreign[symbol] = main != "" && script == main && float64(targets[main]) < ownShare*float64(letters)
	}
	return foreign
}

// mainScript returns the script with the most letters, or "" if there are none.
func mainScript(letters map[string]int) (main string) {
	for _, script := range slices.Sorted(maps.Keys(letters)) {
		if script != "" && (main == "" || letters[script] > letters[main]) {
			main = script
		}
	}
	return main
}
