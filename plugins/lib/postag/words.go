package postag

import (
	"cmp"

	"github.com/etymon-nlp/etymon/plugins/lib/crf"
)

// Language is as much of a language as tagging needs. V is its vocabulary, which may be nil.
type Language[V any] interface {
	Normalise(forms []string) ([]string, error)
	Stem(forms []string, known *V) ([]string, error)
}

// Describe normalises and stems forms for training or tagging. It uses no
// vocabulary, so that a word has the same features in the treebank and in any text.
func Describe[V any](language Language[V], forms []string) ([]Word, error) {
	return DescribeAmong(language, forms, nil)
}

// DescribeAmong lets a vocabulary guide the stemming. Its words are not for a [Tagger].
func DescribeAmong[V any](language Language[V], forms []string, known *V) ([]Word, error) {
	normal, err := language.Normalise(forms)
	if err != nil {
		return nil, err
	}
	stems, err := language.Stem(forms, known)
	if err != nil {
		return nil, err
	}
	words := make([]Word, len(forms))
	for i, form := range forms {
		words[i] = Word{Form: form, Normal: cmp.Or(normal[i], form), Stem: cmp.Or(stems[i], form)}
	}
	return words, nil
}

// A Labeller tags sentences whose tokens are places in a list of forms.
type Labeller struct {
	labels  []string
	tagger  *Tagger
	words   []Word
	entries []*Entry // made when first needed
}

// NewLabeller prepares a model that [Train] made for some forms.
func NewLabeller[V any](model *crf.Model, language Language[V], forms []string) (*Labeller, error) {
	words, err := Describe(language, forms)
	return &Labeller{model.Labels, NewTagger(model), words, make([]*Entry, len(words))}, err
}

// Tags returns the likeliest tag of each token. A nil Labeller leaves them empty.
func (l *Labeller) Tags(tokens []int32) []string {
	tags := make([]string, len(tokens))
	if l == nil {
		return tags
	}
	entries := make([]*Entry, len(tokens))
	for i, token := range tokens {
		if l.entries[token] == nil {
			l.entries[token] = l.tagger.Entry(l.words[token])
		}
		entries[i] = l.entries[token]
	}
	probabilities := l.tagger.Sentence(entries)
	for i := range tags {
		tags[i] = l.labels[crf.Likeliest(probabilities.Values(i))]
	}
	return tags
}
