package workbook

import (
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func TestCellsAreTextOrNumbers(t *testing.T) {
	table := "word\tnote\tcode\tscore\n1\t=1+1\t007\t0.25\n2\t-benki\t12\t\n"
	out, err := sdktest.Run(t, Workbook, Workbook.Defaults(), inputs{sdktest.File[data.Table](t, table)})
	if err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenFile(out.Workbook.Path)
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	for cell, want := range map[string]struct {
		value string
		text  bool
	}{"A2": {"1", true}, "B2": {"=1+1", true}, "B3": {"-benki", true}, "C2": {"007", true}, "C3": {"12", true}, "D2": {"0.25", false}} {
		value, _ := book.GetCellValue("Sheet1", cell)
		kind, _ := book.GetCellType("Sheet1", cell)
		formula, _ := book.GetCellFormula("Sheet1", cell)
		if value != want.value || (kind == excelize.CellTypeInlineString) != want.text || formula != "" {
			t.Errorf("%s has %q, of type %d, and the formula %q", cell, value, kind, formula)
		}
	}
}
