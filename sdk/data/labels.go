package data

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// The origins that are not languages.
const (
	Native  = "native"
	Other   = "other"   // borrowed, but from none of the given donors
	Unknown = "unknown" // not judged
)

var (
	originColumn = Column{Name: "origin", Aliases: []string{"donor", "donor language", "source language", "label"}}
	etymonColumn = Column{Name: "etymon", Aliases: []string{"donor word", "source word"}, Optional: true, Looks: isNotNumber}
)

// Labels is a table of words whose origin is known.
type Labels struct{ File }

// Kind implements [Artefact].
func (Labels) Kind() Kind { return tableKind("labels", Words{}.Kind()) }

// Label is a row of [Labels].
type Label struct {
	Word string
	// Origin is an ISO 639-3 code, [Native], [Other] or [Unknown].
	Origin string
	Etymon string
	Line   int // where it was read; not written
}

// All yields every row, even one with a blank origin.
func (l Labels) All() iter.Seq2[Label, error] {
	return parseRows(l.File, []Column{wordColumn, originColumn, etymonColumn}, parseLabel)
}

// Read returns the labels in the file's order, repeats included. The file may
// name a language by code or in English. A row with a blank origin has not
// been reviewed, and is not a label.
func (l Labels) Read() ([]Label, error) {
	labels, err := Collect(l.All())
	return slices.DeleteFunc(labels, func(l Label) bool { return l.Origin == "" }), err
}

func parseLabel(row Row) (Label, error) {
	word, wordErr := row.Word("word")
	etymon, etymonErr := row.optionalWord("etymon")
	origin := strings.ToLower(row.Get("origin"))
	if origin != "" && origin != Native && origin != Other && origin != Unknown {
		var known bool
		if origin, known = iso.Code(origin); !known {
			return Label{}, row.Errorf("the origin is %.40q; write a language's ISO 639-3 code or English name, or native, other or unknown", row.Get("origin"))
		}
	}
	return Label{Word: word, Origin: origin, Etymon: etymon, Line: row.Line}, cmp.Or(wordErr, etymonErr)
}

// Write writes the labels.
func (l Labels) Write(labels []Label) error {
	return writeFields(l.File, labels, []field[Label]{
		{"word", func(l Label) string { return l.Word }, false},
		{"origin", func(l Label) string { return l.Origin }, false},
		{"etymon", func(l Label) string { return l.Etymon }, true},
	}...)
}

// Origins is a detector's answers, a row for each word.
type Origins struct{ File }

// Kind implements [Artefact].
func (Origins) Kind() Kind { return tableKind("origins", Labels{}.Kind()) }

// Origin is a row of [Origins].
type Origin struct {
	Word        string
	Origin      string // as in [Label]
	Probability float64
	Etymon      string
	Name        bool // the word is a proper name
	// Extra holds a cell for each further column, such as the evidence.
	Extra []string
}

// Read returns the answers, and the headings of [Origin.Extra].
func (o Origins) Read() (origins []Origin, extra []string, err error) {
	t, err := o.OpenTable(wordColumn, originColumn,
		Column{Name: "probability", Optional: true, Looks: isNumber}, etymonColumn, Column{Name: "name", Optional: true})
	if err != nil {
		return nil, nil, err
	}
	defer t.Close()
	places, extra := t.Others()
	for row, err := range t.Rows() {
		if err != nil {
			return nil, nil, err
		}
		label, labelErr := parseLabel(row)
		probability, probabilityErr := row.Float("probability")
		name, nameErr := row.Bool("name")
		if err := cmp.Or(labelErr, probabilityErr, nameErr); err != nil {
			return nil, nil, err
		}
		origin := Origin{Word: label.Word, Origin: label.Origin, Probability: probability, Etymon: label.Etymon, Name: name}
		for _, i := range places {
			origin.Extra = append(origin.Extra, row.Cell(i))
		}
		origins = append(origins, origin)
	}
	return origins, extra, nil
}

// Write writes the answers. Extra gives the headings of [Origin.Extra].
func (o Origins) Write(origins []Origin, extra ...string) error {
	header := append([]string{"word", "origin", "probability", "etymon", "name"}, extra...)
	return writeRows(o.File, header, origins, func(o Origin) []string {
		cells := append([]string{o.Word, o.Origin, FormatFloat(o.Probability), o.Etymon, strconv.FormatBool(o.Name)}, o.Extra...)
		return append(cells, make([]string, max(len(header)-len(cells), 0))...)
	})
}
