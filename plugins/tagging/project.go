package tagging

import (
	"fmt"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

type projectSettings struct {
	Sentences int      `min:"1" doc:"The most sentences in each part."`
	PerStem   int      `min:"1" doc:"A sentence is taken if it has a labelled word whose stem has been tagged fewer times than this. In dev and test no stem is tagged more often, so that a few common words do not decide the score."`
	MinTokens int      `min:"1" doc:"Shorter sentences are passed over."`
	MaxTokens int      `min:"1" doc:"Longer sentences are passed over."`
	Skip      []string `doc:"Parts of speech whose tokens get no label, if there is a tagger."`
	Seed      sdk.Seed
}

type projectInputs struct {
	Language lang.Language `doc:"The language of the corpus."`
	Corpus   []data.Text   `doc:"Running text: files or folders."`
	Train    []data.Labels `doc:"The words that label the training sentences."`
	Dev      []data.Labels `etymon:",optional" doc:"The words that label the development sentences."`
	Test     []data.Labels `etymon:",optional" doc:"The words that label the test sentences."`
	Tagger   data.POSModel `etymon:",optional" doc:"A part-of-speech tagger from pos_train."`
}

type projectOutputs struct {
	Train     data.Tagged               `doc:"Sentences in which no stem of test occurs, even unlabelled."`
	Dev       data.Tagged               `doc:"Sentences in which only the words of dev are labelled."`
	Test      data.Tagged               `doc:"Sentences in which only the words of test are labelled."`
	Sentences map[string]int            `doc:"The number of sentences in each part."`
	Loans     map[string]map[string]int `doc:"For each part, the number of tokens from each donor."`
}

// Project is the stage "tag_project".
var Project = sdk.Define("tag_project", `Make tagged sentences from labelled words and a corpus.

A token gets the label of its own spelling, or else of its stem. A token with no
label, with labels that disagree, or with a part of speech in skip is tagged _,
and is neither taught nor scored. Numbers and punctuation are O. A sentence is in
one part only. A stem that two lists share belongs to the later.`,
	projectSettings{Sentences: 2000, PerStem: 3, MinTokens: 4, MaxTokens: 30, Skip: []string{"VERB", "AUX"}}, project).Parallel()

var partNames = [...]string{spantag.TrainPart: "train", spantag.DevPart: "dev", spantag.TestPart: "test"}

func project(ctx *sdk.Context, s projectSettings, in projectInputs, out *projectOutputs) error {
	tokeniser, sentences, err := s.readCorpus(ctx, in)
	if err != nil {
		return err
	}
	lists := [...][]data.Labels{in.Train, in.Dev, in.Test}
	forms := text.Texts(tokeniser.Forms)
	projector, origins, err := newProjector(in.Language, forms, lists)
	if err != nil {
		return err
	}
	pos, err := openLabeller(in.Tagger, in.Language, forms)
	if err != nil {
		return err
	}
	projector.PerStem = s.PerStem
	projector.Skip = func(sentence []int32) (skipped []bool) {
		for _, tag := range pos.Tags(sentence) {
			skipped = append(skipped, slices.Contains(s.Skip, tag))
		}
		return skipped
	}
	s.Seed.Rand(0).Shuffle(len(sentences), func(i, j int) { sentences[i], sentences[j] = sentences[j], sentences[i] })
	out.Sentences, out.Loans = map[string]int{}, map[string]map[string]int{}
	for part, file := range [...]data.Tagged{out.Train, out.Dev, out.Test} {
		name := partNames[part]
		labelled, rest := projector.Choose(spantag.Part(part), sentences, s.Sentences)
		chosen := spellOut(labelled, forms, origins)
		sentences = rest
		if len(chosen) == 0 && len(lists[part]) > 0 {
			return sdk.ArgErrorf(name, "no sentence of the corpus that could be used has one of these words")
		}
		out.Sentences[name], out.Loans[name] = len(chosen), countSpans(chosen)
		if len(chosen) > 0 {
			ctx.Notef("%s: %d sentences, with %s", name, len(chosen), describeCounts(out.Loans[name]))
		}
		if err := file.Write(slices.Values(chosen)); err != nil {
			return err
		}
	}
	return nil
}

// readCorpus returns each distinct sentence of a usable length.
func (s projectSettings) readCorpus(ctx *sdk.Context, in projectInputs) (*text.Tokeniser, [][]int32, error) {
	tokeniser, err := text.NewTokeniser(in.Language, nil, ctx.Threads())
	if err != nil {
		return nil, nil, err
	}
	var sentences [][]int32
	seen := map[string]bool{}
	for batch, err := range tokeniser.Batches(ctx, in.Corpus) {
		if err != nil {
			return nil, nil, err
		}
		for _, line := range batch {
			for _, sentence := range tokeniser.Sentences(line.Tokens) {
				if len(sentence) < s.MinTokens || len(sentence) > s.MaxTokens {
					continue
				}
				if key := fmt.Sprint(sentence); !seen[key] {
					seen[key], sentences = true, append(sentences, sentence)
				}
			}
		}
	}
	return tokeniser, sentences, nil
}

// newProjector also returns the origins that the types of its labels number.
func newProjector(language lang.Language, forms []string, lists [3][]data.Labels) (*spantag.Projector, []string, error) {
	var origins []string
	var headwords []spantag.Headword
	spellings := slices.Clone(forms)
	for part, files := range lists {
		for _, file := range files {
			labels, err := file.Read()
			if err != nil {
				return nil, nil, err
			}
			for _, l := range labels {
				if !slices.Contains(origins, l.Origin) {
					origins = append(origins, l.Origin)
				}
				h := spantag.Headword{Label: spantag.Begin(slices.Index(origins, l.Origin)), Part: spantag.Part(part)}
				switch l.Origin {
				case data.Native:
					h.Label = spantag.Outside
				case data.Unknown:
					h.Label = spantag.Unlabelled
				}
				headwords, spellings = append(headwords, h), append(spellings, l.Word)
			}
		}
	}
	words, err := describe(language, spellings, nil)
	if err != nil {
		return nil, nil, err
	}
	for i := range headwords {
		headwords[i].Word = words[len(forms)+i]
	}
	return spantag.NewProjector(words[:len(forms)], headwords), origins, nil
}

func spellOut(sentences []spantag.Sentence, forms, origins []string) []data.TaggedSentence {
	tagged := make([]data.TaggedSentence, len(sentences))
	for n, s := range sentences {
		for i, label := range s.Labels {
			tag := data.Unlabelled
			if label == spantag.Outside {
				tag = data.Outside
			} else if label != spantag.Unlabelled {
				tag = "B-" + origins[label.Class()-1]
			}
			tagged[n].Tokens, tagged[n].Tags = append(tagged[n].Tokens, forms[s.Words[i]]), append(tagged[n].Tags, tag)
		}
	}
	return tagged
}
