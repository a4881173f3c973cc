// Package identity works out what each built-in stage and language is built
// from, so that its results outlive a build that changes something else.
//
// A stage is built from the declarations of its own package that its definition
// reaches; from the whole of each package of this module that those import,
// with its assembly and embedded files; and from the toolchain and the other
// modules. Comments, layout, tests and help text do not count.
package identity

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const (
	stageFiles      = "plugins/*/*.go"
	languagesFolder = "plugins/languages"
	// contractFile, in a stage's package, holds all that the stage promises to a
	// program that does the real work. That file is then the stage's whole identity.
	contractFile = "contract.go"
)

// Part is a type of stage, or else a language.
type Part struct{ Stage, Language string }

func (p Part) String() string {
	if p.Stage != "" {
		return "stage " + p.Stage
	}
	return "language " + p.Language
}

// Identity stands for the code behind a stage or language.
type Identity struct {
	// Sum is a SHA-256 in hexadecimal.
	Sum string `json:"sum"`
	// Contract is set if the result is another program's, and so depends on no
	// compiler or library of ours.
	Contract bool `json:"contract,omitempty"`
}

// Tree is the source of a module, and how it was built. It is safe for concurrent use.
type Tree struct {
	source fs.FS
	build  func() (build, error)

	mu       sync.Mutex
	packages map[string]*pkg // by folder
}

// New returns the tree that a build was made from. It reads nothing yet.
func New(source fs.FS, info func() (*debug.BuildInfo, bool)) *Tree {
	return &Tree{source: source, packages: map[string]*pkg{}, build: sync.OnceValues(func() (build, error) { return readBuild(source, info) })}
}

// Identify identifies a built-in part. After an error, only the whole executable can.
func (t *Tree) Identify(part Part) (Identity, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if part.Stage != "" {
		return t.stage(part.Stage)
	}
	return t.language(part.Language)
}

func (t *Tree) stage(name string) (Identity, error) {
	folder, err := t.folderOf(name)
	if err != nil {
		return Identity{}, err
	}
	if contract, err := fs.ReadFile(t.source, path.Join(folder, contractFile)); err == nil {
		sum := sha256.Sum256(tokens(contract, nil))
		return Identity{Sum: hex.EncodeToString(sum[:]), Contract: true}, nil
	}
	p, err := t.load(folder)
	if err != nil {
		return Identity{}, err
	}
	reached, err := p.reach(name)
	if err != nil {
		return Identity{}, err
	}
	return t.sum(reached, p.assets)
}

// language leaves out the files of the other packs, since a pack is given only its own folder.
func (t *Tree) language(code string) (Identity, error) {
	p, err := t.load(languagesFolder)
	if err != nil {
		return Identity{}, err
	}
	own := slices.DeleteFunc(slices.Clone(p.assets), func(name string) bool {
		folder := path.Dir(name)
		_, notPack := fs.Stat(t.source, path.Join(folder, "language.hcl"))
		return notPack == nil && path.Dir(folder) == languagesFolder && path.Base(folder) != code
	})
	return t.sum(p.declarations, own)
}

// folderOf finds the package that defines a stage.
func (t *Tree) folderOf(stage string) (string, error) {
	names, err := fs.Glob(t.source, stageFiles)
	if err != nil {
		return "", err
	}
	var found []string
	for _, name := range slices.DeleteFunc(names, isTest) {
		content, err := fs.ReadFile(t.source, name)
		if err != nil {
			return "", err
		}
		if bytes.Contains(content, []byte("sdk.Define("+strconv.Quote(stage))) {
			found = append(found, path.Dir(name))
		}
	}
	if len(found) != 1 {
		return "", fmt.Errorf("%d files define the stage %s", len(found), stage)
	}
	return found[0], nil
}

// sum covers a part of one package, all that the part imports, and the build.
func (t *Tree) sum(part []*declaration, assets []string) (Identity, error) {
	b, err := t.build()
	if err != nil {
		return Identity{}, err
	}
	hash := sha256.New()
	fmt.Fprintf(hash, "%q\n", b.settings)
	if err := t.write(hash, part, assets); err != nil {
		return Identity{}, err
	}
	imported := map[string]*pkg{}
	if err := t.follow(part, imported); err != nil {
		return Identity{}, err
	}
	for _, folder := range slices.Sorted(maps.Keys(imported)) {
		dependency := imported[folder]
		if dependency.sum == nil {
			whole := sha256.New()
			if err := t.write(whole, dependency.declarations, dependency.assets); err != nil {
				return Identity{}, err
			}
			dependency.sum = whole.Sum(nil)
		}
		fmt.Fprintf(hash, "%q %x\n", folder, dependency.sum)
	}
	return Identity{Sum: hex.EncodeToString(hash.Sum(nil))}, nil
}

// write gives each piece with its name and length, so that no two sets of pieces read alike.
func (t *Tree) write(w io.Writer, declarations []*declaration, assets []string) error {
	for _, d := range declarations {
		fmt.Fprintf(w, "%q %x %d\n%s", d.file.name, d.file.header, len(d.tokens), d.tokens)
	}
	for _, name := range assets {
		file, err := t.source.Open(name)
		if err != nil {
			return err
		}
		size, err := io.Copy(w, file)
		_ = file.Close()
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "\n%q %d\n", name, size)
	}
	return nil
}

// follow adds the packages of this module that some declarations use, and all that those use.
func (t *Tree) follow(declarations []*declaration, imported map[string]*pkg) error {
	b, err := t.build()
	if err != nil {
		return err
	}
	for _, d := range declarations {
		for _, spec := range d.file.imports {
			folder, ours := strings.CutPrefix(spec.path, b.module+"/")
			if !ours || imported[folder] != nil || !d.mayUse(spec) {
				continue
			}
			imported[folder], err = t.load(folder)
			if err != nil {
				return err
			}
			if err := t.follow(imported[folder].declarations, imported); err != nil {
				return err
			}
		}
	}
	return nil
}
