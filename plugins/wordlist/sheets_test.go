package wordlist

import (
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// workbook takes each sheet as its name and then its rows, parted by "|".
func workbook(t *testing.T, sheets ...string) string {
	t.Helper()
	book := excelize.NewFile()
	for _, sheet := range sheets {
		rows := strings.Split(sheet, "|")
		if _, err := book.NewSheet(rows[0]); err != nil {
			t.Fatal(err)
		}
		for k, row := range rows[1:] {
			cells := strings.Split(row, ",")
			corner, _ := excelize.CoordinatesToCellName(1, k+1)
			if err := book.SetSheetRow(rows[0], corner, &cells); err != nil {
				t.Fatal(err)
			}
		}
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func formsOf(t *testing.T, content string) []form {
	t.Helper()
	list, err := readList(t, Read.Defaults(), content)
	if err != nil {
		t.Fatal(err)
	}
	forms, err := list.Forms.read()
	if err != nil {
		t.Fatal(err)
	}
	return forms
}

func TestASheetForEachLanguageReadsAsTheLongTable(t *testing.T) {
	const (
		long   = "language,concept,form\nTongan,eye,mata\nMaori,eye,karu/mata\n"
		tongan = "Tongan|concept,form|eye,mata"
	)
	for name, c := range map[string]struct {
		sheets []string
		long   string
	}{
		"plain":                   {[]string{tongan, "Maori|concept,form|eye,karu/mata"}, long},
		"other headings":          {[]string{tongan, "Maori |Collected in 1990||Word,Gloss|karu/mata,Eye|?,ear"}, long},
		"headed by languages":     {[]string{tongan, "Maori|English,Maori|eye,karu/mata"}, long},
		"notes and a template":    {[]string{"Notes|Notes|from a dictionary", tongan, "Maori|concept,form|eye,karu/mata", "Samoan|concept,form"}, long},
		"a column overrides":      {[]string{tongan, "Sheet2|language,concept,form|Maori,eye,karu/mata"}, long},
		"one sheet of words":      {[]string{"Notes|see below", tongan}, "concept,form\neye,mata\n"},
		"dialects are remarks":    {[]string{tongan, "Maori|concept,form,dialect|eye,karu/mata,North"}, long},
		"headed by unknown lects": {[]string{"Upper|gloss,Upper|eye,ta", "Lower|gloss,Lower|eye,da"}, "language,concept,form\nUpper,eye,ta\nLower,eye,da\n"},
		"ids and labels": {
			[]string{"Upper|id,form,loan|1,ta,yes", "Lower|id,form,loan|1,da,no"},
			"id,language,form,loan\nUpper-1,Upper,ta,yes\nLower-1,Lower,da,no\n",
		},
	} {
		if got, want := formsOf(t, workbook(t, c.sheets...)), formsOf(t, c.long); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestAmbiguousSheetsAreRefused(t *testing.T) {
	const tongan, maori = "Tongan|concept,form|eye,mata", "Maori|concept,form|eye,karu"
	for want, sheets := range map[string][]string{
		`"Sheet2" names no language`:            {tongan, "Sheet2|concept,form|eye,karu"},
		`"Maori" and "All" both have words of`:  {maori, "All|language,concept,form|Maori,eye,karu"},
		`"Maori" has none`:                      {tongan, "Maori|sense,form|eye,karu"},
		`"Samoan" is named for a language, but`: {tongan, maori, "Samoan|eye,mata|ear,taliga"},
		`has the sheets ["List" "Notes"]`:       {"List|gloss,Tongan,Maori|eye,mata,karu", "Notes|Notes|checked|in May"},
		`input[Maori]:2: borrowed is`:           {tongan, "Maori|concept,form,borrowed|eye,karu,maybe"},
	} {
		if _, err := readList(t, Read.Defaults(), workbook(t, sheets...)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error is %v, want %q", err, want)
		}
	}
}

func TestARowThatContinuesALanguageKeepsItsFamily(t *testing.T) {
	got := formsOf(t, "language,family,eye,ear\nUpper,Tai,ta,\n,,la,\nLower,Li,,hu\n")
	want := formsOf(t, "language,family,concept,form\nUpper,Tai,eye,ta\nUpper,Tai,eye,la\nLower,Li,ear,hu\n")
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
