package main

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// readBDPA returns the even-numbered alignments and the odd ones.
func (s suite) readBDPA() (halves [2][][][]string, err error) {
	paths, err := s.files("bdpa/phonalign_*.msa")
	if err != nil {
		return halves, err
	}
	for _, path := range paths {
		var number int
		if _, err := fmt.Sscanf(filepath.Base(path), "phonalign_%d.msa", &number); err != nil {
			return halves, fmt.Errorf("%s: %w", path, err)
		}
		rows, err := readMSA(data.File{Path: path, Name: path})
		if err != nil {
			return halves, err
		}
		halves[number%2] = append(halves[number%2], rows)
	}
	return halves, nil
}

// readMSA reads LingPy's format: two lines of title, and then a name and its cells.
func readMSA(file data.File) (rows [][]string, err error) {
	for line, err := range file.Lines() {
		if err != nil {
			return nil, err
		}
		cells := strings.Split(strings.TrimSpace(line.Text), "\t")
		if name := strings.TrimRight(cells[0], "."); line.Number <= 2 || name == "" || name == "LOCAL" || name == "SWAPS" {
			continue
		}
		row := cells[1:]
		for k, cell := range row {
			row[k] = strings.TrimSpace(cell)
			if row[k] != cognate.Gap {
				// Beside a second segment, the cell is not split any further.
				segments := cognate.SplitSegments(cell + " +")
				row[k] = strings.Join(segments[:len(segments)-1], "")
			}
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func (s suite) alignments() error {
	halves, err := s.readBDPA()
	if err != nil {
		return err
	}
	prior, err := cognate.Embedded()
	if err != nil {
		return err
	}
	var sums [2]float64
	for half, gold := range halves {
		sets := make([][][]string, len(gold))
		for k, rows := range gold {
			for _, row := range rows {
				sets[k] = append(sets[k], cognate.WithoutGaps(row))
			}
		}
		answers, err := prior.Align(s.ctx, sets, runtime.NumCPU())
		if err != nil {
			return err
		}
		for k := range gold {
			sums[half] += cognate.ColumnScore(gold[k], answers[k])
		}
	}
	fmt.Printf("BDPA column score: %.4f on the even files, %.4f on all, of which the odd ones were learned from\n",
		sums[0]/float64(len(halves[0])), (sums[0]+sums[1])/float64(len(halves[0])+len(halves[1])))
	return nil
}
