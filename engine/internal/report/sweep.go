package report

import (
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/plot"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
)

const maxPlots = 8 // of one table

// sweep is a table of results, with a plot for each column of numbers.
type sweep struct {
	Table *dataTable
	Over  string
	Plots limited[plot.Plot]
	// Legend names the lines of every plot.
	Legend limited[string]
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
			all.Shown = append(all.Shown, s)
		}
	}
	return all
}
