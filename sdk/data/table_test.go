package data_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/etymon-nlp/etymon/sdk/data"
)

func workbook(t *testing.T, sheets map[string][][]any) string {
	t.Helper()
	book := excelize.NewFile()
	for name, rows := range sheets {
		_, err := book.NewSheet(name)
		check(t, err)
		for i, row := range rows {
			if row != nil {
				check(t, book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
			}
		}
	}
	b, err := book.WriteToBuffer()
	check(t, err)
	return b.String()
}

type columns = map[string]string

func TestTableReadsTheSameHoweverSaved(t *testing.T) {
	want := []data.Word{{Word: "чай", Count: 1200}, {Word: "ай су", Count: 3}, {Word: "нан", Count: 7}}
	sheet := [][]any{{"My words"}, nil, {"Count", "Word"}, {1200, "чай"}, {3, "ай су"}, nil, {7, "нан"}}
	for name, c := range map[string]struct {
		content string
		options data.Options
	}{
		"TSV":                {content: "word\tcount\nчай\t1200\nай су\t3\nнан\t7\n"},
		"commas":             {content: "word,count\nчай,\"1,200\"\n\"ай су\",3\nнан,7.0"},
		"semicolons":         {content: "sep=;\r\nword;count\r\nчай;1.200\r\nай су;3\r\nнан;7\r\n"},
		"spaces":             {content: "чай 1200\nай су 3\nнан 7\n"},
		"counts first":       {content: "   1200 чай\n      3 ай су\n      7 нан\n"},
		"decomposed heading": {"note,Мои\u0306,count\na,чай,1200\nb,ай су,3\nc,нан,7\n", data.Options{Columns: columns{"word": "мой"}}},
		"spaces and header":  {content: "word count\nчай 1200\nай су 3\nнан 7\n"},
		"Excel's Unicode":    {content: utf16(t, unicode.LittleEndian, "word\tcount\r\nчай\t1\u00a0200\r\nай су\t3\r\nнан\t7\r\n")},
		"order and extras":   {content: "Note,FREQUENCY,Head_Word\n\"a;b\nc\",1200,чай\n,3,ай су\nx,7,нан\n"},
		"no header":          {content: "чай,1200\nай су,3\nнан,7\n"},
		"title":              {content: "Words, by me;\n;\nword;count\nчай;1200\nай су;3\nнан;7\n"},
		"title, no header":   {content: "My words\nчай\t1200\nай су\t3\nнан\t7\n"},
		"stray spaces":       {content: "\n word , count \n чай , 1200\n,\n\n \"ай су\" , 3\nнан\u00a0,7,\n"},
		"unknown headings":   {content: "Kazakh\tN\nчай\t1200\nай су\t3\nнан\t7\n"},
		"chosen by heading":  {"word,Сөз,n\na,чай,1200\nb,ай су,3\nc,нан,7\n", data.Options{Columns: columns{"word": "сөз", "count": "N"}}},
		"chosen by number":   {"1200,a,чай\n3,b,ай су\n7,c,нан\n", data.Options{Columns: columns{"word": "3", "count": "1"}}},
		"XLSX":               {content: workbook(t, map[string][][]any{"Words": sheet, "Notes": {{"Read me"}}})},
		"chosen sheet":       {workbook(t, map[string][][]any{"New": sheet, "Old": {{"word"}, {"x"}}}), data.Options{Sheet: "new"}},
	} {
		t.Run(name, func(t *testing.T) {
			f := file(t, c.content)
			f.Options = c.options
			got, err := data.Words{File: f}.Read()
			check(t, err)
			equal(t, got, want)
		})
	}
}

func TestNoWordIsTakenForAHeaderOrADelimiter(t *testing.T) {
	for content, want := range map[string][]string{
		"apple\nword\nzoo\n":           {"apple", "word", "zoo"},
		"word 30\nterm 20\n":           {"word", "term"},
		"the\t9\nword\t3\n":            {"the", "word"},
		", 90\nthe 80\n; 3\n\" 2\n":    {",", "the", ";", `"`},
		"word\nwell, well\nso, so\n":   {"well, well", "so, so"},
		"one\nwell, well\ntwo\n":       {"one", "well, well", "two"},
		"\"the\t1\nbig\t1\nsea\"\t1\n": {`"the`, "big", `sea"`},
		"\"a\" b\t1\n\"c\t2\n":         {`"a" b`, `"c`},
	} {
		words, err := data.Words{File: file(t, content)}.Read()
		check(t, err)
		var got []string
		for _, w := range words {
			got = append(got, w.Word)
		}
		equal(t, got, want)
	}
}

func TestTableRefusals(t *testing.T) {
	sheet := [][]any{{"word"}, {"su"}}
	two := workbook(t, map[string][][]any{"A": sheet, "B": sheet})
	for name, c := range map[string]struct {
		content string
		options data.Options
		want    string
	}{
		"empty":            {content: "\n \n", want: "in: is empty"},
		"two delimiters":   {content: "a,b;c\nd,e;f\n", want: "commas or semicolons"},
		"heading twice":    {content: "word,Word\na,b\n", want: `in:1: two columns are headed "word"`},
		"no such column":   {content: "id,Kazakh,note\n1,чай,x\n2,нан,y\n", want: `found no "word" column`},
		"numbers first":    {content: "1,чай\n2,нан\n", want: `found no "word" column`},
		"unquoted comma":   {content: "word,count\nsu,1\na,b,2\n", want: "in:3: the row has 3 cells but the header has 2"},
		"open quote":       {content: "word,count\n\"su,1\nnan,2\n", want: "in:2: a cell opens with a quotation mark"},
		"empty word":       {content: "word,count\n\n,1\n", want: "in:3: the word is empty"},
		"bad count":        {content: "word,note,count\nsu,\"a\nb\",1\nnan,,many\n", want: `in:4: the count is "many"`},
		"long word":        {content: strings.Repeat("я", 1001), want: "limit of 1000 characters"},
		"wide row":         {content: "word\n" + strings.Repeat("a\t", 20_000), want: "in:2: the row has more than the limit of 16384 cells"},
		"other archive":    {content: zipped(t, "content.xml", "<a/>"), want: "is a zip archive but not an XLSX workbook"},
		"treebank":         {content: conllu, want: "in: is a treebank"},
		"web page":         {content: "\n<!DOCTYPE html>\n<html lang=\"en\">", want: "in:3: is markup that starts with <html>"},
		"row of a sheet":   {content: workbook(t, map[string][][]any{"A": {nil, {"word", "count"}, nil, {"su", -1}}}), want: "in:4: the count"},
		"two sheets":       {content: two, want: "`sheet` argument"},
		"no such sheet":    {two, data.Options{Sheet: "C"}, "`sheet` is \"C\""},
		"old Excel":        {content: "\xd0\xcf\x11\xe0\xa1\xb1", want: "save it as .xlsx"},
		"wrong heading":    {"word,n\nsu,1\n", data.Options{Columns: columns{"count": "total"}}, `asks for the heading "total"`},
		"number too large": {"su,1\n", data.Options{Columns: columns{"word": "3"}}, "from 1 to 2"},
	} {
		t.Run(name, func(t *testing.T) {
			f := file(t, c.content)
			f.Options = c.options
			_, err := data.Words{File: f}.Read()
			refused(t, err, c.want)
		})
	}
}

func TestDecimalCommas(t *testing.T) {
	pairs, err := data.Pairs{File: file(t, "a;b;0,5\nc;d;-1,250\ne;f;1.234,5\n")}.Read()
	check(t, err)
	equal(t, pairs, []data.Pair{{Source: "a", Target: "b", Score: 0.5}, {Source: "c", Target: "d", Score: -1.25}, {Source: "e", Target: "f", Score: 1234.5}})
	_, err = data.Pairs{File: file(t, "source\ttarget\tscore\na\tb\t1,250\n")}.Read()
	refused(t, err, "in:2:", "thousands or a fraction")
}

func cells(t testing.TB, f data.File) [][]string {
	t.Helper()
	table, err := f.OpenTable(data.Column{Name: "word"})
	check(t, err)
	defer table.Close()
	all := [][]string{table.Header()}
	for row, err := range table.Rows() {
		check(t, err)
		all = append(all, row.Cells)
	}
	return all
}

func TestWrittenTablesReadBackExactly(t *testing.T) {
	check(t, flag.Set("rapid.seed", "1"))
	f := file(t, "")
	cell := rapid.StringOfN(rapid.RuneFrom([]rune("ab я\t\n\",;1\uFEFF")), 0, 6, -1)
	rapid.Check(t, func(rt *rapid.T) {
		header := []string{"word", "b", "c"}[:rapid.IntRange(1, 3).Draw(rt, "width")]
		rows := rapid.SliceOfN(rapid.SliceOfN(cell, len(header), len(header)), 0, 6).Draw(rt, "rows")
		check(t, f.WriteTable(header, rows))
		for _, row := range rows {
			for i := range row {
				row[i] = strings.ReplaceAll(row[i], "\n\uFEFF", "\n") // A byte-order mark that starts a line is lost.
			}
		}
		rows = slices.DeleteFunc(rows, func(row []string) bool { return strings.TrimSpace(strings.Join(row, "")) == "" })
		if got, want := cells(t, f), append([][]string{header}, rows...); !slices.EqualFunc(got, want, slices.Equal) {
			rt.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestXLSXKeepsTextAsText(t *testing.T) {
	sheet := data.Sheet{
		Name:    "Review",
		Header:  []string{"word", "count", "origin"},
		Rows:    [][]string{{"=1+1", "12", "rus"}, {"007", "3", "native"}, {"-da <&>\n_x0041_", "1", "1e5"}},
		Numbers: []string{"count"},
		Choices: map[string][]string{"origin": {"native", "rus"}},
	}
	f, again := file(t, ""), file(t, "")
	check(t, f.WriteXLSX(sheet))
	equal(t, cells(t, f), append([][]string{sheet.Header}, sheet.Rows...))

	book, err := excelize.OpenFile(f.Path)
	check(t, err)
	defer book.Close()
	for cell, want := range map[string]excelize.CellType{"A2": excelize.CellTypeInlineString, "A3": excelize.CellTypeInlineString, "B2": excelize.CellTypeUnset} {
		got, err := book.GetCellType("Review", cell)
		check(t, err)
		equal(t, got, want)
	}
	lists, err := book.GetDataValidations("Review")
	check(t, err)
	equal(t, len(lists), 1)

	check(t, again.WriteXLSX(sheet))
	first, err := os.ReadFile(f.Path)
	check(t, err)
	second, err := os.ReadFile(again.Path)
	check(t, err)
	equal(t, slices.Equal(first, second), true)
}

func BenchmarkMillionRows(b *testing.B) {
	var text strings.Builder
	text.WriteString("word\tcount\tpos\n")
	for i := range 1_000_000 {
		fmt.Fprintf(&text, "слово%d\t%d\tNOUN\n", i, i)
	}
	words := data.Words{File: file(b, text.String())}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		for _, err := range words.All() {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}

func TestAnExactHeadingBeatsOneThatDiffersInPunctuation(t *testing.T) {
	for _, content := range []string{"head_word,HEADWORD\nx,su\n", "HEADWORD,head_word\nsu,x\n"} {
		words, err := data.Words{File: file(t, content)}.Read()
		check(t, err)
		equal(t, words, []data.Word{{Word: "su"}})
	}
}
