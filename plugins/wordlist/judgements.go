package wordlist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// isJudgement reports whether a cell names a cognate set. LingPy writes 0 for none.
func isJudgement(cogid string) bool { return cogid != "0" && !isGap(cogid) }

func indexByID(forms []labelledRow) map[string]*labelledRow {
	byID := make(map[string]*labelledRow, len(forms))
	for i := range forms {
		byID[forms[i].id] = &forms[i]
	}
	return byID
}

// ofOneMethod keeps the experts' rows of a table that also holds what programs
// found, or else the rows of its first method. A table that names no method may mark
// the experts' sets by their ids, as in expert-1.
func ofOneMethod(rows []data.Row, set string) []data.Row {
	isExperts := func(row data.Row) bool {
		method, _, _ := strings.Cut(cmp.Or(row.Get("method"), row.Get(set)), "-")
		return strings.EqualFold(method, "expert")
	}
	if len(rows) == 0 {
		return nil
	}
	expert := slices.IndexFunc(rows, isExperts)
	method := rows[max(expert, 0)].Get("method")
	return slices.DeleteFunc(rows, func(row data.Row) bool {
		if row.Get("method") != "" {
			return row.Get("method") != method
		}
		return expert >= 0 && method == "" && row.Get(set) != "" && !isExperts(row)
	})
}

// readCognates gives the forms the sets of a CognateTable. A row with a slice
// judges one morpheme.
func readCognates(d cldfDataset, forms []labelledRow) error {
	rows, err := d.rows("CognateTable", map[string]string{"form_id": "formReference", "set": "cognatesetReference", "slice": "segmentSlice"},
		data.Column{Name: "form_id"}, optional("set", "cognateset_id"), optional("slice", "segment_slice"), optional("method", "cognate detection method"))
	rows = ofOneMethod(rows, "set")
	slices.SortStableFunc(rows, func(a, b data.Row) int { return sliceStart(a) - sliceStart(b) })
	byID, parts := indexByID(forms), map[*labelledRow][]string{}
	for _, row := range rows {
		switch f := byID[row.Get("form_id")]; {
		case f == nil:
		case row.Get("slice") == "":
			f.cogid = cmp.Or(f.cogid, row.Get("set"))
		default:
			parts[f] = append(parts[f], row.Get("set"))
		}
	}
	for f, sets := range parts {
		f.cogids = strings.Join(sets, " ")
	}
	return err
}

// sliceStart reads the first number of a slice such as "1:3 5", or gives 0.
func sliceStart(row data.Row) int {
	slice := row.Get("slice")
	start, _ := strconv.Atoi(slice[:len(slice)-len(strings.TrimLeft(slice, "0123456789"))])
	return start
}
