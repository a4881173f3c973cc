package spantag

import (
	"context"
	"slices"
	"sync"

	"github.com/etymon-nlp/etymon/plugins/lib/boost"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// A Tagger is a [Saved] with all worked out that does not depend on the text, so
// that a short text costs little.
type Tagger struct {
	*Saved
	// first has the word that stands for each normal spelling.
	first      map[string]*Word
	joiners    map[string]bool // by form
	fitters    []*fitter
	grams      map[string]int32
	characters []*ngram.Model // by class
}

// Tagger prepares a saved stack.
func (s *Saved) Tagger() (*Tagger, error) {
	if !s.isWhole() {
		return nil, ErrDamaged
	}
	t := &Tagger{Saved: s, first: map[string]*Word{}, joiners: map[string]bool{}, fitters: make([]*fitter, len(s.Lexicons))}
	met, _ := newLexemes(s.Words, nil)
	var preparing sync.WaitGroup
	for i, words := range s.Lexicons {
		preparing.Go(func() { t.fitters[i] = NewLexicon(words).fitter(spellings(met)) })
	}
	for _, l := range met {
		t.first[l.word.Normal] = l.word
		t.recallClasses(l)
	}
	for _, word := range s.Joiners {
		t.joiners[s.Words[word].Form] = true
	}
	t.grams, t.characters = letterGrams(met), characterModels(met, wordFolds, len(s.Types)+1)
	preparing.Wait()
	return t, nil
}

func (s *Saved) isWhole() bool {
	classes := len(s.Types) + 1
	whole := classes > 1 && len(s.Forests) > 0 && len(s.Words) > 0
	for _, t := range s.Taught {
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

// Tag tags the text of a corpus that has no training sentences. A word of it that the
// tagger has met must be as it was saved. On the text that [Stack] was given, it
// gives the same spans. The lexicons of the options are not used.
func (t *Tagger) Tag(ctx context.Context, c *Corpus, o StackOptions) ([][]Scored, error) {
	if !t.fits(c.Words) {
		return nil, ErrDamaged
	}
	all, byWord := newLexemes(c.Words, t.first)
	unmet := slices.DeleteFunc(slices.Clone(all), func(l *lexeme) bool { return t.first[l.word.Normal] != nil })
	addFits(all, len(t.fitters), o.Threads, func(i int) []fit { return t.fitters[i].measure(spellings(all), spellings(unmet)) })
	if err := t.classifyWords(all, o.Trust); err != nil {
		return nil, err
	}
	j := judge{describer: newDescriber(c, byWord), forests: t.Forests, share: t.Share}
	t.recall(j.describer)
	if word := slices.IndexFunc(byWord, func(l *lexeme) bool { return l != nil }); word >= 0 {
		columns := len(j.describe(Sentence{Words: []int32{int32(word)}}, Span{End: 1}, blocks, false))
		if slices.ContainsFunc(t.Forests, func(f *boost.Model) bool { return f == nil || f.Columns() > columns }) {
			return nil, ErrDamaged
		}
	}
	return j.tag(ctx, o)
}

// recallClasses gives a lexeme what training showed of it, if anything.
func (t *Tagger) recallClasses(l *lexeme) (taught bool) {
	known, taught := t.Taught[l.word.Normal]
	if taught {
		l.shares, l.classes, l.fold = known.Shares, known.Classes, 0 // any fold but that of new words
	}
	return taught
}

func (t *Tagger) classifyWords(all []*lexeme, trust float64) error {
	classes := len(t.Types) + 1
	for _, l := range all {
		if t.recallClasses(l) {
			continue
		}
		l.addLetterGrams(t.grams)
		l.addCharacterModels(t.characters)
		if t.WordModel != nil && !t.WordModel.Fits(classes, len(l.features.Dense)) {
			return ErrDamaged
		}
		l.classify(t.WordModel, classes)
		l.heed(trust)
	}
	return nil
}

// recall adds what training showed to what the text shows.
func (t *Tagger) recall(d *describer) {
	d.longest = t.Longest
	done := map[*stemRecord]bool{}
	for i, r := range d.records {
		d.joiners[i] = t.joiners[d.Words[i].Form]
		counts, ok := t.Stems[d.Words[i].Stem]
		if !ok || done[r] {
			continue
		}
		done[r], r.classes = true, counts.Classes
		r.tokens, r.named, r.beforeName = r.tokens+counts.Tokens[0], r.named+counts.Tokens[1], r.beforeName+counts.Tokens[2]
		for n, tally := range r.tallies() {
			tally[0].seen, tally[0].loans = float32(counts.Tallies[n][0]), float32(counts.Tallies[n][1])
		}
	}
}
