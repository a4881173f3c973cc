package data

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"
)

const liftFormat = "LIFT"

// maxSystems limits the writing systems of headwords and glosses, since each
// is a column.
const maxSystems = 100

// isMarkup tells XML and HTML by how they start.
func isMarkup(lines []Line) bool {
	i := slices.IndexFunc(lines, func(l Line) bool { return isFilled(l.Text) })
	return i >= 0 && slices.ContainsFunc([]string{"<?xml", "<lift", "<!--", "<!doctype", "<html"}, func(start string) bool {
		return strings.HasPrefix(strings.ToLower(trim(lines[i].Text)), start)
	})
}

// liftRows shows a LIFT file as a table with a row for each entry. Where it has
// several writing systems, further columns such as "gloss ru" give each alone.
func (f File) liftRows(text io.Reader) (func() (Row, error), error) {
	entries, err := f.readLIFT(text)
	if err != nil {
		return nil, err
	}
	scripts := systemsByUse(entries, liftEntry.headwords)
	languages := systemsByUse(entries, func(e liftEntry) liftForms { return meanings(e.Senses) })
	if len(scripts)+len(languages) > maxSystems {
		return nil, f.Errorf(0, "has more than the limit of %d writing systems", maxSystems)
	}
	header, cells := layOut(entries, liftFields(scripts, languages, glossLanguage(entries, languages)))
	return headed(header, func() (Row, error) {
		if len(entries) == 0 {
			return Row{}, io.EOF
		}
		row := Row{Line: entries[0].line, Cells: slices.Clone(cells(entries[0]))}
		entries = entries[1:]
		return row, nil
	}), nil
}

// systemsByUse lists writing systems, the commonest first and phonetic ones last.
func systemsByUse(entries []liftEntry, forms func(liftEntry) liftForms) []string {
	counts := map[string]int{}
	for _, e := range entries {
		for _, form := range forms(e) {
			counts[form.System]++
			if isPhonetic(form.System) {
				counts[form.System] = 0
			}
		}
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
}

// glossLanguage is English, unless that has under half the glosses of the commonest.
func glossLanguage(entries []liftEntry, languages []string) string {
	glossed := func(language string) (n int) {
		for _, e := range entries {
			n += min(len(meanings(e.Senses).in(language)), 1)
		}
		return n
	}
	if len(languages) > 0 && 2*glossed("en") < glossed(languages[0]) {
		return languages[0]
	}
	return "en"
}

// liftOrigins makes native a word whose source is the dictionary's own
// language, which is how FieldWorks users record a derivation.
func liftOrigins(script string) func(liftEntry) (origin, etymon string) {
	own, _, _ := strings.Cut(script, "-")
	native := map[string]bool{}
	return func(e liftEntry) (string, string) {
		origin, etymon := e.origin()
		if _, seen := native[origin]; !seen {
			native[origin] = parseRoute(origin, []string{own}).origin == Native
		}
		switch {
		case native[origin]:
			return Native, ""
		case origin == "":
			return "", ""
		}
		return origin, etymon
	}
}

func liftFields(scripts, languages []string, main string) []field[liftEntry] {
	// An entry that lacks one writing system is still a word, so it takes the next.
	word := func(script string) func(liftEntry) string {
		order := slices.Concat([]string{script}, scripts)
		return func(e liftEntry) string {
			return string(slices.MinFunc(e.headwords(), func(a, b liftForm) int {
				return slices.Index(order, a.System) - slices.Index(order, b.System)
			}).Text)
		}
	}
	gloss := func(language string) func(liftEntry) string {
		return func(e liftEntry) string { return strings.Join(meanings(e.Senses).in(language), "; ") }
	}
	origins := liftOrigins(scripts[0])
	fields := []field[liftEntry]{
		{"word", word(scripts[0]), false},
		{"gloss", gloss(main), true},
		{"pos", liftEntry.category, true},
		{"ipa", func(e liftEntry) string {
			return slices.Concat(e.Pronunciations.written(), e.headwords()).first(isPhonetic)
		}, true},
		{"origin", func(e liftEntry) string { origin, _ := origins(e); return origin }, true},
		{"etymon", func(e liftEntry) string { _, etymon := origins(e); return etymon }, true},
		{"id", liftEntry.id, true},
	}
	for _, script := range scripts {
		if len(scripts) > 1 {
			fields = append(fields, field[liftEntry]{"word " + script, word(script), false})
		}
	}
	for _, language := range languages {
		if len(languages) > 1 {
			fields = append(fields, field[liftEntry]{"gloss " + language, gloss(language), false})
		}
	}
	return fields
}
