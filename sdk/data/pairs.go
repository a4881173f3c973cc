package data

import (
	"cmp"
	"iter"
	"strconv"
)

var (
	sourceColumn = Column{Name: "source", Aliases: []string{"src", "source word", "input", "word"}, Looks: isNotNumber}
	targetColumn = Column{Name: "target", Aliases: []string{"tgt", "trg", "target word", "output", "transliteration", "translation", "candidate", "etymon", "phones", "pronunciation", "ipa"}}
	rankColumn   = Column{Name: "rank", Optional: true, Looks: isCount}
	scoreColumn  = Column{Name: "score", Aliases: []string{"weight"}, Optional: true, Looks: isNumber}
)

// Pairs is a table of words and their counterparts in another language or
// script.
type Pairs struct{ File }

// Kind implements [Artefact].
func (Pairs) Kind() Kind { return tableKind("pairs") }

// Pair is a row of [Pairs].
type Pair struct {
	Source, Target string
	Count          int     // 0 when not given
	Score          float64 // 0 when not given
}

// All streams the pairs in the file's order, repeats included.
func (p Pairs) All() iter.Seq2[Pair, error] {
	return sequence(func(yield func(Pair) bool) error {
		var left leftOut
		for row, err := range p.Rows(sourceColumn, targetColumn, countColumn, scoreColumn) {
			if err != nil {
				return err
			}
			if !p.verbatim && left.takes(row, "source", "target") {
				continue
			}
			source, sourceErr := row.Word("source")
			target, targetErr := row.Word("target")
			count, countErr := row.Int("count")
			score, scoreErr := row.Float("score")
			if err := cmp.Or(sourceErr, targetErr, countErr, scoreErr); err != nil || !yield(Pair{source, target, count, score}) {
				return err
			}
		}
		left.warn(p.File)
		return nil
	})
}

// Read returns all the pairs.
func (p Pairs) Read() ([]Pair, error) { return Collect(p.All()) }

// Write writes the pairs, with only the columns that some pair fills.
func (p Pairs) Write(pairs []Pair) error {
	return writeFields(p.File, pairs, []field[Pair]{
		{"source", func(p Pair) string { return p.Source }, false},
		{"target", func(p Pair) string { return p.Target }, false},
		{"count", func(p Pair) string { return unlessZero(p.Count, strconv.Itoa) }, true},
		{"score", func(p Pair) string { return unlessZero(p.Score, FormatFloat) }, true},
	}...)
}

// Predictions is a ranked list of conversions for each source word.
type Predictions struct{ File }

// Kind implements [Artefact].
func (Predictions) Kind() Kind { return tableKind("predictions", Pairs{}.Kind(), Candidates{}.Kind()) }

// Prediction is a row of [Predictions].
type Prediction struct {
	Source, Target string
	Rank           int // from 1
	Score          float64
}

// Read returns the predictions in the file's order. Where the file gives no
// ranks, each word's rows are ranked in that order.
func (p Predictions) Read() ([]Prediction, error) {
	return Collect(readRanked(p.File, sourceColumn, targetColumn, func(p Prediction) Prediction { return p }))
}

// Write writes the predictions.
func (p Predictions) Write(predictions []Prediction) error {
	return writeRows(p.File, []string{"source", "target", "rank", "score"}, predictions, func(p Prediction) []string {
		return []string{p.Source, p.Target, strconv.Itoa(p.Rank), FormatFloat(p.Score)}
	})
}

// Candidates is a ranked list of donor words for each word.
type Candidates struct{ File }

// Kind implements [Artefact].
func (Candidates) Kind() Kind {
	return tableKind("candidates", Words{}.Kind(), Pairs{}.Kind(), Dictionary{}.Kind())
}

// Candidate is a row of [Candidates].
type Candidate struct {
	Word, Candidate string
	Rank            int // from 1
	Score           float64
}

// Read returns the candidates, ranked as by [Predictions.Read].
func (c Candidates) Read() ([]Candidate, error) {
	word := Column{Name: "word", Aliases: []string{"source"}}
	candidate := Column{Name: "candidate", Aliases: []string{"target", "etymon"}}
	return Collect(readRanked(c.File, word, candidate, func(p Prediction) Candidate {
		return Candidate{Word: p.Source, Candidate: p.Target, Rank: p.Rank, Score: p.Score}
	}))
}

// Write writes the candidates.
func (c Candidates) Write(candidates []Candidate) error {
	return writeRows(c.File, []string{"word", "candidate", "rank", "score"}, candidates, func(c Candidate) []string {
		return []string{c.Word, c.Candidate, strconv.Itoa(c.Rank), FormatFloat(c.Score)}
	})
}

func readRanked[T any](f File, from, to Column, convert func(Prediction) T) iter.Seq2[T, error] {
	seen := map[string]int{}
	return parseRows(f, []Column{from, to, rankColumn, scoreColumn}, func(row Row) (T, error) {
		source, sourceErr := row.Word(from.Name)
		rank, rankErr := row.Int("rank")
		score, scoreErr := row.Float("score")
		if rank == 0 {
			seen[source]++
			rank = seen[source]
		}
		return convert(Prediction{Source: source, Target: row.Get(to.Name), Rank: rank, Score: score}), cmp.Or(sourceErr, rankErr, scoreErr)
	})
}
