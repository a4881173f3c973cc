package data

import (
	"archive/zip"
	"io"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"
)

// Document is one file of a folder. It can be read only while the loop over
// [File.Documents] that gave it runs.
type Document struct {
	// Name is the path within the folder, with forward slashes. Unlike
	// [File.Name] it is part of the content. It is empty for a lone file.
	Name string

	file File
	open func() (*stream, error)
}

// Lines streams the document's lines, as [File.Lines] does.
func (d Document) Lines() iter.Seq2[Line, error] { return d.file.lines(d.open) }

// Errorf returns an [*Error] at a line of the document.
func (d Document) Errorf(line int, format string, args ...any) error {
	return d.file.Errorf(line, format, args...)
}

// Documents gives the files of a folder in order of name, without hidden ones
// and those that file managers leave behind. A lone file is one document.
func (f File) Documents() iter.Seq2[Document, error] {
	return sequence(func(yield func(Document) bool) error {
		if !f.Folder {
			yield(Document{file: f, open: f.open})
			return nil
		}
		archive, err := zip.OpenReader(f.Path)
		if err != nil {
			return f.Errorf(0, "%w", err)
		}
		defer archive.Close()
		members := slices.DeleteFunc(slices.Clone(archive.File), isClutter)
		if len(members) == 0 {
			return f.Errorf(0, "the folder holds no files")
		}
		slices.SortFunc(members, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
		for _, member := range members {
			if !yield(f.document(member)) {
				break
			}
		}
		return nil
	})
}

func (f File) document(member *zip.File) Document {
	f.Name = path.Join(f.Name, member.Name)
	return Document{Name: member.Name, file: f, open: func() (*stream, error) {
		raw, err := member.Open()
		if err != nil {
			return nil, f.Errorf(0, "%w", err)
		}
		return f.decompress(raw)
	}}
}

func isClutter(member *zip.File) bool {
	base := path.Base(member.Name)
	return member.FileInfo().IsDir() || strings.Contains("/"+member.Name, "/.") ||
		base == "Thumbs.db" || base == "desktop.ini"
}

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

// WithOptions returns the document to be read with these options.
func (d Document) WithOptions(options Options) Document {
	d.file.Options = options
	return d
}

// DocumentFrom returns a stream, such as standard input, to be read once as a
// user's file is.
func DocumentFrom(r io.Reader, name string) Document {
	f := File{Name: name}
	return Document{Name: name, file: f, open: func() (*stream, error) { return f.decompress(io.NopCloser(r)) }}
}

// Text returns the whole document as [File.OpenText] streams a file.
func (d Document) Text() (string, error) {
	text, err := d.file.openText(d.open)
	if err != nil {
		return "", err
	}
	defer text.Close()
	content, err := io.ReadAll(text)
	return string(content), err
}
