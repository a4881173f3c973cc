package wordlist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/borrowing"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Borrowings is a CLDF BorrowingTable.
type Borrowings struct{ data.File }

// Kind implements [data.Artefact].
func (Borrowings) Kind() data.Kind {
	return data.Kind{Name: "borrowings", Version: 1, Ext: ".csv", Also: []data.Kind{data.Table{}.Kind()}}
}

func (b Borrowings) write(answers []answer) error {
	rows := [][]string{{"ID", "Target_Form_ID", "Source_Form_ID", "Comment", "Source"}}
	for _, a := range answers {
		if a.Borrowed {
			rows = append(rows, []string{strconv.Itoa(len(rows)), a.id, a.etymonID, "Found by etymon with probability " + a.rounded(), ""})
		}
	}
	return b.WriteCSV(rows)
}

// readBorrowings gives each loan the donor that a BorrowingTable names. Its
// targets are loans, unless the forms mark their own and say otherwise: WOLD
// gives sources for words that are only "perhaps borrowed".
func (r *reader) readBorrowings(d cldfDataset, forms []labelledRow) error {
	rows, err := d.rows("BorrowingTable",
		map[string]string{"target_form_id": "targetFormReference", "source_form_id": "sourceFormReference"},
		data.Column{Name: "target_form_id"}, optional("source_form_id"), optional("relation", "source relation"),
		optional("donor", "source languoid", "source language", "donor language"),
		optional("xenolog", "xenolog cluster id"), optional("method", "borrowing detection method"))
	if err != nil {
		return err
	}
	byID := indexByID(forms)
	marked := slices.ContainsFunc(forms, func(f labelledRow) bool { return f.stated() == borrowing.Loan })
	var loans []*labelledRow
	for _, row := range ofOneMethod(rows, "xenolog") {
		id := row.Get("target_form_id")
		loan, donor := byID[id], donorOf(row, byID)
		switch {
		case loan == nil && r.formless[id]:
		case loan == nil:
			return row.Errorf("no form has the id %q", id)
		case row.Get("xenolog") != "" && donor == "":
			loan.xenolog = row.Get("xenolog") // A cluster holds the source words too.
		case marked && loan.stated() == borrowing.Native:
		case loan.fold == "":
			return row.Errorf("the form %q is a loan, but its %s is empty", id, r.Folds)
		default:
			loan.label, loan.xenolog, loans = borrowing.Loan, row.Get("xenolog"), append(loans, loan)
			if loan.origin == "" || loan.origin == data.Native || r.isSought(donor) { // of several, the one that is sought
				loan.origin = donor
			}
		}
	}
	if slices.ContainsFunc(loans, func(f *labelledRow) bool { return f.origin != "" }) {
		for _, f := range loans {
			f.origin = cmp.Or(f.origin, data.Unknown)
		}
	}
	return nil
}

// donorOf returns the language from which a row's word came directly, or "".
func donorOf(row data.Row, forms map[string]*labelledRow) string {
	source := forms[row.Get("source_form_id")]
	switch {
	case strings.EqualFold(row.Get("relation"), "earlier"):
		return ""
	case source != nil:
		return source.Language
	case strings.HasPrefix(strings.ToLower(row.Get("donor")), "unidentifi"):
		return ""
	}
	return row.Get("donor")
}
