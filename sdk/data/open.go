package data

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"os"
	"slices"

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

// Decode reads a file whose format another package knows, and names the file
// in any error.
func Decode[T any](f File, read func(io.Reader) (T, error)) (value T, err error) {
	content, err := f.Open()
	if err != nil {
		return value, err
	}
	defer content.Close()
	value, err = read(content)
	if err != nil {
		err = f.Errorf(0, "%w", err)
	}
	return value, err
}

func (f File) open() (*stream, error) {
	if f.Folder {
		return nil, f.Errorf(0, "is a folder; give one file")
	}
	raw, err := os.Open(f.Path)
	if err != nil {
		return nil, f.Errorf(0, "%w", err)
	}
	s, err := f.decompress(raw)
	if err == nil && f.onWarning != nil && s.isBlank() {
		f.warn(emptyFault)
	}
	return s, err
}

// isBlank reports whether there is no more than a byte-order mark and a little
// white space, in UTF-8 or UTF-16.
func (s *stream) isBlank() bool {
	head, err := s.Peek(1 << 10)
	for _, mark := range []string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"} {
		head = bytes.TrimPrefix(head, []byte(mark))
	}
	return errors.Is(err, io.EOF) && len(bytes.Trim(head, " \t\r\n\x00")) == 0
}

// The first bytes of compressed files. Parallel zstd starts with a frame to skip.
const (
	gzipMagic  = "\x1f\x8b"
	zstdMagic  = "\x28\xb5\x2f\xfd"
	pzstdMagic = "\x50\x2a\x4d\x18"
)

func (f File) decompress(raw io.ReadCloser) (*stream, error) {
	packed := &counter{Reader: raw}
	s := &stream{Reader: bufio.NewReaderSize(packed, bufferSize), closers: []io.Closer{raw}}
	var inner io.ReadCloser
	var err error
	switch {
	case s.startsWith(gzipMagic):
		inner, err = gzip.NewReader(s.Reader)
	case s.startsWith(zstdMagic), s.startsWith(pzstdMagic):
		var d *zstd.Decoder
		d, err = zstd.NewReader(s.Reader, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
		if err == nil {
			inner = d.IOReadCloser()
		}
	default:
		return s, nil
	}
	if err != nil {
		return nil, errors.Join(f.Errorf(0, "cannot be decompressed: %w", err), s.Close())
	}
	guarded := expansionGuard{packed, &counter{Reader: inner}}
	return &stream{Reader: bufio.NewReaderSize(guarded, bufferSize), closers: []io.Closer{raw, inner}}, nil
}

// unreadable words an error that came while the file's bytes were read.
func (f File) unreadable(err error) error {
	if errors.Is(err, errExpansion) {
		return f.Errorf(0, "%w", errExpansion)
	}
	return f.Errorf(0, "is damaged or cut short: %v", err)
}

// Encode writes a file whose format another package knows.
func Encode(f File, write func(io.Writer) error) error {
	return f.create(func(w *bufio.Writer) error { return write(w) })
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
