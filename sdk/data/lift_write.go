package data

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// LIFT is a dictionary that FieldWorks can import.
type LIFT struct{ File }

// Kind implements [Artefact].
func (LIFT) Kind() Kind {
	return Kind{Name: "lift", Version: 1, Ext: ".lift", Also: []Kind{Dictionary{}.Kind(), Labels{}.Kind()}}
}

// LIFTDocument is a LIFT file that can be written again byte for byte.
type LIFTDocument struct {
	Entries []LIFTEntry
	text    []byte
}

// LIFTEntry is an entry that is a word.
type LIFTEntry struct {
	ID string
	// Headwords are its citation and lexeme forms, in every writing system, as
	// [Words] may give them.
	Headwords    []string
	HasEtymology bool
	// Add, if set, is written after all that the entry has.
	Add *Etymology

	end int64 // the offset after </entry>
}

// Etymology says that a word is borrowed. Any part may be empty.
type Etymology struct {
	Language string // the donor's name
	Form     string
	System   string // the BCP 47 tag of Form's writing system
	Note     string // for the lexicographer, and not for print
}

// NewLIFT makes a dictionary with an entry for each word, in the writing system that has
// that BCP 47 tag. A gloss is taken to be English.
func NewLIFT(system string, words []Word) LIFTDocument {
	d := LIFTDocument{text: []byte(xml.Header + `<lift version="0.13" producer="etymon">` + "\n")}
	for _, w := range words {
		entry := "<entry>\n<lexical-unit>" + liftFormMarkup(system, w.Word) + "</lexical-unit>\n"
		if w.Gloss != "" {
			entry += `<sense><gloss lang="en"><text>` + escapeXML(w.Gloss) + "</text></gloss></sense>\n"
		}
		d.text = append(d.text, entry+"</entry>"...)
		d.Entries = append(d.Entries, LIFTEntry{Headwords: []string{w.Word}, end: int64(len(d.text))})
		d.text = append(d.text, '\n')
	}
	d.text = append(d.text, "</lift>\n"...)
	return d
}

// ErrNotLIFT is the error of [File.ReadLIFT] for a file of another format.
var ErrNotLIFT = errors.New("is not LIFT")

// ReadLIFT reads a LIFT file, or the one in an export's folder or zip archive.
func (f File) ReadLIFT() (LIFTDocument, error) {
	content, _, err := f.openExport(f.open)
	if err != nil {
		return LIFTDocument{}, err
	}
	defer content.Close()
	// A table may be long, so its start decides.
	head, _ := content.Peek(bufferSize) // A read error comes again at the next read.
	if !startsLIFT(head) {
		return LIFTDocument{}, f.Errorf(0, "%w", ErrNotLIFT)
	}
	text, err := io.ReadAll(content)
	if err != nil {
		return LIFTDocument{}, f.unreadable(err)
	}
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		text, err = f.asUTF8(text)
		if err != nil {
			return LIFTDocument{}, err
		}
	}
	entries, err := f.readLIFT(bytes.NewReader(text))
	document := LIFTDocument{text: text}
	for _, e := range entries {
		entry := LIFTEntry{ID: e.id(), HasEtymology: e.Etymologies != nil, end: e.end}
		for _, form := range e.headwords() {
			entry.Headwords = appendForms(entry.Headwords, string(form.Text))
		}
		for _, word := range entry.Headwords {
			if w := cutNumber(word); w.number > 0 {
				entry.Headwords = append(entry.Headwords, w.stem)
			}
		}
		document.Entries = append(document.Entries, entry)
	}
	return document, err
}

func startsLIFT(head []byte) bool {
	text := bytes.TrimLeft(bytes.ReplaceAll(head, []byte{0}, nil), "\ufeff\ufffd \t\r\n") // Without its NULs, UTF-16 markup is ASCII.
	return bytes.HasPrefix(text, []byte("<")) && bytes.Contains(text, []byte("<lift"))
}

// asUTF8 decodes XML, and makes its declaration say so.
func (f File) asUTF8(encoded []byte) ([]byte, error) {
	source := DocumentFrom(bytes.NewReader(encoded), f.Name)
	source.file = f
	text, err := source.Text()
	return regexp.MustCompile(`^(<\?xml[^>]*encoding=)["'][^"']*["']`).ReplaceAll([]byte(text), []byte(`$1"UTF-8"`)), err
}

// openExport opens a file, or the .lift file in it if it is a folder or a zip
// archive, as FieldWorks' exports are. Any other zip archive is returned whole too.
func (f File) openExport(open func() (*stream, error)) (content *stream, archive []byte, err error) {
	if f.Folder {
		folder, err := zip.OpenReader(f.Path)
		if err != nil {
			return nil, nil, f.Errorf(0, "%w", err)
		}
		content, err = f.openLIFTIn(&folder.Reader)
		if content != nil {
			content.closers = slices.Insert(content.closers, 0, io.Closer(folder))
			return content, nil, nil
		}
		if err = errors.Join(err, folder.Close()); err != nil {
			return nil, nil, err
		}
	}
	content, err = open()
	if err != nil || !content.startsWith(zipMagic) {
		return content, nil, err
	}
	archive, err = io.ReadAll(io.LimitReader(content, maxWorkbookBytes))
	if err != nil {
		return nil, nil, errors.Join(f.unreadable(err), content.Close())
	}
	members, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil { // The reader of workbooks says what is wrong.
		return content, archive, nil
	}
	lift, err := f.openLIFTIn(members)
	if lift == nil && err == nil {
		return content, archive, nil
	}
	_ = content.Close() // It was only read.
	return lift, nil, err
}

// openLIFTIn returns nil if the archive holds no .lift file.
func (f File) openLIFTIn(archive *zip.Reader) (*stream, error) {
	members := slices.DeleteFunc(slices.Clone(archive.File), func(member *zip.File) bool {
		return isClutter(member) || !strings.EqualFold(path.Ext(member.Name), ".lift")
	})
	switch {
	case len(members) == 0:
		return nil, nil
	case len(members) > 1:
		return nil, f.Errorf(0, "holds two dictionaries, %s and %s; give one of them", members[0].Name, members[1].Name)
	case members[0].UncompressedSize64 > uint64(MaxUnpacked(int64(min(members[0].CompressedSize64, maxWorkbookBytes)))):
		return nil, f.Errorf(0, "%w", errExpansion)
	}
	return f.document(members[0]).open()
}

// Write writes the document as it was read, with the etymologies that were added.
func (l LIFT) Write(d LIFTDocument) error {
	newline := "\n"
	if bytes.Contains(d.text, []byte("\r\n")) {
		newline = "\r\n"
	}
	return l.create(func(w *bufio.Writer) error {
		written := 0
		for _, e := range d.Entries {
			if e.Add != nil {
				closing := bytes.LastIndex(d.text[:e.end], []byte("</"))
				_, _ = w.Write(d.text[written:closing]) // The buffer keeps the error.
				_, _ = w.WriteString(strings.Join(e.Add.markup(), newline) + newline)
				written = closing
			}
		}
		_, err := w.Write(d.text[written:])
		return err
	})
}

// markup returns the lines of the element. FieldWorks has kept the language in
// a field since release 8.3; earlier releases and WeSay read the attribute.
func (e Etymology) markup() []string {
	lines := []string{`<etymology type="borrowed" source="` + escapeXML(e.Language) + `">`}
	if e.Form != "" {
		lines = append(lines, liftFormMarkup(e.System, e.Form))
	}
	for _, field := range [][2]string{{"languagenotes", e.Language}, {"note", e.Note}} {
		if field[1] != "" {
			lines = append(lines, `<field type="`+field[0]+`">`, liftFormMarkup("en", field[1]), "</field>")
		}
	}
	return append(lines, "</etymology>")
}

func liftFormMarkup(system, text string) string {
	return `<form lang="` + escapeXML(system) + `"><text>` + escapeXML(text) + "</text></form>"
}

func escapeXML(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // A Builder never fails.
	return escaped.String()
}
