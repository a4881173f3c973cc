package bundle

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/config"
)

// Project is a layout that has been written to a folder.
type Project struct {
	// Workflow is the folder to run.
	Workflow string `json:"workflow"`
	// Warnings says what the user has to supply.
	Warnings []string `json:"warnings,omitempty"`
}

// Write fills a folder. An export may be anyone's, so no path of it leads out of there.
func (l *Layout) Write(c *cache.Cache, root *config.Module, dir string) (*Project, error) {
	if !holds(l.tree, l.home) {
		return nil, errors.New("the workflow's files have names that no export gives")
	}
	if err := l.setDefaults(root, l.restoreNames()); err != nil {
		return nil, err
	}
	for code, pack := range l.record.Packs {
		l.inputs[filepath.Join(l.home, "languages", filepath.Base(code))] = input{Source: pack}
	}
	top, p := l.top(), &Project{}
	target := func(path string) string { return filepath.Join(dir, strings.TrimPrefix(path, top)) }
	warn := func(format string, args ...any) { p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...)) }
	p.Workflow = target(l.home)
	for _, path := range slices.Sorted(maps.Keys(l.modules)) {
		if !holds(top, path) {
			warn("The workflow has a module at %s, outside the project, which was not written.", path)
		} else if err := create(target(path), bytes.NewReader(l.modules[path])); err != nil {
			return nil, err
		}
	}
	for _, path := range slices.Sorted(maps.Keys(l.inputs)) {
		if !holds(top, path) {
			warn("The workflow reads %s, outside the project, which was not written.", path)
			continue
		}
		err := l.inputs[path].write(c, target(path))
		if cache.IsMissing(err) {
			warn("The export left out %s. Put that file there.", target(path))
		} else if err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(l.record.Plugins)) {
		if name != "" {
			warn("An export holds no plugin. Put %q where its plugin block says.", name)
		}
	}
	return p, nil
}

// setDefaults makes each variable's recorded value its default.
func (l *Layout) setDefaults(root *config.Module, restored map[string]string) error {
	for _, path := range l.root {
		parsed, _ := config.Parse(path, l.modules[path]) // it has been loaded
		file, diags := hclwrite.ParseConfig(parsed.Bytes, path, hcl.InitialPos)
		if diags.HasErrors() {
			return diags
		}
		for _, block := range file.Body().Blocks() {
			if block.Type() != "variable" {
				continue
			}
			name := block.Labels()[0]
			var recorded ctyjson.SimpleJSONValue
			if json.Unmarshal(l.record.Variables[name], &recorded) != nil || recorded.IsNull() {
				continue
			}
			value := withRestored(recorded.Value, restored)
			if isDefault(root, name, value) {
				continue
			}
			unfold(block)
			block.Body().SetAttributeValue("default", value)
			l.modules[path] = nil
		}
		if l.modules[path] == nil {
			l.modules[path] = hclwrite.Format(file.Bytes())
		}
	}
	return nil
}

// unfold spreads a block of one line over several, since that form has room for one argument.
func unfold(block *hclwrite.Block) {
	body := block.Body()
	tokens, attributes := body.BuildTokens(nil), body.Attributes()
	if len(tokens) > 0 && bytes.HasSuffix(tokens[len(tokens)-1].Bytes, []byte("\n")) {
		return
	}
	for name := range attributes {
		body.RemoveAttribute(name)
	}
	body.Clear()
	body.AppendNewline()
	for name, attribute := range attributes { // there is at most one
		body.SetAttributeRaw(name, attribute.Expr().BuildTokens(nil))
	}
}

// withRestored replaces the stand-in that a path starts with.
func withRestored(value cty.Value, restored map[string]string) cty.Value {
	value, _ = cty.Transform(value, func(_ cty.Path, v cty.Value) (cty.Value, error) {
		if v.Type() != cty.String || v.IsNull() {
			return v, nil
		}
		first, rest, _ := strings.Cut(v.AsString(), "/")
		if original, ok := restored[first]; ok {
			return cty.StringVal(filepath.ToSlash(filepath.Join(original, rest))), nil
		}
		return v, nil
	})
	return value
}

func isDefault(root *config.Module, variable string, value cty.Value) bool {
	at := slices.IndexFunc(root.Blocks, func(b *config.Block) bool { return b.Kind == config.Variable && b.Name == variable })
	if at < 0 || root.Blocks[at].Value == nil {
		return false
	}
	written, diags := root.Blocks[at].Value.Expr.Value(nil)
	if diags.HasErrors() {
		return false
	}
	a, errA := ctyjson.SimpleJSONValue{Value: written}.MarshalJSON()
	b, errB := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
	return cmp.Or(errA, errB) == nil && bytes.Equal(a, b)
}

func (in input) write(c *cache.Cache, to string) error {
	from, err := c.Path(in.Digest)
	if err != nil {
		return err
	}
	if in.Folder {
		return extract(from, to)
	}
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := create(to, file); err != nil || !in.executable {
		return err
	}
	return os.Chmod(to, 0o755) // it may have come with a folder
}

func extract(from, to string) error {
	archive, err := zip.OpenReader(from)
	if err != nil {
		return err
	}
	defer archive.Close()
	for _, entry := range archive.File {
		content, err := cache.OpenMember(entry)
		if err != nil {
			return err
		}
		if err := errors.Join(create(filepath.Join(to, entry.Name), content), content.Close()); err != nil {
			return err
		}
	}
	return os.MkdirAll(to, 0o777)
}

// create leaves a file that is there, as when a workflow reads both a folder and a file in it.
func create(path string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
