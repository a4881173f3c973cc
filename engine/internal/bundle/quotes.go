package bundle

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
	"github.com/etymon-nlp/etymon/sdk/data"
)

const (
	// phrase is how many words in a row make a quotation in a result.
	phrase = 3
	// sentence is how many a line must have for another input not to hold it by chance.
	sentence = 6
)

type answer int

const (
	no answer = iota
	perhaps
	yes
)

func isText(content []byte) bool { return utf8.Valid(content) && bytes.IndexByte(content, 0) < 0 }

func stringsIn(values map[string]json.RawMessage) (texts []string) {
	for _, value := range values {
		redact.EditStrings(value, func(text string) string {
			texts = append(texts, text)
			return text
		})
	}
	return texts
}

// words returns the runs of letters in a text, in lower case. A Han character is a word by itself.
func words(text string) (found []string) {
	for run := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }) {
		if strings.ContainsFunc(run, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			found = append(found, strings.Split(run, "")...)
		} else {
			found = append(found, run)
		}
	}
	return found
}

// pieces returns what a text would share with one that quotes it: each phrase,
// and each cell that is shorter, such as an entry of a word list.
func pieces(text string) (found []string) {
	all := words(text)
	for i := range len(all) - phrase + 1 {
		found = append(found, strings.Join(all[i:i+phrase], " "))
	}
	for cell := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("\t\n,;:\"", r) }) {
		if inCell := words(cell); len(inCell) > 0 && len(inCell) < phrase {
			found = append(found, strings.Join(inCell, " "))
		}
	}
	return found
}

// eachLine visits the lines or rows of an input, and reports whether it could read them all.
func (e *exporter) eachLine(source history.Source, visit func(string)) bool {
	path, err := e.cache.Path(source.Digest)
	if err != nil {
		return false
	}
	whole := true
	for document, err := range (data.File{Path: path, Name: source.Name, Folder: source.Folder}).Documents() {
		whole = err == nil && (readLines(document, visit) || readRows(document, visit)) && whole
	}
	return whole
}

func readLines(document data.Document, visit func(string)) bool {
	for line, err := range document.Lines() {
		if err != nil {
			return false
		}
		visit(line.Text)
	}
	return true
}

func readRows(document data.Document, visit func(string)) bool {
	table, err := document.OpenTable()
	if err != nil {
		return false
	}
	defer table.Close()
	visit(strings.Join(table.Header(), "\t"))
	for row, err := range table.Rows() {
		if err != nil {
			return false
		}
		visit(strings.Join(row.Cells, "\t"))
	}
	return true
}

// quotes returns a function that says whether one of some short texts quotes the sources.
func (e *exporter) quotes(sources []history.Source, texts []string) func(text string) answer {
	shared := map[string]bool{}
	for _, text := range texts {
		for _, piece := range pieces(text) {
			shared[piece] = false
		}
	}
	readable := true
	for _, source := range sources {
		readable = len(shared) == 0 || e.eachLine(source, func(line string) {
			for _, piece := range pieces(line) {
				if _, wanted := shared[piece]; wanted {
					shared[piece] = true
				}
			}
		}) && readable
	}
	return func(text string) answer {
		switch own := pieces(text); {
		case slices.ContainsFunc(own, func(piece string) bool { return shared[piece] }):
			return yes
		case own != nil && !readable:
			return perhaps
		}
		return no
	}
}

// repeating returns those of others that have a sentence of the sources as a line or a cell.
func (e *exporter) repeating(sources, others []history.Source) (found []history.Source) {
	eachSentence := func(source history.Source, visit func(uint64)) {
		e.eachLine(source, func(line string) {
			for cell := range strings.SplitSeq(line, "\t") {
				if all := words(cell); len(all) >= sentence {
					visit(xxhash.Sum64String(strings.Join(all, " ")))
				}
			}
		})
	}
	sentences := map[uint64]bool{}
	for _, source := range sources {
		eachSentence(source, func(hash uint64) { sentences[hash] = true })
	}
	if len(sentences) == 0 {
		return nil
	}
	for _, other := range others {
		shares := false
		eachSentence(other, func(hash uint64) { shares = shares || sentences[hash] })
		if shares {
			found = append(found, other)
		}
	}
	return found
}
