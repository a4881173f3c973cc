package tagging

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/crf"
	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

type tagSettings struct {
	Method    string  `choices:"default,crf,rule,origins" doc:"default stacks a word model and a span model. crf is a conditional random field. rule puts a threshold on similarity of sound. origins tags each word as the input origins says."`
	Threshold float64 `min:"0.01" max:"0.99" doc:"For default, and for origins without train, the least probability of a span that is tagged. Less finds more loans; more, surer ones."`
	Trust     float64 `min:"0" max:"1" doc:"For default, the weight of origins against its own word model, on words that train lacks."`
	Seed      sdk.Seed
}

type tagInputs struct {
	Train     []data.Tagged             `etymon:",optional" doc:"Tagged sentences to learn from. The method origins can do without."`
	Text      data.Tagged               `doc:"The sentences to tag, from tag_read. Their own tags are not read."`
	Lines     data.Text                 `etymon:",optional" doc:"The lines that hold them, from tag_read. Without it, each sentence is a line."`
	Language  lang.Language             `etymon:",optional" doc:"The recipient, which normalises and stems."`
	Lexicons  map[string][]data.Lexicon `etymon:",optional" doc:"Word lists of the donors and of the recipient, by any names. They are compared with the text by spelling."`
	Catalogue map[string][]data.Lexicon `etymon:",optional" doc:"More word lists by language, which are weighed apart from lexicons, so that the stray foreign words of a frequency list do not spoil a dictionary."`
	Matches   map[string]data.Evidence  `etymon:",optional" doc:"For each donor, the table from tag_match."`
	Origins   data.Origins              `etymon:",optional" doc:"A word-level detector's answers for the words of the text."`
}

type learnedOutputs struct {
	Tagged data.Tagged `doc:"The text with a tag for each token."`
	Lines  Lines       `doc:"A line of JSON for each line: its text, and its loans as spans."`
	Spans  data.Table  `doc:"A row for each loan: line, start, end, text, origin, probability and etymon."`
	Stack  Stack       `doc:"What the default method learned, for tag_apply and tag_pack. The other methods leave it empty."`
}

var tagDefaults = tagSettings{Method: "default", Threshold: 0.4, Trust: 0.8}

// Tag is the stage "tag".
var Tag = sdk.Define("tag", `Learn from tagged sentences, and tag the loanwords of a text.

The default method judges each word by its spelling and the lexicons, and then
each span by its words, case, quotation marks and neighbours. It adapts to how
common new loans are in the text, and saves that with the rest.
tag_network has the neural methods.`,
	tagDefaults, tag).Parallel()

func tag(ctx *sdk.Context, s tagSettings, in tagInputs, out *learnedOutputs) error {
	switch {
	case s.Method == "rule" && len(in.Matches) == 0:
		return sdk.ArgErrorf("matches", "the method rule needs the matches of at least one donor")
	case s.Method == "origins" && !in.Origins.Given():
		return sdk.ArgErrorf("origins", "the method origins needs a detector's answers")
	case s.Method != "origins" && len(in.Train) == 0:
		return sdk.ArgErrorf("train", "the method %s needs tagged sentences", s.Method)
	}
	c, err := in.corpus(ctx, s.Threshold)
	if err != nil {
		return err
	}
	spans, saved, err := s.find(ctx, c, in)
	if err != nil {
		return err
	}
	return errors.Join(c.write(ctx, spans, in.Lines, tagOutputs{out.Tagged, out.Lines, out.Spans}), out.Stack.write(saved))
}

func (in tagInputs) corpus(ctx *sdk.Context, threshold float64) (*corpus, error) {
	if len(in.Train) == 0 {
		return in.detectedCorpus(threshold)
	}
	c, err := readCorpus(ctx, in.Language, in.Train, nil, in.Text)
	if err != nil {
		return nil, err
	}
	return c, errors.Join(c.addMatches(in.Matches), c.addVerdicts(in.Origins))
}

// detectedCorpus takes its types from the detector's answers. A name is not a loan.
func (in tagInputs) detectedCorpus(threshold float64) (*corpus, error) {
	origins, _, err := in.Origins.Read()
	if err != nil {
		return nil, err
	}
	origins = slices.DeleteFunc(origins, func(o data.Origin) bool {
		return o.Name || o.Origin == data.Native || o.Origin == data.Unknown || probabilityOf(o) < threshold
	})
	types := map[string]bool{}
	for _, o := range origins {
		types[o.Origin] = true
	}
	c := newCorpus(slices.Sorted(maps.Keys(types)))
	if err := c.readText(in.Language, in.Text, nil); err != nil {
		return nil, err
	}
	c.setVerdicts(origins)
	return c, nil
}

func (s tagSettings) find(ctx *sdk.Context, c *corpus, in tagInputs) ([][]spantag.Scored, *spantag.Saved, error) {
	switch s.Method {
	case "rule":
		return spantag.WithoutScores(spantag.Rule(&c.Corpus)), nil, nil
	case "origins":
		return spantag.Verdicts(&c.Corpus), nil, nil
	}
	if err := errors.Join(c.readLexicons(ctx, in.Lexicons), c.readLexicons(ctx, in.Catalogue)); err != nil {
		return nil, nil, err
	}
	if s.Method == "crf" {
		spans, err := spantag.CRF(ctx, &c.Corpus, c.lexicons, crf.Options{Epochs: 10, Rate: 0.15, Dropout: 0.3, Progress: ctx.Progress}, s.Seed.Rand(0))
		return spantag.WithoutScores(spans), nil, err
	}
	options := spantag.StackOptions{Threshold: s.Threshold, Trust: s.Trust, Threads: ctx.Threads()}
	return spantag.Stack(ctx, &c.Corpus, c.lexicons, options, s.Seed.Rand(0))
}

// readLexicons leaves out a lexicon that is spelt in other letters than the text.
func (c *corpus) readLexicons(ctx *sdk.Context, lists map[string][]data.Lexicon) error {
	for _, name := range slices.Sorted(maps.Keys(lists)) {
		words, counts, err := readWords(lists[name])
		if err != nil {
			return err
		}
		if spantag.SharesScript(words, c.Words) {
			code, _ := iso.Code(name)
			donor := slices.ContainsFunc(c.Types, func(kind string) bool { return originOf(kind) == code })
			c.lexicons = append(c.lexicons, spantag.NewLexicon(spantag.Source{Language: code, Donor: donor}, words, counts))
		} else {
			ctx.Notef("the lexicon %s is in another script than the text, and is not compared by spelling", name)
		}
	}
	return nil
}

// readWords also returns the counts that the lists give, by the word in lower case.
func readWords(lists []data.Lexicon) (words []string, counts map[string]int, err error) {
	counts = map[string]int{}
	for _, list := range lists {
		before := len(words)
		for entry, err := range list.All() {
			if err != nil {
				return nil, nil, err
			}
			words = append(words, entry.Word)
			if entry.Count > 0 {
				counts[strings.ToLower(entry.Word)] += entry.Count
			}
		}
		if len(words) == before {
			return nil, nil, list.Errorf(0, "has no words")
		}
	}
	return words, counts, nil
}
