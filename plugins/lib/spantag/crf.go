package spantag

import (
	"context"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/crf"
)

// CRF tags the text with a linear-chain conditional random field over words,
// letter n-grams, shapes, fit to the lexicons and similarity of sound.
func CRF(ctx context.Context, c *Corpus, lexicons []*Lexicon, o crf.Options, random *rand.Rand) ([][]Span, error) {
	t := templates{Corpus: c, listings: listings(c.Words, lexicons), shapes: c.shapes(), features: crf.NewFeatures(len(c.Words)), known: make([]*wordFeatures, len(c.Words))}
	var examples []crf.Example
	for _, s := range c.Train {
		// An unlabelled token cuts the chain, but is still its neighbours' context.
		var e crf.Example
		for i, label := range s.Labels {
			if label != Unlabelled {
				t.position(&e.Sequence, s, i)
				e.Labels = append(e.Labels, int(label))
			}
			if e.Len() > 0 && (label == Unlabelled || i+1 == len(s.Labels)) {
				examples, e = append(examples, e), crf.Example{}
			}
		}
	}
	names := make([]string, c.Labels())
	for label := range names {
		names[label] = strconv.Itoa(label)
	}
	model, err := crf.Train(ctx, names, t.features, examples, o, random)
	if err != nil {
		return nil, err
	}
	t.trained = true
	tagger, spans := model.Tagger(), make([][]Span, len(c.Text))
	var sequence crf.Sequence
	for n, s := range c.Text {
		sequence.Reset()
		for i := range s.Words {
			t.position(&sequence, s, i)
		}
		labels := make([]Label, len(s.Words))
		for i, label := range tagger.Best(&sequence) {
			labels[i] = Label(label)
		}
		spans[n] = Spans(labels)
	}
	return spans, nil
}

// listings names, for each word, how the lexicons hold it, and by how many steps
// it fits the character model of each better than that of any other.
func listings(words []Word, lexicons []*Lexicon) [][]string {
	const regular, step, steps = 0.1, 0.4, 5
	spellings := make([]string, len(words))
	for i, w := range words {
		spellings[i] = strings.ToLower(w.Form)
	}
	fits := make([][]fit, len(lexicons))
	for l, lexicon := range lexicons {
		model := lexicon.model(spellings)
		for _, word := range spellings {
			fits[l] = append(fits[l], model.measure(word, true))
		}
	}
	names := make([][]string, len(words))
	for i, w := range words {
		if !w.Lexical {
			continue
		}
		held := "l"
		for l := range lexicons {
			f, lead := fits[l][i], math.Inf(1)
			held += strconv.Itoa(int(max(2*indicator(f.entry), indicator(f.inflection.share > regular))))
			for other := range lexicons {
				if other != l {
					lead = min(lead, f.long-fits[other][i].long)
				}
			}
			for n := 0; n < steps && lead > float64(n)*step; n++ {
				names[i] = append(names[i], "f"+strconv.Itoa(l)+">"+strconv.Itoa(n))
			}
		}
		names[i] = append(names[i], held)
	}
	return names
}

type templates struct {
	*Corpus
	listings [][]string // by word
	shapes   []shape
	features *crf.Features
	known    []*wordFeatures
	trained  bool
}

// wordFeatures are what a word gives to its own position, to the next and to the last.
type wordFeatures struct{ own, before, after []int32 }

func (t *templates) position(sequence *crf.Sequence, s Sentence, i int) {
	sequence.Add(t.word(s.Words[i]).own...)
	if i > 0 {
		sequence.Add(t.word(s.Words[i-1]).before...)
	} else {
		sequence.Add(t.number("", "first")...)
	}
	if i+1 < len(s.Words) {
		sequence.Add(t.word(s.Words[i+1]).after...)
	}
	sequence.Next()
}

func (t *templates) word(number int32) *wordFeatures {
	if t.known[number] != nil {
		return t.known[number]
	}
	w := &t.Words[number]
	kind := "k" + strconv.Itoa(int(t.shapes[number]))
	near := []string{"w" + w.Normal, kind}
	for _, listing := range t.listings[number] {
		near = append(near, kind+listing)
	}
	own := append([]string{"", "s" + w.Stem}, near...)
	letters := []rune("<" + w.Stem + ">")
	for start := range letters {
		for end := start + 2; end <= min(start+4, len(letters)); end++ {
			own = append(own, "g"+string(letters[start:end]))
		}
	}
	for donor, match := range w.Matches {
		for tenth := 6; tenth <= int(10*match.Similarity); tenth++ {
			own = append(own, "m"+strconv.Itoa(donor)+">"+strconv.Itoa(tenth))
		}
	}
	t.known[number] = &wordFeatures{t.number("0", own...), t.number("-", near...), t.number("+", near...)}
	return t.known[number]
}

func (t *templates) number(place string, names ...string) []int32 {
	var numbers []int32
	for _, name := range names {
		if !t.trained {
			numbers = append(numbers, t.features.Learn([]byte(place+name)))
		} else if number, ok := t.features.Find([]byte(place + name)); ok {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
