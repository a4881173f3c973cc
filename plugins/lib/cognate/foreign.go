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
	// rivalWords is how many words a concept may be borrowed as, which turns the odds
	// of gaining one of them into those of a loan.
	rivalWords = 5
)

// A step is a sound after another, in a family. The zero sound is a word's edge.
type step struct {
	family   string
	from, to sound
}

// steps returns those of a word, without the detail that transcribers differ in.
func (a *Analysis) steps(w *word) (steps []step) {
	s := step{family: a.Families[a.compared.names[w.language]]}
	for _, site := range w.form {
		next := a.compared.inventory.sounds[site.sound]
		next.Flags &= ipa.Aspirated | ipa.Glottalised | ipa.Lateral
		if !next.class.isConsonant() {
			next.Features = ipa.Features{}
		}
		if next.class != toneClass {
			s.from, s.to = s.to, next
			steps = append(steps, s)
		}
	}
	return append(steps, step{s.family, s.to, sound{}})
}

// findForeign sets the probability that each word's set came from outside its
// family, by runs of sounds that the family's words for other concepts lack, and by
// how little it has changed. Such a loan may have spread so widely that it breaks no other pattern.
func (a *Analysis) findForeign() {
	c := a.compared
	counts, totals, sounds := map[step]float64{}, map[step]float64{}, map[step]bool{}
	count := func(words []int, sign float64) {
		for _, i := range words {
			for _, s := range a.steps(&c.words[i]) {
				counts[s] += sign
				totals[step{family: s.family, from: s.from}] += sign
				sounds[step{family: s.family, to: s.to}] = true
			}
		}
	}
	for _, words := range c.concepts {
		count(words, 1)
	}
	inventories := map[string]float64{}
	for s := range sounds {
		inventories[s.family]++
	}
	sums, sizes := map[int]float64{}, map[int]float64{}
	for _, words := range c.concepts {
		count(words, -1)
		for _, i := range words {
			set := a.Sets[a.origin[i]]
			for _, s := range a.steps(&c.words[i]) {
				anywhere := 1 / inventories[s.family]
				native := (counts[s] + 0.5) / (totals[step{family: s.family, from: s.from}] + 0.5/anywhere)
				sums[set] += math.Log(1 - foreignSteps + foreignSteps*anywhere/native)
			}
			sizes[set]++
		}
		count(words, 1)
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
