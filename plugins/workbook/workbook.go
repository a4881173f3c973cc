// Package workbook has the stage that makes a table safe to open in a spreadsheet.
package workbook

import (
	"regexp"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Stages returns the stages of this package.
func Stages() []sdk.Part { return []sdk.Part{Workbook} }

type settings struct {
	Text []string `doc:"The headings of the columns that are text even if every cell looks like a number."`
}

type inputs struct {
	Table data.Table `doc:"Any table with a header."`
}

type outputs struct {
	Workbook data.Workbook `doc:"The same rows, as XLSX."`
}

// Workbook is the stage "workbook".
var Workbook = sdk.Define("workbook", `Write a table as a workbook, for a spreadsheet.

A spreadsheet that opens TSV takes -benki or =x for a formula, and 007 for 7. In a
workbook each cell is text, or a number if its whole column is, and never a formula.`,
	settings{Text: []string{"word", "form", "source", "target", "translation", "etymon", "gloss", "id"}}, run)

// maxRows is what a sheet of Excel holds under its header.
const maxRows = 1<<20 - 1

func run(ctx *sdk.Context, s settings, in inputs, out *outputs) error {
	table, err := in.Table.OpenTable()
	if err != nil {
		return err
	}
	defer table.Close()
	sheet := data.Sheet{Header: table.Header()}
	for row, err := range table.Rows() {
		if err != nil {
			return err
		}
		if len(sheet.Rows) == maxRows {
			ctx.Warnf("the workbook has only the table's first %d rows, which are all that a sheet can hold", maxRows)
			break
		}
		sheet.Rows = append(sheet.Rows, row.Cells)
	}
	// As programs write numbers: no zeros in front, and no more whole digits than a spreadsheet keeps.
	number := regexp.MustCompile(`^(-?(0|[1-9]\d{0,14})(\.\d+)?(e[-+]\d\d)?)?$`)
	for i, heading := range sheet.Header {
		isText := func(row []string) bool { return i < len(row) && !number.MatchString(row[i]) }
		if !slices.Contains(s.Text, strings.ToLower(heading)) && !slices.ContainsFunc(sheet.Rows, isText) {
			sheet.Numbers = append(sheet.Numbers, heading)
		}
	}
	return out.Workbook.WriteXLSX(sheet)
}
