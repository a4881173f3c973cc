package cognate

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// A group is some languages that are taken to be related.
type group struct {
	languages []int
	given     string    // their family, if the task names it
	words     [][]*word // by concept
}

func (a *Analysis) newGroup(languages []int) group {
	c := a.compared
	g := group{languages: languages, words: make([][]*word, len(c.concepts))}
	for _, language := range languages {
		g.given = cmp.Or(g.given, a.task.Families[c.names[language]])
		for _, i := range c.languages[language].words {
			w := &c.words[i]
			g.words[w.concept] = append(g.words[w.concept], w)
		}
	}
	return g
}

// These were chosen on random draws of 3 to 8 languages from the training lists, SaBor and WOLD.
const (
	// leastSignificance is how many standard errors beyond chance related groups are alike.
	// It is high, since likeness is skewed and many groups are tried.
	leastSignificance = 3
	// leastKinship is the share of cognates, beyond chance, that they must also have.
	// Nursery words and sound symbolism give less, however significant many languages make them.
	leastKinship = 0.025
)

// joinDistantKin merges the two groups that are most surely related, until none are
// (Kessler and Lehtonen 2006). Groups show what no two of their languages do: chance
// likenesses average out over the members, whereas inherited ones recur.
func (a *Analysis) joinDistantKin(ctx context.Context, groups []group) ([]group, error) {
	scores := newSquare(len(groups))
	score := func(first, among int) error {
		return each(ctx, a.compared.threads, among, func() func(int) {
			var grid lattice
			return func(second int) {
				if second != first {
					scores.set(first, second, float32(a.significance(&grid, groups[first], groups[second])))
				}
			}
		})
	}
	for k := range groups {
		if err := score(k, k); err != nil {
			return nil, err
		}
	}
	for {
		var best merge
		for j := range groups {
			for i, z := range scores.Row(j)[:j] {
				if z > best.similarity && groups[i].languages != nil && groups[j].languages != nil {
					best = merge{i, j, z}
				}
			}
		}
		if best.similarity < leastSignificance {
			return slices.DeleteFunc(groups, func(g group) bool { return g.languages == nil }), nil
		}
		groups[best.a], groups[best.b] = a.newGroup(slices.Concat(groups[best.a].languages, groups[best.b].languages)), group{}
		if err := score(best.a, len(groups)); err != nil {
			return nil, err
		}
	}
}

// significance returns by how many standard errors two groups share more than chance and
// contact explain, or 0 if they cannot be one family.
func (a *Analysis) significance(grid *lattice, x, y group) float64 {
	if x.given != "" && y.given != "" {
		return 0
	}
	var all, telling []int
	for concept := range min(len(x.words), len(y.words)) {
		if x.words[concept] == nil || y.words[concept] == nil {
			continue
		}
		all = append(all, concept)
		if a.showsKinship(int32(concept)) {
			telling = append(telling, concept)
		}
	}
	kinship, standardError := a.compared.beyondChance(grid, x, y, telling)
	if kinship >= leastKinship && len(telling) < len(all) {
		overall, _ := a.compared.beyondChance(grid, x, y, all)
		kinship = lessContact(kinship, overall)
	}
	if kinship < leastKinship {
		return 0
	}
	return kinship / standardError
}

// beyondChance returns how much likelier two groups' words for some concepts are to be
// cognate than the same words with their meanings shuffled (Kessler 2001). The standard error
// is that of the shuffles, since the cognates themselves would inflate that of the true pairs.
func (c *comparison) beyondChance(grid *lattice, x, y group, concepts []int) (excess, standardError float64) {
	n := len(concepts)
	shuffles := min(6, n-1)
	if shuffles < 1 {
		return 0, 1
	}
	var observed, chance, squares float64
	for k, concept := range concepts {
		observed += c.likeness(grid, x.words[concept], y.words[concept]) / float64(n)
		for shift := 1; shift <= shuffles; shift++ {
			p := c.likeness(grid, x.words[concept], y.words[concepts[(k+shift*n/(shuffles+1))%n]])
			chance, squares = chance+p, squares+p*p
		}
	}
	const unseen = 0.5 // One more draw of this likeness stands for those that so few shuffles miss.
	draws := float64(n*shuffles) + 1
	variance := (squares+unseen*unseen)/draws - chance*chance/draws/draws
	return observed - chance/float64(n*shuffles), math.Sqrt(variance * (1 + 1/float64(shuffles)) / float64(n))
}

// likeness returns the mean probability, under the prior alone, that one of some words is
// cognate with one of some others. Of many pairs it takes an even sample.
func (c *comparison) likeness(grid *lattice, these, those []*word) (mean float64) {
	const mostPairs = 16
	pairs := min(len(these)*len(those), mostPairs)
	for k := range pairs {
		x := these[k*len(these)/pairs]
		odds := c.cognacy.fill(grid, x.weighed, those[(k+int(x.concept))%len(those)].weighed)
		mean += odds / (1 + odds) / float64(pairs)
	}
	return mean
}
