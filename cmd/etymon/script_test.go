package main

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"etymon": main})
}

// TestScripts runs testdata/script through the binary. Each script has a cache
// of its own, and finds the repository at $REPO.
func TestScripts(t *testing.T) {
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			shareGoCaches(env)
			env.Setenv("ETYMON_CACHE", filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("REPO", repo)
			return nil
		},
	})
}
