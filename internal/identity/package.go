package identity

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// pkg is a package's code for all platforms, without its tests.
type pkg struct {
	// declarations are in the order of their files' names, and then as written.
	declarations []*declaration
	// assets has the paths of its assembly and embedded files, sorted.
	assets []string
	sum    []byte // of all that, once it is needed
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

func (t *Tree) load(folder string) (*pkg, error) {
	if p := t.packages[folder]; p != nil {
		return p, nil
	}
	entries, err := fs.ReadDir(t.source, folder)
	if err != nil {
		return nil, err
	}
	p := &pkg{}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		switch ending := path.Ext(name); {
		case entry.IsDir() || isTest(name) || strings.ContainsAny(entry.Name()[:1], "._"):
		case ending == ".go":
			err = p.add(t.source, name)
		case slices.Contains([]string{".s", ".h", ".c", ".syso"}, ending):
			p.assets = append(p.assets, name)
		}
		if err != nil {
			return nil, err
		}
	}
	slices.Sort(p.assets)
	t.packages[folder] = p
	return p, nil
}

func (p *pkg) add(source fs.FS, name string) error {
	content, err := fs.ReadFile(source, name)
	if err != nil {
		return err
	}
	declarations, patterns, err := parse(name, content)
	if err != nil {
		return err
	}
	p.declarations = append(p.declarations, declarations...)
	for _, pattern := range patterns {
		matches, err := fs.Glob(source, path.Join(path.Dir(name), strings.TrimPrefix(pattern, "all:")))
		if err != nil || matches == nil {
			return cmp.Or(err, fmt.Errorf("%s embeds %s, which is not in the source", name, pattern))
		}
		for _, match := range matches {
			if err := p.addEmbedded(source, match, strings.HasPrefix(pattern, "all:")); err != nil {
				return err
			}
		}
	}
	return nil
}

// addEmbedded adds a file, or those of a folder as go:embed picks them.
func (p *pkg) addEmbedded(source fs.FS, root string, all bool) error {
	return fs.WalkDir(source, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		inner := strings.TrimPrefix(name, root)
		if all || (!strings.Contains(inner, "/.") && !strings.Contains(inner, "/_")) {
			p.assets = append(p.assets, name)
		}
		return nil
	})
}

// reach returns the declarations that a stage's definition may use. It goes by
// names alone, so it may return too many, but never too few: a type brings all
// its methods, and what runs when the package is initialised is always there.
func (p *pkg) reach(stage string) ([]*declaration, error) {
	byName, reached := map[string][]*declaration{}, map[*declaration]bool{}
	for _, d := range p.declarations {
		for _, name := range d.declares {
			byName[name] = append(byName[name], d)
		}
	}
	var visit func(d *declaration)
	visit = func(d *declaration) {
		if reached[d] {
			return
		}
		reached[d] = true
		for name := range d.uses {
			for _, used := range byName[name] {
				visit(used)
			}
		}
	}
	found := false
	for _, d := range p.declarations {
		defines := slices.Contains(d.stages, stage)
		if defines || d.initialises {
			visit(d)
		}
		found = found || defines
	}
	if !found {
		return nil, fmt.Errorf("the stage %s is not defined by a package-level variable", stage)
	}
	return slices.DeleteFunc(slices.Clone(p.declarations), func(d *declaration) bool { return !reached[d] }), nil
}
