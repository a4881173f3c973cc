package detect

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A describer names the traits of words.
type describer struct {
	corpus map[string]*form
	vowels map[string]bool
	// sequels lists the commonest ways in which the corpus goes on from some letters.
	sequels func(start string) sequels
	// sources holds each word's likeliest etymon in each donor.
	sources map[string][]etymon
}

func newDescriber(forms, background []form, sources map[string][]etymon) describer {
	d := describer{sources: sources, corpus: byWord(background), vowels: map[string]bool{}, sequels: findSequels(background)}
	for _, segment := range alphabetOf(forms) {
		d.vowels[segment] = isVowel(segment)
	}
	return d
}

// shape returns the traits of a word's sounds, and of its parts.
func (d describer) shape(f form) []string {
	var vowels, pattern []string
	for _, segment := range f.sounds {
		if d.vowels[segment] {
			vowels, pattern = append(vowels, segment), append(pattern, segment)
		} else {
			pattern = append(pattern, "C")
		}
	}
	traits := []string{"syllables " + strconv.Itoa(len(vowels))}
	traits = appendRuns(traits, "sounds ", f.sounds, 1, 4)
	traits = appendRuns(traits, "vowels ", vowels, 2, 3)
	traits = appendRuns(traits, "pattern ", pattern, 4, 5)
	traits = append(traits, "template "+strings.Join(pattern, " "))
	for _, ending := range f.endings {
		traits = append(traits, "takes "+ending)
	}
	for stem, rest := range d.bases(f) {
		traits = append(traits, "suffix "+rest)
		size := strconv.Itoa(min(len(stem.sounds), 5))
		for _, ending := range stem.endings[:min(2, len(stem.endings))] {
			traits = append(traits, "base "+size+" takes "+ending)
		}
		if next := d.corpus[rest]; next != nil && len(next.sounds) > 2 && next.count > 2 {
			traits = append(traits, "compound "+size)
		}
	}
	return traits
}

// appendRuns appends the n-grams of a word, with its edges.
func appendRuns(traits []string, prefix string, word []string, shortest, longest int) []string {
	word = slices.Concat([]string{"#"}, word, []string{"#"})
	for n := shortest; n <= longest; n++ {
		for i := 0; i+n <= len(word); i++ {
			traits = append(traits, prefix+strings.Join(word[i:i+n], " "))
		}
	}
	return traits
}

// bases yields the stems of the corpus that a word begins with, and what follows.
func (d describer) bases(f form) iter.Seq2[*form, string] {
	return func(yield func(*form, string) bool) {
		for i := range f.word {
			if stem := d.corpus[f.word[:i]]; stem != nil && len(stem.sounds) > 2 && stem.count > 1 && !yield(stem, f.word[i:]) {
				return
			}
		}
	}
}

// family returns the traits of the words that begin as this one does, whole or less
// its last letters. What else a root takes tells a verb, or a productive native
// noun, from letters that only happen to open a loan.
func (d describer) family(f form) (traits []string) {
	const longestEnding, shortestRoot, mostOwn, mostOthers = 4, 3, 6, 4
	own := d.sequels(f.word).commonest
	for _, sequel := range own[:min(len(own), mostOwn)] {
		traits = append(traits, "then "+sequel)
	}
	letters := []rune(f.word)
	for cut := 1; cut <= min(longestEnding, len(letters)-shortestRoot); cut++ {
		root, ending := letters[:len(letters)-cut], letters[len(letters)-cut:]
		next := d.sequels(string(root))
		traits = append(traits, string(ending)+" among "+strconv.Itoa(min(3, int(math.Log1p(float64(next.kinds))))))
		for _, sequel := range next.commonest[:min(len(next.commonest), mostOthers)] {
			if !strings.HasPrefix(sequel, string(ending[0])) {
				traits = append(traits, "less "+strconv.Itoa(cut)+" then "+sequel)
			}
		}
	}
	return traits
}

// source returns the traits of a word's etymons. Their letters show what the sounds
// have lost, such as that a Persian word is itself from Arabic, and their glosses
// whether they are words of a kind that is borrowed.
func (d describer) source(f form) (traits []string) {
	for _, e := range d.sources[f.word] {
		letters := []rune(e.source)
		traits = append(traits, e.donor+" ends "+string(letters[max(0, len(letters)-2):]))
		traits = append(traits, sortedSet(each(letters, func(letter rune) string { return e.donor + " " + string(letter) }))...)
		traits = append(traits, sortedSet(firstWords(e.gloss))...)
	}
	return traits
}
