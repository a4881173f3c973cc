package spantag

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/crossfit"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// A lexeme is the words that share a normal spelling, out of context.
type lexeme struct {
	word     *Word
	stem     []rune
	fold     int
	shares   []float64 // of its training tokens, by class; nil if it has none
	measures []float64 // against the lexicons and the donors
	features loglinear.Features
	// A word that the recipient has too, such as "digital" in Spanish, may be part
	// of a loan. So spans are told whether a donor lists it, and how well it fits one.
	inDonor  bool
	donorFit float64
	// classes is the probability of each class, from models that never saw it.
	classes      []float64
	interpolated bool // with a detector's verdict
}

func newLexeme(w *Word) *lexeme {
	l := &lexeme{word: w, stem: []rune(w.Stem), fold: crossfit.All, donorFit: math.NaN()}
	for _, match := range w.Matches {
		l.measures = append(l.measures, match.Similarity, indicator(match.Noun))
	}
	return l
}

// newLexemes returns the lexemes, and that of each word or else nil. The first
// word with a normal spelling stands for them all.
func newLexemes(words []Word) (all, byWord []*lexeme) {
	byNormal := map[string]*lexeme{}
	byWord = make([]*lexeme, len(words))
	for i, w := range words {
		if !w.Lexical {
			continue
		}
		if byNormal[w.Normal] == nil {
			byNormal[w.Normal] = newLexeme(&words[i])
			all = append(all, byNormal[w.Normal])
		}
		byWord[i] = byNormal[w.Normal]
	}
	return all, byWord
}

func (l *lexeme) spelling() string { return strings.ToLower(l.word.Form) }

func lexiconModels(lexicons []*Lexicon, all []*lexeme) []*lexiconModel {
	spellings := make([]string, len(all))
	for i, l := range all {
		spellings[i] = l.spelling()
	}
	models := make([]*lexiconModel, len(lexicons))
	crossfit.Each(len(models), func(i int) { models[i] = lexicons[i].model(spellings) })
	return models
}

// addFits adds the measures against each lexicon. Counted is whether the models
// were made with this word.
func (l *lexeme) addFits(models []*lexiconModel, counted bool) {
	for _, model := range models {
		f := model.measure(l.spelling(), counted)
		l.measures = append(l.measures, f.values()...)
		if len(model.Counts) > 0 {
			l.measures = append(l.measures, model.frequency(l.spelling()))
		}
		if !model.Donor {
			continue
		}
		l.inDonor = l.inDonor || f.entry || f.name
		if math.IsNaN(l.donorFit) || f.long > l.donorFit {
			l.donorFit = f.long
		}
	}
}

// trainingLexemes returns the lexemes of a corpus, measured and put in folds, and what measured them.
func trainingLexemes(c *Corpus, lexicons []*Lexicon) (all, byWord []*lexeme, models []*lexiconModel) {
	all, byWord = newLexemes(c.Words)
	models = lexiconModels(lexicons, all)
	countClasses(c, byWord)
	for _, l := range all {
		l.addFits(models, true)
		if l.shares != nil {
			floats.Scale(1/floats.Sum(l.shares), l.shares)
			l.fold = crossfit.Fold(l.word.Stem)
		}
	}
	return all, byWord, models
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
func classifyWords(ctx context.Context, all []*lexeme, classes int) (*loglinear.Model, error) {
	grams := letterGrams(all)
	characters := crossfit.Fit(func(without int) []*ngram.Model { return characterModels(all, without, classes) })
	for _, l := range all {
		l.addLetterGrams(grams)
		l.addCharacterModels(characters.For(l.fold))
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var errs [crossfit.Folds + 1]error
	models := crossfit.Fit(func(without int) (model *loglinear.Model) {
		model, errs[without] = trainFold(all, without, classes)
		return model
	})
	for _, l := range all {
		l.classify(models.For(l.fold), classes)
	}
	return models.Whole, cmp.Or(ctx.Err(), errors.Join(errs[:]...))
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

// withVerdicts returns each word's lexeme, interpolated with the word's verdict
// if training lacks it. The detector was given the labels of the others.
func withVerdicts(byWord []*lexeme, words []Word, trust float64) []*lexeme {
	byWord = slices.Clone(byWord)
	for i, l := range byWord {
		if v := words[i].Verdict; l != nil && l.shares == nil && trust > 0 && v.Probability > 0 {
			byWord[i] = l.interpolate(v, trust)
		}
	}
	return byWord
}

// interpolate returns a copy whose classes are p ∝ own^(1−trust) · detector^trust.
// What the verdict leaves to the other classes is shared as the word model shares it.
func (l lexeme) interpolate(v Verdict, trust float64) *lexeme {
	const surest = 0.99
	sure, rest := min(v.Probability, surest), max(1-l.classes[v.Class], 1e-12)
	l.classes, l.interpolated = slices.Clone(l.classes), true
	for class, own := range l.classes {
		theirs := (1 - sure) * own / rest
		if class == v.Class {
			theirs = sure
		}
		l.classes[class] = math.Pow(own, 1-trust) * math.Pow(theirs, trust)
	}
	floats.Scale(1/floats.Sum(l.classes), l.classes)
	return &l
}
