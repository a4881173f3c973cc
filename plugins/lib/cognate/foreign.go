package cognate

import (
	"math"

	"github.com/etymon-nlp/etymon/plugins/lib/boost"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

const (
	// foreignSteps is the share of a loan's sounds that follow the one before as in
	// any language, and not as in the family that took it.
	foreignSteps = 0.3
	// priorSteps is how many steps from a sound it takes to outweigh how common the next is by itself.
	priorSteps = 10
	// straySounds keeps a sound that is merely rare, or one transcriber's, from proving a loan.
	straySounds = 0.25
	// rivalWords is how many words a concept may be borrowed as, which turns the odds
	// of gaining one of them into those of a loan.
	rivalWords = 5
)

// A step is a sound after another. The zero sound is a word's edge.
type step struct{ from, to sound }

// stepCounts holds those of one language or family.
type stepCounts struct {
	steps    map[step]float64
	from, to map[sound]float64
	all      float64
}

// phonotactics knows the runs of sounds in the own words of each language, or of each
// family: those that no other family shares.
type phonotactics struct {
	*Analysis
	owner    func(word int) string
	counts   map[string]*stepCounts
	anywhere float64 // the probability of a sound in no particular language
}

func (a *Analysis) newPhonotactics(owner func(word int) string) *phonotactics {
	p, seen := &phonotactics{Analysis: a, owner: owner, counts: map[string]*stepCounts{}}, map[sound]bool{}
	for _, i := range a.origin {
		if p.counts[owner(i)] == nil {
			p.counts[owner(i)] = &stepCounts{steps: map[step]float64{}, from: map[sound]float64{}, to: map[sound]float64{}}
		}
		for _, s := range p.steps(i) {
			seen[s.to] = true
		}
	}
	p.anywhere = 1 / float64(len(seen))
	p.count(a.origin, 1)
	return p
}

// count adds some words, or with a negative sign takes them back.
func (p *phonotactics) count(words []int, sign float64) {
	for _, i := range words {
		if p.Xenologs[i] != 0 {
			continue
		}
		c := p.counts[p.owner(i)]
		for _, s := range p.steps(i) {
			c.steps[s] += sign
			c.from[s.from] += sign
			c.to[s.to] += sign
			c.all += sign
		}
	}
}

// steps returns those of a word, without the detail that transcribers differ in.
func (p *phonotactics) steps(word int) (steps []step) {
	var s step
	for _, site := range p.word(word).form {
		next := p.compared.inventory.sounds[site.sound]
		next.Flags &= ipa.Aspirated | ipa.Glottalised | ipa.Lateral
		if !next.class.isConsonant() {
			next.Features = ipa.Features{}
		}
		if next.class != toneClass {
			s = step{s.to, next}
			steps = append(steps, s)
		}
	}
	return append(steps, step{s.to, sound{}})
}

// oddness returns how much likelier a word is as a loan than as a native word, in nats,
// if it stood where host does.
func (p *phonotactics) oddness(word, host int) (sum float64) {
	c := p.counts[p.owner(host)]
	for _, s := range p.steps(word) {
		// Each sound counts once more than it was seen, or in a short list all would be odd.
		alone := (1-straySounds)*(c.to[s.to]+1)/(c.all+1/p.anywhere) + straySounds*p.anywhere
		native := (c.steps[s] + priorSteps*alone) / (c.from[s.from] + priorSteps)
		sum += math.Log(1 - foreignSteps + foreignSteps*p.anywhere/native)
	}
	return sum
}

// findForeign sets the probability that each word's set came from outside its
// family, by runs of sounds that the family's words for other concepts lack, and by
// how little it has changed. Such a loan may have spread so widely that it breaks no other pattern.
func (a *Analysis) findForeign() {
	sounds, sums, sizes := a.newPhonotactics(a.family), map[int]float64{}, map[int]float64{}
	for concept := range a.compared.concepts {
		words := a.wordsOf(concept)
		sounds.count(words, -1)
		for _, i := range words {
			sums[a.Sets[i]] += sounds.oddness(i, i)
			sizes[a.Sets[i]]++
		}
		sounds.count(words, 1)
	}
	agreements := a.agreements()
	a.foreign = make([]float64, len(a.Sets))
	for i, set := range a.Sets {
		if sizes[set] > 1 { // A single odd word may as well be a compound, or a slip.
			a.foreign[i] = boost.Sigmoid(math.Log(rivalWords*a.gain(i)) + sums[set]/sizes[set] + agreements[set].foreign())
		}
	}
}

// An agreement sums up the pairs of a set: how much likelier they are as copies than as
// heirs, in nats, and how probably the tree has them inherited.
type agreement struct{ copied, inherited, weight float64 }

// foreign returns the log of how much likelier the agreement is if the set came from
// outside. If it did not, it was inherited or else lent within the family, which makes copies too.
func (g agreement) foreign() float64 {
	const weight = 0.25 // of one pair of middling distance that says nothing
	copied, inherited := g.copied/(g.weight+weight), (g.inherited+weight)/(g.weight+weight)
	return -math.Log(inherited*math.Exp(-copyWeight*copied) + 1 - inherited)
}

// agreements weighs distant languages most, as close ones would agree either way.
func (a *Analysis) agreements() map[int]agreement {
	c, sets := a.compared, map[int]agreement{}
	for concept, words := range c.concepts {
		for i, x := range words {
			for j, y := range words[:i] {
				set := a.Sets[a.origin[x]]
				if set != a.Sets[a.origin[y]] {
					continue
				}
				distance := 1 - float64(c.kinship.at(int(c.words[x].language), int(c.words[y].language)))
				g, weight := sets[set], distance*distance
				g.copied += weight * float64(c.copied[concept].at(i, j))
				g.inherited += weight * float64(a.inherited[concept].at(i, j))
				g.weight += weight
				sets[set] = g
			}
		}
	}
	return sets
}
