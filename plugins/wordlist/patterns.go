package wordlist

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/page"
)

type showInputs struct {
	Cognates Cognates `doc:"The aligned sets, from cognate_find."`
}

type showOutputs struct {
	Patterns data.Table `doc:"For each pattern: how many columns show it, the sound of each language, and its examples as concept, cogid and column."`
	Page     page.File  `doc:"A page that shows each set aligned in columns, and the patterns."`
}

// ShowCognates gathers the correspondence patterns, and shows them with the sets.
var ShowCognates = sdk.Define("cognate_patterns", `Gather the regular sound correspondences of aligned cognate sets.

A pattern is a group of columns that never disagree in any language, as in List
(2019). Only those that recur are listed. Likely loans are left out of them.`, struct{}{}, showCognates)

// An alignedList is the sets of a list with their patterns.
type alignedList struct {
	entries   []entry
	languages []string // in order of appearance
	sets      [][]int
	patterns  []cognate.Pattern // whose sites count the sets
}

func showCognates(_ *sdk.Context, _ struct{}, in showInputs, out *showOutputs) error {
	entries, err := in.Cognates.read()
	if err != nil {
		return err
	}
	a := alignedList{entries: entries, sets: setsOf(entries)}
	for _, words := range groupBy(len(entries), func(i int) string { return entries[i].language }) {
		a.languages = append(a.languages, entries[words[0]].language)
	}
	aligned := make([]cognate.Aligned, len(a.sets))
	for k, set := range a.sets {
		for _, i := range set {
			if e := entries[i]; e.loan < cognate.LikelyLoan {
				aligned[k].Languages, aligned[k].Rows = append(aligned[k].Languages, e.language), append(aligned[k].Rows, e.alignment)
			}
		}
	}
	a.patterns = cognate.Patterns(aligned)
	return cmp.Or(a.writePatterns(out.Patterns), a.writePage(out.Page))
}

func (a alignedList) writePatterns(to data.Table) error {
	table, err := to.CreateTable(slices.Concat([]string{"pattern", "count"}, a.languages, []string{"examples"})...)
	if err != nil {
		return err
	}
	for k, p := range a.patterns {
		row := []string{strconv.Itoa(k + 1), strconv.Itoa(len(p.Sites))}
		for _, language := range a.languages {
			row = append(row, p.Sounds[language])
		}
		var examples []string
		for _, site := range p.Sites {
			e := a.entries[a.sets[site.Set][0]]
			examples = append(examples, fmt.Sprintf("%s %d:%d", e.gloss, e.set, site.Column+1))
		}
		table.Write(append(row, strings.Join(examples, "; "))...)
	}
	return table.Close()
}
