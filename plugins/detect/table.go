package detect

import (
	"math"
	"os"

	"github.com/etymon-nlp/etymon/sdk/data"
)

func tableKind(name string, also ...data.Kind) data.Kind {
	return data.Kind{Name: name, Version: 1, Ext: ".tsv", Also: append(also, data.Table{}.Kind())}
}

// readTable parses each row of a table that a stage of this package wrote.
func readTable[T any](f data.File, header []string, parse func(data.Row) (T, error)) ([]T, error) {
	if !f.Given() {
		return nil, nil
	}
	columns := make([]data.Column, len(header))
	for i, name := range header {
		columns[i] = data.Column{Name: name}
	}
	table, err := f.OpenTable(columns...)
	if err != nil {
		return nil, err
	}
	defer table.Close()
	const bytesPerRow = 48
	all := make([]T, 0, sizeOf(f)/bytesPerRow)
	for row, err := range table.Rows() {
		if err != nil {
			return nil, err
		}
		item, err := parse(row)
		if err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, nil
}

// sizeOf tells a reader how much room to make, as growing its lists would cost
// more than parsing. It leaves a file's faults for the reader to find.
func sizeOf(f data.File) int {
	const most = 64 << 20
	info, err := os.Stat(f.Path)
	if err != nil {
		return 0
	}
	return int(min(info.Size(), most))
}

func writeTable[T any](f data.File, header []string, items []T, cells func(T) []string) error {
	table, err := f.CreateTable(header...)
	if err != nil {
		return err
	}
	for _, item := range items {
		table.Write(cells(item)...)
	}
	return table.Close()
}

// round keeps tables readable; no decision turns on a fourth decimal.
func round(x float64) float64 { return math.Round(x*1e3)/1e3 + 0 }

func decimal(x float64) string { return data.FormatFloat(round(x)) }
