package postag

import (
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/plugins/lib/crf"
)

// scheme changes whenever the features below do.
const scheme = "pos 1"

const longestAffix = 7 // letters

// Word is a token and what its language makes of it.
type Word struct {
	Form   string // as written
	Normal string
	Stem   string
}

// Entry is a word with its features looked up, which is the slow part of
// tagging and need be done only once for each distinct word.
type Entry struct {
	// The word's own features come first, then those that it gives to the word
	// after it, and then to the word before.
	features       []int32
	asLast, asNext int32 // where those start
}

func (e *Entry) own() []int32 { return e.features[:e.asLast] }

// describer builds the names of features and collects their numbers.
type describer struct {
	features *crf.Features
	learns   bool    // whether it adds the features that are new
	twins    []int32 // of the features that alone has met
	name     []byte
	found    []int32
}

// add reports whether the model has the feature.
func (d *describer) add(parts ...string) bool {
	d.name = d.name[:0]
	for _, part := range parts {
		d.name = append(d.name, part...)
	}
	if d.learns {
		d.found = append(d.found, d.features.Learn(d.name))
		return true
	}
	number, ok := d.features.Find(d.name)
	if ok {
		d.found = append(d.found, number)
	}
	return ok
}

func (d *describer) take() []int32 {
	found := slices.Clone(d.found)
	d.found = d.found[:0]
	return found
}

func (d *describer) entry(w Word) (e Entry) {
	d.spelling(w)
	e.asLast = int32(len(d.found))
	d.neighbour("last ", w)
	e.asNext = int32(len(d.found))
	d.neighbour("next ", w)
	e.features = d.take()
	return e
}

func (d *describer) neighbour(side string, w Word) {
	d.add(side, "word=", w.Normal)
	d.add(side, "shape=", shapeOf(w.Form))
	d.add(side, "prefix=", prefix(w.Normal, 3))
	d.add(side, "suffix=", suffix(w.Normal, 1))
	d.add(side, "suffix=", suffix(w.Normal, 2))
}

// edge stands in for the words beyond either end of a sentence.
func (d *describer) edge() Entry { return d.entry(Word{}) }

// alone gives the features of a word that has no sentence, from its own. It has each
// a second time under another name, to learn how a word list differs from running
// text (Daumé 2007).
func (d *describer) alone(own []int32) []int32 {
	d.found = append(d.found, own...)
	for _, feature := range own {
		if short := int(feature) + 1 - len(d.twins); short > 0 {
			d.twins = append(d.twins, make([]int32, short)...)
		}
		if twin := d.twins[feature]; twin > 0 {
			d.found = append(d.found, twin)
		} else if d.add("alone ", d.features.Name(feature)) {
			d.twins[feature] = d.found[len(d.found)-1]
		}
	}
	return d.take()
}

func (d *describer) spelling(w Word) {
	length := utf8.RuneCountInString(w.Normal)
	d.add("bias")
	d.add("form=", w.Form)
	d.add("word=", w.Normal)
	d.add("stem=", w.Stem)
	d.add("ending=", suffix(w.Normal, length-utf8.RuneCountInString(w.Stem)))
	d.add("shape=", shapeOf(w.Form))
	d.add("length=", strconv.Itoa(min(length/2, 9)))
	// If an affix is new, so is every longer one.
	for n, start, end := 1, true, true; n <= min(length, longestAffix); n++ {
		start = start && d.add("prefix=", prefix(w.Normal, n))
		end = end && d.add("suffix=", suffix(w.Normal, n))
	}
	for at := range w.Normal {
		if trigram := prefix(w.Normal[at:], 3); at > 0 && at+len(trigram) < len(w.Normal) {
			d.add("inside=", trigram)
		}
	}
}

func prefix(word string, letters int) string {
	for at := range word {
		letters--
		if letters < 0 {
			return word[:at]
		}
	}
	return word
}

func suffix(word string, letters int) string {
	at := len(word)
	for ; letters > 0 && at > 0; letters-- {
		_, size := utf8.DecodeLastRuneInString(word[:at])
		at -= size
	}
	return word[at:]
}

// shapeOf names the runs of capitals, other letters, digits and signs in form:
// "Aa" for "Paris", "9.9" for "3.14".
func shapeOf(form string) string {
	var shape []byte
	for _, r := range form {
		class := byte('.')
		switch {
		case unicode.IsUpper(r):
			class = 'A'
		case unicode.IsLetter(r):
			class = 'a'
		case unicode.IsDigit(r):
			class = '9'
		case unicode.In(r, unicode.Mark, unicode.Cf):
			continue
		}
		if len(shape) == 0 || shape[len(shape)-1] != class {
			shape = append(shape, class)
		}
	}
	return string(shape)
}
