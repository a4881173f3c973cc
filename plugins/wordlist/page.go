package wordlist

import (
	"cmp"
	_ "embed"
	"fmt"
	"html"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
	"github.com/etymon-nlp/etymon/sdk/page"
)

//go:embed page.css
var pageStyle string

//go:embed page.html
var pageTemplate string

// The types that the template reads.
type (
	pageView struct {
		Style                         template.CSS
		Policy                        string
		Words, Languages, Sets, Loans int
		Families                      []soundView
		Concepts                      []conceptView
		Patterns                      []patternView
	}
	conceptView struct {
		Name  string
		Sets  []setView
		Alone []rowView
	}
	setView struct {
		Number, Xenolog int
		Rows            []rowView
		Patterns        []int // of each column, or 0
	}
	rowView struct {
		Language, Form string
		Cells          template.HTML
		Loan           string
	}
	patternView struct {
		Number   int
		Sounds   []soundView
		Examples []exampleView
	}
	// A soundView is a sound, or a family, with the languages that have it.
	soundView   struct{ Name, Languages string }
	exampleView struct {
		Set     int
		Concept string
	}
)

func (a alignedList) writePage(to page.File) error {
	markup, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	v, assets := a.view(), page.Page{Style: pageStyle}.Assets()
	v.Style, v.Policy = template.CSS(assets.Style), assets.Policy
	return data.Encode(to.File, func(w io.Writer) error { return markup.Execute(w, v) })
}

func (a alignedList) view() pageView {
	v := pageView{Words: len(a.entries), Languages: len(a.languages)}
	patternAt := map[cognate.Site]int{}
	for k, p := range a.patterns {
		pattern := patternView{Number: k + 1, Sounds: a.byValue(p.Sounds)}
		for _, site := range p.Sites {
			e := a.entries[a.sets[site.Set][0]]
			patternAt[site], pattern.Examples = k+1, append(pattern.Examples, exampleView{e.set, e.gloss})
		}
		v.Patterns = append(v.Patterns, pattern)
	}
	families, rows := map[string]string{}, a.rows()
	for i, e := range a.entries {
		families[e.language] = e.family
		if rows[i].Loan != "" {
			v.Loans++
		}
	}
	v.Families = a.byValue(families)
	for _, sets := range groupBy(len(a.sets), func(k int) string { return a.entries[a.sets[k][0]].concept }) {
		concept := conceptView{Name: a.entries[a.sets[sets[0]][0]].gloss}
		slices.SortStableFunc(sets, func(x, y int) int { return cmp.Compare(len(a.sets[y]), len(a.sets[x])) })
		for _, k := range sets {
			words := a.sets[k]
			if len(words) == 1 {
				concept.Alone = append(concept.Alone, rows[words[0]])
				continue
			}
			first := a.entries[words[0]]
			set := setView{Number: first.set, Xenolog: first.xenolog}
			for _, i := range words {
				set.Rows = append(set.Rows, rows[i])
			}
			for column := range first.alignment {
				set.Patterns = append(set.Patterns, patternAt[cognate.Site{Set: k, Column: column}])
			}
			concept.Sets = append(concept.Sets, set)
			v.Sets++
		}
		v.Concepts = append(v.Concepts, concept)
	}
	return v
}

// byValue groups the languages that have the same value, the largest group first.
func (a alignedList) byValue(values map[string]string) (groups []soundView) {
	languages := slices.DeleteFunc(slices.Clone(a.languages), func(language string) bool { return values[language] == "" })
	members := groupBy(len(languages), func(k int) string { return values[languages[k]] })
	slices.SortStableFunc(members, func(x, y []int) int { return cmp.Compare(len(y), len(x)) })
	for _, group := range members {
		var names []string
		for _, k := range group {
			names = append(names, languages[k])
		}
		groups = append(groups, soundView{values[names[0]], strings.Join(names, ", ")})
	}
	return groups
}

// rows makes each segment's cell once, as a large list has a hundred thousand.
func (a alignedList) rows() []rowView {
	cells, byID := map[string]string{}, map[string]entry{}
	for _, e := range a.entries {
		byID[e.id] = e
	}
	rows := make([]rowView, len(a.entries))
	for i, e := range a.entries {
		var row strings.Builder
		for _, segment := range e.alignment {
			if cells[segment] == "" {
				cells[segment] = `<td class="` + hue(segment) + `">` + html.EscapeString(segment) + "</td>"
			}
			row.WriteString(cells[segment])
		}
		rows[i] = rowView{Language: e.language, Form: e.form, Cells: template.HTML(row.String())}
		if e.loan >= cognate.LikelyLoan {
			rows[i].Loan = fmt.Sprintf("loan %.2f: %s", e.loan, e.reason)
		}
		if source, ok := byID[e.source]; ok {
			rows[i].Loan += fmt.Sprintf("; like %s %s", source.language, source.form)
		}
	}
	return rows
}

// hue names the colour of a segment's cell.
func hue(segment string) string {
	f, _ := ipa.Describe(strings.TrimLeft(segment, "ˈˌ"))
	switch {
	case f.Type == ipa.Vowel:
		return "v"
	case f.Type != ipa.Consonant:
		return "x"
	case f.Manner == ipa.Nasal:
		return "n"
	case f.Manner > ipa.Nasal:
		return "r"
	case f.Manner >= ipa.Affricate:
		return "s"
	}
	return "p"
}
