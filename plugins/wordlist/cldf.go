package wordlist

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// cldfTerms is the ontology that names every CLDF component and property.
const cldfTerms = "cldf.clld.org/v1.0/terms.rdf#"

// cldfDataset is a folder with a FormTable (Forkel et al. 2018).
type cldfDataset struct {
	tables   []data.DescribedTable
	files    fs.FS
	dir      string
	encoding string // of tables whose metadata names none
}

var errNotCLDF = errors.New("is not a CLDF word list: it has neither metadata with a FormTable nor a forms.csv")

// readFolder reads a folder that the engine has zipped.
func (r *reader) readFolder(folder data.File, fold string) error {
	archive, err := zip.OpenReader(folder.Path)
	if err != nil {
		return err
	}
	defer archive.Close()
	return r.readCLDF(folder, archive, fold)
}

// unzip opens a dataset, or one of its tables, that was published as a zip archive.
func unzip(r io.Reader) (fs.FS, error) {
	packed, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, err
	}
	limit := uint64(data.MaxUnpacked(int64(len(packed))))
	if slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.UncompressedSize64 > limit }) {
		return nil, errors.New("unpacks to hundreds of times its size; if it is sound, give it unpacked")
	}
	return archive, nil
}

// readCLDF reads a dataset's forms and borrowings, the names of its languages,
// and the fields and categories of its concepts.
func (r *reader) readCLDF(folder data.File, files fs.FS, fold string) error {
	d, err := findCLDF(folder, files)
	if err != nil {
		return err
	}
	d.encoding = folder.Options.Encoding
	first := len(r.rows)
	table, err := d.open("FormTable", r.columns(), map[string]string{
		"id": "id", "language": "languageReference", "concept": "parameterReference", "form": "form", "segments": "segments",
	})
	if err == nil {
		err = r.readTable(table, place{fold: fold})
	}
	if err != nil {
		return err
	}
	forms := r.rows[first:]
	if err := r.readLanguages(d, forms); err != nil {
		return err
	}
	return cmp.Or(r.readBorrowings(d, forms), readCognates(d, forms), readConcepts(d, forms))
}

func (r *reader) readLanguages(d cldfDataset, forms []labelledRow) error {
	rows, err := d.rows("LanguageTable", map[string]string{"id": "id", "name": "name", "iso": "iso639P3code", "glottocode": "glottocode"},
		data.Column{Name: "id"}, optional("name"), optional("iso", "ISO639P3code"), optional("glottocode"), familyColumn)
	families := map[string]string{}
	for _, row := range rows {
		r.otherNames[row.Get("id")] = []string{row.Get("iso"), row.Get("name"), row.Get("glottocode")}
		families[row.Get("id")] = row.Get("family")
	}
	for i, f := range forms {
		forms[i].family = cmp.Or(f.family, families[f.Language])
	}
	return err
}

func readConcepts(d cldfDataset, forms []labelledRow) error {
	rows, err := d.rows("ParameterTable", map[string]string{"id": "id", "name": "name"},
		data.Column{Name: "id"}, optional("name"), optional("concepticon_gloss"), fieldColumn, categoryColumn)
	concepts := map[string]data.Row{}
	for _, row := range rows {
		concepts[row.Get("id")] = row
	}
	for i, f := range forms {
		if row, ok := concepts[f.Concept]; ok {
			forms[i].Field, forms[i].Category = cmp.Or(f.Field, row.Get("field")), cmp.Or(f.Category, row.Get("category"))
			forms[i].Gloss = cmp.Or(row.Get("concepticon_gloss"), row.Get("name"), f.Gloss)
		}
	}
	return err
}

// findCLDF looks in the folder and in its cldf folder, and then likewise in the
// folder that a release's archive has at its top.
func findCLDF(folder data.File, files fs.FS) (cldfDataset, error) {
	for _, dir := range []string{".", "cldf", "*/cldf", "*"} {
		var found []cldfDataset
		names, _ := fs.Glob(files, path.Join(dir, "*.json")) // The pattern is well formed.
		for _, name := range names {
			if strings.HasPrefix(name, "__MACOSX/") || strings.HasPrefix(path.Base(name), "._") {
				continue
			}
			tables, err := data.ReadTableGroup(files, name)
			d := cldfDataset{tables: tables, files: files, dir: path.Dir(name)}
			if err != nil && strings.HasSuffix(name, "metadata.json") {
				return d, folder.Errorf(0, "%s is not CLDF metadata: %v", name, err)
			}
			if _, ok := d.table("FormTable"); ok && (found == nil || found[0].forms() != d.forms()) {
				found = append(found, d)
			}
		}
		if found == nil {
			names, _ = fs.Glob(files, path.Join(dir, "forms.csv"))
			for _, name := range names {
				found = append(found, withoutMetadata(files, path.Dir(name)))
			}
		}
		switch {
		case len(found) == 1:
			return found[0], nil
		case len(found) > 1:
			return found[0], folder.Errorf(0, "holds two word lists, %s and %s; give a folder with one", found[0].forms(), found[1].forms())
		}
	}
	return cldfDataset{}, folder.Errorf(0, "%w", errNotCLDF)
}

func (d cldfDataset) forms() string {
	table, _ := d.table("FormTable")
	return path.Join(d.dir, table.URL)
}

// withoutMetadata returns the tables of a folder that have CLDF's standard names.
func withoutMetadata(files fs.FS, dir string) cldfDataset {
	d := cldfDataset{files: files, dir: dir}
	for _, component := range []string{"Form", "Language", "Parameter", "Borrowing", "Cognate"} {
		name := strings.ToLower(component) + "s.csv"
		if _, err := fs.Stat(files, path.Join(dir, name)); err == nil {
			d.tables = append(d.tables, data.DescribedTable{URL: name, ConformsTo: cldfTerms + component + "Table"})
		}
	}
	return d
}

func (d cldfDataset) table(component string) (data.DescribedTable, bool) {
	i := slices.IndexFunc(d.tables, func(t data.DescribedTable) bool { return strings.HasSuffix(t.ConformsTo, cldfTerms+component) })
	if i < 0 {
		return data.DescribedTable{}, false
	}
	return d.tables[i], true
}

// open prefers, for each column, the one that has its CLDF property.
func (d cldfDataset) open(component string, columns []data.Column, properties map[string]string) (*data.TableReader, error) {
	table, _ := d.table(component)
	options := data.Options{Encoding: d.encoding, Columns: map[string]string{}}
	for column, property := range properties {
		if name := table.NameOf(cldfTerms + property); name != "" {
			options.Columns[column] = name
		}
	}
	files, name := d.files, path.Join(d.dir, table.URL)
	if zipped, err := files.Open(name + ".zip"); err == nil { // as large tables are published
		defer zipped.Close()
		files, err = unzip(zipped)
		if err != nil {
			return nil, fmt.Errorf("%s.zip: %w", name, err)
		}
		name = path.Base(name)
	}
	return data.DocumentIn(files, name).WithOptions(options).DescribedBy(table).OpenTable(columns...)
}

// rows reads a table that the dataset may lack.
func (d cldfDataset) rows(component string, properties map[string]string, columns ...data.Column) ([]data.Row, error) {
	if _, ok := d.table(component); !ok {
		return nil, nil
	}
	table, err := d.open(component, columns, properties)
	if err != nil {
		return nil, err
	}
	defer table.Close()
	return data.Collect(table.Rows())
}
