package text

import (
	"iter"
	"slices"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// Bitext is tokenised parallel text: a table with a column for each of two
// languages, headed by its code, and a row for each pair of sentences or
// documents. A cell holds words in their standard spelling, parted by spaces.
type Bitext struct{ data.File }

// Kind implements [data.Artefact].
func (Bitext) Kind() data.Kind {
	return data.Kind{Name: "bitext", Version: 1, Ext: ".tsv", Also: []data.Kind{data.Table{}.Kind()}}
}

// NoColumnError says that a table has no column for a language.
type NoColumnError struct{ Code string }

func (e NoColumnError) Error() string {
	return "has no column for " + iso.Name(e.Code) + "; head one with the language's name or its code, " + e.Code
}

// Translations streams the cells of two languages from a table whose columns
// are headed by the codes or names of languages.
func Translations(table data.File, codes [2]string) iter.Seq2[[2]string, error] {
	return func(yield func([2]string, error) bool) {
		columns, err := languageColumns(table, codes)
		if err != nil {
			yield([2]string{}, err)
			return
		}
		for row, err := range table.Rows(columns...) {
			if err != nil {
				yield([2]string{}, err)
				return
			}
			if !yield([2]string{row.Get(codes[0]), row.Get(codes[1])}, nil) {
				return
			}
		}
	}
}

func languageColumns(table data.File, codes [2]string) ([]data.Column, error) {
	reader, err := table.OpenTable()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	_, headings := reader.Others()
	var columns []data.Column
	for _, code := range codes {
		aliases := slices.DeleteFunc(slices.Clone(headings), func(heading string) bool {
			return !iso.Means(heading, code) && heading != code
		})
		if len(aliases) == 0 && table.Options.Columns[code] == "" {
			return nil, table.Errorf(0, "%w", NoColumnError{code})
		}
		columns = append(columns, data.Column{Name: code, Aliases: aliases})
	}
	return columns, nil
}
