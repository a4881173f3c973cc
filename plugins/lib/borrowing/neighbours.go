package borrowing

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
)

// neighbours compares a word with other languages' words for its concept.
// Whether a likeness means borrowing or inheritance is learned for each pair of
// languages.
type neighbours struct {
	*list
	links [][]link // to the most similar word of each other language, strongest first
}

// leastLink is the probability of a common origin below which two words are not linked.
const leastLink = 0.05

func newNeighbours(l *list) extractor {
	n := &neighbours{list: l, links: make([][]link, len(l.words))}
	for i := range l.words {
		var links []link
		for _, j := range l.sameConcept(i) {
			if l.language[j] == l.language[i] || l.lends[l.language[j]] {
				continue
			}
			if strength := float64(l.cognates.Link(i, j)); strength > leastLink {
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

func (n *neighbours) columns() evidence.Table {
	return newTable(len(n.words), Neighbours, "pull", "most", "least", "crowd", "strongest", "loans", "natives", "loan", "native", "count")
}

func (n *neighbours) measure(v *view, out func(int) row) {
	for language, asked := range v.asked {
		if len(asked) == 0 {
			continue
		}
		// Count the labels of the words that resemble each language, and each label there.
		byLanguage := make([][3]tally, len(n.byLanguage))
		for _, i := range v.known[language] {
			for _, l := range n.links[i] {
				byLabel := &byLanguage[n.language[l.word]]
				byLabel[Unlabelled].add(v.labels[i], l.strength)
				if label := v.labels[l.word]; label != Unlabelled {
					byLabel[label].add(v.labels[i], l.strength)
				}
			}
		}
		rate := v.rate[language]
		for _, i := range asked {
			var total, most, least, crowd, strongest float64
			for _, l := range n.links[i] {
				byLabel := byLanguage[n.language[l.word]]
				expected := byLabel[Unlabelled].share(rate, 0.5)
				if label := v.labels[l.word]; label != Unlabelled {
					expected = byLabel[label].share(expected, 0.5)
				}
				pull := l.strength * (logit(expected) - logit(rate))
				total, most, least = total+pull, max(most, pull), min(least, pull)
				crowd, strongest = crowd+l.strength, max(strongest, l.strength)
			}
			votes, loan, native := v.vote(n.links[i])
			out(i).set(0, total, most, least, crowd, strongest, votes.loans, votes.all-votes.loans, loan, native, logCount(n.links[i]))
		}
	}
}
