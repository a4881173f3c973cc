package identity

import (
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
)

const module = `
-- go.mod --
module m

go 1.26
-- sdk/sdk.go --
package sdk
func Define() { println("sdk") }
-- plugins/pos/pos.go --
package pos
import (
	"m/plugins/lib/crf"
	"m/sdk"
)
type settings struct {
	Epochs int ` + "`min:\"1\" doc:\"How \\\"long\\\".\"`" + `
}
func (settings) valid() bool { return limit > 0 }
var Train = sdk.Define("train", "Learn " + "tags.", settings{}, train)
var Filter = sdk.Define("filter", "Keep nouns.", 0, filter)
func Stages() []any { return []any{Train, Filter} }
// train learns.
func train() { fit := fit; fit() }
func fit() { crf.Fit() }
func filter(o options) { train := "noun"; println(train, o.Train) }
-- plugins/pos/options.go --
package pos
const limit = 7
type options struct{ Train bool }
func init() { println("start") }
-- plugins/pos/pos_test.go --
package pos
// test
-- plugins/lib/crf/crf.go --
//go:build !plan9
package crf
import "m/plugins/lib/vec"
//go:embed weights
var weights embed.FS
func Fit() { vector.Add(0.5) }
-- plugins/lib/crf/weights/a.bin --
weight
-- plugins/lib/vec/add.go --
package vector
func Add(float64)
-- plugins/lib/vec/add_amd64.s --
ADDSD
-- plugins/command/command.go --
package command
import "m/sdk"
var Command = sdk.Define("command", "Run.", 0, func() { panic("it failed") })
-- plugins/command/contract.go --
package command
const zone = "UTC"
-- plugins/languages/languages.go --
package languages
import _ "m/sdk"
//go:embed */*.hcl */*.tsv
var packs embed.FS
-- plugins/languages/rus/language.hcl --
-- plugins/languages/rus/letters.tsv --
cyrillic
-- plugins/languages/tur/language.hcl --
-- plugins/languages/common/letters.tsv --
shared
`

const built = "go\tgo1.26.8\npath\tm/cmd\nmod\tm\tv1.0.0\th1:own\ndep\tgonum\tv0.18.0\th1:abc\nbuild\t-ldflags=-w\nbuild\tCGO_ENABLED=0\nbuild\tGOARCH=amd64\nbuild\tvcs.revision=123\n"

func tree(t *testing.T, source, build string) *Tree {
	files := fstest.MapFS{}
	for _, file := range txtar.Parse([]byte(source)).Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	info, err := debug.ParseBuildInfo(build)
	if err != nil {
		t.Fatal(err)
	}
	info.GoVersion = strings.Fields(build)[1]
	return New(files, func() (*debug.BuildInfo, bool) { return info, true })
}

var parts = []Part{{Stage: "train"}, {Stage: "filter"}, {Stage: "command"}, {Language: "rus"}, {Language: "tur"}}

func identities(t *testing.T, source, build string) (all []Identity) {
	tree := tree(t, source, build)
	for _, part := range parts {
		id, err := tree.Identify(part)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, id)
	}
	return all
}

func TestAnEditChangesOnlyWhatIsBuiltFromIt(t *testing.T) {
	const compiled = "train filter rus tur"
	before := identities(t, module, built)
	for _, edit := range []struct{ old, new, changes string }{
		{"// train learns.", "// Reworded.\n\n", ""},
		{`How \"long\".`, "Passes.", ""},
		{`"Learn " + "tags."`, "`Another help text.`", ""},
		{"// test", "func TestMore() {}", ""},
		{"it failed", "it broke", ""},
		{"{Train, Filter}", "{Filter, Train}", ""},
		{"v1.0.0\th1:own", "v1.1.0\th1:new", ""},
		{"-ldflags=-w\nbuild\tCGO_ENABLED=0", "-trimpath=true\nbuild\tCGO_ENABLED=1", ""},
		{"revision=123", "revision=456", ""},
		{"-ldflags=-w", "-gcflags=all=-dwarf=false", ""},

		{`min:"1"`, `min:"2"`, "train"},
		{"limit = 7", "limit = 8", "train"}, // through a method that nothing names
		{"0.5", "0.6", "train"},
		{"!plan9", "!linux", "train"},
		{"ADDSD", "SUBSD", "train"}, // in a package that is not named after its folder
		{"\nweight\n", "\nretrained\n", "train"},
		{`"noun"`, `"verb"`, "filter"},
		{`"start"`, `"begin"`, "train filter"},
		{"UTC", "CET", "command"},
		{"cyrillic", "latin", "rus"},
		{"shared", "other", "rus tur"},
		{`println("sdk")`, "", compiled},
		{"go 1.26\n", "go 1.27\n", compiled},
		{"go1.26.8", "go1.26.9", compiled},
		{"v0.18.0\th1:abc", "v0.19.0\th1:def", compiled},
		{"GOARCH=amd64", "GOARCH=arm64", compiled},
		{"-ldflags=-w", "-ldflags=-X=a=b", compiled},
		{"-ldflags=-w", "-gcflags=all=-l", compiled},
	} {
		if strings.Count(module+built, edit.old) != 1 {
			t.Fatalf("%q does not stand just once", edit.old)
		}
		var changed []string
		for i, after := range identities(t, strings.Replace(module, edit.old, edit.new, 1), strings.Replace(built, edit.old, edit.new, 1)) {
			if after != before[i] {
				changed = append(changed, parts[i].Stage+parts[i].Language)
			}
		}
		if !slices.Equal(changed, strings.Fields(edit.changes)) {
			t.Errorf("%q to %q changed %q, want %q", edit.old, edit.new, changed, edit.changes)
		}
	}
}

func TestWhatCannotBeTracedHasNoIdentity(t *testing.T) {
	for _, edit := range []struct{ old, new string }{
		{"h1:abc\n", "\n=>\t../gonum\t(devel)\t\n"},
		{`import "m/plugins/lib/vec"`, `import "m/elsewhere"`},
		{`var Train = sdk.Define("train", "Learn " + "tags.", settings{}, train)`, `func Train(f func()) any { return sdk.Define("train", "", 0, f) }`},
	} {
		if id, err := tree(t, strings.Replace(module, edit.old, edit.new, 1), strings.Replace(built, edit.old, edit.new, 1)).Identify(parts[0]); err == nil {
			t.Errorf("with %q the identity is %v", edit.new, id)
		}
	}
}
