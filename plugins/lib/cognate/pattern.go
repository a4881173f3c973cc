package cognate

import (
	"cmp"
	"maps"
	"slices"
)

// Aligned is a cognate set in columns.
type Aligned struct {
	Languages []string // of each row
	Rows      [][]string
}

// Site is a column of one of some aligned sets, both counted from 0.
type Site struct{ Set, Column int }

// Pattern is a regular correspondence: the sound that each language has at several sites.
type Pattern struct {
	Sounds map[string]string // [Gap] where the sound is lost
	Sites  []Site
}

// leastShared is how many languages a site must share with a pattern to attest it.
const leastShared = 2

// Patterns groups the sites that never disagree in any language, as a greedy
// clique cover (List 2019). It returns those that recur, the commonest first.
func Patterns(sets []Aligned) []Pattern {
	var sites []Pattern
	for s, set := range sets {
		for column := 0; len(set.Rows) >= leastShared && column < len(set.Rows[0]); column++ {
			if sounds := set.reflexes(column); sounds != nil {
				sites = append(sites, Pattern{sounds, []Site{{s, column}}})
			}
		}
	}
	slices.SortStableFunc(sites, func(a, b Pattern) int { return cmp.Compare(len(b.Sounds), len(a.Sounds)) })
	type reflex struct{ language, sound string }
	var patterns []Pattern
	var shared, met []int
	having := map[reflex][]int{}
	for _, site := range sites {
		for language, sound := range site.Sounds {
			if sound == Gap {
				continue // Two losses are no sign of one sound.
			}
			for _, p := range having[reflex{language, sound}] {
				if shared[p] == 0 {
					met = append(met, p)
				}
				shared[p]++
			}
		}
		best := site.fittest(patterns, met, shared)
		for _, p := range met {
			shared[p] = 0
		}
		met = met[:0]
		if best < 0 {
			best, patterns, shared = len(patterns), append(patterns, Pattern{Sounds: map[string]string{}}), append(shared, 0)
		}
		for language, sound := range site.Sounds {
			if patterns[best].Sounds[language] == "" {
				having[reflex{language, sound}] = append(having[reflex{language, sound}], best)
			}
		}
		maps.Copy(patterns[best].Sounds, site.Sounds)
		patterns[best].Sites = append(patterns[best].Sites, site.Sites...)
	}
	patterns = slices.DeleteFunc(patterns, func(p Pattern) bool { return len(p.Sites) < 2 })
	slices.SortStableFunc(patterns, func(a, b Pattern) int { return cmp.Compare(len(b.Sites), len(a.Sites)) })
	return patterns
}

// fittest returns the compatible pattern that shares most with a site, then the
// commonest, then the first; or -1.
func (site Pattern) fittest(patterns []Pattern, candidates, shared []int) int {
	best, sounds := -1, 0
	for _, sound := range site.Sounds {
		sounds += int(indicator(sound != Gap))
	}
	for _, p := range candidates {
		if shared[p] < min(leastShared, sounds) {
			continue
		}
		better := best < 0 || cmp.Or(cmp.Compare(shared[p], shared[best]), cmp.Compare(len(patterns[p].Sites), len(patterns[best].Sites)), cmp.Compare(best, p)) > 0
		if better && site.agrees(patterns[p]) {
			best = p
		}
	}
	return best
}

// agrees reports whether a pattern never differs from a site, and has enough of its languages.
func (site Pattern) agrees(p Pattern) bool {
	shared := 0
	for language, sound := range site.Sounds {
		switch p.Sounds[language] {
		case "":
		case sound:
			shared++
		default:
			return false
		}
	}
	return shared >= leastShared
}

// reflexes returns the sound of each language in a column, or nil if that is no
// correspondence. A language's first word speaks for it.
func (set Aligned) reflexes(column int) map[string]string {
	sounds, heard := map[string]string{}, false
	for r, row := range set.Rows {
		if row[column] == Boundary {
			return nil
		}
		if sounds[set.Languages[r]] == "" && !lacksMorpheme(row, column) {
			sounds[set.Languages[r]], heard = row[column], heard || row[column] != Gap
		}
	}
	if !heard || len(sounds) < leastShared {
		return nil
	}
	return sounds
}

// lacksMorpheme reports whether a cell is among several gaps at an end of its row.
// They stand for an affix that the word never had, more likely than for lost sounds.
func lacksMorpheme(row []string, column int) bool {
	isSound := func(cell string) bool { return cell != Gap }
	return len(row) > 1 && (!slices.ContainsFunc(row[:max(column+1, 2)], isSound) || !slices.ContainsFunc(row[min(column, len(row)-2):], isSound))
}
