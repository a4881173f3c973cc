package report

import (
	"maps"
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// outputFile is a file with its output's description.
type outputFile struct {
	history.File
	description string
}

func filesWhere(outputs []history.Output, wanted func(history.File) bool) (files []outputFile) {
	for _, out := range outputs {
		for _, file := range out.Files {
			if wanted(file) {
				files = append(files, outputFile{file, out.Description})
			}
		}
	}
	return files
}

// evaluation is a file of scores.
type evaluation struct {
	Name, Description string
	// Fault says why the file cannot be shown.
	Fault     string
	Scores    []score
	Confusion *confusion
	// Comparison stands in place of the scores.
	Comparison *comparison
}

type score struct {
	Name        string
	Value       float64
	HasInterval bool
	Low, High   float64
}

// Proportion reports whether the score can be drawn on a scale from 0 to 1.
func (s score) Proportion() bool {
	return min(s.Value, s.Low) >= 0 && max(s.Value, s.High) <= 1
}

type confusion struct {
	Labels []string
	Rows   []confusionRow
}

type confusionRow struct {
	Label string
	Cells []confusionCell
	Total int
}

type confusionCell struct {
	Count, Percent int
	// Shade runs from 0, for none, to 5, for most of the row.
	Shade   int
	Correct bool
}

// maxLabels is the side of the largest confusion matrix that is shown.
const maxLabels = 60

func evaluations(c *cache.Cache, r *history.Record) (limited[evaluation], error) {
	files := limit(filesWhere(r.Outputs, history.File.IsScores), maxPanels)
	all := limited[evaluation]{More: files.More}
	for _, file := range files.Shown {
		content, err := file.In(c)
		if err != nil {
			return all, err
		}
		e := evaluation{Name: redact.FileName(file.Name), Description: file.description}
		read, err := data.Scores{File: content}.Read()
		for _, name := range slices.Sorted(maps.Keys(read.Scores)) {
			interval, ok := read.Intervals[name]
			e.Scores = append(e.Scores, score{name, read.Scores[name], ok, interval[0], interval[1]})
		}
		switch {
		case err != nil:
			e.Fault = err.Error()
		case read.Comparison != nil:
			e.Comparison = compared(r, file.Digest, read)
		case read.Confusion == nil:
		case len(read.Confusion.Labels) > maxLabels:
			e.Fault = "The confusion matrix has more than " + count(maxLabels) + " labels, so it is only in the file."
		default:
			e.Confusion = shade(read.Confusion)
		}
		all.Shown = append(all.Shown, e)
	}
	return all, nil
}

func shade(matrix *data.Confusion) *confusion {
	shaded := &confusion{Labels: matrix.Labels}
	for gold, counts := range matrix.Counts {
		row := confusionRow{Label: matrix.Labels[gold]}
		for _, n := range counts {
			row.Total += n
		}
		for predicted, n := range counts {
			share := float64(n) / float64(max(1, row.Total))
			row.Cells = append(row.Cells, confusionCell{n, int(math.Round(100 * share)), int(math.Ceil(5 * share)), gold == predicted})
		}
		shaded.Rows = append(shaded.Rows, row)
	}
	return shaded
}
