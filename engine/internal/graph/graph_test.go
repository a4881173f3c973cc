package graph_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/hcl/v2"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/funcs"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/sdk/data"
)

func artefactOf(kind string) wire.Type {
	return wire.Type{Shape: wire.Artefact, Kind: data.Kind{Name: kind, Version: 1}}
}

// step is the one type of stage. A walk gives its setting n as its output n, and fails it if n is 13.
var step = &wire.Stage{
	Name: "step", Seeded: true,
	Settings: []wire.Field{
		{Name: "n", Type: wire.Type{Shape: wire.Integer}, Default: json.RawMessage("0"), Min: new(0.0), Max: new(100.0)},
		{Name: "mode", Type: wire.Type{Shape: wire.String}, Default: json.RawMessage(`"fast"`), Choices: []string{"fast", "slow"}},
		{Name: "tags", Type: wire.Type{Shape: wire.List, Elem: &wire.Type{Shape: wire.String}}, Default: json.RawMessage("[]")},
	},
	Inputs: []wire.Field{{Name: "from", Type: wire.Type{Shape: wire.List, Elem: new(artefactOf("words"))}}},
	Outputs: []wire.Field{
		{Name: "words", Type: artefactOf("words")}, {Name: "model", Type: artefactOf("model")}, {Name: "n", Type: wire.Type{Shape: wire.Integer}},
	},
}

// build evaluates a workflow. Others has the names and contents of more files, in turn.
func build(t *testing.T, main string, others ...string) (*graph.Graph, hcl.Diagnostics) {
	t.Helper()
	dir := t.TempDir()
	for file := range slices.Chunk(append(others, "main.hcl", main), 2) {
		path := filepath.Join(dir, file[0])
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(file[1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	workflow, diags := config.Load(dir, config.Disk(nil, nil))
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	env := graph.Env{Stages: map[string]*wire.Stage{"step": step}, Functions: funcs.All(funcs.Languages{})}
	if diags := graph.Validate(workflow.Root, env); diags.HasErrors() {
		return nil, diags
	}
	return graph.Build(workflow.Root, env)
}

func mustBuild(t *testing.T, main string, others ...string) *graph.Graph {
	t.Helper()
	g, diags := build(t, main, others...)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return g
}

// walk returns the arguments of the stages that were ready, by address without quotes.
func walk(t *testing.T, g *graph.Graph, targets ...string) map[string]*graph.Call {
	var mu sync.Mutex
	calls := map[string]*graph.Call{}
	g.Walk(targets, func(s *graph.Stage, ready bool) (map[string]json.RawMessage, bool) {
		if !ready {
			return nil, false
		}
		mu.Lock()
		defer mu.Unlock()
		for _, producer := range s.Call.Producers() {
			if calls[graph.Plain(producer.Address)] == nil {
				t.Errorf("%s was ready before %s", s.Address, producer.Address)
			}
		}
		calls[graph.Plain(s.Address)] = s.Call
		return map[string]json.RawMessage{"n": s.Call.Settings["n"]}, string(s.Call.Settings["n"]) != "13"
	})
	return calls
}

// expectSettings compares the stages that were ready with a list of ADDRESS:N.
func expectSettings(t *testing.T, calls map[string]*graph.Call, want string) {
	t.Helper()
	var got []string
	for _, address := range slices.Sorted(maps.Keys(calls)) {
		got = append(got, address+":"+string(calls[address].Settings["n"]))
	}
	if !slices.Equal(got, strings.Fields(want)) {
		t.Errorf("got %s, want %s", got, strings.Fields(want))
	}
}

func TestValuesDecideLaterStages(t *testing.T) {
	g := mustBuild(t, `
stage "step" "a" { n = 2 }
stage "step" "sum" { n = stage.a.n + 1 }
stage "step" "each" {
  for_each = range(stage.a.n)
  n        = each.value
}
stage "step" "on" { enabled = stage.a.n == 2 }
stage "step" "off" { enabled = stage.a.n == 3 }
stage "step" "default" { n = stage.off.n }`)
	expectSettings(t, walk(t, g), "stage.a:2 stage.default:0 stage.each[0]:0 stage.each[1]:1 stage.on:0 stage.sum:3")
}

func TestFailureStopsOnlyWhatNeedsIt(t *testing.T) {
	g := mustBuild(t, `
stage "step" "a" {
  for_each = [1, 13]
  n        = each.value
}
stage "step" "b" {
  for_each = ["1", "13"]
  from     = stage.a[each.key].words
}
stage "step" "both" { from = [stage.a["13"].words, stage.a["1"].words] }
stage "step" "value" { n = stage.a["13"].n }`)
	expectSettings(t, walk(t, g), "stage.a[13]:13 stage.a[1]:1 stage.b[1]:0")
}

func TestSweepIsTheProductOfItsAxes(t *testing.T) {
	g := mustBuild(t, `
stage "step" "s" {
  sweep {
    tens = [10, 20]
    ones = [1, 2]
  }
  n = sweep.tens + sweep.ones
}
stage "step" "next" { for_each = stage.s }
stage "step" "axis" { n = stage.next["ones=2,tens=10"].sweep.tens }`)
	expectSettings(t, walk(t, g, "stage.s"), "stage.s[ones=1,tens=10]:11 stage.s[ones=1,tens=20]:21 stage.s[ones=2,tens=10]:12 stage.s[ones=2,tens=20]:22")
	if stages := g.Stages(); string(stages[len(stages)-1].Call.Settings["n"]) != "10" {
		t.Error("a for_each over the sweep lost its axes")
	}
}

func TestTargetsTakeWhatTheyNeed(t *testing.T) {
	const main = `
stage "step" "a" {}
stage "step" "ab" {}
module "m" {
  source   = "./m"
  for_each = ["x", "y"]
  from     = stage.a.words
}
output "o" { value = module.m["y"].words }`
	const module = `
variable "from" {}
stage "step" "inner" { from = var.from }
output "words" { value = stage.inner.words }`
	for target, want := range map[string]string{
		"stage.a":                   "stage.a:0",
		"output.o":                  "module.m[y].stage.inner:0 stage.a:0",
		`module.m["x"].stage.inner`: "module.m[x].stage.inner:0 stage.a:0",
		"module.m.stage.inner":      "module.m[x].stage.inner:0 module.m[y].stage.inner:0 stage.a:0",
	} {
		expectSettings(t, walk(t, mustBuild(t, main, "m/main.hcl", module), target), want)
	}
}

func TestStageTakesTheNearestSeed(t *testing.T) {
	const module = `
seed = 4
stage "step" "plain" {}
stage "step" "own" { seed = 5 }`
	calls := walk(t, mustBuild(t, `
seed = 2
stage "step" "top" {}
module "given" {
  source = "./m"
  seed   = 3
}
module "left" { source = "./m" }`, "m/main.hcl", module))
	for address, want := range map[string]uint64{"stage.top": 2, "module.given.stage.plain": 3, "module.left.stage.plain": 4, "module.given.stage.own": 5} {
		if got := calls[address].Seed; got != want {
			t.Errorf("%s has the seed %d, want %d", address, got, want)
		}
	}
}

func TestPathCountsFromTheFileThatHasIt(t *testing.T) {
	const module = `
variable "file" {}
stage "step" "passed" { from = [null, var.file] }
stage "step" "own" { from = "words.txt" }`
	calls := walk(t, mustBuild(t, `
locals { file = "words.txt" }
module "m" {
  source = "./m"
  file   = local.file
}`, "m/main.hcl", module, "words.txt", "outer", "m/words.txt", "inner"))
	for address, want := range map[string]string{"module.m.stage.passed": "outer", "module.m.stage.own": "inner"} {
		input := calls[address].Inputs[0]
		if got, _ := os.ReadFile(input.Artefact.Source.Path); string(got) != want || !slices.Equal(input.Slot, wire.Slot{"from", "0"}) {
			t.Errorf("%s has the %s file in %s, want the %s", address, got, input.Slot, want)
		}
	}
}

func TestMistakesAreFoundBeforeTheWalk(t *testing.T) {
	for main, want := range map[string]string{
		`data "d" { url = "https://example.invalid/words.txt" }`:               "needs the sha256",
		`stage "step" "a" { n = 1.5 }`:                                         "whole number",
		`stage "step" "a" { n = -1 }`:                                          "at least 0",
		`stage "step" "a" { n = 101 }`:                                         "at most 100",
		`stage "step" "a" { mode = "slo" }`:                                    `Did you mean "slow"`,
		`stage "step" "a" { from = "absent.txt" }`:                             "Missing file",
		`stage "step" "a" { for_each = ["x", "x"] }`:                           "stands twice",
		`stage "step" "a" {}` + "\n" + `stage "step" "b" { from = stage.a.n }`: "Wrong type",
		`stage "step" "a" {}
		stage "step" "b" { from = stage.a.model }`: `Did you mean its output "words"`,
		`variable "k" {
		  default = 0
		  validation {
		    condition     = var.k > 0
		    error_message = "k is positive."
		  }
		}`: "k is positive",
	} {
		if _, diags := build(t, main); len(diags) != 1 || !strings.Contains(diags.Error(), want) {
			t.Errorf("%s\ngave %v, want %q", main, diags, want)
		}
	}
}

func TestDefaultsAreWhatKeysExpect(t *testing.T) {
	calls := walk(t, mustBuild(t, `
stage "step" "a" {
  enabled = null
  n       = -0.0
}`))
	expectSettings(t, calls, "stage.a:0")
	if seed := calls["stage.a"].Seed; seed != 1 {
		t.Errorf("the seed is %d", seed)
	}
}

func TestBlockThatIsOffNeedNotMakeSense(t *testing.T) {
	expectSettings(t, walk(t, mustBuild(t, `
variable "settings" { default = null }
stage "step" "a" {
  enabled  = var.settings != null
  for_each = var.settings.folds
}`)), "")
}

func TestPathWrittenInTwoFoldersIsRefused(t *testing.T) {
	_, diags := build(t, `
module "m" {
  source = "./m"
  file   = "words.txt"
}`, "m/main.hcl", `
variable "file" {}
stage "step" "a" { from = [var.file, "words.txt"] }`, "words.txt", "", "m/words.txt", "")
	if len(diags) == 0 || diags[0].Summary != "Ambiguous path" {
		t.Errorf("got %v", diags)
	}
}

func TestStagesAreListedAfterWhatTheyNeed(t *testing.T) {
	var got []string
	for _, s := range mustBuild(t, `
stage "step" "d" { enabled = stage.c.n > 0 }
stage "step" "c" { n = stage.b.n }
stage "step" "b" { from = stage.a.words }
stage "step" "a" {}`).Stages() {
		got = append(got, s.Address+"<"+strings.Join(s.After(), ","))
	}
	if want := []string{"stage.a<", "stage.b<", "stage.c<stage.b", "stage.d<stage.c"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestValueIsNotUsedBeforeItIsValidated(t *testing.T) {
	g := mustBuild(t, `
stage "step" "a" { n = 2 }
module "m" {
  source = "./m"
  limit  = stage.a.n
}`, "m/main.hcl", `
variable "limit" {}
variable "k" {
  default = 5
  validation {
    condition     = var.k <= var.limit
    error_message = "k is over the limit."
  }
}
stage "step" "b" { n = var.k }`)
	expectSettings(t, walk(t, g), "stage.a:2")
	if diags := g.Diagnostics(); len(diags) != 1 || diags[0].Detail != "k is over the limit." {
		t.Errorf("got %v", diags)
	}
}

func TestListSettingTakesOneValueAndDropsNulls(t *testing.T) {
	calls := walk(t, mustBuild(t, `
stage "step" "one" { tags = "x" }
stage "step" "some" { tags = ["x", null, "y"] }`))
	for address, want := range map[string]string{"stage.one": `["x"]`, "stage.some": `["x","y"]`} {
		if got := string(calls[address].Settings["tags"]); got != want {
			t.Errorf("%s has the tags %s, want %s", address, got, want)
		}
	}
}

func TestDataBlockPassesItsOptionsUnlessItIsOff(t *testing.T) {
	calls := walk(t, mustBuild(t, `
data "on" {
  path  = "words.txt"
  sheet = "Checked"
}
data "off" {
  enabled = false
  path    = "words.txt"
}
stage "step" "a" { from = [data.on, data.off] }`, "words.txt", "kitab"))
	inputs := calls["stage.a"].Inputs
	if len(inputs) != 1 || inputs[0].Artefact.Source.Options.Sheet != "Checked" {
		t.Errorf("the inputs are %+v", inputs)
	}
}

func TestValueOfAStageMayChooseAnInput(t *testing.T) {
	calls := walk(t, mustBuild(t, `
stage "step" "a" { n = 1 }
stage "step" "b" { from = "words${stage.a.n}.txt" }`, "words1.txt", "kitab"))
	if inputs := calls["stage.b"].Inputs; len(inputs) != 1 || filepath.Base(inputs[0].Artefact.Source.Path) != "words1.txt" {
		t.Errorf("the inputs are %+v", inputs)
	}
}

func TestForEachOverTheKeysOfASweepKeepsItsAxes(t *testing.T) {
	expectSettings(t, walk(t, mustBuild(t, `
stage "step" "s" {
  sweep { tens = [10] }
}
stage "step" "next" { for_each = keys(stage.s) }
stage "step" "axis" { n = stage.next["tens=10"].sweep.tens }`)), "stage.axis:10 stage.next[tens=10]:0 stage.s[tens=10]:0")
}

func TestSeedMayBeAStagesValue(t *testing.T) {
	calls := walk(t, mustBuild(t, `
stage "step" "a" { n = 7 }
stage "step" "b" { seed = stage.a.n }`))
	if seed := calls["stage.b"].Seed; seed != 7 {
		t.Errorf("the seed is %d", seed)
	}
}

func TestEachValueMayWaitForAResult(t *testing.T) {
	expectSettings(t, walk(t, mustBuild(t, `
stage "step" "a" { n = 7 }
stage "step" "b" {
  for_each = { late = stage.a.n, early = 1 }
  n        = each.value
}`)), "stage.a:7 stage.b[early]:1 stage.b[late]:7")
}

func TestForceNamesOnlyStagesAndModules(t *testing.T) {
	if graph.Names(nil, "stage.a") {
		t.Error("no address names every stage")
	}
	g := mustBuild(t, `
stage "step" "a" {}
output "o" { value = stage.a.words }`)
	for address, refused := range map[string]bool{"stage.a": false, "stage.b": true, "output.o": true} {
		if diags := g.CheckForced([]string{address}); diags.HasErrors() != refused {
			t.Errorf("%s gave %v", address, diags)
		}
	}
}
