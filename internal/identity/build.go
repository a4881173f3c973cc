package identity

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// build is what all the parts of one executable have in common.
type build struct {
	module string
	// settings has the toolchain, its flags, and the other modules.
	settings []string
}

// harmless lists the build settings that say where and when a build was made, or
// how it was linked. Any other, such as GOAMD64 or -tags, may change what it computes.
var harmless = []string{"-buildmode", "-trimpath", "vcs", "CGO_"}

func readBuild(source fs.FS, read func() (*debug.BuildInfo, bool)) (b build, err error) {
	info, ok := read()
	if !ok {
		return b, errors.New("the executable does not say how it was built")
	}
	content, err := fs.ReadFile(source, "go.mod")
	if err != nil {
		return b, err
	}
	mod, err := modfile.ParseLax("go.mod", content, nil)
	if err != nil {
		return b, err
	}
	if mod.Module == nil || mod.Go == nil {
		return b, errors.New("go.mod lacks its module or go line")
	}
	b = build{module: mod.Module.Mod.Path, settings: []string{info.GoVersion, mod.Go.Version}}
	for _, s := range info.Settings {
		onlyLinks := s.Key == "-ldflags" && !strings.Contains(s.Value, "-X")
		onlyDebugs := s.Key == "-gcflags" && s.Value == "all=-dwarf=false" // as a release is built
		if !onlyLinks && !onlyDebugs && !slices.ContainsFunc(harmless, func(prefix string) bool { return strings.HasPrefix(s.Key, prefix) }) {
			b.settings = append(b.settings, s.Key+"="+s.Value)
		}
	}
	// All of them count, since what another module imports is not known here.
	for _, dependency := range info.Deps {
		if dependency.Path == b.module {
			continue
		}
		if dependency.Replace != nil {
			dependency = dependency.Replace
		}
		if dependency.Sum == "" {
			return b, fmt.Errorf("the module %s came from a folder, where it may have been edited", dependency.Path)
		}
		b.settings = append(b.settings, dependency.Path+" "+dependency.Sum)
	}
	return b, nil
}
