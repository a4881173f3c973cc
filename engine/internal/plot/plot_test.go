package plot

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/etymon-nlp/etymon/engine/internal/sheet"
)

func point(value float64, axes ...string) sheet.Row {
	return sheet.Row{Axes: axes, Cells: []sheet.Cell{{Number: &value}}}
}

func TestPlotHasALineForEachOtherValue(t *testing.T) {
	table := &sheet.Table{Axes: []string{"donor", "rho"}, Columns: []string{"f1"}, Rows: []sheet.Row{
		point(0, "ara", "0"), point(1, "ara", "1"), point(0.5, "fas", "1"), point(0.5, "rus", "1"), point(0.25, "rus", "0"),
	}}
	table.Rows[2].Cells[0].Spread = new(0.5)
	p := Table(table, strings.Clone)[0]
	if want := []string{"Donor = ara", "Donor = fas", "Donor = rus"}; !slices.Equal(p.Legend, want) {
		t.Errorf("the legend is %q, want %q", p.Legend, want)
	}
	// The frame runs from 250 up to 12, and the ends are 1/27 of its 444 inside it.
	got, want := []string{p.XLabel, p.Series[0].Line.String(), p.Series[2].Line.String(), p.Series[1].Bars.String(), p.Series[0].Bars.String()},
		[]string{"Rho", "M72.4 250.0L483.6 12.0", "M72.4 190.5L483.6 131.0", "M483.6 250.0L483.6 12.0M480.6 250.0L486.6 250.0M480.6 12.0L486.6 12.0", ""}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPlotsHaveOnlyFiniteCoordinates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		label := rapid.SampledFrom([]string{"0", "0.001", "1", "1.0", "100", "-3", "NaN", "ara", ""})
		table := &sheet.Table{Axes: []string{"a", "b"}, Columns: []string{"y"}}
		for range rapid.IntRange(2, 6).Draw(t, "rows") {
			table.Rows = append(table.Rows, point(rapid.Float64Range(-1e18, 1e18).Draw(t, "y"), label.Draw(t, "a"), label.Draw(t, "b")))
		}
		p := Table(table, strings.Clone)[0]
		if drawn := fmt.Sprint(p.Series, p.YTicks); strings.Contains(drawn, "NaN") || strings.Contains(drawn, "Inf") || len(p.YTicks) < 2 {
			t.Fatal(drawn)
		}
	})
}

func TestFilesKeepAnyLabelAndRepeatTheirBytes(t *testing.T) {
	const label = `</text>(ρ & рус \ 汉 𐌰`
	table := &sheet.Table{Axes: []string{"donor", "k"}, Columns: []string{"values.macro_f1"}, Rows: []sheet.Row{point(0.1, label, "1"), point(0.3, label, "2")}}
	p := Table(table, strings.Clone)[0]
	var svg struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(p.SVG(), &svg); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"k", "Macro F1", "0.30", "Donor = " + label} {
		if !slices.Contains(svg.Texts, want) {
			t.Errorf("the texts %q lack %q", svg.Texts, want)
		}
	}
	first, err := p.PDF()
	if err != nil || !bytes.Contains(first, []byte("/FontFile2")) {
		t.Fatalf("no PDF with an embedded font: %v", err)
	}
	if again, _ := p.PDF(); !bytes.Equal(first, again) {
		t.Error("the same plot gave another PDF")
	}
}

func TestLinesDifferInBlackAndWhite(t *testing.T) {
	table := &sheet.Table{Axes: []string{"system", "k"}, Columns: []string{"f1"}}
	for _, system := range []string{"a", "b", "c", "d"} {
		table.Rows = append(table.Rows, point(0.1, system, "1"), point(0.3, system, "2"))
	}
	var svg struct {
		Paths []struct {
			Dashes string `xml:"stroke-dasharray,attr"`
		} `xml:"path"`
	}
	if err := xml.Unmarshal(Table(table, strings.Clone)[0].SVG(), &svg); err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for _, path := range svg.Paths {
		seen[path.Dashes] = true
	}
	if len(seen) != 4 {
		t.Errorf("four lines have the dashes %v", seen)
	}
}
