package tagging

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/plugins/lib/compact"
	"github.com/etymon-nlp/etymon/plugins/lib/filter"
	"github.com/etymon-nlp/etymon/plugins/lib/modelzip"
	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// IsModel reports whether a file is a saved tagger, of any version.
func IsModel(path string) bool { return modelFormat.Holds(path) }

// lineTagger is a saved tagger, ready to answer.
type lineTagger struct {
	*savedTagger
	language  lang.Language
	tokeniser *text.Tokeniser
	codes     []string // of the donors
	matchers  []*matcher
	detector  filter.Filter // nil if it has none
	unmet     filter.Memo[spantag.Word]
}

// Filter tags the loans of each line. It gets the recipient by its code from
// language, and has the model's detector, if there is one, opened by detector.
func (m Model) Filter(language func(code string) (lang.Language, error), detector func(data.File) (filter.Filter, error)) (filter.Filter, error) {
	dir, err := os.MkdirTemp("", "etymon")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	about, p, err := m.extract(dir)
	if err != nil {
		return nil, m.Errorf(0, "%w", err)
	}
	t := &lineTagger{language: orGeneric(nil), codes: about.Donors, unmet: filter.Memo[spantag.Word]{}}
	if about.Recipient != "" {
		if t.language, err = language(about.Recipient); err != nil {
			return nil, err
		}
	}
	t.tokeniser, err = text.NewTokeniser(t.language, text.Lexicons(p.Vocabulary, about.Segments), 1)
	if err != nil {
		return nil, err
	}
	var opening errgroup.Group
	opening.Go(func() (err error) {
		t.savedTagger, err = p.Stack.open(t.language)
		return err
	})
	opening.Go(func() error { return t.readDonors(m, about.Version, p) })
	if about.Detector {
		t.detector, err = detector(p.Detector)
	}
	return t.answer, cmp.Or(opening.Wait(), err)
}

func (m Model) extract(dir string) (about manifest, p parts, err error) {
	if err := modelFormat.ReadManifest(m.Path, &about); err != nil {
		return about, p, err
	}
	files := 0
	next := func() data.File {
		files++
		return data.File{Path: filepath.Join(dir, strconv.Itoa(files)), Name: m.Name}
	}
	p = parts{Stack{next()}, data.Words{File: next()}, map[string]data.SoundedLexicon{}, map[string]data.Words{}, next(), data.Words{File: next()}}
	if about.Version > 1 { // it has the pronunciations, which stand for the lexicons
		return about, p, modelFormat.Extract(m.Path, p.byName(about), runtime.NumCPU())
	}
	for _, donor := range about.Donors {
		p.Lexicons[donor] = data.SoundedLexicon{File: next()}
	}
	for _, donor := range about.WithPOS {
		p.POS[donor] = data.Words{File: next()}
	}
	return about, p, modelFormat.Extract(m.Path, p.byName(about), runtime.NumCPU())
}

func (t *lineTagger) readDonors(m Model, version int, p parts) error {
	if len(t.codes) == 0 {
		return nil
	}
	words, err := readKnown(p.Words, nil)
	if err != nil {
		return err
	}
	sounds, err := sampleSounds(t.language, words)
	if err != nil {
		return err
	}
	t.matchers = make([]*matcher, len(t.codes))
	var reading errgroup.Group
	for i, donor := range t.codes {
		reading.Go(func() error {
			said, err := m.pronunciations(version, p, donor)
			if err != nil {
				return err
			}
			t.matchers[i], err = said.matcher(sounds)
			if err != nil {
				return m.Errorf(0, "is damaged: %s: %w", soundsPart(donor), err)
			}
			return nil
		})
	}
	return reading.Wait()
}

func (m Model) pronunciations(version int, p parts, donor string) (said pronunciations, _ error) {
	if version == 1 {
		return p.pronunciations(donor)
	}
	content, err := modelzip.Read(m.Path, soundsPart(donor))
	if err != nil {
		return said, m.Errorf(0, "%w", err)
	}
	if err := compact.Unmarshal(content, &said); err != nil {
		return said, m.Errorf(0, "is damaged: %s: %w", soundsPart(donor), err)
	}
	return said, nil
}

// describeUnmet stems and matches words as tag_apply and tag_match would.
func (t *lineTagger) describeUnmet(ctx context.Context, forms []string) ([]spantag.Word, error) {
	words, err := describe(t.language, forms, t.known)
	if err != nil || len(t.codes) == 0 {
		return words, err
	}
	stems := make([]string, len(forms))
	for i, w := range words {
		words[i].Matches = make([]spantag.Match, len(t.codes))
		if w.Lexical {
			stems[i] = w.Stem
		}
	}
	sounds, err := likeliestSounds(t.language, stems)
	for donor, m := range t.matchers {
		found, searchErr := m.nearest(ctx, sounds, runtime.NumCPU())
		for i, best := range found {
			words[i].Matches[donor] = best.Match
		}
		err = cmp.Or(err, searchErr)
	}
	return words, err
}

// cut returns the sentences of some lines, and how many each line has.
func (t *lineTagger) cut(lines []string) (sentences []data.TaggedSentence, lengths []int, err error) {
	tokeniser := t.tokeniser.Fresh()
	cut, err := tokeniser.Tokenise(lines)
	for _, line := range cut {
		more := sentencesOf(tokeniser, line)
		sentences, lengths = append(sentences, more...), append(lengths, len(more))
	}
	return sentences, lengths, err
}

// read makes a corpus of some sentences.
func (t *lineTagger) read(ctx context.Context, sentences []data.TaggedSentence) (*corpus, error) {
	c := t.newCorpus()
	c.text = slices.Clone(sentences)
	for n, s := range c.text {
		c.text[n].Tags = slices.Repeat([]string{data.Unlabelled}, len(s.Tokens))
	}
	c.Text = c.number(c.text)
	c.Words = make([]spantag.Word, len(c.numbers))
	var forms []string
	for form, number := range c.numbers {
		w, ok := t.met[form]
		if !ok {
			forms = append(forms, form)
		}
		c.Words[number] = w
	}
	unmet, err := t.unmet.Get(forms, func(forms []string) ([]spantag.Word, error) { return t.describeUnmet(ctx, forms) })
	for _, w := range unmet {
		c.Words[c.numbers[w.Form]] = w
	}
	return c, err
}

// detect returns what the detector, if there is one, says of the words of some sentences.
func (t *lineTagger) detect(ctx context.Context, sentences []data.TaggedSentence) (origins []data.Origin, err error) {
	if t.detector == nil {
		return nil, nil
	}
	var entries []string
	for _, s := range sentences {
		for _, token := range s.Tokens {
			if text.IsWord(token) {
				entries = append(entries, token+"\t") // as a headword, which the detector does not cut again
			}
		}
	}
	answers, err := t.detector(ctx, entries)
	for _, answer := range answers {
		for _, span := range answer.Spans {
			origins = append(origins, data.Origin{Word: span.Text, Origin: span.Origin, Probability: span.Probability, Etymon: span.Etymon})
		}
	}
	return origins, err
}

func (t *lineTagger) answer(ctx context.Context, lines []string) ([]filter.Answer, error) {
	sentences, lengths, err := t.cut(lines)
	if err != nil {
		return nil, err
	}
	var detecting errgroup.Group
	var origins []data.Origin
	detecting.Go(func() (err error) {
		origins, err = t.detect(ctx, sentences)
		return err
	})
	c, err := t.read(ctx, sentences)
	if err := cmp.Or(detecting.Wait(), err); err != nil {
		return nil, err
	}
	c.setVerdicts(origins)
	found, err := t.Tag(ctx, &c.Corpus, spantag.StackOptions{Threshold: tagDefaults.Threshold, Trust: tagDefaults.Trust, Threads: runtime.NumCPU()})
	if err != nil {
		return nil, err
	}
	if err := t.findNearest(ctx, c, found); err != nil {
		return nil, err
	}
	loans, err := c.locate(found, lines, nil)
	if err != nil {
		return nil, err
	}
	c.mark(found)
	answers, tagged := make([]filter.Answer, len(lines)), c.text
	for i, length := range lengths {
		for _, l := range loans[i] {
			answers[i].Spans = append(answers[i].Spans, filter.Span{Place: l.Place, Origin: l.Origin, Probability: l.Probability, Etymon: l.Etymon})
		}
		if isFence(lines[i]) {
			answers[i].Warning = fenceWarning
		}
		answers[i].Plain, tagged = taggedRows(tagged[:length]), tagged[length:]
	}
	return answers, nil
}

func taggedRows(sentences []data.TaggedSentence) string {
	var rows strings.Builder
	for _, s := range sentences {
		for i, token := range s.Tokens {
			rows.WriteString(token + "\t" + s.Tags[i] + "\n")
		}
	}
	return rows.String()
}

// findNearest seeks the donor's word that is nearest in sound, for each loan of one word.
func (t *lineTagger) findNearest(ctx context.Context, c *corpus, found [][]spantag.Scored) error {
	sought := map[borrowing]bool{}
	for n, piece := range c.Text {
		for _, s := range found[n] {
			w, donor := c.Words[piece.Words[s.Start]], slices.Index(t.codes, c.origin(c.Types[s.Type]))
			if donor < 0 || s.End-s.Start > 1 || sought[borrowing{w.Form, t.codes[donor]}] {
				continue
			}
			sought[borrowing{w.Form, t.codes[donor]}] = true
			sounds, err := likeliestSounds(t.language, []string{w.Stem})
			if err != nil {
				return err
			}
			best, err := t.matchers[donor].nearest(ctx, sounds, 1)
			if err != nil {
				return err
			}
			c.noteNearest(w.Form, t.codes[donor], best[0].etymon, best[0].Similarity)
		}
	}
	return nil
}
