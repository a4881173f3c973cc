package tagging

import (
	"cmp"
	"maps"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

const (
	maxTypes = 64
	// maxTokens is the longest piece of a sentence that a tagger sees at once.
	// It bounds the cost of attention on a file with no sentence breaks.
	maxTokens = 256
)

// A corpus is the sentences of a stage's inputs, numbered for the taggers.
type corpus struct {
	spantag.Corpus
	numbers map[string]int32      // of the words, by form
	text    []data.TaggedSentence // Text holds these, cut into pieces

	// The sources of etymons.
	lexicons          []*spantag.Lexicon
	detected, nearest map[borrowing]string
	origins           map[string]string // by the name of a type or donor
}

func newCorpus(types []string) *corpus {
	return &corpus{
		Corpus: spantag.Corpus{Types: types}, numbers: map[string]int32{},
		detected: map[borrowing]string{}, nearest: map[borrowing]string{}, origins: map[string]string{},
	}
}

// origin remembers [originOf], which searches all the names of languages.
func (c *corpus) origin(name string) string {
	if c.origins[name] == "" {
		c.origins[name] = originOf(name)
	}
	return c.origins[name]
}

// readCorpus never reads the tags of the text.
func readCorpus(ctx *sdk.Context, language lang.Language, train, dev []data.Tagged, untagged data.Tagged) (*corpus, error) {
	c := newCorpus(nil)
	taught, err := readAll(train)
	if err != nil {
		return nil, err
	}
	held, err := readAll(dev)
	if err != nil {
		return nil, err
	}
	data.UnifyTypes(taught, held)
	c.Types = slices.Sorted(maps.Keys(countSpans(taught)))
	if len(c.Types) == 0 {
		return nil, sdk.ArgErrorf("train", "no token is tagged as a loan; tag some as in B-rus, or in CoNLL-U put Loan=B-rus in MISC")
	}
	if len(c.Types) > maxTypes {
		return nil, sdk.ArgErrorf("train", "it has %d types of span, and the limit is %d", len(c.Types), maxTypes)
	}
	for _, kind := range slices.Sorted(maps.Keys(countSpans(held))) {
		if !slices.Contains(c.Types, kind) {
			ctx.Warnf("dev has the type %.40q, which train lacks; those spans are passed over", kind)
		}
	}
	c.Train, c.Dev = c.number(taught), c.number(held)
	err = c.readText(language, untagged, nil)
	if err == nil && !slices.ContainsFunc(c.Train, c.hasNative) {
		ctx.Warnf("no word of train is tagged O, so every word may be taken for a loan; _ marks a word as not judged, and O as not borrowed")
	}
	return c, err
}

// readText adds the text, if there is one, and then describes all the words.
func (c *corpus) readText(language lang.Language, untagged data.Tagged, known *lang.Vocabulary) (err error) {
	if untagged.Given() {
		if c.text, err = data.Collect(untagged.Untagged()); err != nil {
			return err
		}
	}
	c.Text = c.number(c.text)
	c.Words, err = describe(orGeneric(language), c.allForms(), known)
	return err
}

func (c *corpus) allForms() []string {
	forms := make([]string, len(c.numbers))
	for form, number := range c.numbers {
		forms[number] = form
	}
	return forms
}

func (c *corpus) hasNative(s spantag.Sentence) bool {
	for i, word := range s.Words {
		if s.Labels[i] == spantag.Outside && c.Words[word].Lexical {
			return true
		}
	}
	return false
}

// readAll lets a file be empty, as an unused part of tag_project is.
func readAll(files []data.Tagged) ([]data.TaggedSentence, error) {
	var all []data.TaggedSentence
	for _, file := range files {
		sentences, err := data.Collect(file.All())
		if err != nil {
			return nil, err
		}
		all = append(all, sentences...)
	}
	return all, nil
}

func (c *corpus) number(sentences []data.TaggedSentence) []spantag.Sentence {
	var pieces []spantag.Sentence
	for _, s := range sentences {
		words, labels := make([]int32, len(s.Tokens)), make([]spantag.Label, len(s.Tokens))
		for i, token := range s.Tokens {
			if _, ok := c.numbers[token]; !ok {
				c.numbers[token] = int32(len(c.numbers))
			}
			words[i], labels[i] = c.numbers[token], c.label(s.Tags[i])
		}
		for start := 0; start < len(words); start += maxTokens {
			end := min(start+maxTokens, len(words))
			pieces = append(pieces, spantag.Sentence{Words: words[start:end], Labels: labels[start:end], Generated: s.Generated})
		}
	}
	return pieces
}

func (c *corpus) label(tag string) spantag.Label {
	switch tag {
	case data.Outside:
		return spantag.Outside
	case data.Unlabelled:
		return spantag.Unlabelled
	}
	switch kind, known := slices.BinarySearch(c.Types, tag[len("B-"):]); {
	case !known:
		return spantag.Unlabelled
	case tag[0] == 'B':
		return spantag.Begin(kind)
	default:
		return spantag.Inside(kind)
	}
}

// addMatches takes, for each donor, the table from tag_match.
func (c *corpus) addMatches(donors map[string]data.Evidence) error {
	for i := range c.Words {
		c.Words[i].Matches = make([]spantag.Match, len(donors))
	}
	for donor, name := range slices.Sorted(maps.Keys(donors)) {
		features, err := donors[name].Read()
		if err != nil {
			return err
		}
		if !slices.Equal(features.Names, matchColumns) {
			return donors[name].Errorf(0, "is not from tag_match: its columns should be word, etymon, similarity and noun")
		}
		for _, row := range features.Rows {
			if number, ok := c.numbers[row.Word]; ok && row.Values[0] > 0 {
				c.Words[number].Matches[donor] = spantag.Match{Similarity: row.Values[0], Noun: row.Values[1] > 0}
				c.noteNearest(row.Word, name, row.Etymon, row.Values[0])
			}
		}
	}
	return nil
}

// noteNearest keeps a donor's word as an etymon, unless most of the sounds differ.
func (c *corpus) noteNearest(form, donor, etymon string, similarity float64) {
	const leastSimilarity = 0.6
	if similarity >= leastSimilarity {
		c.nearest[borrowing{form, c.origin(donor)}] = etymon
	}
}

func (c *corpus) addVerdicts(file data.Origins) error {
	if !file.Given() {
		return nil
	}
	origins, _, err := file.Read()
	c.setVerdicts(origins)
	return err
}

// setVerdicts passes over an answer that names no type of the training tags.
func (c *corpus) setVerdicts(origins []data.Origin) {
	classes := map[string]int{data.Native: 0}
	for kind, name := range slices.Backward(c.Types) {
		classes[c.origin(name)] = kind + 1
	}
	for _, o := range origins {
		number, found := c.numbers[o.Word]
		if class, known := classes[o.Origin]; found && known {
			c.Words[number].Verdict = spantag.Verdict{Class: class, Probability: probabilityOf(o)}
			c.detected[borrowing{o.Word, o.Origin}] = o.Etymon
		}
	}
}

// probabilityOf takes a table with no probabilities to be sure of its answers.
func probabilityOf(o data.Origin) float64 { return cmp.Or(max(o.Probability, 0), 1) }

// addNouns takes every token for a noun if there is no tagger.
func (c *corpus) addNouns(model data.POSModel, language lang.Language) error {
	pos, err := openLabeller(model, language, c.allForms())
	if err != nil {
		return err
	}
	for _, sentences := range [][]spantag.Sentence{c.Train, c.Dev, c.Text} {
		for n := range sentences {
			for _, tag := range pos.Tags(sentences[n].Words) {
				sentences[n].Nouns = append(sentences[n].Nouns, pos == nil || isNoun(tag))
			}
		}
	}
	return nil
}

// mark gives the text the spans that were found in each of its pieces.
func (c *corpus) mark(spans [][]spantag.Scored) {
	for _, s := range c.text {
		for i := range s.Tags {
			s.Tags[i] = data.Outside
		}
		for start := 0; start < len(s.Tags); start, spans = start+maxTokens, spans[1:] {
			for _, span := range spans[0] {
				s.Mark(data.Span{Start: start + span.Start, End: start + span.End, Type: c.Types[span.Type]})
			}
		}
	}
}
