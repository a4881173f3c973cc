package data

import (
	"bufio"
	"encoding/json"
	"slices"
)

const scoresVersion = 1

// Scores is the result of an evaluation, as JSON.
type Scores struct{ File }

// Kind implements [Artefact].
func (Scores) Kind() Kind { return Kind{Name: "scores", Version: scoresVersion, Ext: ".json"} }

// Evaluation is the content of [Scores].
type Evaluation struct {
	Scores map[string]float64 `json:"scores"`
	// Intervals gives the low and high end of a score's 95% interval.
	Intervals map[string][2]float64 `json:"intervals,omitempty"`
	Confusion *Confusion            `json:"confusion,omitempty"`
	// Comparison is set when the scores are baseline, system, difference and p_value.
	Comparison *Comparison `json:"comparison,omitempty"`
}

// Comparison says what a test of two systems compared.
type Comparison struct {
	// Metric is a score of which more is better, measured on Size of Unit, such as "words".
	Metric string `json:"metric"`
	Size   int    `json:"size"`
	Unit   string `json:"unit"`
	// Baseline and System have the SHA-256 of each one's files, in hexadecimal.
	Baseline []string `json:"baseline_files"`
	System   []string `json:"system_files"`
}

// Bounds returns the ends of the intervals as two maps, as a stage gives them to tables.
func (e Evaluation) Bounds() (low, high map[string]float64) {
	low, high = map[string]float64{}, map[string]float64{}
	for name, interval := range e.Intervals {
		low[name], high[name] = interval[0], interval[1]
	}
	return low, high
}

// Confusion counts answers: Counts[gold][predicted], in the order of Labels.
type Confusion struct {
	Labels []string `json:"labels"`
	Counts [][]int  `json:"counts"`
}

type storedEvaluation struct {
	Version int `json:"version"`
	Evaluation
}

// Read returns the evaluation.
func (s Scores) Read() (Evaluation, error) {
	r, err := s.open()
	if err != nil {
		return Evaluation{}, err
	}
	defer r.Close()
	var stored storedEvaluation
	if err := json.NewDecoder(r).Decode(&stored); err != nil {
		return Evaluation{}, s.Errorf(0, "is not a file of scores: %v", err)
	}
	if stored.Version != scoresVersion {
		return Evaluation{}, s.Errorf(0, "has version %d, but this release reads scores of version %d", stored.Version, scoresVersion)
	}
	if c := stored.Confusion; c != nil {
		n := len(c.Labels)
		if len(c.Counts) != n || slices.ContainsFunc(c.Counts, func(row []int) bool { return len(row) != n }) {
			return Evaluation{}, s.Errorf(0, "the confusion matrix needs a row and a column for each of its %d labels", n)
		}
	}
	return stored.Evaluation, nil
}

// Write writes the evaluation. Every number must be finite.
func (s Scores) Write(e Evaluation) error {
	return s.create(func(w *bufio.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(storedEvaluation{Version: scoresVersion, Evaluation: e})
	})
}
