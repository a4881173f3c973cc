package pos

import (
	"github.com/etymon-nlp/etymon/plugins/lib/crf"
	"github.com/etymon-nlp/etymon/plugins/lib/postag"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// votes sums the probability of each tag over the occurrences of each word.
type votes struct {
	model     *crf.Model
	language  lang.Language
	tokeniser *text.Tokeniser
	threads   int

	entries []*postag.Entry // by form
	sums    []float64       // by word and label
	ballots []float32       // by token of a batch and label
}

func (v *votes) of(word int32) []float64 {
	labels := len(v.model.Labels)
	return v.sums[int(word)*labels:][:labels]
}

func tagCorpus(ctx *sdk.Context, model *crf.Model, in tagInputs) (*votes, error) {
	tokeniser, err := text.NewTokeniser(in.Language, in.Lexicon, ctx.Threads())
	if err != nil {
		return nil, err
	}
	v := &votes{model: model, language: in.Language, tokeniser: tokeniser, threads: ctx.Threads()}
	for batch, err := range tokeniser.Batches(ctx, in.Corpus) {
		if err == nil {
			err = v.meetNewForms()
		}
		if err == nil {
			err = v.count(batch)
		}
		if err != nil {
			return nil, err
		}
	}
	v.entries = nil // they are most of the memory
	return v, nil
}

func (v *votes) meetNewForms() error {
	v.sums = append(v.sums, make([]float64, len(v.tokeniser.Words)*len(v.model.Labels)-len(v.sums))...)
	known := len(v.entries)
	fresh := text.Texts(v.tokeniser.Forms[known:])
	v.entries = append(v.entries, make([]*postag.Entry, len(fresh))...)
	return text.Share(len(fresh), v.threads, func(from, to int) error {
		words, err := postag.Describe(v.language, fresh[from:to])
		tagger := postag.NewTagger(v.model)
		for i, word := range words {
			v.entries[known+from+i] = tagger.Entry(word)
		}
		return err
	})
}

// count tags the lines side by side, and then adds up in order, since sums of
// floats depend on it.
func (v *votes) count(batch []text.Line) error {
	labels := len(v.model.Labels)
	starts := make([]int, len(batch)+1)
	for i, line := range batch {
		starts[i+1] = starts[i] + len(line.Tokens)*labels
	}
	v.ballots = append(v.ballots[:0], make([]float32, starts[len(batch)])...)
	err := text.Share(len(batch), v.threads, func(from, to int) error {
		v.tagLines(batch[from:to], v.ballots[starts[from]:])
		return nil
	})
	ballots := v.ballots
	for _, line := range batch {
		for _, form := range line.Tokens {
			if word := v.tokeniser.Forms[form].Word; word != text.NoWord {
				sums := v.of(word)
				for label, p := range ballots[:len(sums)] {
					sums[label] += float64(p)
				}
			}
			ballots = ballots[labels:]
		}
	}
	return err
}

func (v *votes) tagLines(lines []text.Line, ballots []float32) {
	tagger := postag.NewTagger(v.model)
	var entries []*postag.Entry
	for _, line := range lines {
		for _, sentence := range v.tokeniser.Sentences(line.Tokens) {
			entries = entries[:0]
			for _, form := range sentence {
				entries = append(entries, v.entries[form])
			}
			probabilities := tagger.Sentence(entries)
			for i := range sentence {
				ballots = ballots[copy(ballots, probabilities.Values(i)):]
			}
		}
	}
}
