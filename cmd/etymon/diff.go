package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
	"github.com/spf13/cobra"

	"github.com/etymon-nlp/etymon/engine"
)

func (a *app) diffCommand() *cobra.Command {
	var all bool
	cmd := a.reporting(&cobra.Command{
		Use:   "diff [A [B]]",
		Short: "Say how two runs differ in scores, settings, inputs and words",
		Long:  "Diff says how run B differs from run A. A defaults to latest~1, and B to latest.",
		Example: `  etymon diff
  etymon diff 3f9a12c4 latest --all`,
		Args: cobra.MaximumNArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			runs := []string{engine.Latest + "~1", engine.Latest}
			copy(runs, args)
			diff, err := a.engine.Diff(runs[0], runs[1])
			if err != nil {
				return err
			}
			if a.json {
				return printJSON(a.out, diff)
			}
			diffPrinter{a.out, all}.print(diff)
			return nil
		},
	})
	cmd.Flags().BoolVar(&all, "all", false, fmt.Sprintf("print every change in full, not the first %d of each list", maxChanges))
	return cmd
}

const (
	maxChanges     = 20
	maxChangeWidth = 200
	maxCells       = 3
	// maxSummaries bounds the lines that only sum up others.
	maxSummaries = 5
)

type diffPrinter struct {
	w   io.Writer
	all bool
}

// printList prints a heading and, indented, the first of some items.
func printList[T any](p diffPrinter, heading string, items []T, most int, line func(T) string) {
	if len(items) == 0 {
		return
	}
	fmt.Fprintln(p.w, heading)
	indent := strings.Repeat(" ", 2+len(heading)-len(strings.TrimLeft(heading, " ")))
	for i, item := range items {
		if !p.all && i == most && len(items) > most+1 {
			fmt.Fprintf(p.w, "%s... and %d more (--all prints them)\n", indent, len(items)-most)
			break
		}
		text := line(item)
		if !p.all {
			text = runewidth.Truncate(text, maxChangeWidth, "...")
		}
		fmt.Fprintln(p.w, indent+text)
	}
}

func (p diffPrinter) print(d *engine.Diff) {
	if d.Same() {
		fmt.Fprintf(p.w, "Runs %s and %s have the same settings, inputs and outputs.\n", engine.ShortID(d.A), engine.ShortID(d.B))
		return
	}
	fmt.Fprintf(p.w, "Run %s -> %s\n", engine.ShortID(d.A), engine.ShortID(d.B))
	for _, change := range d.Run {
		fmt.Fprintln(p.w, " ", change)
	}
	printList(p, "\nScores", d.Scores, maxChanges, scoreChange)
	printList(p, "\nValues", d.Values, maxChanges, unlabelled)
	printList(p, "\nVariables", d.Variables, maxChanges, unlabelled)
	printList(p, "\nInputs", d.Inputs, maxChanges, engine.Change.String)
	printList(p, "\nStages added", d.Added, maxChanges, visible)
	printList(p, "\nStages removed", d.Removed, maxChanges, visible)
	printList(p, "\nStages changed", d.Settings, maxChanges, func(c engine.StageChange) string {
		if len(c.Stages) > 1 {
			return fmt.Sprintf("%s (%d instances): %s", c.Block, len(c.Stages), c.Change)
		}
		return c.Stages[0] + ": " + c.String()
	})
	if d.Affected > 0 {
		fmt.Fprintf(p.w, "\n%s changed only as a consequence.\n", count(d.Affected, "stage"))
	}
	files := d.Files
	if !p.all {
		files = files[:min(len(files), maxChanges)]
	}
	for _, file := range files {
		p.printFile(file)
	}
	if more := len(d.Files) - len(files); more > 0 {
		fmt.Fprintf(p.w, "\n... and %s more (--all prints them)\n", count(more, "file"))
	}
	if d.Scores == nil && d.Values == nil && d.Files == nil {
		fmt.Fprintln(p.w, "\nThe outputs are the same.")
	}
}

func unlabelled(c engine.Change) string { return strings.TrimPrefix(c.String(), c.What+" ") }

func scoreChange(c engine.Change) string {
	was, oldErr := strconv.ParseFloat(c.Old, 64)
	is, newErr := strconv.ParseFloat(c.New, 64)
	if oldErr != nil || newErr != nil {
		c.Old, c.New = rounded(c.Old), rounded(c.New)
		return unlabelled(c)
	}
	sign := "+"
	if is < was {
		sign = ""
	}
	return fmt.Sprintf("%s: %s -> %s (%s%s)", c.Name, rounded(c.Old), rounded(c.New), sign, figures(is-was))
}

// figures writes a difference, which may be tiny, with three significant digits.
func figures(x float64) string {
	if x <= -100 || x >= 100 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}

// rounded shortens a cell if it is a long fraction.
func rounded(cell string) string {
	_, fraction, _ := strings.Cut(cell, ".")
	if x, err := strconv.ParseFloat(cell, 64); err == nil && len(fraction) > 6 {
		if x > -0.1 && x < 0.1 {
			return figures(x)
		}
		return number(x)
	}
	return cell
}

// visible quotes a text that is empty, or that a terminal would act on.
func visible(text string) string {
	if text == "" || strings.ContainsFunc(text, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }) {
		return strconv.Quote(text)
	}
	return text
}

func cells(row []string) string {
	shown := make([]string, len(row))
	for i, cell := range row {
		shown[i] = visible(rounded(cell))
	}
	return strings.Join(shown, "  ")
}

func (p diffPrinter) printFile(f engine.FileDiff) {
	switch heading := "\n" + f.Name + " " + f.Status; {
	case f.Table != nil:
		fmt.Fprintf(p.w, "%s (%s matched by %s)\n", heading, count(f.Table.Matched, "row"), strings.Join(f.Table.Key, " and "))
		p.printTable(f.Table)
	case f.Lines != nil:
		printList(p, heading, f.Lines, maxChanges, visible)
	case f.Note != "":
		fmt.Fprintf(p.w, "%s (%s)\n", heading, f.Note)
	default:
		fmt.Fprintln(p.w, heading)
	}
}

func (p diffPrinter) printTable(t *engine.TableDiff) {
	printList(p, "  Columns added", t.AddedColumns, maxSummaries, visible)
	printList(p, "  Columns removed", t.RemovedColumns, maxSummaries, visible)
	for rows, most := t.Changed, maxChanges; len(rows) > 0; most = maxSummaries {
		n := 1
		for n < len(rows) && rows[n].Cells[0].Column == rows[0].Cells[0].Column {
			n++
		}
		p.printRows(rows[:n], most)
		rows = rows[n:]
	}
	printList(p, "  "+count(len(t.Added), "row")+" added", t.Added, maxChanges, cells)
	printList(p, "  "+count(len(t.Removed), "row")+" removed", t.Removed, maxChanges, cells)
	printList(p, "  Numbers that moved", t.Drift, maxSummaries, func(d engine.Drift) string {
		var parts []string
		if d.Rows > 0 {
			parts = append(parts, fmt.Sprintf("%s, by %s on average and %s at most (%s)", count(d.Rows, "row"), figures(d.Mean), figures(d.Largest), cells(d.At)))
		}
		if d.Blanks > 0 {
			parts = append(parts, count(d.Blanks, "cell")+" filled or emptied")
		}
		return d.Column + ": " + strings.Join(parts, "; ")
	})
	if len(t.AddedColumns)+len(t.RemovedColumns)+len(t.Changed)+len(t.Added)+len(t.Removed)+len(t.Drift) == 0 {
		fmt.Fprintln(p.w, "  Only the order or the layout differs.")
	}
}

// cellChange puts a word between the two values, since an arrow would seem to
// point the other way between right-to-left ones.
func cellChange(c engine.CellChange) string {
	return fmt.Sprintf("%s from %s to %s", c.Column, visible(rounded(c.Old)), visible(rounded(c.New)))
}

// printRows prints rows whose first change is in the same column.
func (p diffPrinter) printRows(rows []engine.RowChange, most int) {
	printList(p, "  "+count(len(rows), "row")+" changed in "+rows[0].Cells[0].Column, rows, most, func(row engine.RowChange) string {
		var changes []string
		for _, cell := range row.Cells {
			if !p.all && len(changes) == maxCells {
				changes = append(changes, "...")
				break
			}
			changes = append(changes, cellChange(cell))
		}
		return cells(row.Key) + ": " + strings.Join(changes, ", ")
	})
	if len(rows) <= maxChanges {
		return
	}
	times := map[string]int{}
	for _, row := range rows {
		times[cellChange(row.Cells[0])]++
	}
	// A change is common if it is that of one row in twenty.
	maps.DeleteFunc(times, func(_ string, n int) bool { return n*20 < len(rows) })
	common := slices.SortedFunc(maps.Keys(times), func(a, b string) int { return cmp.Or(times[b]-times[a], cmp.Compare(a, b)) })
	printList(p, "    Most often", common, maxSummaries, func(text string) string { return text + ": " + count(times[text], "row") })
}
