package config_test

import (
	"testing"

	"github.com/hashicorp/hcl/v2"

	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/funcs"
)

// FuzzLoad reads a workflow, and evaluates what refers to nothing.
func FuzzLoad(f *testing.F) {
	f.Add("seed = 1\nvariable \"a\" {\n  type = map(list(path))\n  default = { a = [\"b\"] }\n}\nstage \"s\" \"t\" {\n  sweep { x = range(0, 1, 0.5) }\n  y = \"${sweep.x}/${var.a.a[0]}\"\n}\n")
	f.Add(`output "a" { value = best({ a = { f = 1, sweep = { s = 1 } } }, "f", { over = "s" }) }`)
	f.Add(`locals { a = [for k, v in distinct(["a", "a"]) : format("%3s%%", replace(join("-", [v]), "/a/", indent(k, "b"))) if k < 2] }`)
	functions := funcs.All(funcs.Languages{
		Code:      func(name string) (string, error) { return name, nil },
		Lexicons:  func(string) ([]cty.Value, error) { return nil, nil },
		Catalogue: func() ([]string, error) { return nil, nil },
	})
	f.Fuzz(func(t *testing.T, text string) {
		w, diags := config.Load("main", func(site, _ string) ([]config.File, string, error) {
			if site != "" {
				return nil, "", nil
			}
			return []config.File{{Name: "main.hcl", Content: []byte(text)}}, "", nil
		})
		if diags.HasErrors() {
			return
		}
		for _, b := range w.Root.Blocks {
			for _, arg := range b.Expressions() {
				if _, diags := config.Evaluate(arg.Expr, &hcl.EvalContext{Functions: functions}); diags.HasErrors() && diags[0].Subject == nil {
					t.Errorf("%v names no line", diags)
				}
			}
		}
	})
}
