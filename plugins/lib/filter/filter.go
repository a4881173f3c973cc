// Package filter is what saved models have in common when they answer a line at a time.
package filter

import (
	"context"
	"strings"
	"unicode/utf8"
)

// A Filter answers each of some lines as it would that line alone. Many at once cost less.
type Filter func(ctx context.Context, lines []string) ([]Answer, error)

// EachLine makes a filter of a function that answers one line.
func EachLine(answer func(ctx context.Context, line string) (Answer, error)) Filter {
	return func(ctx context.Context, lines []string) (answers []Answer, err error) {
		answers = make([]Answer, len(lines))
		for i, line := range lines {
			answers[i], err = answer(ctx, line)
			if err != nil {
				return nil, err
			}
		}
		return answers, nil
	}
}

// Answer is what a model makes of a line.
type Answer struct {
	// Output is a transliterator's line.
	Output *string `json:"output,omitempty"`
	Spans  []Span  `json:"spans"`
	// Plain is the answer for a person, or for cut and awk. It lacks the last line break.
	Plain string `json:"-"`
	// Warning says why the answer may mislead. It is shown for the first line that has one.
	Warning string `json:"-"`
}

// Span is a word, or the words of one loan, with what the model says of it.
type Span struct {
	Place
	// Origin is the answer of a detector or tagger, and Target that of a transliterator.
	Origin      string  `json:"origin,omitempty"`
	Target      string  `json:"target,omitempty"`
	Probability float64 `json:"probability"`
	// Loan is the probability that the word is borrowed at all.
	Loan   *float64 `json:"loan,omitempty"`
	Etymon string   `json:"etymon,omitempty"`
	// EtymonProbability is that of the etymon if the origin is right.
	EtymonProbability float64     `json:"etymon_probability,omitempty"`
	Reason            string      `json:"reason,omitempty"`
	Candidates        []Candidate `json:"candidates,omitempty"`
}

// Candidate is one of the answers that a model weighed.
type Candidate struct {
	Origin      string  `json:"origin,omitempty"`
	Target      string  `json:"target,omitempty"`
	Etymon      string  `json:"etymon,omitempty"`
	Probability float64 `json:"probability"`
}

// Place is a piece of a line. Start and End count code points from 0, as Python's slices do.
type Place struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`

	from, to int // in bytes
}

// Locate finds tokens, which are substrings of the line, in their order.
func Locate(line string, tokens []string) []Place {
	places, last := make([]Place, len(tokens)), Place{}
	for i, token := range tokens {
		gap := strings.Index(line[last.to:], token)
		if gap < 0 { // a plugin's language has broken that rule
			places[i] = Place{last.End, last.End, token, last.to, last.to}
			continue
		}
		start := last.End + utf8.RuneCountInString(line[last.to:last.to+gap])
		last = Place{start, start + utf8.RuneCountInString(token), token, last.to + gap, last.to + gap + len(token)}
		places[i] = last
	}
	return places
}

// Through returns the piece of the line from p to the end of a later one.
func (p Place) Through(last Place, line string) Place {
	return Place{p.Start, last.End, line[p.from:last.to], p.from, last.to}
}

// Memo keeps the answers for the words that have been met, since text repeats them.
type Memo[T any] map[string]T

// maxMemo bounds the memory of a filter that runs for long.
const maxMemo = 100_000

// Get returns the answer for each word, and asks for the distinct ones that it lacks.
func (m Memo[T]) Get(words []string, ask func(words []string) ([]T, error)) ([]T, error) {
	if len(m) > maxMemo {
		clear(m)
	}
	var fresh []string
	asked := map[string]bool{}
	for _, word := range words {
		if _, known := m[word]; !known && !asked[word] {
			fresh, asked[word] = append(fresh, strings.Clone(word)), true // without its line
		}
	}
	if len(fresh) > 0 {
		answers, err := ask(fresh)
		if err != nil {
			return nil, err
		}
		for i, word := range fresh {
			m[word] = answers[i]
		}
	}
	answers := make([]T, len(words))
	for i, word := range words {
		answers[i] = m[word]
	}
	return answers, nil
}
