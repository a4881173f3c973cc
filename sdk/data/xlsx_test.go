package data_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/etymon-nlp/etymon/sdk/data"
)

func TestAWorkbookIsReadAsItIsShown(t *testing.T) {
	const sheet = "Sheet1"
	book := excelize.NewFile()
	date, dateErr := book.NewStyle(&excelize.Style{NumFmt: 16})
	rounded, roundedErr := book.NewStyle(&excelize.Style{NumFmt: 1})
	check(t, errors.Join(dateErr, roundedErr,
		book.SetSheetRow(sheet, "A1", &[]any{"word", "notes"}), book.SetSheetRow(sheet, "B2", &[]any{"gloss", "score"}),
		book.SetSheetRow(sheet, "A3", &[]any{"rast", true, 0.75}),
		book.SetSheetRow(sheet, "A4", &[]any{"mart", time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC)}),
		book.SetSheetRow(sheet, "A5", &[]any{"su", "water"}),
		book.SetCellStyle(sheet, "B4", "B4", date), book.SetCellStyle(sheet, "C3", "C3", rounded),
		book.MergeCell(sheet, "A1", "A2"), book.MergeCell(sheet, "C3", "C4")))
	content, err := book.WriteToBuffer()
	check(t, err)
	rows, err := data.Collect(file(t, content.String()).Rows(data.Column{Name: "word"}))
	check(t, err)
	var got []string
	for _, row := range rows {
		got = append(got, strings.Join(row.Cells, ","))
	}
	equal(t, got, []string{"rast,TRUE,0.75", "mart,1-Mar,0.75", "su,water"})
}

func TestAWorksheetThatWouldLoseCellsIsRefused(t *testing.T) {
	for row, want := range map[string]string{
		`<row r="4"><c t="s"><v>1</v></c><c><f>B3</f><v/></c></row>`: "in:4: has a formula without a saved value in B4",
		"<row><c t=\"str\"><v>a\x0bb</v></c></row>":                  `in:4: sheet "A" is damaged here`,
		`<row><c t="s"><v>1</v></row>`:                               `in:4: sheet "A" is damaged here`,
	} {
		_, err := data.Labels{File: file(t, worksheet(t, soundRows+row))}.Read()
		refused(t, err, want)
	}
	labels, err := data.Labels{File: file(t, worksheet(t, soundRows+`<row><c t="s" s=""><v>0</v></c><c t="s"><v>1</v></c><c><f>1</f></c></row>`))}.Read()
	check(t, err)
	equal(t, labels[1], data.Label{Word: "word", Origin: "rus", Line: 4})
}
