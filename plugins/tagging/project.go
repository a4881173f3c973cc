package tagging

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/postag"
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

const (
	trainPart = iota
	devPart
	testPart
)

var partNames = [...]string{"train", "dev", "test"}

// A projection is what the labels say of one form.
type projection struct {
	form string
	head string // the labelled word that gives the tag
	tag  string
	part int // the last part that has its spelling or its stem
}

func project(ctx *sdk.Context, s projectSettings, in projectInputs, out *projectOutputs) error {
	tokeniser, sentences, err := s.readCorpus(ctx, in)
	if err != nil {
		return err
	}
	lists := [...][]data.Labels{in.Train, in.Dev, in.Test}
	forms, err := projectForms(in.Language, tokeniser, lists)
	if err != nil {
		return err
	}
	pos, err := openLabeller(in.Tagger, in.Language, text.Texts(tokeniser.Forms))
	if err != nil {
		return err
	}
	s.Seed.Rand(0).Shuffle(len(sentences), func(i, j int) { sentences[i], sentences[j] = sentences[j], sentences[i] })
	out.Sentences, out.Loans = map[string]int{}, map[string]map[string]int{}
	for part, file := range [...]data.Tagged{out.Train, out.Dev, out.Test} {
		name := partNames[part]
		var chosen []data.TaggedSentence
		chosen, sentences = s.choose(part, sentences, forms, pos)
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

func projectForms(language lang.Language, tokeniser *text.Tokeniser, lists [3][]data.Labels) ([]projection, error) {
	var labels []data.Label
	var parts []int
	for part, files := range lists {
		for _, file := range files {
			more, err := file.Read()
			if err != nil {
				return nil, err
			}
			labels, parts = append(labels, more...), append(parts, slices.Repeat([]int{part}, len(more))...)
		}
	}
	spellings := text.Texts(tokeniser.Forms)
	for _, label := range labels {
		spellings = append(spellings, label.Word)
	}
	words, err := describe(language, spellings, nil)
	if err != nil {
		return nil, err
	}
	heads, partOf := map[string]projection{}, map[string]int{}
	for i, word := range words[len(tokeniser.Forms):] {
		tag := tagOf(labels[i].Origin)
		if earlier, ok := heads[word.Normal]; ok && earlier.tag != tag {
			tag = data.Unlabelled
		}
		heads[word.Normal] = projection{head: word.Normal, tag: tag, part: parts[i]}
		partOf[word.Normal], partOf[word.Stem] = parts[i], parts[i]
	}
	forms := make([]projection, len(tokeniser.Forms))
	for i, word := range words[:len(forms)] {
		head := cmp.Or(heads[word.Normal], heads[word.Stem])
		forms[i] = projection{word.Form, head.head, head.tag, max(partOf[word.Normal], partOf[word.Stem])}
		if head.tag == "" || head.part != forms[i].part {
			forms[i].tag = data.Unlabelled
		}
	}
	return forms, nil
}

func tagOf(origin string) string {
	switch origin {
	case data.Native:
		return data.Outside
	case data.Unknown:
		return data.Unlabelled
	}
	return "B-" + origin
}

// choose tags the sentences of one part, and returns the rest too.
func (s projectSettings) choose(part int, sentences [][]int32, forms []projection, pos *postag.Labeller) (chosen []data.TaggedSentence, rest [][]int32) {
	uses := map[string]int{}
	wanted := func(number int32) bool {
		f := &forms[number]
		return f.part == part && f.tag != data.Unlabelled && uses[f.head] < s.PerStem
	}
	heldOut := func(number int32) bool { return part == trainPart && forms[number].part == testPart }
	for _, sentence := range sentences {
		if len(chosen) == s.Sentences || !slices.ContainsFunc(sentence, wanted) || slices.ContainsFunc(sentence, heldOut) {
			rest = append(rest, sentence)
			continue
		}
		skipped, useful := make([]bool, len(sentence)), false
		for i, tag := range pos.Tags(sentence) {
			skipped[i] = slices.Contains(s.Skip, tag)
			useful = useful || !skipped[i] && wanted(sentence[i])
		}
		if !useful {
			rest = append(rest, sentence)
			continue
		}
		var tagged data.TaggedSentence
		for i, number := range sentence {
			f := &forms[number]
			tag := f.tag
			switch {
			case !text.IsWord(f.form):
				tag = data.Outside
			case skipped[i] || f.part != part || part != trainPart && uses[f.head] >= s.PerStem:
				tag = data.Unlabelled
			default:
				uses[f.head]++
			}
			tagged.Tokens, tagged.Tags = append(tagged.Tokens, f.form), append(tagged.Tags, tag)
		}
		chosen = append(chosen, tagged)
	}
	return chosen, rest
}
