package data

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const bufferSize = 64 << 10

// stream is a file's content, with whatever must be closed after reading it.
type stream struct {
	*bufio.Reader
	closers []io.Closer
}

func (s *stream) Close() error {
	var err error
	for _, c := range slices.Backward(s.closers) {
		err = errors.Join(err, c.Close())
	}
	return err
}

func (s *stream) startsWith(magic string) bool {
	head, _ := s.Peek(len(magic)) // A read error comes again at the next read.
	return bytes.Equal(head, []byte(magic))
}

// Open returns the bytes of the file, with gzip or zstd compression undone.
func (f File) Open() (io.ReadCloser, error) {
	s, err := f.open()
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (f File) open() (*stream, error) {
	if f.Folder {
		return nil, f.Errorf(0, "is a folder; give one file")
	}
	raw, err := os.Open(f.Path)
	if err != nil {
		return nil, f.Errorf(0, "%w", err)
	}
	return f.decompress(raw)
}

func (f File) decompress(raw io.ReadCloser) (*stream, error) {
	s := &stream{Reader: bufio.NewReaderSize(raw, bufferSize), closers: []io.Closer{raw}}
	var inner io.ReadCloser
	var err error
	switch {
	case s.startsWith("\x1f\x8b"):
		inner, err = gzip.NewReader(s.Reader)
	case s.startsWith("\x28\xb5\x2f\xfd"):
		var d *zstd.Decoder
		if d, err = zstd.NewReader(s.Reader, zstd.WithDecoderConcurrency(1)); err == nil {
			inner = d.IOReadCloser()
		}
	default:
		return s, nil
	}
	if err != nil {
		return nil, errors.Join(f.Errorf(0, "cannot be decompressed: %w", err), s.Close())
	}
	return &stream{Reader: bufio.NewReaderSize(inner, bufferSize), closers: []io.Closer{raw, inner}}, nil
}

// create writes the file through a buffer. The buffer keeps its first error,
// so write need not check each call.
func (f File) create(write func(w *bufio.Writer) error) error {
	out, err := os.Create(f.Path)
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(out, bufferSize)
	return errors.Join(write(w), w.Flush(), out.Close())
}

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

// sequence makes an iterator that ends with the error of produce, if any.
// Produce must return nil once yield has returned false.
func sequence[T any](produce func(yield func(T) bool) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		if err := produce(func(v T) bool { return yield(v, nil) }); err != nil {
			var zero T
			yield(zero, err)
		}
	}
}

// Collect gathers the values of one of this package's iterators, or returns
// its error.
func Collect[T any](seq iter.Seq2[T, error]) ([]T, error) {
	var all []T
	for v, err := range seq {
		if err != nil {
			return nil, err
		}
		all = append(all, v)
	}
	return all, nil
}
