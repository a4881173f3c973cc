package spantag

import (
	"cmp"
	"context"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/boost"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/crossfit"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// A Tagger is a [Saved] with all worked out that does not depend on the text, so
// that a short text costs little.
type Tagger struct {
	saved *Saved
	// Lexicons are those of training.
	Lexicons []*Lexicon
	// first has the word that stands for each normal spelling.
	first         map[string]*Word
	joiners       map[string]bool // by form
	lexiconModels []*lexiconModel
	grams         map[string]int32
	characters    []*ngram.Model // by class
}

// Tagger prepares a saved stack.
func (s *Saved) Tagger() (*Tagger, error) {
	if !s.isWhole() {
		return nil, ErrDamaged
	}
	t := &Tagger{saved: s, first: make(map[string]*Word, len(s.Words)), joiners: map[string]bool{}}
	met, _ := newLexemes(s.Words)
	for _, l := range met {
		t.first[l.word.Normal] = l.word
		t.restoreClasses(l)
	}
	for _, word := range s.Joiners {
		t.joiners[s.Words[word].Form] = true
	}
	listed := make([]*Lexicon, len(s.Lists))
	crossfit.Each(len(listed), func(i int) { listed[i] = NewLexicon(Source{}, s.Lists[i], nil) })
	t.lexiconModels = append(lexiconModels(listed, met), s.Lexicons...)
	for _, model := range t.lexiconModels {
		t.Lexicons = append(t.Lexicons, model.Lexicon)
	}
	t.grams, t.characters = letterGrams(met), characterModels(met, crossfit.All, len(s.Types)+1)
	return t, nil
}

func (s *Saved) isWhole() bool {
	classes := len(s.Types) + 1
	whole := classes > 1 && len(s.Forests) > 0 && len(s.Words) > 0
	for _, l := range s.Lexicons {
		whole = whole && l.isWhole()
	}
	for _, t := range s.Trained {
		whole = whole && len(t.Shares) == classes && len(t.Classes) == classes
	}
	for _, counts := range s.Stems {
		whole = whole && len(counts.Classes) == classes
	}
	return whole && !slices.ContainsFunc(s.Joiners, func(i int) bool { return i < 0 || i >= len(s.Words) }) && s.fits(s.Words)
}

// fits reports whether words have a match for each of the donors of training.
func (s *Saved) fits(words []Word) bool {
	return !slices.ContainsFunc(words, func(w Word) bool { return len(w.Matches) != len(s.Words[0].Matches) })
}

// Tag tags the text of a corpus that has no training sentences. A sentence's spans
// depend on that sentence alone. A word that the tagger has met must be as it was
// saved. On the text that [Stack] was given, it gives the same spans.
func (t *Tagger) Tag(ctx context.Context, c *Corpus, o StackOptions) ([][]Scored, error) {
	if !t.saved.fits(c.Words) {
		return nil, ErrDamaged
	}
	byWord := make([]*lexeme, len(c.Words))
	for i, w := range c.Words {
		if !w.Lexical {
			continue
		}
		byWord[i] = newLexeme(cmp.Or(t.first[w.Normal], &c.Words[i]))
		if err := t.classify(byWord[i]); err != nil {
			return nil, err
		}
	}
	m := spanModel{t.extractor(c, withVerdicts(byWord, c.Words, o.Trust)), t.saved.Forests, t.saved.Shift}
	if word := slices.IndexFunc(byWord, func(l *lexeme) bool { return l != nil }); word >= 0 {
		columns := len(m.describe(Sentence{Words: []int32{int32(word)}}, Span{End: 1}, blocks, false))
		if slices.ContainsFunc(m.forests, func(f *boost.Model) bool { return f == nil || f.Columns() > columns }) {
			return nil, ErrDamaged
		}
	}
	candidates, err := m.score(ctx, o.Threads)
	return m.decode(candidates, o.Threshold), err
}

// restoreClasses gives a lexeme what training showed of it, if anything.
func (t *Tagger) restoreClasses(l *lexeme) (trained bool) {
	known, trained := t.saved.Trained[l.word.Normal]
	if trained {
		l.shares, l.classes, l.fold = known.Shares, known.Classes, crossfit.Fold(l.word.Stem)
	}
	return trained
}

func (t *Tagger) classify(l *lexeme) error {
	l.addFits(t.lexiconModels, t.first[l.word.Normal] != nil)
	if t.restoreClasses(l) {
		return nil
	}
	l.addLetterGrams(t.grams)
	l.addCharacterModels(t.characters)
	model, classes := t.saved.WordModel, len(t.saved.Types)+1
	if model != nil && !model.Fits(classes, len(l.features.Dense)) {
		return ErrDamaged
	}
	l.classify(model, classes)
	return nil
}

// extractor has the saved counts, and none from the corpus.
func (t *Tagger) extractor(c *Corpus, lexemes []*lexeme) *extractor {
	d := &extractor{Corpus: c, lexemes: lexemes, shapes: c.shapes(), longest: t.saved.Longest, sentences: t.saved.Sentences}
	for _, w := range c.Words {
		d.joiners = append(d.joiners, t.joiners[w.Form])
		d.records = append(d.records, t.saved.Stems[w.Stem].stats(len(t.saved.Types)+1))
	}
	return d
}
