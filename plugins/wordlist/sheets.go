package wordlist

import (
	"regexp"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// sheetColumns lets the sheet of a language head its words with that name. Its dialects are then only remarks.
func (r *reader) sheetColumns(sheet string) []data.Column {
	if !isLanguageName(sheet) {
		return r.columns()
	}
	return headedAs(sheet, withoutAliases(r.columns(), varietyHeadings...))
}

func headedAs(sheet string, columns []data.Column) []data.Column {
	form := &columns[slices.IndexFunc(columns, func(c data.Column) bool { return c.Name == "form" })]
	form.Aliases = append(slices.Clone(form.Aliases), sheet)
	return columns
}

// readWorkbook reads a workbook that has a sheet for each language, and reports whether the file is one.
func (r *reader) readWorkbook(ctx *sdk.Context, book data.File, fold string) (bool, error) {
	columns := r.sheetColumns
	headed, others, err := book.Sheets(columns)
	if len(headed) == 0 && len(others) > 1 { // The names may be of lects that no catalogue has.
		columns = func(sheet string) []data.Column { return headedAs(sheet, r.sheetColumns(sheet)) }
		headed, others, err = book.Sheets(columns)
		if len(headed) == 1 { // One alone is more likely to be Notes, under that title.
			return false, err
		}
	}
	var sheets []string
	for _, sheet := range headed {
		sheets = append(sheets, sheet.Name)
	}
	if err != nil || len(sheets) == 0 {
		return false, err
	}
	if at := slices.IndexFunc(others, isLanguageName); at >= 0 && len(sheets) > 1 {
		return false, book.Errorf(0, "the sheet %q is named for a language, but has no column headed form; add the heading, or hide the sheet", others[at])
	}
	if len(others) > 0 {
		ctx.Warnf("These sheets are left out, as they have no column headed form: %s.", some(others, 8, ", "))
	}
	if len(sheets) == 1 {
		return false, nil
	}
	homes := map[string]string{} // the sheet of each language
	var withConcepts, without string
	for k, sheet := range sheets {
		first := len(r.rows)
		if err := r.readSheet(headed[k], columns, fold); err != nil {
			return true, err
		}
		rows := r.rows[first:]
		for _, row := range rows {
			if home := homes[row.Language]; home != "" && home != sheet {
				return true, book.Errorf(0, "the sheets %q and %q both have words of %s; hide one, or choose one with the `sheet` argument of a data block", home, sheet, row.Language)
			}
			homes[row.Language] = sheet
		}
		if homes[sheet] == sheet && unnamedSheet.MatchString(sheet) {
			return true, book.Errorf(0, "has several sheets of words, but %q names no language; name each sheet for its language, or choose one with the `sheet` argument of a data block", sheet)
		}
		if slices.ContainsFunc(rows, func(row labelledRow) bool { return row.Concept != "" }) {
			withConcepts = sheet
		} else if len(rows) > 0 {
			without = sheet
		}
	}
	if withConcepts != "" && without != "" {
		return true, book.Errorf(0, "the sheet %q has concepts, but %q has none; give it a column headed concept, or hide it", withConcepts, without)
	}
	names := some(sheets, 12, ", ")
	if !slices.ContainsFunc(sheets, func(sheet string) bool { return homes[sheet] == sheet && !isLanguageName(sheet) }) {
		ctx.Notef("These sheets are read as languages: %s.", names)
	} else {
		ctx.Warnf("These sheets are read as languages: %s. Hide any that is not, or choose one with the `sheet` argument of a data block.", names)
	}
	return true, nil
}

// unnamedSheet matches the names that spreadsheet programs give, in their commonest languages.
var unnamedSheet = regexp.MustCompile(`^(Sheet|Tabelle|Feuille|Feuil|Hoja|Foglio|Planilha|Blad|Arkusz|Sayfa|Лист|工作表|シート) ?\d+$`)

func (r *reader) readSheet(sheet data.Worksheet, columns func(sheet string) []data.Column, fold string) error {
	name := strings.TrimSpace(sheet.Name)
	table, err := sheet.OpenTable(columns(name)...)
	if err != nil {
		return err
	}
	return r.readTable(table, place{fold: fold, sheet: name})
}
