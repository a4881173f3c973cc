package main

import (
	"archive/zip"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// releasedCommands serve the scripts that open the files of testdata/released.
var releasedCommands = map[string]func(ts *testscript.TestScript, negated bool, args []string){
	// extract ARCHIVE unpacks a zip archive into the working directory.
	"extract": func(ts *testscript.TestScript, _ bool, args []string) {
		archive, err := zip.OpenReader(ts.MkAbs(args[0]))
		ts.Check(err)
		defer archive.Close()
		ts.Check(os.CopyFS(ts.MkAbs("."), archive))
	},
	// answers GOT WANT compares two tables in the columns of WANT.
	"answers": func(ts *testscript.TestScript, _ bool, args []string) {
		got, want := splitTable(ts.ReadFile(args[0])), splitTable(ts.ReadFile(args[1]))
		if len(got) != len(want) {
			ts.Fatalf("%d lines, want %d", len(got), len(want))
		}
		for i, name := range want[0] {
			column := slices.Index(got[0], name)
			if column < 0 {
				ts.Fatalf("no column %s", name)
			}
			for line, row := range want {
				if cell := got[line][column]; !sameAnswer(cell, row[i]) {
					ts.Fatalf("line %d (%s): %s is %q, want %q", line+1, row[0], name, cell, row[i])
				}
			}
		}
	},
	// no-worse GOT GOLD COLUMN counts the right origins of GOT against those in a column of GOLD.
	"no-worse": func(ts *testscript.TestScript, _ bool, args []string) {
		const chance = 2 // words by which two equally good detectors differ in a hundred
		got, gold := splitTable(ts.ReadFile(args[0])), splitTable(ts.ReadFile(args[1]))
		right := func(table [][]string, name string) (count int) {
			answer, origin := slices.Index(table[0], name), slices.Index(gold[0], "origin")
			for line := 1; line < len(gold); line++ {
				if table[line][answer] == gold[line][origin] {
					count++
				}
			}
			return count
		}
		if now, then := right(got, "origin"), right(gold, args[2]); now < then-chance {
			ts.Fatalf("%d origins are right, and %d were", now, then)
		}
	},
}

func splitTable(table string) (rows [][]string) {
	for line := range strings.Lines(table) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return rows
}

// sameAnswer allows numbers what `rerun --verify` allows them under another build.
func sameAnswer(got, want string) bool {
	a, errA := strconv.ParseFloat(got, 64)
	b, errB := strconv.ParseFloat(want, 64)
	return got == want || errA == nil && errB == nil && math.Abs(a-b) <= 0.005
}
