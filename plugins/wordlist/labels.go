package wordlist

import (
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/borrowing"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// woldGrades are the judgements of the World Loanword Database, which numbers
// them in more than one way, and whether each counts as a loan.
var woldGrades = [...]struct {
	words string
	loan  bool
}{{"clearly borrowed", true}, {"probably borrowed", true}, {"perhaps borrowed", false}, {"very little evidence", false}, {"no evidence", false}}

func parseLabel(row data.Row) (borrowing.Label, error) {
	scored := !row.Blank("borrowed_score")
	for _, name := range []string{"borrowed", "loan"} {
		for _, grade := range woldGrades {
			if strings.Contains(strings.ToLower(row.Get(name)), grade.words) {
				return labelOf(grade.loan), nil
			}
		}
		if borrowed, err := row.Bool(name); !row.Blank(name) && (err == nil || !scored) {
			return labelOf(borrowed), err
		}
	}
	if scored {
		score, err := row.Float("borrowed_score")
		if err == nil && (score < 0 || score > 1) {
			err = row.Errorf("the borrowed_score is %s, but it must run from 0 to 1; a scale such as 1 to 5 may run either way, "+
				"so add a column borrowed with true or false", row.Get("borrowed_score"))
		}
		return labelOf(score > 0.5), err
	}
	if cogid, err := strconv.Atoi(row.Get("cogid")); err == nil && cogid < 0 { // as LingPy and STARLING mark loans
		return borrowing.Loan, nil
	}
	return borrowing.Unlabelled, nil
}

// parseOrigin returns a language, [data.Native], [data.Unknown] or nothing.
func parseOrigin(row data.Row) string {
	origin := row.Get("donor_language")
	switch lower := strings.ToLower(origin); {
	case lower == data.Native, lower == "inherited", strings.EqualFold(origin, row.Get("language")) && origin != "":
		return data.Native
	case lower == data.Unknown, origin == "?":
		return data.Unknown
	case isGap(origin):
		return ""
	}
	return origin
}

// stated is what the list says of a word, whichever donor is sought.
func (row labelledRow) stated() borrowing.Label {
	if row.label != borrowing.Unlabelled || row.origin == "" || row.origin == data.Unknown {
		return row.label
	}
	return labelOf(row.origin != data.Native)
}

// settleLabels applies the donor column.
func (r *reader) settleLabels(ctx *sdk.Context, donors []string) []form {
	isDonors := func(row labelledRow) bool { return slices.Contains(donors, row.Language) }
	marked, fromDonor := map[borrowing.Label]bool{}, map[string]bool{}
	for _, row := range r.rows {
		if !isDonors(row) {
			marked[row.stated()] = true
		}
		if _, seen := fromDonor[row.origin]; !seen && row.origin != "" && row.origin != data.Native && len(donors) > 0 {
			fromDonor[row.origin] = slices.ContainsFunc(donors, func(donor string) bool { return r.namesDonor(donor, row.origin) })
		}
	}
	onlyLoans := marked[borrowing.Loan] && !marked[borrowing.Native]
	if onlyLoans {
		ctx.Warnf("Only loans are marked, so every unmarked word is taken to be labelled as not borrowed.")
	}
	forms, others, unsourced := make([]form, len(r.rows)), 0, 0
	for i, row := range r.rows {
		row.label = row.stated()
		elsewhere := row.label == borrowing.Loan && len(fromDonor) > 0 && !fromDonor[row.origin]
		switch {
		case isDonors(row):
			row.label = borrowing.Unlabelled
		case elsewhere && (row.origin == data.Unknown || row.origin == "" && !r.AllSourced):
			row.label = borrowing.Unlabelled
			unsourced++
		case elsewhere:
			row.label = borrowing.Native
			others++
		case onlyLoans && row.label == borrowing.Unlabelled && row.origin == "" && row.fold != "":
			row.label = borrowing.Native
		}
		if row.label == borrowing.Unlabelled {
			row.fold = ""
		}
		forms[i] = row.form
	}
	donor := strings.Join(donors, " or ")
	if others > 0 {
		ctx.Notef("Loans from other languages than %s count as not borrowed: %d.", donor, others)
	}
	if unsourced > 0 {
		ctx.Notef("Loans whose donor is not given may be from %s or not, and count as unlabelled: %d.", donor, unsourced)
	}
	return forms
}
