package cognate

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Loan tells whether a word breaks the pattern of inheritance.
type Loan struct {
	Probability float64
	Source      int // the word that it is likeliest to be a copy of, or -1 if none seems older
	Reason      Reason
}

// LikelyLoan is the probability from which a word is shown as a loan.
const LikelyLoan = 0.5

// Reason is how a word breaks the pattern of inheritance.
type Reason string

// The reasons.
const (
	CrossesFamilies Reason = "crosses families"
	Scattered       Reason = "scattered on the tree"
	ForeignSounds   Reason = "foreign sounds"
	TooAlike        Reason = "too alike for the correspondences"
)

const (
	// gainOdds is the odds that a replacement is one given word of the list. About a
	// quarter of all words are loans (Tadmor 2009), and a concept offers several.
	gainOdds = 0.05
	// basicGainOdds is that for a basic concept, whose loans are a few in a hundred.
	basicGainOdds = 0.01
	// copyWeight tempers the evidence of the sounds, since those of one word are
	// not independent, and the correspondences are only estimates.
	copyWeight = 0.5
)

// gain returns the odds of a loan for a word's concept.
func (a *Analysis) gain(word int) float64 {
	if a.task.Basic[a.task.Words[word].Concept] {
		return basicGainOdds
	}
	return gainOdds
}

// findLoans sets the xenologs and the loans.
func (a *Analysis) findLoans(ctx context.Context) error {
	c := a.compared
	etyma := a.cluster(a.task.Threshold, func(links square, words []int) {
		odds := float32(a.gain(words[0]) / gainOdds)
		for i, x := range words {
			for j, y := range words[:i] {
				switch p := links.at(i, j); {
				case a.Sets[x] == a.Sets[y]:
					links.set(i, j, together)
				case a.family(x) != a.family(y):
					links.set(i, j, odds*p/(odds*p+1-p))
				}
			}
		}
	})
	members := Members(etyma)
	crosses := func(etymon int) bool {
		words := members[etymon-1]
		return slices.ContainsFunc(words, func(i int) bool { return a.family(i) != a.family(words[0]) })
	}
	a.Xenologs = renumber(etyma, crosses)

	kinship := c.kinship.clone()
	part(kinship, func(i int) string { return a.Families[c.names[i]] })
	t := newTree(kinship)
	a.inherited, a.Loans = c.newTable(), slices.Repeat([]Loan{{Source: -1}}, len(etyma))
	err := each(ctx, c.threads, len(c.concepts), func() func(int) {
		return func(concept int) { a.follow(t, concept, a.wordsOf(concept)) }
	})
	if err != nil {
		return err
	}
	a.findForeign()
	a.reach = make([]float64, len(etyma))
	if err := a.eachGroup(ctx, etyma, a.findReach); err != nil {
		return err
	}
	a.findHomes()
	return a.eachGroup(ctx, etyma, a.judgeLoans)
}

// eachGroup visits each concept's words that have the same number, by their places among its words.
func (a *Analysis) eachGroup(ctx context.Context, numbers []int, visit func(concept int, words, group []int)) error {
	return each(ctx, a.compared.threads, len(a.compared.concepts), func() func(int) {
		return func(concept int) {
			words := a.wordsOf(concept)
			for _, group := range Members(renumber(pick(numbers, words), func(int) bool { return true })) {
				visit(concept, words, group)
			}
		}
	})
}

// follow finds for each two words of a set how probably both are inherited from
// one ancestor, by their places on the tree.
func (a *Analysis) follow(t tree, concept int, words []int) {
	c := a.compared
	sets, has, places := make([]int, len(words)), make([][]int, len(c.languages)), make([][]int, len(c.languages))
	for k, i := range words {
		sets[k] = a.Sets[i]
	}
	sets = renumber(sets, func(int) bool { return true })
	for k, i := range c.concepts[concept] {
		language := c.words[i].language
		has[language], places[language] = append(has[language], sets[k]-1), append(places[language], k)
	}
	members, inherited := Members(sets), a.inherited[concept]
	h := newHistory(t, has, len(members), a.gain(words[0]))
	for set, group := range members {
		add := func(first, second int, p float64) {
			for _, i := range places[first] {
				for _, j := range places[second] {
					if sets[i] == set+1 && sets[j] == set+1 && (first != second || i <= j) {
						inherited.set(i, j, min(inherited.at(i, j)+float32(p), 1))
					}
				}
			}
		}
		for _, k := range group {
			language := int(c.words[c.concepts[concept][k]].language)
			add(language, language, 1)
		}
		if len(group) > 1 {
			h.inheritance(set, add)
		}
	}
}

// inheritance adds the evidence of the sounds to that of the tree.
func (a *Analysis) inheritance(concept, i, j int) float64 {
	if len(a.task.Reconstructed) > 0 {
		words := a.compared.concepts[concept]
		first, second := a.task.Words[a.origin[words[i]]].Language, a.task.Words[a.origin[words[j]]].Language
		if (a.task.Reconstructed[first] || a.task.Reconstructed[second]) && a.Related(first, second) {
			return 1
		}
	}
	p := float64(a.inherited[concept].at(i, j))
	return p / (p + (1-p)*math.Exp(copyWeight*float64(a.compared.copied[concept].at(i, j))))
}

// findReach counts the languages that inherited each word of a group, the distant ones more.
func (a *Analysis) findReach(concept int, words, group []int) {
	variants := map[int32]float64{}
	for _, i := range group {
		variants[a.word(words[i]).language]++
	}
	for _, i := range group {
		for _, j := range group {
			own, other := a.word(words[i]).language, a.word(words[j]).language
			kinship := a.compared.kinship.at(int(own), int(other))
			a.reach[words[i]] += a.inheritance(concept, i, j) * (1.1 - float64(kinship)) / variants[other]
		}
	}
}

// precedes reports whether a word is nearer to its origin than another of its group.
// Only such a word is named as a source, so no chain of sources runs in a circle.
func (a *Analysis) precedes(word, other int) bool {
	return cmp.Or(cmp.Compare(a.home[word], a.home[other]), cmp.Compare(a.reach[word], a.reach[other])) > 0
}

// judgeLoans takes a group of a concept's words that have one origin. Within its home
// family, that origin is taken to lie where the word is most widely inherited, and a word
// is a loan if it is truly that word and yet does not descend from there.
func (a *Analysis) judgeLoans(concept int, words, group []int) {
	c := a.compared
	totals, origins := map[string]float64{}, make([]float64, len(group))
	for _, i := range group {
		totals[a.family(words[i])] += a.reach[words[i]]
	}
	for k, i := range group {
		origins[k] = a.home[words[i]] * a.reach[words[i]] / totals[a.family(words[i])]
	}
	for _, i := range group {
		loan, best, bestSource := Loan{Source: -1}, 0.0, 0.0
		for k, j := range group {
			broken := float64(c.links[concept].at(i, j)) * (1 - a.inheritance(concept, i, j)) * origins[k]
			if a.mayBeDistantKin(words[i], words[j]) {
				broken /= 2
			}
			loan.Probability += broken
			fit := broken * math.Exp(copyWeight*float64(c.odds[concept].at(i, j)))
			switch {
			case fit > bestSource && a.precedes(words[j], words[i]):
				bestSource, loan.Source, loan.Reason = fit, words[j], a.reason(concept, words, i, j)
			case fit > best && loan.Source < 0:
				best, loan.Reason = fit, a.reason(concept, words, i, j)
			}
		}
		foreign := a.foreign[words[i]]
		if foreign > loan.Probability {
			loan.Source, loan.Reason = -1, ForeignSounds
		}
		loan.Probability += (1 - loan.Probability) * foreign
		a.Loans[words[i]] = loan
	}
}

// mayBeDistantKin reports whether two basic words are of families that were only estimated.
// The estimate often misses a deep relation, which explains them as well as a loan does.
func (a *Analysis) mayBeDistantKin(first, second int) bool {
	given := a.givenFamily(first) != "" && a.givenFamily(second) != ""
	return !given && a.family(first) != a.family(second) && a.task.Basic[a.task.Words[first].Concept]
}

func (a *Analysis) reason(concept int, words []int, i, j int) Reason {
	switch {
	case !a.Related(a.task.Words[words[i]].Language, a.task.Words[words[j]].Language):
		return CrossesFamilies
	case a.inherited[concept].at(i, j) < 0.5:
		return Scattered
	}
	return TooAlike
}

// Related reports whether two languages are of one family.
func (a *Analysis) Related(first, second string) bool {
	return a.Families[first] != "" && a.Families[first] == a.Families[second]
}

// Borrowed returns the probability that a word is a loan which may have come from
// another word for its concept: they have one origin, and either that is foreign to the
// family, or they did not both inherit it. The other is taken for the source, as far
// as it is inherited as widely.
func (a *Analysis) Borrowed(word, source int) float64 {
	p, ok := a.pair(word, source)
	if !ok || a.Sets[word] != a.Sets[source] && a.Related(a.task.Words[word].Language, a.task.Words[source].Language) {
		return 0 // The other words for the concept spoke against one origin.
	}
	broken := 1 - a.inheritance(int(p.a.concept), p.a.place, p.b.place)
	lent := broken * min(a.reach[source]/a.reach[word], 1)
	return float64(a.compared.links.at(p)) * (lent + (1-lent)*a.foreign[word])
}
