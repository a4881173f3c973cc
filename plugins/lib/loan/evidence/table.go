// Package evidence turns what is known of words into columns of numbers that mean
// the same in every language.
//
// A family of evidence is one file. It returns named columns, already out of fold,
// and nothing that reads them knows one by its name or its place. A name is
// FAMILY_DETAIL, and NaN is a value that is not known.
package evidence

import (
	"math"
	"slices"
	"strings"
)

// A Column has a value for each word of a list.
type Column struct {
	Name    string
	Values  []float32
	Subject Subject
}

// A Subject is what a column describes.
type Subject uint8

const (
	// OfWord is the word, or its match with one donor.
	OfWord Subject = iota
	// OfList is the whole list, so the column has one value.
	OfList
	// OfRivals is one donor beside the others. That shows whose loan a word is, but not that it is one.
	OfRivals
)

// Family returns the kind of evidence that the column holds.
func (c Column) Family() string {
	family, _, _ := strings.Cut(c.Name[strings.Index(c.Name, ".")+1:], "_")
	return family
}

// A Table is columns for the same words.
type Table []Column

// Without returns the table less some families.
func (t Table) Without(families []string) Table {
	return slices.DeleteFunc(slices.Clone(t), func(c Column) bool { return slices.Contains(families, c.Family()) })
}

// Find returns the values of a column, or nil.
func (t Table) Find(name string) []float32 {
	for _, c := range t {
		if c.Name == name {
			return c.Values
		}
	}
	return nil
}

// add appends a column with a value for each of n words.
func (t *Table) add(name string, n int, value func(word int) float64) {
	c := Column{Name: name, Values: make([]float32, n)}
	for i := range c.Values {
		c.Values[i] = float32(value(i))
	}
	*t = append(*t, c)
}

// constant appends a column that describes the whole list.
func (t *Table) constant(name string, n int, value float64) {
	t.add(name, n, func(int) float64 { return value })
	(*t)[len(*t)-1].Subject = OfList
}

// rival appends a column that sets a donor against the others.
func (t *Table) rival(name string, n int, value func(word int) float64) {
	t.add(name, n, value)
	(*t)[len(*t)-1].Subject = OfRivals
}

var missing = math.NaN()

// floor is the log-ratio below which differences mean nothing.
const floor = -12

// LogRatio is the logarithm, but no less than a floor.
func LogRatio(ratio float64) float64 { return max(floor, math.Log(ratio)) }

// size is the logarithm of a number of words, up to that from which models of them are steady.
// Below it they are rough, and chance resemblances look better than they are.
func size(words int) float64 {
	const steady = 1000
	return math.Log(float64(min(max(words, 1), steady)))
}

func logit(p float64) float64 { return LogRatio(p) - LogRatio(max(0, 1-p)) }

func indicator(on bool) float64 {
	if on {
		return 1
	}
	return 0
}
