package cognate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/plugins/lib/boost"
)

// basicMeanings is the Leipzig-Jakarta list: the hundred meanings that best resist
// borrowing in the World Loanword Database (Tadmor 2009), with some other wordings.
const basicMeanings = ` fire nose go water mouth tongue blood bone you thou root come breast rain i name louse wing flesh meat
 arm hand fly night ear neck far do make house stone rock bitter say tooth hair big one who he she hit beat leg foot horn this
 fish yesterday drink black navel stand bite back wind smoke what child egg give new burn not good know knee sand laugh hear soil
 earth leaf red liver hide skin suck carry ant heavy take old eat thigh thick long blow wood run fall eye ash ashes tail dog cry
 weep tie see sweet rope shade shadow bird salt small wide star in hard crush grind `

// IsBasic reports whether a concept, as it is named in English, is seldom
// borrowed. It passes over numbers, articles, remarks in brackets and second senses.
func IsBasic(concept string) bool {
	if end := strings.IndexAny(concept, "(,;/"); end > 0 {
		concept = concept[:end]
	}
	words := strings.FieldsFunc(strings.ToLower(concept), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) > 1 && slices.Contains([]string{"to", "the", "a"}, words[0]) {
		words = words[1:]
	}
	if len(words) > 2 && words[1] == "or" {
		words = words[:1]
	}
	return len(words) == 1 && slices.Contains(strings.Fields(basicMeanings), words[0])
}

const (
	// leastKinship is the share of cognates, beyond chance, at which languages are
	// taken to be related: about two standard errors for a hundred concepts.
	leastKinship = 0.025
	// evidentKinship is a share that chance does not give.
	evidentKinship = 0.15
	// leastBasic is how many basic concepts it takes to judge kinship by them alone.
	leastBasic = 20
)

// isBasic takes a concept by its number.
func (a *Analysis) isBasic(concept int32) bool {
	return a.task.Basic[a.task.Words[a.origin[a.compared.concepts[concept][0]]].Concept]
}

// findFamilies groups the languages that have no given family. Heavy borrowing
// makes a list look related, but spares its basic words, so what the other words
// share beyond those counts against kinship.
func (a *Analysis) findFamilies() {
	c, basic := a.compared, 0
	for concept := range c.concepts {
		basic += int(indicator(a.isBasic(int32(concept))))
	}
	a.FromBasic = basic >= leastBasic
	counts := func(concept int32) bool { return !a.FromBasic || a.isBasic(concept) }
	all, kinship := c.kinshipOver(func(int32) bool { return true }, Threshold), c.kinshipOver(counts, Threshold)
	var pairs []pair
	var grid lattice
	for i, x := range c.names {
		for j, y := range c.names[:i] {
			shared, contact := kinship.at(i, j), max(all.at(i, j)-kinship.at(i, j), 0)
			if shared < evidentKinship {
				pairs = slices.DeleteFunc(c.pairs(pairs[:0], i, j), func(p pair) bool { return !counts(p.a.concept) })
				shared = c.beyondChance(&grid, pairs)
			}
			kinship.set(i, j, shared-contact)
			if branch := a.task.Branches[x]; branch != "" && branch == a.task.Branches[y] {
				kinship.set(i, j, 1)
			}
		}
	}
	kinship.constrain(func(i int) string { return a.task.Families[c.names[i]] })
	groups, names := cut(averageLinkage(kinship), len(c.names), leastKinship), map[int]string{}
	for i, language := range c.names {
		names[groups[i]] = cmp.Or(names[groups[i]], a.task.Families[language])
	}
	a.Families = map[string]string{}
	for i, language := range c.names {
		a.Families[language] = cmp.Or(names[groups[i]], fmt.Sprintf("%s group", c.names[groups[i]]))
		if a.task.Families[language] == "" {
			a.Estimated = append(a.Estimated, language)
		}
	}
}

// beyondChance returns how much likelier some pairs are to be cognate under the
// prior than the same words with their meanings shuffled (Kessler 2001).
func (c *comparison) beyondChance(grid *lattice, pairs []pair) float32 {
	const shuffles = 3
	var sum, squares float64
	for k, p := range pairs {
		excess := boost.Sigmoid(float64(c.odds.at(p)))
		for shift := 1; shift <= shuffles; shift++ {
			if other := pairs[(k+shift*len(pairs)/(shuffles+1))%len(pairs)].b; other.concept != p.a.concept {
				odds := c.cognacy.fill(grid, p.a.weighed, other.weighed)
				excess -= odds / (1 + odds) / shuffles
			}
		}
		sum, squares = sum+excess, squares+excess*excess
	}
	// Where words are short or sounds are few, it takes more to be sure.
	n := float64(max(len(pairs), 1))
	standardError := math.Sqrt(max(squares/n-sum*sum/n/n, 0) / n)
	return float32(sum/n - max(2*standardError-leastKinship, 0))
}
