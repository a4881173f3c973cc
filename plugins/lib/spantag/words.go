package spantag

import (
	"cmp"
	"context"
	"hash/crc32"
	"math"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// wordFolds is the number of folds; it is also the fold of a word that
// training does not hold, which gets the model of all the folds.
const wordFolds = 4

// A lexeme is the words that share a normal spelling, out of context.
type lexeme struct {
	word     *Word
	stem     []rune
	fold     int
	shares   []float64 // of its training tokens, by class; nil if it has none
	measures []float64 // against the lexicons and the donors
	features loglinear.Features
	verdict  Verdict
	// classes is the probability of each class, from models that never saw it.
	classes []float64
	heeded  bool // the verdict is mixed into them
}

// newLexemes returns the lexemes, and that of each word or else nil. A lexeme
// is described by its word in first, or else by the first that has its spelling.
func newLexemes(words []Word, first map[string]*Word) (all, byWord []*lexeme) {
	byNormal := map[string]*lexeme{}
	byWord = make([]*lexeme, len(words))
	for i := range words {
		w := &words[i]
		if !w.Lexical {
			continue
		}
		if byNormal[w.Normal] == nil {
			l := &lexeme{word: cmp.Or(first[w.Normal], w), fold: wordFolds}
			l.stem = []rune(l.word.Stem)
			for _, match := range l.word.Matches {
				l.measures = append(l.measures, match.Similarity, indicator(match.Noun))
			}
			byNormal[w.Normal], all = l, append(all, l)
		}
		byWord[i] = byNormal[w.Normal]
		byWord[i].verdict = cmp.Or(byWord[i].verdict, w.Verdict)
	}
	return all, byWord
}

func spellings(all []*lexeme) []string {
	small := make([]string, len(all))
	for i, l := range all {
		small[i] = strings.ToLower(l.word.Form)
	}
	return small
}

// addFits adds the lexemes' measures against each of some lexicons.
func addFits(all []*lexeme, lexicons, threads int, measure func(lexicon int) []fit) {
	var group errgroup.Group
	group.SetLimit(max(threads, 1))
	measured := make([][]fit, lexicons)
	for i := range measured {
		group.Go(func() error { measured[i] = measure(i); return nil })
	}
	_ = group.Wait() // Measuring cannot fail.
	for _, fits := range measured {
		for i, fit := range fits {
			all[i].measures = append(all[i].measures, fit.values()...)
		}
	}
}

// lexemes returns the lexemes of training, measured and put in folds.
func lexemes(c *Corpus, lexicons []*Lexicon, threads int) (all, byWord []*lexeme) {
	all, byWord = newLexemes(c.Words, nil)
	words := spellings(all)
	addFits(all, len(lexicons), threads, func(i int) []fit { return lexicons[i].fitter(words).measure(words, nil) })
	countClasses(c, byWord)
	for _, l := range all {
		if l.shares != nil {
			floats.Scale(1/floats.Sum(l.shares), l.shares)
			// Words that start alike are often related, and stay together.
			l.fold = int(crc32.ChecksumIEEE([]byte(string(l.stem[:min(len(l.stem), 4)]))) % wordFolds)
		}
	}
	return all, byWord
}

// countClasses passes over capitalised and quoted words outside spans. Many are
// foreign names and titles, which only their case and context tell from loans.
func countClasses(c *Corpus, byWord []*lexeme) {
	shapes := c.shapes()
	for _, s := range c.Train {
		v := view{s, shapes}
		for i, word := range s.Words {
			l, label := byWord[word], s.Labels[i]
			_, quoted := v.quotation(Span{Start: i, End: i + 1})
			if l == nil || label == Unlabelled || label == Outside && (shapes[word] != lower || quoted) {
				continue
			}
			if l.shares == nil {
				l.shares = make([]float64, len(c.Types)+1)
			}
			l.shares[label.Class()]++
		}
	}
}

// classifyWords sets the classes of each lexeme, by a log-linear model over its
// measures, its letter n-grams and a character model of each class. It returns
// the model for words that training lacks.
func classifyWords(ctx context.Context, all []*lexeme, classes, threads int) (whole *loglinear.Model, err error) {
	grams := letterGrams(all)
	for _, l := range all {
		l.addLetterGrams(grams)
	}
	eachFold := func(do func(fold int, held []*lexeme) error) error {
		var group errgroup.Group
		group.SetLimit(max(threads, 1))
		for fold := range wordFolds + 1 {
			held := slices.DeleteFunc(slices.Clone(all), func(l *lexeme) bool { return l.fold != fold })
			group.Go(func() error {
				if len(held) == 0 && fold != wordFolds || ctx.Err() != nil {
					return ctx.Err()
				}
				return do(fold, held)
			})
		}
		return group.Wait()
	}
	err = eachFold(func(fold int, held []*lexeme) error {
		models := characterModels(all, fold, classes)
		for _, l := range held {
			l.addCharacterModels(models)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	err = eachFold(func(fold int, held []*lexeme) error {
		model, err := trainFold(all, fold, classes)
		if fold == wordFolds {
			whole = model
		}
		for _, l := range held {
			l.classify(model, classes)
		}
		return err
	})
	return whole, err
}

// eachGram visits the letter n-grams of the stem.
func (l *lexeme) eachGram(visit func(gram string)) {
	const longest = 3
	letters := slices.Concat([]rune{'<'}, l.stem, []rune{'>'})
	for start := range letters {
		for end := start + 1; end <= min(start+longest, len(letters)); end++ {
			visit(string(letters[start:end]))
		}
	}
}

// letterGrams numbers the n-grams that are not rare in training.
func letterGrams(all []*lexeme) map[string]int32 {
	const rare = 3
	counts, numbers := map[string]int{}, map[string]int32{}
	for _, l := range all {
		if l.shares != nil {
			l.eachGram(func(gram string) {
				counts[gram]++
				if counts[gram] == rare {
					numbers[gram] = int32(len(numbers))
				}
			})
		}
	}
	return numbers
}

func (l *lexeme) addLetterGrams(numbers map[string]int32) {
	l.eachGram(func(gram string) {
		if number, ok := numbers[gram]; ok {
			l.features.Sparse = append(l.features.Sparse, number)
		}
	})
}

// characterModels trains a model of each class's stems, without those of one fold.
func characterModels(all []*lexeme, fold, classes int) (models []*ngram.Model) {
	for class := range classes {
		var stems [][]int32
		seen := map[string]bool{}
		for _, l := range all {
			if l.shares != nil && l.fold != fold && l.shares[class] >= 0.5 && !seen[l.word.Stem] {
				seen[l.word.Stem], stems = true, append(stems, l.stem)
			}
		}
		models = append(models, ngram.Train(stems, ngram.Options{Order: 4, Vocabulary: 100}))
	}
	return models
}

func (l *lexeme) addCharacterModels(models []*ngram.Model) {
	l.features.Dense = append(slices.Clone(l.measures), math.Log(float64(len(l.stem)+1)))
	for _, model := range models {
		l.features.Dense = append(l.features.Dense, model.LogProb(l.stem)/math.Sqrt(float64(len(l.stem)+1)))
	}
}

// trainFold returns nil if the other folds have no words.
func trainFold(all []*lexeme, fold, classes int) (*loglinear.Model, error) {
	forms := map[string]float64{}
	for _, l := range all {
		forms[l.word.Stem] += indicator(l.shares != nil)
	}
	var examples []loglinear.Example
	for _, l := range all {
		for class, share := range l.shares {
			if share > 0 && l.fold != fold {
				examples = append(examples, loglinear.Example{Features: l.features, Class: class, Weight: share / forms[l.word.Stem]})
			}
		}
	}
	if len(examples) == 0 {
		return nil, nil
	}
	return loglinear.Train(examples, classes, loglinear.Options{SparseL2: 100, Iterations: 50})
}

func (l *lexeme) classify(model *loglinear.Model, classes int) {
	if model == nil {
		l.classes = slices.Repeat([]float64{1 / float64(classes)}, classes)
		return
	}
	l.classes = model.Probabilities(l.features)
}

// heed mixes a detector's verdict into the classes of a word that training does
// not hold. The detector knows the labels of the others, so it says nothing new.
func (l *lexeme) heed(trust float64) {
	v := l.verdict
	if trust == 0 || v.Probability == 0 || l.shares != nil {
		return
	}
	const doubt = 0.01
	sure, rest := min(v.Probability, 1-doubt), max(1-l.classes[v.Class], 1e-12)
	l.heeded = true
	for class, own := range l.classes {
		theirs := (1 - sure) * own / rest
		if class == v.Class {
			theirs = sure
		}
		l.classes[class] = math.Pow(own, 1-trust) * math.Pow(theirs, trust)
	}
	floats.Scale(1/floats.Sum(l.classes), l.classes)
}
