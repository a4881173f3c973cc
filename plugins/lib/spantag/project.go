package spantag

import (
	"cmp"
	"slices"
)

// A Part is a share of the labelled words, and the sentences that they label.
type Part int

// The parts. A stem that two of them have belongs to the later.
const (
	TrainPart Part = iota
	DevPart
	TestPart
)

// A Headword is a word with a label from a word list.
type Headword struct {
	Word
	Label Label
	Part  Part
}

// A Projector labels sentences by a word list, so that no test word is met in training.
type Projector struct {
	// PerStem is how often a headword is tagged before no more sentences are taken for
	// it. Outside training it is never tagged more, so that a few common words do
	// not decide a score.
	PerStem int
	// Skip says of each token of a sentence whether it must go without a label.
	Skip func(sentence []int32) []bool

	words       []Word
	projections []projection // by word
}

// A projection is what the headwords say of one word.
type projection struct {
	head  string // the headword that gives the label
	label Label
	part  Part // the last that has the word's spelling or its stem
}

// NewProjector gives each word the label of its own spelling, or else of its stem.
// A spelling whose labels disagree has none.
func NewProjector(words []Word, headwords []Headword) *Projector {
	heads, partOf := map[string]projection{}, map[string]Part{}
	for _, h := range headwords {
		if earlier, ok := heads[h.Normal]; ok && earlier.label != h.Label {
			h.Label = Unlabelled
		}
		heads[h.Normal] = projection{h.Normal, h.Label, h.Part}
		partOf[h.Normal], partOf[h.Stem] = max(partOf[h.Normal], h.Part), max(partOf[h.Stem], h.Part)
	}
	p := &Projector{words: words, projections: make([]projection, len(words))}
	for i, w := range words {
		head, part := cmp.Or(heads[w.Normal], heads[w.Stem]), max(partOf[w.Normal], partOf[w.Stem])
		if head.head == "" || head.part != part {
			head.label = Unlabelled
		}
		p.projections[i] = projection{head.head, head.label, part}
	}
	return p
}

// Choose labels up to most sentences for one part, and returns the rest too.
func (p *Projector) Choose(part Part, sentences [][]int32, most int) (chosen []Sentence, rest [][]int32) {
	uses := map[string]int{}
	wanted := func(word int32) bool {
		w := &p.projections[word]
		return w.part == part && w.label != Unlabelled && uses[w.head] < p.PerStem
	}
	heldOut := func(word int32) bool { return part == TrainPart && p.projections[word].part == TestPart }
	for _, sentence := range sentences {
		if len(chosen) == most || !slices.ContainsFunc(sentence, wanted) || slices.ContainsFunc(sentence, heldOut) {
			rest = append(rest, sentence)
			continue
		}
		skipped, useful := p.Skip(sentence), false
		for i, word := range sentence {
			useful = useful || !skipped[i] && wanted(word)
		}
		if useful {
			chosen = append(chosen, p.label(part, sentence, skipped, uses))
		} else {
			rest = append(rest, sentence)
		}
	}
	return chosen, rest
}

// label adds to the uses of the headwords that it tags.
func (p *Projector) label(part Part, sentence []int32, skipped []bool, uses map[string]int) Sentence {
	labels := make([]Label, len(sentence))
	for i, word := range sentence {
		switch w := &p.projections[word]; {
		case !p.words[word].Lexical:
			labels[i] = Outside
		case skipped[i] || w.part != part || part != TrainPart && uses[w.head] >= p.PerStem:
			labels[i] = Unlabelled
		default:
			labels[i] = w.label
			uses[w.head]++
		}
	}
	return Sentence{Words: sentence, Labels: labels}
}
