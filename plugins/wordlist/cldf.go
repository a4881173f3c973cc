package wordlist

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// cldfTerms starts the name of every CLDF component and property.
const cldfTerms = "http://cldf.clld.org/v1.0/terms.rdf#"

// cldfMetadata is what is needed of a dataset's description (Forkel et al. 2018).
type cldfMetadata struct {
	Tables []cldfTable `json:"tables"`
}

type cldfTable struct {
	URL        string `json:"url"`
	ConformsTo string `json:"dc:conformsTo"`
	Schema     struct {
		Columns []struct {
			Name     string `json:"name"`
			Property string `json:"propertyUrl"`
		} `json:"columns"`
	} `json:"tableSchema"`
}

// cldfDataset is a folder with a FormTable.
type cldfDataset struct {
	cldfMetadata
	files fs.FS
	dir   string
}

// readCLDF reads a dataset's forms, the names of its languages, and the fields
// and categories of its concepts.
func (r *reader) readCLDF(folder data.File, fold string) error {
	archive, err := zip.OpenReader(folder.Path)
	if err != nil {
		return err
	}
	defer archive.Close()
	d, err := findCLDF(folder, archive)
	if err != nil {
		return err
	}
	first := len(r.rows)
	table, err := d.open("FormTable", r.columns(), map[string]string{
		"id": "id", "language": "languageReference", "concept": "parameterReference", "form": "form", "segments": "segments",
	})
	if err == nil {
		err = r.readTable(table, fold)
	}
	if err != nil {
		return err
	}
	languages, err := d.byID("LanguageTable", map[string]string{"id": "id", "name": "name", "iso": "iso639P3code", "glottocode": "glottocode"},
		optional("name"), optional("iso", "ISO639P3code"), optional("glottocode"))
	if err != nil {
		return err
	}
	for id, row := range languages {
		r.otherNames[id] = []string{row.Get("name"), row.Get("iso"), row.Get("glottocode")}
	}
	concepts, err := d.byID("ParameterTable", map[string]string{"id": "id"}, fieldColumn, categoryColumn)
	for i := range r.rows[first:] {
		f := &r.rows[first+i]
		if row, ok := concepts[f.Concept]; ok {
			f.Field, f.Category = cmp.Or(f.Field, row.Get("field")), cmp.Or(f.Category, row.Get("category"))
		}
	}
	return err
}

// findCLDF looks in the folder and in its cldf folder. A dataset without
// metadata is a forms.csv with the standard headings.
func findCLDF(folder data.File, files fs.FS) (cldfDataset, error) {
	for _, dir := range []string{".", "cldf"} {
		d := cldfDataset{files: files, dir: dir}
		names, _ := fs.Glob(files, path.Join(dir, "*metadata.json")) // The pattern is well formed.
		for _, name := range names {
			content, err := fs.ReadFile(files, name)
			d.Tables = nil
			if err == nil {
				err = json.Unmarshal([]byte(strings.TrimPrefix(string(content), "\uFEFF")), &d.cldfMetadata)
			}
			if err != nil {
				return d, folder.Errorf(0, "%s is not CLDF metadata: %v", name, err)
			}
			if _, ok := d.table("FormTable"); ok {
				return d, nil
			}
		}
		if _, err := fs.Stat(files, path.Join(dir, "forms.csv")); err == nil {
			d.Tables = []cldfTable{{URL: "forms.csv", ConformsTo: cldfTerms + "FormTable"}}
			return d, nil
		}
	}
	return cldfDataset{}, folder.Errorf(0, "is not a CLDF word list: it has neither metadata with a FormTable nor a forms.csv")
}

func (d cldfDataset) table(component string) (cldfTable, bool) {
	i := slices.IndexFunc(d.Tables, func(t cldfTable) bool { return t.ConformsTo == cldfTerms+component })
	if i < 0 {
		return cldfTable{}, false
	}
	return d.Tables[i], true
}

// open prefers, for each column, the heading that has its CLDF property.
func (d cldfDataset) open(component string, columns []data.Column, properties map[string]string) (*data.TableReader, error) {
	table, _ := d.table(component)
	headings := map[string]string{}
	for _, c := range columns {
		for _, described := range table.Schema.Columns {
			if described.Property == cldfTerms+properties[c.Name] {
				headings[c.Name] = described.Name
			}
		}
	}
	return data.DocumentIn(d.files, path.Join(d.dir, table.URL)).WithColumns(headings).OpenTable(columns...)
}

// byID returns the rows of a table that the dataset may lack.
func (d cldfDataset) byID(component string, properties map[string]string, columns ...data.Column) (map[string]data.Row, error) {
	if _, ok := d.table(component); !ok {
		return nil, nil
	}
	table, err := d.open(component, append(columns, data.Column{Name: "id"}), properties)
	if err != nil {
		return nil, err
	}
	defer table.Close()
	rows := map[string]data.Row{}
	for row, err := range table.Rows() {
		if err != nil {
			return nil, err
		}
		rows[row.Get("id")] = row
	}
	return rows, nil
}

// Borrowings is a CLDF BorrowingTable.
type Borrowings struct{ data.File }

// Kind implements [data.Artefact].
func (Borrowings) Kind() data.Kind {
	return data.Kind{Name: "borrowings", Version: 1, Ext: ".csv", Also: []data.Kind{data.Table{}.Kind()}}
}

func (b Borrowings) write(answers []answer) error {
	rows := [][]string{{"ID", "Target_Form_ID", "Source_Form_ID", "Comment", "Source"}}
	for _, a := range answers {
		if a.borrowed {
			rows = append(rows, []string{strconv.Itoa(len(rows)), a.id, a.etymon.id, "Found by etymon with probability " + a.rounded(), ""})
		}
	}
	return b.WriteCSV(rows)
}
