package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"text/template"

	"github.com/spf13/cobra"
	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

const sdkModule = "github.com/etymon-nlp/etymon"

// goPlugin is what the templates of a Go starter are filled with.
type goPlugin struct {
	dir string
	// Name is that of the plugin and its stage.
	Name string
	// Code is that of its language.
	Code string
}

func sdkFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "sdk", "", "build on the checkout of etymon in `DIR`, rather than on this release")
}

func newPlugin(dir string) (goPlugin, error) {
	p := goPlugin{dir: dir, Name: strings.ReplaceAll(folderName(dir), " ", "_")}
	// The go command would take v2 for a version, and call the executable something else.
	if !regexp.MustCompile(`^[A-Za-z][\w-]*$`).MatchString(p.Name) || regexp.MustCompile(`^v\d+$`).MatchString(p.Name) || module.CheckImportPath(p.module()) != nil {
		return p, usagef("%q cannot name a Go plugin; use a name such as long_words, of ASCII letters, digits, _ and -", folderName(dir))
	}
	return p, nil
}

// Executable is the file that `go build` makes.
func (p goPlugin) Executable() string {
	if runtime.GOOS == "windows" {
		return p.Name + ".exe"
	}
	return p.Name
}

func (p goPlugin) module() string { return "example.com/" + p.Name }

// writePlugin adds a module and the templates of one kind to files, and writes them.
func (a *app) writePlugin(p goPlugin, kind, sdkDir string, files starter) error {
	parsed, err := template.ParseFS(templates, "starters/"+kind+"/*.tmpl")
	if err != nil {
		return err
	}
	for _, t := range parsed.Templates() {
		var content bytes.Buffer
		if err := t.Execute(&content, p); err != nil {
			return err
		}
		files[strings.TrimSuffix(t.Name(), ".tmpl")] = content.Bytes()
	}
	files[".gitignore"] = fmt.Appendf(nil, "/%s\n/results/\n", p.Executable())
	steps := []string{"cd " + shellWord(p.dir)}
	if sdkDir != "" {
		files["go.mod"], files["go.sum"], err = moduleOnCheckout(p.module(), sdkDir)
		if err != nil {
			return err
		}
	} else {
		files["go.mod"], steps = moduleOnRelease(p.module(), version()), append(steps, "go mod tidy")
		if !isRelease(version()) {
			a.warn("this etymon is no release, so `go mod tidy` will take the latest one. To build on its own source, start again with --sdk DIR.")
		}
	}
	if err := files.write(p.dir); err != nil {
		return err
	}
	steps = append(steps, "go test ./...", "go build", "etymon run")
	_, err = fmt.Fprintf(a.out, "Made a plugin in %s; its %s is in main.go. Next:\n\n  %s\n", p.dir, kind, strings.Join(steps, "\n  "))
	return err
}

// isRelease reports whether the go command can fetch a version, as it cannot
// "devel" or one that ends in "+dirty".
func isRelease(version string) bool { return module.CanonicalVersion(version) == version }

func moduleOnRelease(path, version string) []byte {
	goVersion, _, _ := strings.Cut(strings.TrimPrefix(runtime.Version(), "go"), "-")
	mod := fmt.Appendf(nil, "module %s\n\ngo %s\n", path, goVersion)
	if isRelease(version) {
		mod = fmt.Appendf(mod, "\nrequire %s %s\n", sdkModule, version)
	}
	return mod
}

// moduleOnCheckout takes over all the checkout's requirements and their sums,
// so that the go command has nothing to look up.
func moduleOnCheckout(path, dir string) (mod, sum []byte, err error) {
	dir, err = filepath.Abs(dir)
	if err != nil {
		return nil, nil, err
	}
	source, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil || modfile.ModulePath(source) != sdkModule {
		return nil, nil, usagef("%s is not a checkout of etymon; give --sdk the folder that holds its go.mod", dir)
	}
	checkout, err := modfile.Parse(filepath.Join(dir, "go.mod"), source, nil)
	if err != nil {
		return nil, nil, err
	}
	sum, err = os.ReadFile(filepath.Join(dir, "go.sum"))
	if err != nil {
		return nil, nil, err
	}
	mod = fmt.Appendf(nil, "module %s\n\ngo %s\n\nrequire %s v0.0.0\n\nreplace %[3]s => %s\n\nrequire (\n", path, checkout.Go.Version, sdkModule, modfile.AutoQuote(dir))
	for _, r := range checkout.Require {
		mod = fmt.Appendf(mod, "\t%s %s // indirect\n", r.Mod.Path, r.Mod.Version)
	}
	return append(mod, ")\n"...), sum, nil
}
