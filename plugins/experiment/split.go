package experiment

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/resample"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Part is some rows of a table. It has no kind of its own, since it serves
// wherever the whole would.
type Part struct{ data.File }

// Kind implements [data.Artefact].
func (Part) Kind() data.Kind { return data.Kind{Ext: ".tsv"} }

type splitSettings struct {
	Folds  int    `min:"2" max:"10000" doc:"Into how many parts the table is cut."`
	Fold   int    `min:"1" doc:"The part that is held out, from 1."`
	Column string `doc:"The heading, or number from 1, of the column to group by. Unset, it is the word or source, or the first column of a table with no header."`
	Seed   sdk.Seed
}

type splitInputs struct {
	Table    data.Table    `doc:"Any table, such as labels or pairs."`
	Language lang.Language `etymon:",optional" doc:"Group by the stems that this language finds in the column, so that no inflected form gives another away."`
}

type splitOutputs struct {
	Train     Part `doc:"The rows of the other folds, in their order and with all their columns."`
	Test      Part `doc:"The rows of the fold."`
	TrainRows int  `doc:"How many rows train has."`
	TestRows  int  `doc:"How many rows test has."`
}

// Split is the stage "split".
var Split = sdk.Define("split", `Hold out one fold of a table, for cross-validation.

Rows that have the same value in a column, whatever its case, form a group, and
no group is in two folds. The folds are as equal in size as the groups allow.
Instances with the same table, settings and seed cut it in the same way, so each
row is in the test part of exactly one fold.`, splitSettings{Folds: 5, Fold: 1}, split)

func split(ctx *sdk.Context, s splitSettings, in splitInputs, out *splitOutputs) error {
	if s.Fold > s.Folds {
		return sdk.ArgErrorf("fold", "there are %d folds, so it must be from 1 to %[1]d", s.Folds)
	}
	t, err := readGrouped(in.Table.File, s.Column)
	if err != nil {
		return err
	}
	groups, err := groupsOf(t.keys, in.Language)
	if err != nil {
		return err
	}
	sizes := tally(groups)
	if len(sizes) < s.Folds {
		return sdk.ArgErrorf("folds", "the table's rows form %d groups, too few for %d folds", len(sizes), s.Folds)
	}
	if largest := slices.Max(slices.Collect(maps.Values(sizes))); (largest-1)*s.Folds > 2*len(groups) {
		ctx.Warnf("one group has %d of the %d rows, so the folds are uneven", largest, len(groups))
	}
	foldOf := resample.Folds(sizes, s.Folds, s.Seed.Rand(0))
	var train, test [][]string
	for i, row := range t.rows {
		if foldOf[groups[i]]+1 == s.Fold {
			test = append(test, row)
		} else {
			train = append(train, row)
		}
	}
	out.TrainRows, out.TestRows = len(train), len(test)
	return errors.Join(out.Train.WriteTable(t.header, train), out.Test.WriteTable(t.header, test))
}

func groupsOf(keys []string, language lang.Language) ([]string, error) {
	normal, err := normalise(language, keys)
	if err != nil || language == nil {
		return normal, err
	}
	return language.Stem(normal, &lang.Vocabulary{Counts: tally(normal)})
}

func tally(words []string) map[string]int {
	counts := map[string]int{}
	for _, word := range words {
		counts[word]++
	}
	return counts
}

// groupedTable is a table with the cell that each row is grouped by.
type groupedTable struct {
	header []string
	rows   [][]string
	keys   []string
}

func readGrouped(file data.File, column string) (t groupedTable, err error) {
	columns, key := columnsToAsk(file.Options, column)
	reader, err := file.OpenTable(columns...)
	if err != nil {
		return t, err
	}
	defer reader.Close()
	at := reader.Index(key)
	if number, err := strconv.Atoi(column); err == nil {
		at = number - 1
	} else if _, chosen := file.Options.Columns[key]; column != "" && !chosen && reader.Header() == nil {
		return t, sdk.ArgErrorf("column", "the table has no column headed %q; give one of its headings, or a number from 1", column)
	}
	for row, err := range reader.Rows() {
		if err != nil {
			return t, err
		}
		cell := row.Cell(at)
		if cell == "" {
			return t, row.Errorf("the row has nothing in column %d, by which rows are grouped", at+1)
		}
		if len(row.Cells) == 1 && reader.Header() == nil {
			cell, _, _ = strings.Cut(cell, " ") // the line may be a pair
		}
		t.rows, t.keys = append(t.rows, row.Cells), append(t.keys, cell)
	}
	t.header = headerUnder(file.Options, reader)
	return t, nil
}

// columnsToAsk returns the column to group by, and those that a data block names.
func columnsToAsk(options data.Options, column string) (columns []data.Column, key string) {
	group := data.KeyColumn()
	if _, err := strconv.Atoi(column); column != "" && err != nil {
		group = data.Column{Name: column}
	} else if options.Columns["source"] != "" {
		group = data.Column{Name: "source"}
	}
	columns = append(columns, group)
	for _, name := range slices.Sorted(maps.Keys(options.Columns)) {
		if name != group.Name {
			columns = append(columns, data.Column{Name: name, Optional: true})
		}
	}
	return columns, group.Name
}

// headerUnder renames the columns as a data block does, since its options do not
// travel with the parts.
func headerUnder(options data.Options, reader *data.TableReader) []string {
	header := slices.Clone(reader.Header())
	for i, heading := range header {
		if _, chosen := options.Columns[strings.ToLower(strings.TrimSpace(heading))]; chosen {
			header[i] = "unused " + heading
		}
	}
	for _, name := range slices.Sorted(maps.Keys(options.Columns)) {
		if at := reader.Index(name); at >= 0 {
			header = append(header, make([]string, max(at+1-len(header), 0))...)
			header[at] = name
		}
	}
	if word := reader.Index("word"); reader.Header() == nil && word >= 0 && word < len(header) {
		header[word] = cmp.Or(header[word], "word")
	}
	return header
}
