package data

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Line is a line of text without its ending.
type Line struct {
	Number int // from 1
	Text   string
}

// Lines streams the file as UTF-8 text. It takes a byte-order mark, UTF-16
// that has one, [Options.Encoding], and LF, CRLF or CR line endings. Like every
// iterator of this package, it stops after its first error.
func (f File) Lines() iter.Seq2[Line, error] { return f.lines(f.open) }

func (f File) lines(open func() (*stream, error)) iter.Seq2[Line, error] {
	return sequence(func(yield func(Line) bool) error {
		s, err := open()
		if err != nil {
			return err
		}
		defer s.Close()
		text, err := f.scanLines(s)
		if err != nil {
			return err
		}
		for {
			line, err := text.next()
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err != nil || !yield(line) {
				return err
			}
		}
	})
}

// OpenText streams what [File.Lines] would give, each line ended by LF, for a
// parser that takes a reader. Its errors are of type [*Error].
func (f File) OpenText() (io.ReadCloser, error) { return f.openText(f.open) }

func (f File) openText(open func() (*stream, error)) (io.ReadCloser, error) {
	s, err := open()
	if err != nil {
		return nil, err
	}
	lines, err := f.scanLines(s)
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{&lineReader{next: lines.next}, s}, nil
}

// lineReader joins lines into a stream again.
type lineReader struct {
	next   func() (Line, error)
	unread bytes.Buffer
}

func (r *lineReader) Read(p []byte) (int, error) {
	if r.unread.Len() == 0 {
		line, err := r.next()
		if err != nil {
			return 0, err
		}
		r.unread.WriteString(line.Text)
		r.unread.WriteByte('\n')
	}
	return r.unread.Read(p)
}

// lineScanner cuts decoded text into checked lines.
type lineScanner struct {
	file    File
	scanner *bufio.Scanner
	number  int
	rest    string // of a line with a stray CR
}

const toolboxFault = "is a dictionary in Toolbox's standard format; export it as LIFT, or as a table"

// notText has the first bytes of files that are taken for text or tables, and what to say of each.
var notText = [...]struct{ magic, fault string }{
	{zipMagic, "is a zip archive or an office document; save it as plain text"},
	{"\xd0\xcf\x11\xe0", "is an old or password-protected Office file; save it as .xlsx without a password, or as plain text"},
	{`{\rtf`, "is rich text (RTF); save it as plain text"},
	{`\_sh `, toolboxFault},
	{`\lx `, toolboxFault},
	{"\xba\x16\x4f\x2f", "is a model of fastText; give its .vec file"},
	{"%PDF-", "is a PDF; save it as plain text"},
	{"\xfd7zXZ", "is compressed with xz; unpack it, or use gzip or zstd"},
	{"BZh91AY", "is compressed with bzip2; unpack it, or use gzip or zstd"},
}

func (f File) scanLines(s *stream) (*lineScanner, error) {
	for _, format := range notText {
		if s.startsWith(format.magic) || s.startsWith("\uFEFF"+format.magic) {
			return nil, f.Errorf(0, "%s", format.fault)
		}
	}
	var decoder transform.Transformer = transform.Nop
	if name := f.Options.Encoding; name != "" {
		enc, err := htmlindex.Get(name)
		if err != nil {
			enc, err = ianaindex.IANA.Encoding(name)
		}
		if err != nil || enc == nil {
			return nil, f.Errorf(0, "`encoding` is %q, which is not a known encoding; names look like \"windows-1251\" or \"gb18030\"", name)
		}
		if enc != unicode.UTF8 { // Its decoder would hide invalid bytes.
			decoder = enc.NewDecoder()
		}
	}
	scanner := bufio.NewScanner(transform.NewReader(s, unicode.BOMOverride(decoder)))
	scanner.Buffer(make([]byte, bufferSize), MaxLineBytes+len("\r\n"))
	scanner.Split(new(lineSplitter).split)
	return &lineScanner{file: f, scanner: scanner}, nil
}

// next returns io.EOF after the last line.
func (s *lineScanner) next() (Line, error) {
	line := Line{Number: s.number + 1, Text: s.rest}
	if s.rest == "" {
		var err error
		line, err = s.scan()
		if err != nil || strings.IndexByte(line.Text, '\r') < 0 {
			return line, err
		}
	}
	s.number = line.Number
	line.Text, s.rest = cutAtStrayCR(line.Text, s.file.running)
	return line, nil
}

func (s *lineScanner) scan() (Line, error) {
	if !s.scanner.Scan() {
		err := s.scanner.Err()
		switch {
		case err == nil:
			return Line{}, io.EOF
		case errors.Is(err, bufio.ErrTooLong):
			return Line{}, s.file.Errorf(s.number+1, "the line is longer than the limit of %d MiB", MaxLineBytes>>20)
		}
		return Line{}, s.file.unreadable(err)
	}
	s.number++
	text := s.scanner.Text()
	if err := s.scanner.Err(); err != nil {
		return Line{}, s.file.unreadable(err)
	}
	if s.file.cutWords {
		text = withoutCutCharacter(text)
	}
	if !utf8.ValidString(text) || strings.IndexByte(text, 0) >= 0 {
		return Line{}, s.file.Errorf(s.number, "is not UTF-8 text; save the file as UTF-8, or name its encoding "+
			"in the `encoding` argument of a data block, as in encoding = \"windows-1251\"")
	}
	// Files that were joined together have a mark at each seam.
	return Line{Number: s.number, Text: strings.TrimPrefix(text, "\uFEFF")}, nil
}

// Text is running text: a file, or a folder of documents.
type Text struct{ File }

// Kind implements [Artefact].
func (Text) Kind() Kind { return Kind{Name: "text", Version: 1, Ext: ".txt"} }

// Documents is [File.Documents], but a stray CR within a line does not end it.
func (t Text) Documents() iter.Seq2[Document, error] {
	t.running = true
	return t.File.Documents()
}

// Lines streams the lines of every document in turn. Numbers start again with
// each document.
func (t Text) Lines() iter.Seq2[Line, error] {
	return sequence(func(yield func(Line) bool) error {
		for document, err := range t.Documents() {
			if err != nil {
				return err
			}
			for line, err := range document.Lines() {
				if err != nil || !yield(line) {
					return err
				}
			}
		}
		return nil
	})
}

// Write writes the lines, each ended by LF.
func (t Text) Write(lines iter.Seq[string]) error {
	return t.create(func(w *bufio.Writer) error {
		for line := range lines {
			if _, err := w.WriteString(line); err != nil {
				return err
			}
			if err := w.WriteByte('\n'); err != nil {
				return err
			}
		}
		return nil
	})
}
