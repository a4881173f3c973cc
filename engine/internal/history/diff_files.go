package history

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/rogpeppe/go-internal/diff"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// maxCompared bounds a file whose content is compared, which is done in memory.
const maxCompared = 256 << 20

// FileDiff is an output file that differs.
type FileDiff struct {
	Name string `json:"name"`
	// Status is "added", "removed" or "changed". A file that changed has one of
	// Table, Lines and Note.
	Status string     `json:"status"`
	Table  *TableDiff `json:"table,omitempty"`
	// Lines is a unified diff without context: a line starts with "@@", "-" or "+".
	Lines []string `json:"lines,omitempty"`
	// Note says why there is no more detail.
	Note string `json:"note,omitempty"`
}

// comparedFiles leaves out the tables of results, which count as scores.
func (r *Record) comparedFiles() map[string]File {
	files := map[string]File{}
	for _, out := range r.Outputs {
		for _, file := range out.Files {
			if file.Kind != TableKind {
				files[file.Name] = file
			}
		}
	}
	return files
}

func (d *Diff) compareFiles(c *cache.Cache, a, b *Record) {
	old, now := a.comparedFiles(), b.comparedFiles()
	names := allKeys(old, now)
	slices.SortStableFunc(names, func(x, y string) int { return AnswersFirst(now[x], now[y]) })
	for _, name := range names {
		was, is := old[name], now[name]
		scored := func(change Change) bool { return strings.HasPrefix(change.Name, strings.TrimSuffix(name, ".json")+".") }
		switch {
		case was.Digest == is.Digest:
		case was.Digest == "":
			d.Files = append(d.Files, FileDiff{Name: name, Status: "added"})
		case is.Digest == "":
			d.Files = append(d.Files, FileDiff{Name: name, Status: "removed"})
		case !is.IsScores() || !slices.ContainsFunc(d.Scores, scored):
			changed := FileDiff{Name: name, Status: "changed"}
			if err := changed.compareContent(c, was, is); err != nil {
				changed.Note = err.Error()
			}
			d.Files = append(d.Files, changed)
		}
	}
}

func (f *FileDiff) compareContent(c *cache.Cache, was, is File) error {
	var files [2]data.File
	var texts [2][]byte
	for i, file := range []File{was, is} {
		var err error
		files[i], err = file.In(c)
		if err != nil {
			return err
		}
		texts[i], err = readWhole(files[i])
		if err != nil {
			return err
		}
	}
	if is.IsTable() {
		// A file that cannot be read as a table is still compared by line.
		if table, err := compareTables(files[0], files[1]); err == nil {
			f.Table = table
			return nil
		}
	}
	if slices.ContainsFunc(texts[:], func(text []byte) bool { return !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 }) {
		return errors.New("it is not text")
	}
	for line := range strings.Lines(string(diff.Diff("a", texts[0], "b", texts[1]))) {
		if hunk := strings.HasPrefix(line, "@@"); hunk || (f.Lines != nil && line[0] != ' ') {
			f.Lines = append(f.Lines, strings.TrimSuffix(line, "\n"))
		}
	}
	if f.Lines == nil {
		return errors.New("only its compression differs")
	}
	return nil
}

func readWhole(file data.File) ([]byte, error) {
	content, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	whole, err := io.ReadAll(io.LimitReader(content, maxCompared+1))
	if len(whole) > maxCompared {
		return nil, errors.New("files over " + humanize.IBytes(maxCompared) + " are not compared")
	}
	return whole, err
}
