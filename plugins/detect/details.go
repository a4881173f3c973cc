package detect

import (
	"math"
	"strconv"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// writeEvidence writes what the prior weighed. Unless that is wanted, the table has no rows.
func (e explainer) writeEvidence(to data.Table, wanted bool) error {
	header := []string{"word", "meaning"}
	var columns [][]float32
	for origin, table := range e.Evidence() {
		for _, column := range table {
			header, columns = append(header, e.Origins[origin]+"."+column.Name), append(columns, column.Values)
		}
	}
	table, err := to.CreateTable(header...)
	if err != nil {
		return err
	}
	for place := 0; wanted && place < len(e.forms); place++ {
		row := []string{e.forms[place].word, e.forms[place].sense}
		for _, values := range columns {
			cell := ""
			if x := float64(values[place]); !math.IsNaN(x) {
				cell = strconv.FormatFloat(x, 'g', 4, 32)
			}
			row = append(row, cell)
		}
		table.Write(row...)
	}
	return table.Close()
}
