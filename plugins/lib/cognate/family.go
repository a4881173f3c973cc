package cognate

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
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
	// evidentKinship is a share of cognates that chance does not give.
	evidentKinship = 0.15
	// leastBasic is how many basic concepts it takes to judge kinship by them alone.
	leastBasic = 20
)

// isBasic takes a concept by its number.
func (a *Analysis) isBasic(concept int32) bool {
	return a.task.Basic[a.task.Words[a.origin[a.compared.concepts[concept][0]]].Concept]
}

// showsKinship reports whether a concept is one of those by which kinship is judged.
func (a *Analysis) showsKinship(concept int32) bool { return !a.FromBasic || a.isBasic(concept) }

// findFamilies groups the languages that have no given family: first the evident
// relatives, and then whole groups that are more alike than chance would make them.
func (a *Analysis) findFamilies(ctx context.Context) error {
	c, basic := a.compared, 0
	for concept := range c.concepts {
		basic += int(indicator(a.isBasic(int32(concept))))
	}
	a.FromBasic = basic >= leastBasic
	groups, err := a.joinDistantKin(ctx, a.evidentGroups())
	a.Families = map[string]string{}
	for _, g := range groups {
		for _, language := range g.languages {
			a.Families[c.names[language]] = cmp.Or(g.given, c.names[slices.Min(g.languages)]+" group")
		}
	}
	for _, language := range c.names {
		if a.task.Families[language] == "" {
			a.Estimated = append(a.Estimated, language)
		}
	}
	return err
}

// evidentGroups joins the languages that are known to be related, or share many words.
// Heavy borrowing makes a list look related, but spares its basic words, so what the other
// words share beyond those counts against kinship.
func (a *Analysis) evidentGroups() (groups []group) {
	c := a.compared
	all, kinship := c.kinshipOver(func(int32) bool { return true }, Threshold), c.kinshipOver(a.showsKinship, Threshold)
	for i, x := range c.names {
		for j, y := range c.names[:i] {
			kinship.set(i, j, lessContact(kinship.at(i, j), all.at(i, j)))
			if branch := a.task.Branches[x]; branch != "" && branch == a.task.Branches[y] {
				kinship.set(i, j, 1)
			}
		}
	}
	kinship.constrain(func(i int) string { return a.task.Families[c.names[i]] })
	first := cut(averageLinkage(kinship), len(c.names), evidentKinship)
	for _, languages := range Members(renumber(first, func(int) bool { return true })) {
		groups = append(groups, a.newGroup(languages))
	}
	return groups
}

// lessContact takes the share of like words among the basic concepts, and among all.
func lessContact[T float32 | float64](basic, all T) T { return basic - max(all-basic, 0) }
