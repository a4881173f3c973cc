package dictionary

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// read returns the user's dictionary with a header as wide as its rows.
func read(d data.Dictionary) (g data.Glossary, err error) {
	g.TranslationColumn = 1
	if d.Given() {
		g, err = readGiven(d)
		if err != nil {
			return g, err
		}
	}
	headed, width := g.Header != nil, max(len(g.Header), g.WordColumn+1, g.TranslationColumn+1)
	for _, entry := range g.Entries {
		width = max(width, len(entry.Cells))
	}
	g.Header = append(slices.Clone(g.Header), make([]string, width-len(g.Header))...)
	if !headed {
		g.Header[g.WordColumn], g.Header[g.TranslationColumn] = "word", "translation"
	}
	return g, nil
}

// readGiven also knows this stage's output for a dictionary of two columns,
// whose headings, such as "Uyghur" and "Russian", were read by their position.
func readGiven(d data.Dictionary) (data.Glossary, error) {
	g, readErr := d.Read()
	if d.Options.Columns != nil || readErr == nil && max(g.WordColumn, g.TranslationColumn) == 1 {
		return g, readErr
	}
	table, err := d.OpenTable()
	if err != nil {
		return g, readErr
	}
	defer table.Close()
	if h := table.Header(); len(h) > 2 && slices.Equal(h[2:], []string{"origin", "source", "score"}) {
		d.Options.Columns = map[string]string{"word": h[0], "translation": h[1]}
		return d.Read()
	}
	return g, readErr
}

// add appends a row for each loan, and the columns that those need.
func add(g *data.Glossary, loans []data.Origin) {
	etymon := g.TranslationColumn
	if g.LIFT {
		etymon = column(g, "etymon")
	}
	origin, source, score := column(g, "origin"), column(g, "source"), column(g, "score")
	for _, loan := range loans {
		cells := make([]string, len(g.Header))
		cells[g.WordColumn], cells[etymon] = loan.Word, loan.Etymon
		cells[origin], cells[source], cells[score] = loan.Origin, "etymon", data.FormatFloat(loan.Probability)
		g.Entries = append(g.Entries, data.GlossaryEntry{Cells: cells})
	}
}

// annotate gives entries the origin of their loan, and with it the score that
// marks it as a judgement. It overwrites nothing.
func annotate(g *data.Glossary, loans map[int]data.Origin) {
	origin, score := column(g, "origin"), column(g, "score")
	for entry, loan := range loans {
		cells := make([]string, len(g.Header))
		copy(cells, g.Entries[entry].Cells)
		if strings.TrimSpace(cells[origin]+cells[score]) == "" {
			cells[origin], cells[score] = loan.Origin, data.FormatFloat(loan.Probability)
			if g.LIFT {
				cells[column(g, "etymon")] = loan.Etymon
			}
			g.Entries[entry].Cells = cells
		}
	}
}

// column finds or adds the column with a heading. If the words themselves
// stand under it, as with "source" and "target", it takes another.
func column(g *data.Glossary, heading string) int {
	switch at := slices.IndexFunc(g.Header, func(h string) bool { return strings.EqualFold(strings.TrimSpace(h), heading) }); at {
	case g.WordColumn, g.TranslationColumn:
		return column(g, "entry_"+heading)
	case -1:
		g.Header = append(g.Header, heading)
		return len(g.Header) - 1
	default:
		return at
	}
}

// unlisted returns the loans whose pair is neither an entry nor an earlier loan,
// and by their places, the entries that have a loan's pair.
func unlisted(loans []data.Origin, g data.Glossary, recipient lang.Language) (fresh []data.Origin, known map[int]data.Origin, err error) {
	if g.LIFT {
		return listedByWord(loans, g, recipient)
	}
	entries := g.Entries
	var words []string
	for _, entry := range entries {
		words = append(words, entry.Word)
	}
	for _, loan := range loans {
		words = append(words, loan.Word)
	}
	words, err = normalise(words, recipient)
	if err != nil {
		return nil, nil, err
	}
	fold := cases.Fold()
	pair := func(word, translation string) [2]string {
		return [2]string{word, withoutMarks(fold.String(strings.TrimSpace(translation)))}
	}
	listed := map[[2]string][]int{}
	for i, entry := range entries {
		for _, sense := range append(data.Senses(entry.Translation), entry.Translation) {
			key := pair(words[i], sense)
			listed[key] = append(listed[key], i)
		}
	}
	known = map[int]data.Origin{}
	for i, loan := range loans {
		key := pair(words[len(entries)+i], loan.Etymon)
		places, ok := listed[key]
		if !ok {
			fresh = append(fresh, loan)
		}
		for _, place := range places {
			known[place] = loan
		}
		listed[key] = nil // a later loan with this pair changes nothing
	}
	return fresh, known, nil
}

// normalise gives words the spelling by which they are recognised.
func normalise(words []string, recipient lang.Language) ([]string, error) {
	if recipient != nil {
		return recipient.Normalise(words)
	}
	fold := cases.Fold()
	for i, word := range words {
		words[i] = norm.NFKC.String(fold.String(word))
	}
	return words, nil
}

// listedByWord is [unlisted] for a dictionary whose entries are words and not pairs.
func listedByWord(loans []data.Origin, g data.Glossary, recipient lang.Language) (fresh []data.Origin, known map[int]data.Origin, err error) {
	entries := make([]data.LIFTEntry, len(g.Entries))
	for i, e := range g.Entries {
		entries[i] = data.LIFTEntry{ID: data.Row{Cells: e.Cells}.Cell(slices.Index(g.Header, "id")), Headwords: []string{e.Word}}
	}
	answers, err := answersFor(entries, loans, recipient)
	known, listed := map[int]data.Origin{}, map[string]bool{}
	for i, loan := range answers {
		if loan != nil {
			known[i], listed[loan.Word] = *loan, true
		}
	}
	return slices.DeleteFunc(slices.Clone(loans), func(o data.Origin) bool { return listed[o.Word] }), known, err
}

// withoutMarks drops the stress and vowel marks that dictionaries add, and
// keeps those that are part of a letter.
func withoutMarks(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) && unicode.Is(unicode.Inherited, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(word))
}
