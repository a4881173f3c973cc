package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/mattn/go-runewidth"

	"github.com/etymon-nlp/etymon/internal/printable"
)

// present prints a value as JSON if that was asked for, and otherwise calls text.
func present[T any](a *app, value T, text func(io.Writer, T)) error {
	if a.json {
		return printJSON(a.out, value)
	}
	text(a.out, value)
	return nil
}

func printJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printColumns aligns rows by how wide their cells show, which for Chinese and
// for combining marks is not their length.
func printColumns(w io.Writer, indent string, rows [][]string) {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			cell = printable.Text(cell)
			if i < len(row)-1 {
				widths[i] = max(widths[i], runewidth.StringWidth(cell))
			}
		}
	}
	var b strings.Builder
	for _, row := range rows {
		line := indent
		for i, cell := range row {
			line += runewidth.FillRight(printable.Text(cell), widths[i]) + "  "
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	fmt.Fprint(w, b.String())
}

func seconds(s float64) string {
	if s < 60 {
		return fmt.Sprintf("%.2fs", s)
	}
	return (time.Duration(s) * time.Second).String()
}

// number writes a score with three decimals, and a count with none.
func number(x float64) string {
	if x == math.Round(x) && math.Abs(x) > 1 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	if x != 0 && math.Abs(x) < 0.001 { // a p-value must not print as zero
		return strconv.FormatFloat(x, 'g', 2, 64)
	}
	return strconv.FormatFloat(x, 'f', 3, 64)
}

// count writes "1 stage" or "2 stages".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

func size(bytes int64) string { return humanize.Bytes(uint64(bytes)) }
