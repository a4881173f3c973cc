package detect

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/plugins/lib/adapt"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// stem fills in the stems of readings, and returns the background: the stems of
// the language at large, commonest first.
func (in prepareInputs) stem(readings []reading, natives, saved []form, stemmed bool) ([]form, error) {
	counts, err := in.corpusCounts()
	if err != nil {
		return nil, err
	}
	corpus := slices.Sorted(maps.Keys(counts))
	known := &lang.Vocabulary{Counts: maps.Clone(counts)}
	var words []string
	for _, r := range readings {
		if r.reason == "" {
			words = append(words, r.normal)
		}
	}
	if len(corpus) == 0 {
		for _, word := range words {
			known.Counts[word] = 1
		}
		for _, forms := range [][]form{natives, saved} {
			for _, f := range forms {
				known.Counts[f.word] = max(1, f.count)
			}
		}
	}
	stems, err := in.Recipient.Stem(slices.Concat(corpus, words), known)
	if err != nil {
		return nil, err
	}
	rest := stems[len(corpus):]
	for i := range readings {
		if r := &readings[i]; r.reason == "" && stemmed {
			r.stem, rest = rest[0], rest[1:]
		}
	}
	if len(saved) > 0 {
		return saved, nil
	}
	paradigms := gather(corpus, stems, counts)
	list := largestFirst(paradigms, func(p *paradigm) int { return p.count })
	// A small corpus says too little about the sounds of the language.
	const enough = 5000
	if len(list) < enough {
		list = slices.Concat(list, stems[len(corpus):], each(natives, func(f form) string { return f.word }))
	}
	background, err := sound(in.Recipient, list)
	for i := range background {
		if p := paradigms[background[i].word]; p != nil {
			background[i].count, background[i].endings = p.count, p.commonest()
		}
	}
	return distinct(background), err
}

// corpusCounts returns the counts of the readable words of the corpus.
func (in prepareInputs) corpusCounts() (map[string]int, error) {
	counts := map[string]int{}
	if !in.Vocabulary.Given() {
		return counts, nil
	}
	words, err := in.Vocabulary.Read()
	if err != nil {
		return nil, err
	}
	normal, reasons, err := readList(in.Recipient, words)
	for i, word := range normal {
		if reasons[i] == "" {
			counts[word] += max(1, words[i].Count)
		}
	}
	return counts, err
}

// A paradigm is the words that share a stem.
type paradigm struct {
	count   int
	endings map[string]int
}

func gather(words, stems []string, counts map[string]int) map[string]*paradigm {
	paradigms := map[string]*paradigm{}
	for i, word := range words {
		p := paradigms[stems[i]]
		if p == nil {
			p = &paradigm{endings: map[string]int{}}
			paradigms[stems[i]] = p
		}
		p.count += counts[word]
		// Stems may change a sound, but seldom their length.
		letters := []rune(word)
		p.endings["-"+string(letters[min(len(letters), len([]rune(stems[i]))):])] += counts[word]
	}
	return paradigms
}

func (p *paradigm) commonest() []string {
	endings := commonestFirst(p.endings)
	return endings[:min(len(endings), 4)]
}

// describe gives forms their chance and what the corpus shows of them. No word
// is scored by a model that has seen it, or those of the corpus would look more
// usual than the rest.
func describe(models chanceModels, corpus map[string]*form, lists ...[]form) {
	for _, forms := range lists {
		for i := range forms {
			f := &forms[i]
			f.chance = round(models.byFold[adapt.Fold(f.word)].LogProb(models.alphabet.Encode(f.sounds)))
			if known := corpus[f.word]; known != nil {
				f.count, f.endings = known.count, known.endings
			}
		}
	}
}

// chanceModels are models of the language at large, each without one fold.
type chanceModels struct {
	alphabet adapt.Alphabet
	byFold   [adapt.Folds]*ngram.Model
}

func learnChance(background []form) chanceModels {
	const chanceOrder = 3
	const most = 30_000 // the rarest stems of a large corpus are mostly names and slips
	alphabet, sample := alphabetOf(background), background[:min(len(background), most)]
	words := each(sample, func(f form) []int32 { return alphabet.Encode(f.sounds) })
	folds := each(sample, func(f form) int { return adapt.Fold(f.word) })
	models := chanceModels{alphabet: alphabet}
	for fold := range models.byFold {
		models.byFold[fold] = alphabet.Look(words, without(folds, fold), chanceOrder)
	}
	return models
}

// chanceShortfall is about how many nats a sound the model of chance loses for being
// learned from only so many words. A donor's lexicon would beat it by that much on any word.
func chanceShortfall(words int) float64 {
	const scale, enough = 2, 500
	return scale * max(0, 1/math.Sqrt(float64(words+1))-1/math.Sqrt(enough))
}

// without returns weights that leave one fold out.
func without(folds []int, fold int) []float64 {
	return each(folds, func(f int) float64 { return indicator(f != fold) })
}

func indicator(on bool) float64 {
	if on {
		return 1
	}
	return 0
}

// showStems spells each stem as the words themselves do if it is among them, or
// else as a dictionary would, but in Latin letters if its word is.
func showStems(language lang.Language, readings []reading) error {
	given := map[string]string{}
	for _, r := range slices.Backward(readings) {
		given[r.normal] = r.word
	}
	stems := sortedSet(each(readings, func(r reading) string { return r.stem }))
	read, err := language.Read(stems)
	if err != nil {
		return err
	}
	for i, r := range readings {
		at, _ := slices.BinarySearch(stems, r.stem)
		spelling := read[at].Standard
		if isLatin(r.word) && !isLatin(spelling) {
			spelling = read[at].Roman
		}
		readings[i].shown = cmp.Or(given[r.stem], spelling)
	}
	return nil
}

func isLatin(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Latin, r) })
}
