package tagging

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/plugins/lib/filter"
	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// IsModel reports whether a file is a saved tagger, of any version.
func IsModel(path string) bool { return modelFormat.Holds(path) }

// lineTagger is a saved tagger, ready to answer.
type lineTagger struct {
	*spantag.Tagger
	language lang.Language
	met      map[string]spantag.Word // by form
	known    *lang.Vocabulary
	donors   []string
	matchers []*matcher
	detector filter.Filter // nil if it has none
	unmet    filter.Memo[spantag.Word]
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
	t := &lineTagger{language: orGeneric(nil), donors: about.Donors, unmet: filter.Memo[spantag.Word]{}}
	if about.Recipient != "" {
		if t.language, err = language(about.Recipient); err != nil {
			return nil, err
		}
	}
	var opening errgroup.Group
	opening.Go(func() error { return t.readStack(p.Stack) })
	opening.Go(func() error { return t.readDonors(p) })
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
	p = parts{Stack{next()}, data.Words{File: next()}, map[string]data.SoundedLexicon{}, map[string]data.Words{}, next()}
	for _, donor := range about.Donors {
		p.Lexicons[donor] = data.SoundedLexicon{File: next()}
	}
	for _, donor := range about.WithPOS {
		p.POS[donor] = data.Words{File: next()}
	}
	return about, p, modelFormat.Extract(m.Path, p.byName(), runtime.NumCPU())
}

func (t *lineTagger) readStack(stack Stack) error {
	saved, err := stack.read()
	if err != nil {
		return err
	}
	t.met, t.known = make(map[string]spantag.Word, len(saved.Words)), &lang.Vocabulary{Counts: make(map[string]int, len(saved.Words))}
	for _, w := range saved.Words {
		t.met[w.Form] = w
		t.known.Counts[w.Normal]++
	}
	t.Tagger, err = saved.Tagger()
	return stack.explain(err)
}

// soundSample is how many of the recipient's words are read to find which sounds it has.
const soundSample = 2000

func (t *lineTagger) readDonors(p parts) error {
	if len(t.donors) == 0 {
		return nil
	}
	words, err := p.Words.Read()
	if err != nil {
		return err
	}
	var sample []string
	for i := 0; i < len(words); i += 1 + len(words)/soundSample {
		sample = append(sample, words[i].Word)
	}
	sounds, err := likeliestSounds(t.language, sample)
	if err != nil {
		return err
	}
	t.matchers = make([]*matcher, len(t.donors))
	var reading errgroup.Group
	for i, donor := range t.donors {
		var pos []data.Words
		if file, ok := p.POS[donor]; ok {
			pos = append(pos, file)
		}
		reading.Go(func() (err error) {
			t.matchers[i], err = newMatcher(p.Lexicons[donor], pos, regexp.MustCompile(matchDefaults.NotNoun), sounds)
			return err
		})
	}
	return reading.Wait()
}

// describeUnmet stems and matches words as tag_apply and tag_match would.
func (t *lineTagger) describeUnmet(ctx context.Context, forms []string) ([]spantag.Word, error) {
	described, err := describeAmong(t.language, forms, t.known)
	if err != nil {
		return nil, err
	}
	words, stems := make([]spantag.Word, len(forms)), make([]string, len(forms))
	for i, w := range described {
		words[i] = spantag.Word{Form: w.Form, Normal: w.Normal, Stem: w.Stem, Lexical: text.IsWord(w.Form), Matches: make([]spantag.Match, len(t.donors))}
		if words[i].Lexical {
			stems[i] = w.Stem
		}
	}
	if len(t.donors) == 0 {
		return words, nil
	}
	sounds, err := likeliestSounds(t.language, stems)
	for donor, m := range t.matchers {
		found, searchErr := m.nearest(ctx, sounds, 1)
		for i, best := range found {
			words[i].Matches[donor] = best.Match
		}
		err = cmp.Or(err, searchErr)
	}
	return words, err
}

// read makes a corpus of one line.
func (t *lineTagger) read(ctx context.Context, line string) (*corpus, error) {
	tokeniser, err := text.NewTokeniser(t.language, nil, 1)
	if err != nil {
		return nil, err
	}
	cut, err := tokeniser.Tokenise([]string{line})
	if err != nil {
		return nil, err
	}
	c := &corpus{Corpus: spantag.Corpus{Types: t.Types}, numbers: map[string]int32{}, text: sentencesOf(tokeniser, cut[0])}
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

func (t *lineTagger) answer(ctx context.Context, lines []string) (answers []filter.Answer, err error) {
	answers = make([]filter.Answer, len(lines))
	if t.detector != nil {
		untabbed := make([]string, len(lines))
		for i, line := range lines {
			untabbed[i] = strings.ReplaceAll(line, "\t", " ") // to a detector, a gloss follows a tab
		}
		if answers, err = t.detector(ctx, untabbed); err != nil {
			return nil, err
		}
	}
	for i, line := range lines {
		if answers[i], err = t.tagLine(ctx, line, answers[i].Spans); err != nil {
			return nil, err
		}
	}
	return answers, nil
}

// tagLine heeds what the detector has said of the line's words.
func (t *lineTagger) tagLine(ctx context.Context, line string, detected []filter.Span) (answer filter.Answer, err error) {
	c, err := t.read(ctx, line)
	if err != nil {
		return answer, err
	}
	verdicts := map[string]data.Origin{}
	for _, span := range detected {
		verdicts[span.Text] = data.Origin{Word: span.Text, Origin: span.Origin, Probability: span.Probability, Etymon: span.Etymon}
	}
	c.heed(slices.Collect(maps.Values(verdicts)))
	found, err := t.Tag(ctx, &c.Corpus, spantag.StackOptions{Threshold: tagDefaults.Threshold, Trust: tagDefaults.Trust, Threads: 1})
	if err != nil {
		return answer, err
	}
	c.mark(spantag.Unscored(found))
	var tokens, rows []string
	for _, s := range c.text {
		for i, token := range s.Tokens {
			tokens, rows = append(tokens, token), append(rows, token+"\t"+s.Tags[i]+"\n")
		}
	}
	answer.Plain = strings.Join(rows, "")
	places := filter.Locate(line, tokens)
	for n, piece := range c.Text {
		for _, s := range found[n] {
			span := filter.Span{Place: places[s.Start].Through(places[s.End-1], line), Origin: t.Types[s.Type], Probability: s.Probability}
			if verdict := verdicts[span.Text]; verdict.Origin == originOf(span.Origin) {
				span.Etymon = verdict.Etymon
			} else if s.End-s.Start == 1 {
				span.Etymon, err = t.etymon(ctx, c.Words[piece.Words[s.Start]], originOf(span.Origin))
			}
			if err != nil {
				return answer, err
			}
			answer.Spans = append(answer.Spans, span)
		}
		places = places[len(piece.Words):]
	}
	return answer, nil
}

// minEtymonSimilarity keeps a loan from being given an etymon that most of its sounds differ from.
const minEtymonSimilarity = 0.6

// etymon returns the donor's word that is nearest in sound, if the tagger has that donor.
func (t *lineTagger) etymon(ctx context.Context, w spantag.Word, donor string) (string, error) {
	at := slices.Index(t.donors, donor)
	if at < 0 || w.Matches[at].Similarity < minEtymonSimilarity {
		return "", nil
	}
	sounds, err := likeliestSounds(t.language, []string{w.Stem})
	if err != nil {
		return "", err
	}
	found, err := t.matchers[at].nearest(ctx, sounds, 1)
	return found[0].etymon, err
}
