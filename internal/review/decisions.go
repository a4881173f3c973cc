package review

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/etymon-nlp/etymon/plugins/lib/resample"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// A decision is a row of the table: a label for a stem, in the sense of its gloss.
type decision struct {
	Word   string `json:"word"`
	Origin string `json:"origin"`
	Etymon string `json:"etymon"`
	Gloss  string `json:"gloss"`
	// Sample is the origin that the model proposed, if the word was drawn at random.
	// Such a row without an origin was skipped, and is no label.
	Sample string `json:"sample,omitempty"`
}

// headings are those of a decision's cells, in order.
var headings = [...]string{"word", "origin", "etymon", "gloss", "sample"}

func (d decision) cells() [len(headings)]string {
	return [...]string{d.Word, d.Origin, d.Etymon, d.Gloss, d.Sample}
}

type key struct{ word, gloss string }

// A change replaces the row of a stem, provided that it is still From. Nil is no row.
type change struct {
	Word  string    `json:"word"`
	Gloss string    `json:"gloss"`
	From  *decision `json:"from"`
	To    *decision `json:"to"`
}

var errConflict = errors.New("a word has been decided elsewhere")

// Table is the file of decisions. It is the only record of them, and stays the user's:
// rows and columns that they add by hand are kept. It is not safe for concurrent use.
type Table struct {
	path string
	lock *flock.Flock
	content
}

type content struct {
	// info is the file's at the time of reading, or nil if there was none.
	info   fs.FileInfo
	header []string
	// places has the column of each of the headings.
	places [len(headings)]int
	rows   []row
}

type row struct {
	decision
	cells []string
}

// OpenTable takes a table for this process alone. The file is made by the first decision.
func OpenTable(path string) (*Table, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	t := &Table{path: path}
	t.lock = flock.New(t.Beside("lock"))
	switch locked, err := t.lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("decisions cannot be kept in %s: %w", path, err)
	case !locked:
		return nil, fmt.Errorf("another `etymon review` is using %s; open the address that it printed, or stop it", path)
	}
	if _, err := t.refresh(); err != nil {
		return nil, errors.Join(err, t.Close())
	}
	return t, nil
}

// Beside names a hidden file that belongs to the table.
func (t *Table) Beside(ending string) string {
	return filepath.Join(filepath.Dir(t.path), "."+filepath.Base(t.path)+"."+ending)
}

// Close lets another process have the table.
func (t *Table) Close() error {
	_ = os.Remove(t.lock.Path()) // Windows keeps a file that is open, which does no harm
	return t.lock.Unlock()
}

// Create makes the file, if there is none.
func (t *Table) Create() error { return t.apply(nil) }

// refresh reads the file if it has changed.
func (t *Table) refresh() (changed bool, err error) {
	info, err := os.Stat(t.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if info == nil {
		changed, t.content = t.info != nil, content{}
		return changed, nil
	}
	if t.info != nil && os.SameFile(info, t.info) && info.Size() == t.info.Size() && info.ModTime().Equal(t.info.ModTime()) {
		return false, nil
	}
	read, err := readContent(data.File{Path: t.path})
	if err != nil {
		return false, err
	}
	t.content, t.info = read, info
	return true, nil
}

func readContent(file data.File) (c content, err error) {
	// The reader of labels knows all the ways to write an origin, and refuses what a run would.
	labels, err := data.Collect(data.Labels{File: file}.All())
	if err != nil {
		return c, err
	}
	origins := map[int]string{}
	for _, label := range labels {
		origins[label.Line] = label.Origin
	}
	columns := make([]data.Column, len(headings))
	for i, name := range headings {
		columns[i] = data.Column{Name: name, Optional: name != "word" && name != "origin"}
	}
	table, err := file.OpenTable(columns...)
	if err != nil {
		return c, err
	}
	defer table.Close()
	c.header = slices.Clone(table.Header())
	for i, name := range headings {
		c.places[i] = table.Index(name)
	}
	for r, err := range table.Rows() {
		if err != nil {
			return c, err
		}
		c.rows = append(c.rows, row{decision{r.Get("word"), origins[r.Line], r.Get("etymon"), r.Get("gloss"), r.Get("sample")}, slices.Clone(r.Cells)})
	}
	return c, nil
}

// apply makes all the changes or none, and returns once they are on the disk.
func (t *Table) apply(changes []change) error {
	if _, err := t.refresh(); err != nil {
		return err
	}
	next, err := t.with(changes)
	if err != nil {
		return err
	}
	draft := data.File{Path: t.Beside("tsv"), Name: t.path}
	defer os.Remove(draft.Path)
	lines := make([][]string, len(next.rows))
	for i, r := range next.rows {
		lines[i] = r.cells
	}
	if err := draft.WriteTable(next.header, lines); err != nil {
		return err
	}
	// What cannot be read back must not replace what can.
	written, err := readContent(draft)
	if err != nil {
		return err
	}
	if len(written.rows) != len(next.rows) {
		return errors.New("a table of labels cannot hold this word")
	}
	written.info, err = t.replaceBy(draft.Path)
	if err != nil {
		return err
	}
	t.content = written
	return nil
}

// replaceBy renames a file that has been synced, so a crash leaves the old table or the new one.
func (t *Table) replaceBy(draft string) (fs.FileInfo, error) {
	file, err := os.OpenFile(draft, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	if t.info != nil {
		_ = file.Chmod(t.info.Mode()) // not every disk has modes
	}
	info, err := file.Stat()
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return nil, err
	}
	if err := os.Rename(draft, t.path); err != nil {
		return nil, err
	}
	if folder, err := os.Open(filepath.Dir(t.path)); err == nil {
		_ = folder.Sync() // Windows cannot
		_ = folder.Close()
	}
	return info, nil
}

func (c content) with(changes []change) (content, error) {
	c.header, c.rows = slices.Clone(c.header), slices.Clone(c.rows)
	for i, name := range headings {
		if c.info == nil || c.places[i] < 0 {
			c.places[i], c.header = len(c.header), append(c.header, name)
		}
	}
	last := make(map[key]int, len(c.rows)) // of several rows for a stem, the last stands
	for i, r := range c.rows {
		last[key{r.Word, r.Gloss}] = i
	}
	removed := map[key]bool{}
	for _, ch := range changes {
		k := key{ch.Word, ch.Gloss}
		i, found := last[k]
		if found != (ch.From != nil) || found && c.rows[i].decision != *ch.From {
			return c, errConflict
		}
		if ch.To == nil {
			removed[k] = true
			continue
		}
		if err := ch.To.check(k); err != nil {
			return c, err
		}
		if !found {
			i, last[k], c.rows = len(c.rows), len(c.rows), append(c.rows, row{})
		}
		cells := make([]string, max(len(c.header), len(c.rows[i].cells)))
		copy(cells, c.rows[i].cells)
		for field, cell := range ch.To.cells() {
			cells[c.places[field]] = cell
		}
		c.rows[i] = row{*ch.To, cells}
	}
	c.rows = slices.DeleteFunc(c.rows, func(r row) bool { return removed[key{r.Word, r.Gloss}] })
	return c, nil
}

func (d decision) check(k key) error {
	_, isLanguage := iso.Code(d.Origin)
	switch {
	case d.Word == "" || k != key{d.Word, d.Gloss}:
		return errors.New("a decision needs the word that it is for")
	case !isLanguage && !slices.Contains([]string{data.Native, data.Other, data.Unknown}, d.Origin) && (d.Origin != "" || d.Sample == ""):
		return fmt.Errorf("the origin %q is no language that etymon knows", d.Origin)
	case strings.ContainsAny(d.Etymon, "\t\r\n"):
		return errors.New("an etymon is one line")
	}
	return cmp.Or(data.CheckWord("word", d.Word), data.CheckWord("etymon", d.Etymon))
}

// accuracy is how the model fared on the words that were drawn at random.
type accuracy struct {
	Right   int `json:"right"`
	Wrong   int `json:"wrong"`
	Skipped int `json:"skipped"`
	// Low and High bound the share of right origins with 95% confidence, whatever is
	// true of the skipped words: Low counts them as wrong, and High as right.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

func (c content) accuracy() (a accuracy) {
	for _, r := range c.rows {
		switch {
		case r.Sample == "":
		case r.Origin == "" || r.Origin == data.Unknown:
			a.Skipped++
		case r.Origin == r.Sample:
			a.Right++
		default:
			a.Wrong++
		}
	}
	if n := float64(a.Right + a.Wrong + a.Skipped); n > 0 {
		a.Low, a.High = resample.Wilson(float64(a.Right)/n, n)[0], resample.Wilson(float64(a.Right+a.Skipped)/n, n)[1]
	}
	return a
}
