package augment

import (
	"maps"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/grow"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// fromTagged makes one word of each span, so that none is ever torn apart. Its
// label is the tag of its first token.
func fromTagged(tagged data.TaggedSentence) grow.Sentence {
	var s grow.Sentence
	for i, token := range tagged.Tokens {
		switch tag := tagged.Tags[i]; {
		case strings.HasPrefix(tag, "I-"):
			s[len(s)-1].Text += "\t" + token
		case tag == data.Unlabelled:
			s = append(s, grow.Word{Text: token})
		default:
			s = append(s, grow.Word{Text: token, Label: tag, Loan: tag != data.Outside})
		}
	}
	return s
}

func toTagged(s grow.Sentence) data.TaggedSentence {
	tagged := data.TaggedSentence{Generated: true}
	for _, word := range s {
		tag := word.Label
		if tag == "" {
			tag = data.Unlabelled
		}
		for token := range strings.SplitSeq(word.Text, "\t") {
			tagged.Tokens, tagged.Tags = append(tagged.Tokens, token), append(tagged.Tags, tag)
			if word.Loan {
				tag = "I-" + donorOf(word)
			}
		}
	}
	return tagged
}

func donorOf(word grow.Word) string {
	if !word.Loan {
		return data.Native
	}
	return strings.TrimPrefix(word.Label, "B-")
}

// readTagged returns the sentences that people wrote.
func readTagged(ctx *sdk.Context, files []data.Tagged) ([]grow.Sentence, error) {
	var sentences []grow.Sentence
	generated := 0
	for _, file := range files {
		tagged, err := file.Read()
		if err != nil {
			return nil, err
		}
		for _, s := range tagged {
			if s.Generated {
				generated++
			} else {
				sentences = append(sentences, fromTagged(s))
			}
		}
	}
	if generated > 0 {
		ctx.Notef("%d sentences of train are generated themselves, and were not learned from", generated)
	}
	return sentences, nil
}

// anchors returns each word to make sentences around, once.
func (s settings) anchors(ctx *sdk.Context, lists []data.Labels, tagged []grow.Sentence) ([]grow.Word, error) {
	loans := grow.Loans(tagged)
	if len(lists) == 0 {
		if s.Native {
			return nil, sdk.ArgErrorf("native", "the native words come from the list in loanwords, which is not given")
		}
		if len(loans) == 0 {
			return nil, sdk.ArgErrorf("train", "no token is tagged as a loanword; tag some, or list them in loanwords")
		}
		return loans, nil
	}
	var words []grow.Word
	seen, untaught := map[grow.Word]bool{}, map[string]bool{}
	for _, list := range lists {
		labels, err := list.Read()
		if err != nil {
			return nil, err
		}
		for _, label := range labels {
			word := grow.Word{Text: strings.Join(strings.Fields(label.Word), "\t"), Label: data.Outside}
			if label.Origin != data.Native {
				word.Label, word.Loan = "B-"+label.Origin, true
			}
			if label.Origin != data.Unknown && (word.Loan || s.Native) && !seen[word] {
				words, seen[word], untaught[donorOf(word)] = append(words, word), true, true
			}
		}
	}
	if len(words) == 0 {
		return nil, sdk.ArgErrorf("loanwords", "no word of the list is a loan")
	}
	delete(untaught, data.Native)
	for _, loan := range loans {
		delete(untaught, donorOf(loan))
	}
	if len(untaught) > 0 {
		ctx.Warnf("the new sentences have types of loan that train does not: %s", strings.Join(slices.Sorted(maps.Keys(untaught)), ", "))
	}
	return words, nil
}

// readCorpus draws sentences evenly from the corpus, in one pass (Vitter 1985).
func (s settings) readCorpus(ctx *sdk.Context, in inputs, label func(text string) grow.Word) ([]grow.Sentence, error) {
	if len(in.Corpus) == 0 {
		return nil, nil
	}
	if in.Language == nil {
		return nil, sdk.ArgErrorf("corpus", "set language too, so that the corpus can be cut into words")
	}
	tokeniser, err := text.NewTokeniser(in.Language, nil, ctx.Threads())
	if err != nil {
		return nil, err
	}
	var drawn [][]int32
	random, met := s.Seed.Rand(0), 0
	for batch, err := range tokeniser.Batches(ctx, in.Corpus) {
		if err != nil {
			return nil, err
		}
		for _, line := range batch {
			for _, tokens := range tokeniser.Sentences(line.Tokens) {
				met++
				if met <= s.CorpusSentences {
					drawn = append(drawn, slices.Clone(tokens))
				} else if place := random.IntN(met); place < len(drawn) {
					drawn[place] = slices.Clone(tokens)
				}
			}
		}
	}
	ctx.Logf("drew %d of the corpus's %d sentences", len(drawn), met)
	forms, sentences := text.Texts(tokeniser.Forms), make([]grow.Sentence, len(drawn))
	for i, tokens := range drawn {
		for _, number := range tokens {
			sentences[i] = append(sentences[i], label(forms[number]))
		}
	}
	return sentences, nil
}
