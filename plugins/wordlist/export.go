package wordlist

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// CognateTable is the component of CLDF by that name.
type CognateTable struct{ data.File }

// Kind implements [data.Artefact].
func (CognateTable) Kind() data.Kind {
	return data.Kind{Name: "cognate_table", Version: 1, Ext: ".csv", Also: []data.Kind{data.Table{}.Kind()}}
}

// Nexus is a matrix of characters for phylogenetic programs.
type Nexus struct{ data.File }

// Kind implements [data.Artefact].
func (Nexus) Kind() data.Kind { return data.Kind{Name: "nexus", Version: 1, Ext: ".nex"} }

type exportInputs struct {
	Cognates Cognates   `doc:"The sets, from cognate_find."`
	Source   data.Table `etymon:",optional" doc:"The list's own columns, from wordlist_read."`
}

type exportOutputs struct {
	Wordlist     data.Table   `doc:"The list with COGID and ALIGNMENT, as EDICTOR and LingPy read it."`
	CognateTable CognateTable `doc:"The sets and alignments as a CLDF CognateTable."`
	Nexus        Nexus        `doc:"Which language has which set: 1, 0, or ? where it has no word for the concept."`
}

// ExportCognates writes cognate sets for other programs.
var ExportCognates = sdk.Define("cognate_export", `Write cognate sets for EDICTOR, LingPy, CLDF and phylogenetic programs.

The word list keeps all its own columns. One whose heading is needed for other
content, such as an expert's COGID, gets _GIVEN added to it.`, struct{}{}, exportCognates)

func exportCognates(_ *sdk.Context, _ struct{}, in exportInputs, out *exportOutputs) error {
	entries, err := in.Cognates.read()
	if err != nil {
		return err
	}
	columns := lingpyColumns(entries)
	if in.Source.Given() {
		source, err := readSource(in.Source)
		if err != nil {
			return err
		}
		if len(source.rows) != len(entries) {
			return sdk.ArgErrorf("source", "has %d rows, but there are cognate sets for %d words; give both from the same list", len(source.rows), len(entries))
		}
		columns = withSource(columns, source)
	}
	return cmp.Or(writeLingPy(out.Wordlist, columns), out.CognateTable.write(entries), out.Nexus.write(entries))
}

type column struct {
	heading string
	cells   []string
}

func lingpyColumns(entries []entry) (columns []column) {
	add := func(heading string, cell func(i int, e entry) string) {
		c := column{heading: heading}
		for i, e := range entries {
			c.cells = append(c.cells, cell(i, e))
		}
		columns = append(columns, c)
	}
	// LingPy and EDICTOR key their rows by a positive number.
	named := slices.ContainsFunc(entries, func(e entry) bool {
		n, _ := strconv.Atoi(e.id)
		return n < 1 || strconv.Itoa(n) != e.id
	})
	add("ID", func(i int, e entry) string {
		if named {
			return strconv.Itoa(i + 1)
		}
		return e.id
	})
	add("DOCULECT", func(_ int, e entry) string { return e.language })
	add("CONCEPT", func(_ int, e entry) string { return e.concept })
	add("FORM", func(_ int, e entry) string { return e.form })
	add("TOKENS", func(_ int, e entry) string { return strings.Join(cognate.WithoutGaps(e.alignment), " ") })
	add("COGID", func(_ int, e entry) string { return strconv.Itoa(e.set) })
	add("ALIGNMENT", func(_ int, e entry) string { return strings.Join(e.alignment, " ") })
	if slices.ContainsFunc(entries, func(e entry) bool { return e.parts != nil }) {
		add("COGIDS", func(_ int, e entry) string { return joinNumbers(e.parts) })
	}
	if slices.ContainsFunc(entries, func(e entry) bool { return e.xenolog != 0 }) {
		add("BORID", func(_ int, e entry) string { return strconv.Itoa(e.xenolog) })
	}
	return columns
}

// withSource adds the list's own columns, but for those that are there already.
func withSource(columns []column, source sourceTable) []column {
	for k, heading := range source.header {
		own := column{heading: strings.ToUpper(strings.Join(strings.Fields(cmp.Or(heading, "column")), "_"))}
		for _, row := range source.rows {
			own.cells = append(own.cells, strings.TrimSpace(row[k]))
		}
		taken := func(c column) bool { return c.heading == own.heading }
		// LingPy takes these for other names of DOCULECT and CONCEPT.
		alias := slices.Contains([]string{"LANGUAGE", "TAXON", "TAXA", "GLOSS"}, own.heading)
		repeats := func(c column) bool { return (alias || taken(c)) && slices.Equal(c.cells, own.cells) }
		if slices.ContainsFunc(columns, repeats) || heading == "" && cmp.Or(own.cells...) == "" {
			continue
		}
		for alias || slices.ContainsFunc(columns, taken) {
			own.heading, alias = own.heading+"_GIVEN", false
		}
		columns = append(columns, own)
	}
	return columns
}

// writeLingPy quotes nothing, since those programs split a line at its tabs.
func writeLingPy(to data.Table, columns []column) error {
	oneLine := strings.NewReplacer("\t", " ", "\r\n", " ", "\n", " ", "\r", " ")
	var text strings.Builder
	for row := -1; row < len(columns[0].cells); row++ {
		for k, c := range columns {
			if k > 0 {
				text.WriteByte('\t')
			}
			if row < 0 {
				text.WriteString(c.heading)
			} else {
				text.WriteString(oneLine.Replace(c.cells[row]))
			}
		}
		text.WriteByte('\n')
	}
	return writeText(to.File, text.String())
}

func writeText(to data.File, text string) error {
	return data.Encode(to, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func (t CognateTable) write(entries []entry) error {
	rows := [][]string{{"ID", "Form_ID", "Cognateset_ID", "Alignment", "Cognate_Detection_Method"}}
	for i, e := range entries {
		rows = append(rows, []string{strconv.Itoa(i + 1), e.id, strconv.Itoa(e.set), strings.Join(e.alignment, " "), "etymon"})
	}
	return t.WriteCSV(rows)
}

// write follows Maddison, Swofford and Maddison (1997). The sets of a concept are
// neighbours, and make a character set.
func (n Nexus) write(entries []entry) error {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.concept == "" })
	languages := groupBy(len(entries), func(i int) string { return entries[i].language })
	taxa, rows, names := map[string]int{}, make([][]byte, len(languages)), nexusNames{}
	for k, words := range languages {
		taxa[entries[words[0]].language] = k
	}
	var labels []string
	var charsets strings.Builder
	for _, words := range groupBy(len(entries), func(i int) string { return entries[i].concept }) {
		concept, start := entries[words[0]].concept, len(labels)
		sets := groupBy(len(words), func(k int) int { return entries[words[k]].set })
		for k := range rows {
			rows[k] = append(rows[k], strings.Repeat("?", len(sets))...)
		}
		for _, i := range words {
			copy(rows[taxa[entries[i].language]][start:], strings.Repeat("0", len(sets)))
		}
		for _, set := range sets {
			for _, k := range set {
				rows[taxa[entries[words[k]].language]][len(labels)] = '1'
			}
			labels = append(labels, fmt.Sprintf("    %d %s", len(labels)+1, names.token(fmt.Sprintf("%s %d", concept, entries[words[set[0]]].set))))
		}
		fmt.Fprintf(&charsets, "  CHARSET %s = %d-%d;\n", names.token(concept), start+1, len(labels))
	}
	var text strings.Builder
	fmt.Fprintf(&text, "#NEXUS\n\nBEGIN DATA;\n  DIMENSIONS NTAX=%d NCHAR=%d;\n  FORMAT DATATYPE=STANDARD SYMBOLS=\"01\" MISSING=? GAP=-;\n", len(rows), len(labels))
	fmt.Fprintf(&text, "  CHARSTATELABELS\n%s\n  ;\n  MATRIX\n", strings.Join(labels, ",\n"))
	names = nexusNames{}
	for k, words := range languages {
		fmt.Fprintf(&text, "    %-24s %s\n", names.token(entries[words[0]].language), rows[k])
	}
	fmt.Fprintf(&text, "  ;\nEND;\n\nBEGIN SETS;\n%sEND;\n", charsets.String())
	return writeText(n.File, text.String())
}

// nexusNames holds the tokens in use, in lower case.
type nexusNames map[string]bool

// token returns a new name of letters, digits and underscores. Many programs
// misread one in quotes, and NEXUS takes a number for a place.
func (used nexusNames) token(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	stem := strings.Join(words, "_")
	if !strings.ContainsFunc(stem, unicode.IsLetter) {
		stem = "n" + stem
	}
	token := stem
	for k := 2; used[strings.ToLower(token)]; k++ {
		token = fmt.Sprintf("%s_%d", stem, k)
	}
	used[strings.ToLower(token)] = true
	return token
}
