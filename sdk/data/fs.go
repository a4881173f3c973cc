package data

import "io/fs"

// DocumentIn returns the named file of fsys, to be read as a user's file is.
func DocumentIn(fsys fs.FS, name string) Document {
	f := File{Name: name}
	return Document{Name: name, file: f, open: func() (*stream, error) {
		raw, err := fsys.Open(name)
		if err != nil {
			return nil, f.Errorf(0, "%w", err)
		}
		return f.decompress(raw)
	}}
}

// OpenTable reads the document as [File.OpenTable] reads a file.
func (d Document) OpenTable(columns ...Column) (*TableReader, error) {
	return d.file.openTable(d.open, columns)
}

// WithColumns returns the document with [Options.Columns] set.
func (d Document) WithColumns(columns map[string]string) Document {
	d.file.Options.Columns = columns
	return d
}
