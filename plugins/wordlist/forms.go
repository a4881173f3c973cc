// Package wordlist has the stages that find loanwords and cognates in comparative
// word lists: tables of languages, concepts and forms.
package wordlist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/borrowing"
	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Stages returns the stages of this family.
func Stages() []sdk.Part {
	return []sdk.Part{Read, Detect, Score, FindCognates, ShowCognates, ExportCognates, ScoreCognates}
}

// Forms is a word list in the columns that wordlist_read writes.
type Forms struct{ data.File }

// Kind implements [data.Artefact].
func (Forms) Kind() data.Kind {
	return data.Kind{Name: "wordlist_forms", Version: 1, Ext: ".tsv", Also: []data.Kind{data.Words{}.Kind()}}
}

// form is a row of [Forms].
type form struct {
	borrowing.Word
	id    string
	label borrowing.Label
	fold  string // empty if there is no label
	spelt bool   // The list gives no segments, so the letters stand in.
	// What the list says of descent, as it writes it: the language's family, the
	// cognate set of the word and of each morpheme, and its cluster of loans and sources.
	family, cogid, cogids, xenolog string
}

// meaning is the concept as a person would name it.
func (f form) meaning() string {
	if f.Gloss == "" || strings.EqualFold(f.Gloss, f.Concept) {
		return f.Concept
	}
	return f.Gloss
}

var formHeader = []string{"id", "language", "concept", "field", "category", "form", "segments", "borrowed", "fold"}

// extraHeader follows in a list that says anything of descent, glosses its concepts, or only spells some words.
var extraHeader = []string{"family", "cogid", "cogids", "xenolog", "gloss", "spelt"}

func (f Forms) write(forms []form) error {
	header := formHeader
	if slices.ContainsFunc(forms, func(f form) bool {
		return f.family+f.cogid+f.cogids+f.xenolog != "" || f.meaning() != f.Concept || f.spelt
	}) {
		header = slices.Concat(formHeader, extraHeader)
	}
	table, err := f.CreateTable(header...)
	if err != nil {
		return err
	}
	for _, f := range forms {
		cells := []string{
			f.id, f.Language, f.Concept, f.Field, f.Category, f.Spelling, strings.Join(f.Segments, " "), formatLabel(f.label), f.fold,
			f.family, f.cogid, f.cogids, f.xenolog, f.Gloss, strconv.FormatBool(f.spelt),
		}
		table.Write(cells[:len(header)]...)
	}
	return table.Close()
}

func formatLabel(label borrowing.Label) string {
	if label == borrowing.Unlabelled {
		return ""
	}
	return strconv.FormatBool(label == borrowing.Loan)
}

func labelOf(borrowed bool) borrowing.Label {
	if borrowed {
		return borrowing.Loan
	}
	return borrowing.Native
}

func (f Forms) read() ([]form, error) {
	var columns []data.Column
	for _, name := range formHeader {
		columns = append(columns, data.Column{Name: name})
	}
	for _, name := range extraHeader {
		columns = append(columns, optional(name))
	}
	var forms []form
	for row, err := range f.Rows(columns...) {
		if err != nil {
			return nil, err
		}
		f, formErr := parseForm(row, row.Get("form"), row.Get("segments"))
		borrowed, labelErr := row.Bool("borrowed")
		if err := cmp.Or(formErr, labelErr); err != nil {
			return nil, err
		}
		f.spelt = f.spelt || row.Get("spelt") == "true"
		if row.Get("borrowed") != "" {
			f.label = labelOf(borrowed)
		}
		forms = append(forms, f)
	}
	return forms, nil
}

// maxSegments limits the length of a form.
const maxSegments = 200

// parseForm reads all but the label.
func parseForm(row data.Row, spelling, transcription string) (form, error) {
	segments := cognate.SplitSegments(transcription)
	spelt := len(segments) == 0
	if spelt {
		segments = cognate.SplitLetters(spelling)
	}
	if len(segments) == 0 {
		return form{}, row.Errorf("the form is empty; fill it in or delete the row")
	}
	if err := data.CheckWord("form", spelling); err != nil {
		return form{}, row.Errorf("%w", err)
	}
	if len(segments) > maxSegments {
		return form{}, row.Errorf("the form has more than the limit of %d segments", maxSegments)
	}
	return form{
		id: row.Get("id"), fold: row.Get("fold"), spelt: spelt,
		family: row.Get("family"), cogid: row.Get("cogid"), cogids: strings.Join(strings.Fields(row.Get("cogids")), " "), xenolog: row.Get("xenolog"),
		Word: borrowing.Word{
			Language: row.Get("language"), Concept: row.Get("concept"), Gloss: row.Get("gloss"), Field: row.Get("field"), Category: row.Get("category"),
			Spelling: spelling, Segments: segments,
		},
	}, nil
}

// numberFolds numbers the folds of the labelled forms in order of appearance.
func numberFolds(forms []form) (folds []int, count int) {
	numbers := map[string]int{}
	folds = make([]int, len(forms))
	for i, f := range forms {
		if _, seen := numbers[f.fold]; !seen && f.label != borrowing.Unlabelled {
			numbers[f.fold] = len(numbers)
		}
		folds[i] = numbers[f.fold]
	}
	return folds, len(numbers)
}
