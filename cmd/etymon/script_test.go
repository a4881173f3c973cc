package main

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/etymon-nlp/etymon/internal/toyplugin"
	"github.com/etymon-nlp/etymon/internal/windowsdisk"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"etymon": main, "toyplugin": toyplugin.Serve, "on-windows": windowsdisk.Main})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata/script") }

// runScripts runs a folder of scripts through the binary. Each script has a
// cache of its own, and finds the repository at $REPO.
func runScripts(t *testing.T, dir string) {
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	commands := maps.Clone(scriptCommands)
	maps.Copy(commands, releasedCommands)
	testscript.Run(t, testscript.Params{
		Dir:       dir,
		Cmds:      commands,
		Condition: scriptCondition,
		Setup: func(env *testscript.Env) error {
			shareGoCaches(env)
			shareLab(env)
			env.Setenv("ETYMON_CACHE", filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("REPO", repo)
			// A plugin block can name $WORK/.toy, which is quicker to hash than the test binary.
			if err := os.WriteFile(filepath.Join(env.WorkDir, ".toy"), []byte("#!/bin/sh\nexec toyplugin\n"), 0o777); err != nil {
				return err
			}
			return nil
		},
	})
}
