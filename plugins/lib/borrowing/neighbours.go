package borrowing

import "slices"

// neighbours compares a word with other languages' words for its concept.
// Whether a likeness means borrowing or inheritance is learned for each pair of
// languages.
type neighbours struct {
	*list
	links [][]link // to the most similar word of each other language, strongest first
}

// chance is a similarity that unrelated words often reach.
const chance = 0.35

func newNeighbours(l *list) source {
	n := &neighbours{list: l, links: make([][]link, len(l.words))}
	for i := range l.words {
		var links []link
		for _, j := range l.sameConcept(i) {
			if l.language[j] == l.language[i] || l.lends[l.language[j]] {
				continue
			}
			if strength := l.resemblance(i, j); strength > chance {
				links = append(links, link{j, strength})
			}
		}
		slices.SortFunc(links, strongestFirst)
		for _, candidate := range links {
			if !slices.ContainsFunc(n.links[i], func(kept link) bool { return l.language[kept.word] == l.language[candidate.word] }) {
				n.links[i] = append(n.links[i], candidate)
			}
		}
	}
	return n
}

// resemblance compares sound classes, and consonants again, since they change
// less than vowels.
func (l *list) resemblance(i, j int) float64 {
	return (similarity(l.words[i].Classes, l.words[j].Classes) + similarity(l.skeletons[i], l.skeletons[j])) / 2
}

func (n *neighbours) width() int { return 10 }

func (n *neighbours) measure(v *view, out func(int) []float32) error {
	for language, asked := range v.asked {
		if len(asked) == 0 {
			continue
		}
		// What a likeness to each language, and to each label there, has meant.
		habits := make([][3]tally, len(n.byLanguage))
		for _, i := range v.known[language] {
			for _, l := range n.links[i] {
				habit := &habits[n.language[l.word]]
				habit[Unlabelled].add(v.labels[i], l.excess())
				if label := v.labels[l.word]; label != Unlabelled {
					habit[label].add(v.labels[i], l.excess())
				}
			}
		}
		rate := v.rate[language]
		for _, i := range asked {
			var total, most, least, crowd, strongest float64
			for _, l := range n.links[i] {
				habit := habits[n.language[l.word]]
				expected := habit[Unlabelled].share(rate, 0.5)
				if label := v.labels[l.word]; label != Unlabelled {
					expected = habit[label].share(expected, 0.5)
				}
				pull := l.excess() * (logit(expected) - logit(rate))
				total, most, least = total+pull, max(most, pull), min(least, pull)
				crowd, strongest = crowd+l.excess(), max(strongest, l.strength)
			}
			votes, loan, native := v.vote(n.links[i])
			set(out(i), total, most, least, crowd, strongest, votes.loans, votes.all-votes.loans, loan, native, logCount(n.links[i]))
		}
	}
	return nil
}

// excess grows from 0 at chance to about 1 for a sure match.
func (l link) excess() float64 {
	x := min((l.strength-chance)/0.4, 1)
	return x * x
}
