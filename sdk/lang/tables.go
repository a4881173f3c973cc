package lang

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// nothing stands in a cell for no sound or no letter, since an empty cell means
// that nothing is stated.
const nothing = "0"

// table calls read for each row of the table base, which need not exist. The
// first column is required. While a named column is missing, only a note may
// stand beside the others, so that a misspelt heading is caught.
func (l *loader) table(base string, names []string, read func(row data.Row) error) (file string, err error) {
	doc, found, err := l.take(base, ".tsv", ".csv", ".xlsx")
	if !found {
		return "", err
	}
	columns := []data.Column{}
	for i, name := range append(names, "note") {
		columns = append(columns, data.Column{Name: name, Aliases: otherHeadings(name), Optional: i > 0})
	}
	table, err := doc.OpenTable(columns...)
	if err != nil {
		return "", err
	}
	defer table.Close()
	complete := !slices.ContainsFunc(names, func(name string) bool { return !table.Has(name) })
	if _, others := table.Others(); len(others) > 0 && !complete || table.Header() == nil {
		return "", doc.Errorf(1, "the headings are %q, but may only be %s and note", table.Header(), strings.Join(names, ", "))
	}
	for row, err := range table.Rows() {
		if err != nil {
			return "", err
		}
		if _, err := row.Word(names[0]); err != nil {
			return "", err
		}
		if err := read(row); err != nil {
			return "", row.Errorf("%w", err)
		}
	}
	return doc.Name, nil
}

func otherHeadings(name string) []string {
	switch name {
	case "sound":
		return []string{"sounds", "ipa"}
	case "licence":
		return []string{"license"}
	case "letter":
		return []string{"letters", "grapheme"}
	case "note":
		return []string{"notes", "comment", "comments", "remark", "remarks"}
	}
	return nil
}

// exception overrides parts of a word's reading; empty ones are left to the rules.
type exception struct {
	sounds      []string
	roman, stem string
}

func (l *loader) loadExceptions() error {
	l.exceptions = map[string]exception{}
	_, err := l.table("exceptions", []string{"word", "sound", "roman", "stem"}, func(row data.Row) (err error) {
		word := l.normalise(row.Get("word"))
		if _, ok := l.exceptions[word]; ok {
			return fmt.Errorf("%s is listed twice", row.Get("word"))
		}
		e := exception{roman: row.Get("roman"), stem: l.normalise(row.Get("stem"))}
		e.sounds, err = l.notation.cell(row.Get("sound"))
		l.exceptions[word] = e
		return err
	})
	return err
}

func (l *loader) loadCorrespondences() error {
	_, err := l.table("correspondences", []string{"donor", "from", "to"}, func(row data.Row) error {
		donor, ok := iso.Code(row.Get("donor"))
		if !ok {
			return fmt.Errorf("the donor %q is no ISO 639 code or English name of a language", row.Get("donor"))
		}
		if row.Get("from") == "" || row.Get("to") == "" {
			return errors.New("a correspondence needs from and to; write 0 for no sound")
		}
		from, errFrom := l.notation.cell(row.Get("from"))
		to, errTo := l.notation.cell(row.Get("to"))
		if err := errors.Join(errFrom, errTo); err != nil {
			return err
		}
		if slices.ContainsFunc(from, isSpecial) {
			return errors.New("from takes plain sounds; give each choice a row")
		}
		if l.info.Correspondences == nil {
			l.info.Correspondences = map[string][]Correspondence{}
		}
		outcomes := l.notation.expand(to)
		if !slices.ContainsFunc(to, l.notation.isSounded) {
			outcomes = append(outcomes, nil)
		}
		for _, to := range outcomes {
			l.info.Correspondences[donor] = append(l.info.Correspondences[donor], Correspondence{From: from, To: to})
		}
		return nil
	})
	return err
}
