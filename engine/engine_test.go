//go:build unix

package engine_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/etymon-nlp/etymon/engine"
	"github.com/etymon-nlp/etymon/internal/toyplugin"
	"github.com/etymon-nlp/etymon/sdk"
)

func TestMain(m *testing.M) {
	if sdk.IsPlugin() {
		toyplugin.Serve()
	}
	os.Exit(m.Run())
}

// vertex is a mix stage: it joins its parts, adds a text, and keeps the start.
type vertex struct {
	name  string
	files []int // of the project
	parts []int // earlier vertices
	text  string
	keep  int
	// keepFrom, unless negative, is an earlier vertex whose length is this one's keep.
	keepFrom int
	// viaModule puts it in a module, which must make no difference to its key.
	viaModule bool
}

type project struct {
	dir      string
	files    []string
	vertices []vertex
}

const module = `
variable "parts" {}
variable "text" {}
variable "keep" {}
stage "mix" "inner" {
  parts = var.parts
  text  = var.text
  keep  = var.keep
}
output "file" { value = stage.inner.file }
output "length" { value = stage.inner.length }
`

func (v vertex) reference() string {
	if v.viaModule {
		return "module." + v.name
	}
	return "stage." + v.name
}

func (v vertex) address() string {
	if v.viaModule {
		return v.reference() + ".stage.inner"
	}
	return v.reference()
}

func (p *project) write(t *rapid.T) {
	var blocks []string
	for i, v := range p.vertices {
		var parts []string
		for _, file := range v.files {
			parts = append(parts, fmt.Sprintf(`"%d.txt"`, file))
		}
		for _, part := range v.parts {
			parts = append(parts, p.vertices[part].reference()+".file")
		}
		head, keep := fmt.Sprintf("stage \"mix\" %q {", v.name), fmt.Sprint(v.keep)
		if v.viaModule {
			head = fmt.Sprintf("module %q {\nsource = \"./module\"", v.name)
		}
		if v.keepFrom >= 0 {
			keep = p.vertices[v.keepFrom].reference() + ".length"
		}
		blocks = append(blocks, fmt.Sprintf("%s\nparts = [%s]\ntext = %q\nkeep = %s\n}\noutput \"o%d\" { value = %s.file }\n",
			head, strings.Join(parts, ", "), v.text, keep, i, v.reference()))
	}
	contents := map[string]string{"main.hcl": strings.Join(rapid.Permutation(blocks).Draw(t, "order"), ""), "module/main.hcl": module}
	for i, content := range p.files {
		contents[fmt.Sprintf("%d.txt", i)] = content
	}
	for name, content := range contents {
		path := filepath.Join(p.dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(content), 0o666))
	}
}

// model works out each vertex's output, and all that it may depend on, without the engine.
func (p *project) model() (outputs, recipes []string) {
	for _, v := range p.vertices {
		var inputs []string
		for _, file := range v.files {
			inputs = append(inputs, p.files[file])
		}
		for _, part := range v.parts {
			inputs = append(inputs, outputs[part])
		}
		if v.keepFrom >= 0 {
			v.keep = len(outputs[v.keepFrom]) - 1
		}
		joined := strings.ReplaceAll(strings.Join(inputs, ""), "\n", "") + v.text
		outputs = append(outputs, joined[:min(len(joined), v.keep)]+"\n")
		recipes = append(recipes, fmt.Sprintf("%q %q %d", inputs, v.text, v.keep))
	}
	return outputs, recipes
}

// Few texts, so that edits often restore an earlier state and stages often coincide.
var texts = rapid.SampledFrom([]string{"", "a", "b", "ab"})

func (p *project) drawVertex(t *rapid.T, at int) vertex {
	v := vertex{
		name:      fmt.Sprintf("v%d_%d", at, rapid.IntRange(0, 9).Draw(t, "name")),
		files:     rapid.SliceOfN(rapid.IntRange(0, len(p.files)-1), 0, 2).Draw(t, "files"),
		text:      texts.Draw(t, "text"),
		keep:      rapid.IntRange(0, 6).Draw(t, "keep"),
		keepFrom:  rapid.IntRange(-2*at-1, at-1).Draw(t, "keepFrom"),
		viaModule: rapid.Bool().Draw(t, "viaModule"),
	}
	if at > 0 {
		v.parts = rapid.SliceOfN(rapid.IntRange(0, at-1), 0, 3).Draw(t, "parts")
	}
	return v
}

func (p *project) edit(t *rapid.T) {
	at := rapid.IntRange(0, len(p.vertices)-1).Draw(t, "vertex")
	switch v := &p.vertices[at]; rapid.IntRange(0, 5).Draw(t, "edit") {
	case 0:
		p.files[at%len(p.files)] = texts.Draw(t, "content") + "\n"
	case 1:
		v.text = texts.Draw(t, "text")
	case 2:
		v.name, v.viaModule = v.name+"x", !v.viaModule
	case 3:
		*v = p.drawVertex(t, at)
	case 4:
		p.vertices = append(p.vertices, p.drawVertex(t, len(p.vertices)))
	case 5:
		p.vertices = p.vertices[:at+1]
	}
}

func must(t *rapid.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run returns the outputs, and the vertices that ran.
func (p *project) run(t *rapid.T, e *engine.Engine) (outputs []string, ran []int) {
	result, err := e.Run(t.Context(), engine.Request{Workflow: p.dir, Out: filepath.Join(p.dir, "out"), Jobs: rapid.IntRange(1, 4).Draw(t, "jobs")})
	must(t, err)
	for i, v := range p.vertices {
		content, err := os.ReadFile(result.Paths[fmt.Sprint("o", i)])
		must(t, err)
		outputs = append(outputs, string(content))
		if slices.ContainsFunc(result.Stages, func(s engine.StageRecord) bool { return s.Address == v.address() && s.Status == engine.Ran }) {
			ran = append(ran, i)
		}
	}
	return outputs, ran
}

// After any edit, the incremental result equals a cold one, and exactly the
// work that has never been done runs, once.
func TestIncrementalRunsEqualColdOnes(t *testing.T) {
	tempDir := t.TempDir
	// A script stands for the plugin, so that a cold run has little to hash.
	plugin := filepath.Join(tempDir(), "plugin")
	if err := os.WriteFile(plugin, fmt.Appendf(nil, "#!/bin/sh\nexec %q\n", os.Args[0]), 0o777); err != nil {
		t.Fatal(err)
	}
	open := func(t *rapid.T) *engine.Engine {
		e, err := engine.Open(engine.Options{CacheDir: tempDir(), Executable: plugin})
		must(t, err)
		t.Cleanup(func() { must(t, e.Close()) })
		return e
	}
	seeded(t, 12)
	rapid.Check(t, func(t *rapid.T) {
		p, warm, done := &project{dir: tempDir(), files: []string{"a\n", "b\n", "a\n"}}, open(t), map[string]bool{}
		for at := range rapid.IntRange(3, 10).Draw(t, "size") {
			p.vertices = append(p.vertices, p.drawVertex(t, at))
		}
		for range 5 {
			p.write(t)
			want, recipes := p.model()
			got, ran := p.run(t, warm)
			if cold, _ := p.run(t, open(t)); !slices.Equal(got, want) || !slices.Equal(cold, want) {
				t.Fatalf("incremental %q, cold %q, want %q", got, cold, want)
			}
			for _, i := range ran {
				if done[recipes[i]] {
					t.Fatalf("%s ran though its key was unchanged", p.vertices[i].address())
				}
				done[recipes[i]] = true
			}
			for i, recipe := range recipes {
				if !done[recipe] {
					t.Fatalf("%s was cached though it had never run", p.vertices[i].address())
				}
			}
			p.edit(t)
		}
	})
}

// seeded makes a property test quick and repeatable, unless -rapid.seed or -rapid.checks say otherwise.
func seeded(t *testing.T, checks int) {
	defaults := map[string]string{"rapid.seed": "1", "rapid.checks": fmt.Sprint(checks)}
	flag.Visit(func(f *flag.Flag) { delete(defaults, f.Name) })
	for name, value := range defaults {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
}
