package cognate

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// A wordProfile holds what is measured of a word by itself.
type wordProfile struct {
	self float64 // its log-odds of being cognate with itself
	// chance and spread are the mean and the deviation of its log-odds with words
	// for other concepts.
	chance, spread                float64
	sounds, consonants, root      float64 // its lengths; root leaves out affixes
	morphemes                     float64
	classes, skeleton, segmentIDs []int32
}

// chanceDraws is how many words for other concepts each word is compared with.
const chanceDraws = 24

// A comparison is a list with what is known so far of its pairs.
type comparison struct {
	*list
	cognacy, alignment *aligner
	// odds holds the log-odds under the prior alone, and links the latest
	// probability of being cognate.
	odds, links table
	// copied holds how much likelier a likely cognate is as a copy than under the
	// correspondences of the two languages, in nats.
	copied table
	// The mean link of each two languages, of each concept and of all.
	kinship   square
	stability []float32
	overall   float32
	tonal     float32 // the share of words that have a tone
}

// compare makes the first pass, which knows no correspondences.
func (l *list) compare(ctx context.Context, p *Prior) (*comparison, error) {
	c := &comparison{
		list: l, cognacy: p.cognacy.aligner(l.inventory), alignment: p.alignment.aligner(l.inventory),
		odds: l.newTable(), links: l.newTable(), copied: l.newTable(),
	}
	var all []*word
	for _, i := range slices.Concat(l.concepts...) {
		w := &l.words[i]
		w.weighed, all = p.cognacy.weigh(w.form), append(all, w)
		if slices.ContainsFunc(w.form, func(s site) bool { return s.class == toneClass }) {
			c.tonal += 1 / float32(len(l.words))
		}
	}
	err := each(ctx, l.threads, len(all), func() func(int) {
		var grid lattice
		return func(k int) { c.describe(&grid, all[k], all, rand.New(rand.NewPCG(uint64(k), 0))) }
	})
	if err != nil {
		return nil, err
	}
	return c, l.eachLanguagePair(ctx, func() func(int, int, []pair) {
		var grid lattice
		return func(_, _ int, pairs []pair) {
			for _, p := range pairs {
				odds := c.cognacy.fill(&grid, p.a.weighed, p.b.weighed)
				c.odds.set(p, float32(math.Log(odds)))
				c.links.set(p, float32(odds/(1+odds)))
			}
		}
	})
}

func (c *comparison) describe(grid *lattice, w *word, all []*word, random *rand.Rand) {
	p := wordProfile{self: math.Log(c.cognacy.fill(grid, w.weighed, w.weighed)), morphemes: 1}
	// One draw of a typical value keeps a list of very few concepts in bounds.
	const typicalChance, typicalSpread = -3, 2
	draws, sum, squares := 1.0, float64(typicalChance), float64(typicalChance*typicalChance+typicalSpread*typicalSpread)
	for range chanceDraws {
		if other := all[random.IntN(len(all))]; other.concept != w.concept {
			odds := math.Log(c.cognacy.fill(grid, w.weighed, other.weighed))
			draws, sum, squares = draws+1, sum+odds, squares+odds*odds
		}
	}
	p.chance = sum / draws
	p.spread = math.Sqrt(squares/draws - p.chance*p.chance)
	for _, s := range w.form {
		if s.zone == betweenMorphemes {
			p.morphemes++
		}
		if s.class == toneClass {
			continue
		}
		p.sounds++
		p.root += s.information()
		p.classes, p.segmentIDs = append(p.classes, int32(s.class)), append(p.segmentIDs, s.segment)
		if s.class.isConsonant() {
			p.consonants++
			p.skeleton = append(p.skeleton, int32(s.class))
		}
	}
	w.profile = p
}

// information is 1 for a sound of a root, and less for one of a likely affix.
func (s site) information() float64 { return 1 - float64(s.affix)/float64(affixGrades) }

// summarise takes the means of the links.
func (c *comparison) summarise() {
	c.kinship = c.kinshipOver(func(int32) bool { return true }, 0)
	var sum, count float32
	for k := range c.languages {
		for _, kinship := range c.kinship.Row(k)[:k] {
			sum, count = sum+kinship, count+1
		}
	}
	c.overall, c.stability = sum/max(count, 1), make([]float32, len(c.concepts))
	for k, words := range c.concepts {
		sum, count = c.overall, 1
		for i, x := range words {
			for j, y := range words[:i] {
				if c.words[x].language != c.words[y].language {
					sum, count = sum+c.links[k].at(i, j), count+1
				}
			}
		}
		c.stability[k] = sum / count
	}
}

// kinshipOver returns for each two languages the mean of their best link for
// each of some concepts. A link below least counts as none.
func (c *comparison) kinshipOver(counts func(concept int32) bool, least float32) square {
	const typicalKinship = 0.3 // It is worth one concept.
	kinship := newSquare(len(c.languages))
	var pairs []pair
	for first := range c.languages {
		kinship.set(first, first, 1)
		for second := range first {
			pairs = c.pairs(pairs[:0], first, second)
			shared, concepts := float32(typicalKinship), float32(1)
			for rest := pairs; len(rest) > 0; {
				rivals, best := sameConcept(rest), float32(0)
				for _, p := range rivals {
					best = max(best, c.links.at(p))
				}
				if best < least {
					best = 0
				}
				if counts(rest[0].a.concept) {
					shared, concepts = shared+best, concepts+1
				}
				rest = rest[len(rivals):]
			}
			kinship.set(first, second, shared/concepts)
		}
	}
	return kinship
}

// sameConcept returns the leading pairs that share a concept.
func sameConcept(pairs []pair) []pair {
	n := 1
	for n < len(pairs) && pairs[n].a.concept == pairs[0].a.concept {
		n++
	}
	return pairs[:n]
}
