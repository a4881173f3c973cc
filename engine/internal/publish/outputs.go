package publish

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/funcs"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/plot"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
	"github.com/etymon-nlp/etymon/engine/internal/sheet"
)

// ErrUnfinished is the error for an output whose stages have no result.
var ErrUnfinished = errors.New("a stage that it needs did not finish")

// Resolver returns an artefact's content, with the name that the user's own file had.
type Resolver func(*graph.Artefact) (history.Source, error)

// Flatten turns an output into files and a plain value. A map or list of
// artefacts becomes a folder.
func Flatten(c *cache.Cache, out graph.Output, resolve Resolver) (history.Output, error) {
	if !out.Value.IsWhollyKnown() {
		return history.Output{}, ErrUnfinished
	}
	f := flattener{c, resolve, history.Output{Name: out.Name, Description: out.Description}}
	value, err := f.walk(out.Value, SafeName(out.File))
	if !out.Value.Type().IsCapsuleType() {
		f.out.Value = value
	}
	return f.out, err
}

type flattener struct {
	cache   *cache.Cache
	resolve Resolver
	out     history.Output
}

func (f *flattener) walk(value cty.Value, name string) (json.RawMessage, error) {
	a, isArtefact := graph.AsArtefact(value)
	switch t := value.Type(); {
	case value.IsNull():
		return json.RawMessage("null"), nil
	case isArtefact:
		return f.artefact(a, name)
	case t.Equals(funcs.TableType):
		return f.table(value.EncapsulatedValue().(*sheet.Table), name)
	case t == cty.Number && math.IsInf(funcs.Float(value), 0):
		return nil, errors.New("it is infinite; was something divided by zero?")
	case t == cty.Number:
		return json.Marshal(funcs.Float(value))
	case t == cty.Bool:
		return json.Marshal(value.True())
	case t == cty.String:
		return json.Marshal(value.AsString())
	}
	list, entries := []json.RawMessage{}, map[string]json.RawMessage{}
	for key, item := range value.Elements() {
		label := strconv.Itoa(len(list))
		if config.IsMap(value.Type()) {
			label = key.AsString()
		}
		encoded, err := f.walk(item, name+"/"+SafeName(label))
		if err != nil {
			return nil, err
		}
		list, entries[label] = append(list, encoded), encoded
	}
	if config.IsMap(value.Type()) {
		return json.Marshal(entries)
	}
	return json.Marshal(list)
}

func (f *flattener) artefact(a *graph.Artefact, name string) (json.RawMessage, error) {
	content, err := f.resolve(a)
	if err != nil {
		return nil, err
	}
	if content.Folder {
		return f.folder(content.Digest, name)
	}
	ext := a.Ext()
	if content.Name != "" {
		ext = filepath.Ext(content.Name)
	}
	if !strings.HasSuffix(name, ext) {
		name += ext
	}
	f.out.Files = append(f.out.Files, history.File{Name: name, Digest: content.Digest, Kind: a.Kind().Name})
	return json.Marshal(name)
}

func (f *flattener) folder(digest cache.Digest, name string) (json.RawMessage, error) {
	members, err := f.cache.Members(digest)
	if err != nil {
		return nil, err
	}
	for _, member := range members {
		f.out.Files = append(f.out.Files, history.File{Name: name + "/" + member.Name, Digest: member.Digest})
	}
	f.out.Folders = append(f.out.Folders, history.File{Name: name, Digest: digest})
	return json.Marshal(name)
}

func (f *flattener) table(t *sheet.Table, name string) (json.RawMessage, error) {
	files := map[string][]byte{".tsv": t.TSV(), ".md": t.Markdown(), ".tex": t.LaTeX()}
	endings := []string{".tsv", ".md", ".tex"}
	for _, p := range plot.Table(t, redact.Path) {
		stem := "-" + SafeName(strings.ReplaceAll(sheet.ShortName(p.Column), ".", "_"))
		for files[stem+".svg"] != nil { // two columns of one name
			stem += "_"
		}
		pdf, err := p.PDF()
		if err != nil {
			return nil, err
		}
		files[stem+".svg"], files[stem+".pdf"] = p.SVG(), pdf
		endings = append(endings, stem+".svg", stem+".pdf")
	}
	for _, ending := range endings {
		digest, err := f.cache.PutBytes(files[ending])
		if err != nil {
			return nil, err
		}
		f.out.Files = append(f.out.Files, history.File{Name: name + ending, Digest: digest, Kind: history.TableKind})
	}
	f.out.Tables = append(f.out.Tables, history.Table{Name: name, Table: t})
	return json.Marshal(name + ".tsv")
}

// SafeName escapes what a file system would refuse or take for a path.
func SafeName(key string) string {
	var b strings.Builder
	for i, r := range key {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|%`, r) || (r == '.' && i == 0) {
			fmt.Fprintf(&b, "%%%02X", r)
		} else {
			b.WriteRune(r)
		}
	}
	if key == "" {
		return "%"
	}
	return b.String()
}
