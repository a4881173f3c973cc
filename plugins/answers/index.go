package answers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// index has a list for each column, with an item for each word. A browser reads that
// several times faster than an object for each word.
type index struct {
	Recipient string `json:"recipient"`
	// Donors has the codes of the languages that were searched, and Names the name of every origin.
	Donors []string          `json:"donors"`
	Names  map[string]string `json:"names"`
	Fields []string          `json:"fields"`
	// Queue has the heads of the stems to review, the most useful first.
	Queue []int `json:"queue"`

	Word    []string `json:"word"`
	Meaning []string `json:"meaning"`
	// Roman is empty for a word in Latin letters, and Stem for one that is its own.
	Roman []string `json:"roman"`
	Stem  []string `json:"stem"`
	Head  []int    `json:"head"`
	Count []int    `json:"count"`
	// Field is a place in Fields, or -1. It is empty if Fields is.
	Field []int `json:"field"`

	Origin      []string  `json:"origin"`
	Probability []float64 `json:"probability"`
	Loan        []float64 `json:"loan"`
	Labelled    []bool    `json:"labelled"`
	Etymon      []string  `json:"etymon"`
	// Traced is the probability of the etymon, if the donor is right.
	Traced    []float64 `json:"traced"`
	Gloss     []string  `json:"gloss"`
	Alignment []string  `json:"alignment"`
}

func column[T any](v vocabulary, cell func(answer) T) []T {
	cells := make([]T, len(v.answers))
	for row, a := range v.answers {
		cells[row] = cell(a)
	}
	return cells
}

func newIndex(v vocabulary, recipient string, donors []string) index {
	x := index{
		Recipient: recipient, Donors: append([]string{}, donors...), Queue: []int{},
		Names:   map[string]string{data.Native: "Native", data.Other: "Another language", data.Unknown: "Not judged"},
		Word:    column(v, func(a answer) string { return a.Word }),
		Meaning: column(v, func(a answer) string { return a.Gloss }),
		Roman:   column(v, answer.roman),
		Stem:    column(v, func(a answer) string { return unless(a.stem.form, a.Word) }),
		Head:    column(v, func(a answer) int { return a.stem.head }),
		Count:   column(v, func(a answer) int { return int(a.number("count")) }),

		Origin:      column(v, func(a answer) string { return cmp.Or(a.Origin.Origin, data.Unknown) }),
		Probability: column(v, func(a answer) float64 { return a.Probability }),
		Loan:        column(v, func(a answer) float64 { return a.number("loan") }),
		Labelled:    column(v, answer.labelled),
		Etymon:      column(v, func(a answer) string { return a.Etymon }),
		Traced:      column(v, func(a answer) float64 { return a.number("etymon_probability") }),
		Gloss:       column(v, func(a answer) string { return abridge(a.cell("gloss")) }),
		Alignment:   column(v, func(a answer) string { return a.cell("alignment") }),
	}
	x.Fields, x.Field = semanticFields(x.Meaning)
	for _, code := range slices.Concat(donors, x.Origin) {
		if x.Names[code] == "" {
			x.Names[code] = cmp.Or(iso.Name(code), code)
		}
	}
	for _, s := range v.queue() {
		x.Queue = append(x.Queue, s.head)
	}
	return x
}

func unless(text, same string) string {
	if text == same {
		return ""
	}
	return text
}

// abridge keeps the first senses of a dictionary's gloss.
func abridge(gloss string) string {
	const longest = 120 // letters
	letters := []rune(gloss)
	if len(letters) <= longest {
		return gloss
	}
	start := string(letters[:longest])
	for _, mark := range []string{";", ","} {
		if end := strings.LastIndex(start, mark); end > 0 {
			return start[:end] + " …"
		}
	}
	return start + " …"
}

// A card is the rest of what the page says of a word. An inflection has only an example of its own.
type card struct {
	Example          string      `json:"example,omitempty"`
	Reason           string      `json:"reason,omitempty"`
	Name             bool        `json:"name,omitempty"`
	DonorProbability float64     `json:"donor,omitempty"`
	Candidates       []candidate `json:"candidates,omitempty"`
}

type candidate struct {
	Origin    string `json:"origin"`
	Etymon    string `json:"etymon"`
	Gloss     string `json:"gloss,omitempty"`
	Alignment string `json:"alignment,omitempty"`
	// Probability is that of the donor and the etymon together.
	Probability float64 `json:"p"`
}

func (v vocabulary) card(row int, candidates map[key][]candidate) card {
	a := v.answers[row]
	if a.stem.head != row {
		return card{Example: a.cell("example")}
	}
	// A card offers few enough candidates for each to have a digit key. Those further down a long
	// list are hardly ever right.
	const most = 6
	own := candidates[a.stem.key]
	slices.SortStableFunc(own, func(x, y candidate) int { return cmp.Compare(y.Probability, x.Probability) })
	return card{
		Example: cmp.Or(a.cell("example"), a.stem.example), Reason: a.cell("reason"), Name: a.Name,
		DonorProbability: a.number("donor_probability"), Candidates: own[:min(len(own), most)],
	}
}

func readCandidates(table data.Table) (map[key][]candidate, error) {
	if !table.Given() {
		return nil, nil
	}
	var columns []data.Column
	for _, name := range []string{"stem", "meaning", "donor", "probability", "etymon", "etymon_probability", "gloss", "alignment"} {
		columns = append(columns, data.Column{Name: name})
	}
	all := map[key][]candidate{}
	for row, err := range table.Rows(columns...) {
		if err != nil {
			return nil, err
		}
		donor, donorErr := row.Float("probability")
		etymon, etymonErr := row.Float("etymon_probability")
		if err := cmp.Or(donorErr, etymonErr); err != nil {
			return nil, err
		}
		const thousandths = 1000
		k, p := key{row.Get("stem"), row.Get("meaning")}, float64(int(donor*etymon*thousandths))/thousandths
		all[k] = append(all[k], candidate{row.Get("donor"), row.Get("etymon"), abridge(row.Get("gloss")), row.Get("alignment"), p})
	}
	return all, nil
}
