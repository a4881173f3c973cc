package main

import (
	"encoding/json"
	"os/exec"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/mod/modfile"
)

var goSettings = sync.OnceValues(func() (settings map[string]string, err error) {
	printed, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPATH", "GOFLAGS", "GOTOOLCHAIN", "CGO_ENABLED").Output()
	if err == nil {
		err = json.Unmarshal(printed, &settings)
	}
	return settings, err
})

// shareGoCaches lets a script build plugins from what is already downloaded and
// compiled, and from nothing else.
func shareGoCaches(env *testscript.Env) {
	settings, err := goSettings()
	if err != nil {
		env.T().Fatal(err)
	}
	for name, value := range settings {
		env.Setenv(name, value)
	}
	env.Setenv("GOFLAGS", settings["GOFLAGS"]+" -ldflags=-s") // it links faster
	env.Setenv("GOPROXY", "off")
}

func TestAStarterRequiresTheRunningRelease(t *testing.T) {
	for version, fetchable := range map[string]bool{
		"v1.2.3": true, "v0.0.0-20270102040000-0123456789ab": true, "v1.2.3+dirty": false, "devel": false,
	} {
		mod, err := modfile.Parse("go.mod", moduleOnRelease("example.com/mine", version), nil)
		if err != nil {
			t.Fatal(err)
		}
		if required := len(mod.Require) == 1 && mod.Require[0].Mod.String() == sdkModule+"@"+version; required != fetchable {
			t.Errorf("%s is required: %t, want %t", version, required, fetchable)
		}
	}
}
