package tagging

import (
	"github.com/etymon-nlp/etymon/plugins/lib/crf"
	"github.com/etymon-nlp/etymon/plugins/lib/postag"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// A posTagger gives parts of speech to sentences of numbered words.
type posTagger struct {
	labels  []string
	tagger  *postag.Tagger
	word    func(number int32) postag.Word
	entries map[int32]*postag.Entry
}

// openTagger returns nil if no model was given.
func openTagger(m data.POSModel, word func(number int32) postag.Word) (*posTagger, error) {
	if !m.Given() {
		return nil, nil
	}
	model, err := data.Decode(m.File, postag.Read)
	if err != nil {
		return nil, err
	}
	return &posTagger{model.Labels, postag.NewTagger(model), word, map[int32]*postag.Entry{}}, nil
}

// tag returns a UPOS tag for each word. A nil tagger leaves them empty.
func (t *posTagger) tag(words []int32) []string {
	tags := make([]string, len(words))
	if t == nil {
		return tags
	}
	entries := make([]*postag.Entry, len(words))
	for i, number := range words {
		if t.entries[number] == nil {
			t.entries[number] = t.tagger.Entry(t.word(number))
		}
		entries[i] = t.entries[number]
	}
	probabilities := t.tagger.Sentence(entries)
	for i := range tags {
		tags[i] = t.labels[crf.Likeliest(probabilities.Values(i))]
	}
	return tags
}
