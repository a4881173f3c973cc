package data

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// The origins that are not languages.
const (
	Native  = "native"
	Other   = "other"   // borrowed, but from none of the given donors
	Unknown = "unknown" // not judged
)

// NoEtymon, as a label's etymon, rejects every word of the lexicon. A blank leaves the choice to the model.
const NoEtymon = "∅"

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
	// Origin is the immediate donor's ISO 639-3 code, [Native], [Other] or [Unknown].
	Origin string
	// Via holds the codes of the languages that had the word before the donor,
	// the latest first: ara, for "Arabic via Persian" or "Persian < Arabic".
	Via    []string
	Etymon string
	// Gloss and ID tell homographs apart, as in [Word].
	Gloss, ID string
	Line      int // where it was read; not written
}

// unresolvedName is an origin, as it is written, in which no language could be told.
type unresolvedName struct {
	name        string
	line, words int // where it first stands, and how many words have it
}

// warning says what became of such names, as the rest of a sentence about the
// file. It is empty if there are none.
func (o *originReader) warning() string {
	if o.unresolved == nil {
		return ""
	}
	names := make([]string, len(o.unresolved))
	for i, n := range o.unresolved {
		names[i] = fmt.Sprintf("%.40q (line %d)", n.name, n.line)
		if n.words > 1 {
			names[i] = fmt.Sprintf("%.40q (%d words, from line %d)", n.name, n.words, n.line)
		}
	}
	return "has origins that name no one known language, so their words count as borrowed from `other`: " +
		strings.Join(names, ", ") + "; write an ISO 639-3 code or an English name, or native"
}

// originReader reads each distinct origin of a file once.
type originReader struct {
	own        []string // the recipient's code and names
	routes     map[string]route
	unresolved []unresolvedName
	places     map[string]int // in unresolved
}

func newOriginReader(own ...string) *originReader {
	return &originReader{own: own, routes: map[string]route{}, places: map[string]int{}}
}

func (o *originReader) route(row Row) (route, error) {
	text := row.Get("origin")
	if IsPlaceholder(text) || text == "NA" {
		return route{}, nil
	}
	r, seen := o.routes[text]
	if !seen {
		// Read as names, these would make a loan of every word. Norwegian is "nor".
		if slices.Contains([]string{"yes", "no", "y", "true", "false", "0", "1"}, strings.ToLower(text)) {
			return route{}, row.Errorf("the origin is %q; an origin is the donor language, or native, and not yes or no", text)
		}
		r = parseRoute(norm.NFKC.String(text), o.own)
		_, err := iso.Resolve(r.unresolved)
		if ambiguous, ok := errors.AsType[*iso.AmbiguousError](err); ok && ambiguous.IsCode {
			return route{}, row.Errorf("the origin %w", err)
		}
		o.routes[text] = r
	}
	if r.unresolved != "" {
		if _, listed := o.places[r.unresolved]; !listed {
			o.places[r.unresolved] = len(o.unresolved)
			o.unresolved = append(o.unresolved, unresolvedName{name: r.unresolved, line: row.Line})
		}
		o.unresolved[o.places[r.unresolved]].words++
	}
	return r, nil
}

func (o *originReader) label(row Row, word string, _ bool) (Label, error) {
	etymon, etymonErr := row.optionalWord("etymon")
	r, originErr := o.route(row)
	return Label{
		Word: word, Origin: r.origin, Via: slices.Clone(r.via), Etymon: row.table.file.firstForm(etymon),
		Gloss: unlessPlaceholder(row.Get("gloss")), ID: row.Get("id"), Line: row.Line,
	}, cmp.Or(etymonErr, originErr)
}

func (o *originReader) warn(f File) {
	if warning := o.warning(); warning != "" {
		f.warn(warning)
	}
}

func (l Labels) rows(origins *originReader) iter.Seq2[Label, error] {
	return parseHeadwords(l.File, []Column{wordColumn, originColumn, etymonColumn, glossColumn, idColumn}, origins.label)
}

// All yields every row, even one with a blank origin. A word whose donor cannot
// be told is [Other], and the user is warned of all such names at the end.
func (l Labels) All() iter.Seq2[Label, error] {
	return func(yield func(Label, error) bool) {
		origins := newOriginReader()
		l.rows(origins)(yield)
		origins.warn(l.File)
	}
}

// Read returns the labels in the file's order, repeats included. A row with a
// blank origin has not been reviewed, and is not a label.
func (l Labels) Read() ([]Label, error) {
	labels, err := Collect(l.All())
	return slices.DeleteFunc(labels, func(l Label) bool { return l.Origin == "" }), err
}

// ReadFor returns every row, even one with a blank origin, as labels of the
// recipient that has this code and these names: an origin that names it is
// [Native]. The caller shows the warning, if there is one: it is the rest of a
// sentence about the file, and lists the origins that name no known language.
func (l Labels) ReadFor(recipient ...string) (labels []Label, warning string, err error) {
	origins := newOriginReader(recipient...)
	labels, err = Collect(l.rows(origins))
	return labels, origins.warning(), err
}

// Write writes the labels.
func (l Labels) Write(labels []Label) error {
	return writeFields(l.File, labels, []field[Label]{
		{"word", func(l Label) string { return l.Word }, false},
		{"origin", func(l Label) string { return route{origin: l.Origin, via: l.Via}.String() }, false},
		{"etymon", func(l Label) string { return l.Etymon }, true},
		{"gloss", func(l Label) string { return l.Gloss }, true},
		{"id", func(l Label) string { return l.ID }, true},
	}...)
}

// Origins is a detector's answers, a row for each word.
type Origins struct{ File }

// Kind implements [Artefact].
func (Origins) Kind() Kind { return tableKind("origins", Labels{}.Kind()) }

// meaningColumn has a word's own gloss among answers, where gloss is that of its etymon.
var meaningColumn = Column{Name: "meaning", Optional: true}

// Origin is a row of [Origins].
type Origin struct {
	Word        string
	Origin      string // as in [Label]
	Probability float64
	Etymon      string
	Name        bool // the word is a proper name
	// Gloss and ID are those of the [Word] that was judged.
	Gloss, ID string
	// Extra holds a cell for each further column, such as the evidence.
	Extra []string
}

// Read returns the answers, and the headings of [Origin.Extra].
func (o Origins) Read() (origins []Origin, extra []string, err error) {
	t, err := o.OpenTable(wordColumn, originColumn,
		Column{Name: "probability", Optional: true, Looks: isNumber}, etymonColumn, Column{Name: "name", Optional: true}, meaningColumn, idColumn)
	if err != nil {
		return nil, nil, err
	}
	defer t.Close()
	places, extra := t.Others()
	reader := newOriginReader()
	for row, err := range t.Rows() {
		if err != nil {
			return nil, nil, err
		}
		word, wordErr := row.Word("word")
		label, labelErr := reader.label(row, word, true)
		probability, probabilityErr := row.Float("probability")
		name, nameErr := row.Bool("name")
		if err := cmp.Or(wordErr, labelErr, probabilityErr, nameErr); err != nil {
			return nil, nil, err
		}
		origin := Origin{Word: label.Word, Origin: label.Origin, Probability: probability, Etymon: label.Etymon, Name: name, Gloss: row.Get("meaning"), ID: label.ID}
		for _, i := range places {
			origin.Extra = append(origin.Extra, row.Cell(i))
		}
		origins = append(origins, origin)
	}
	reader.warn(o.File)
	return origins, extra, nil
}

// Write writes the answers. Extra gives the headings of [Origin.Extra]. The
// columns meaning and id come last, if some row has them.
func (o Origins) Write(origins []Origin, extra ...string) error {
	fields := []field[Origin]{
		{"word", func(o Origin) string { return o.Word }, false},
		{"origin", func(o Origin) string { return o.Origin }, false},
		{"probability", func(o Origin) string { return FormatFloat(o.Probability) }, false},
		{"etymon", func(o Origin) string { return o.Etymon }, false},
		{"name", func(o Origin) string { return strconv.FormatBool(o.Name) }, false},
	}
	for i, heading := range extra {
		fields = append(fields, field[Origin]{name: heading, format: func(o Origin) string {
			if i < len(o.Extra) {
				return o.Extra[i]
			}
			return ""
		}})
	}
	return writeFields(o.File, origins, append(fields,
		field[Origin]{"meaning", func(o Origin) string { return o.Gloss }, true},
		field[Origin]{"id", func(o Origin) string { return o.ID }, true})...)
}
