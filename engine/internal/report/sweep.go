package report

import (
	"fmt"
	"strings"

	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/plot"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
	"github.com/etymon-nlp/etymon/engine/internal/sheet"
)

const maxPlots = 8 // of one table

// sweep is a table of results, with a plot for each column of numbers.
type sweep struct {
	Table *dataTable
	Over  string
	Plots limited[plot.Plot]
	// Legend names the lines of every plot.
	Legend limited[string]
	// Winners says for each metric which point is the best.
	Winners []entry
}

func sweeps(outputs []history.Output) (all limited[sweep]) {
	for _, out := range outputs {
		for _, table := range out.Tables {
			if len(all.Shown) == maxPanels {
				all.More++
				continue
			}
			s := sweep{Over: table.Over, Plots: limit(plot.Table(table.Table, redact.Path), maxPlots)}
			if len(s.Plots.Shown) > 0 {
				s.Legend = limit(s.Plots.Shown[0].Legend, plot.MaxSeries)
			}
			lines, room := table.Printed(), maxTableBytes
			s.Table = &dataTable{Name: redact.FileName(table.Name), Description: out.Description, Source: redact.FileName(table.Name) + ".tsv", content: tableContent{Header: lines[0]}}
			for _, line := range lines[1:] {
				for i := range line {
					line[i] = redact.Path(line[i])
				}
				s.Table.add(&room, line)
			}
			s.markWinners(table.Table, lines[1:])
			all.Shown = append(all.Shown, s)
		}
	}
	return all
}

// markWinners is given the table's rows as they are printed.
func (s *sweep) markWinners(t *sheet.Table, lines [][]string) {
	const most = 4 // named for one column
	for column := range t.Columns {
		rows, direction := t.Winners(column)
		if len(rows) == 0 || len(rows) == len(t.Rows) {
			continue
		}
		var points []string
		for _, row := range rows {
			s.Table.content.Best = append(s.Table.content.Best, [2]int{row, len(t.Axes) + column})
			var place []string
			for i, axis := range t.Axes {
				place = append(place, axis+" = "+lines[row][i])
			}
			points = append(points, fmt.Sprintf("%s (%s)", strings.Join(place, ", "), lines[row][len(t.Axes)+column]))
		}
		if len(points) > most {
			points = append(points[:most], fmt.Sprintf("and %s more", count(len(points)-most)))
		}
		s.Winners = append(s.Winners, entry{fmt.Sprintf("%s is %s for", t.Heading(column), direction), strings.Join(points, "; ")})
	}
}
