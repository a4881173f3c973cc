package graph

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/config"
)

// A path counts from the file that it was written in, however many variables,
// locals and outputs have passed it on whole. Strings do not carry that, so when
// one is used as a path we follow the references that hold it back to its source.

func stringsIn(value cty.Value) map[string]bool {
	found := map[string]bool{}
	config.Strings(value, func(s string) { found[s] = true })
	for _, v := range cty.DeepValues(value) {
		if a, ok := AsArtefact(v); ok && a.isPath() {
			found[a.unresolved] = true
		}
	}
	return found
}

// stringSet makes the set for a key once.
func stringSet[K comparable](g *Graph, key K, find func() map[string]bool) map[string]bool {
	set, ok := g.stringSets.Load(key)
	if !ok {
		set, _ = g.stringSets.LoadOrStore(key, find())
	}
	return set.(map[string]bool)
}

// addLiterals adds the strings of an expression that may become part of its value.
func addLiterals(found map[string]bool, expr hclsyntax.Expression) map[string]bool {
	var parts []hclsyntax.Expression
	switch e := expr.(type) {
	case *hclsyntax.TemplateExpr:
		if literal, diags := config.Text(e); !diags.HasErrors() {
			found[literal] = true
		}
	case *hclsyntax.ParenthesesExpr:
		parts = append(parts, e.Expression)
	case config.Metered:
		parts = append(parts, e.Expression)
	case *hclsyntax.ConditionalExpr:
		parts = append(parts, e.TrueResult, e.FalseResult)
	case *hclsyntax.ForExpr:
		parts = append(parts, e.CollExpr, e.ValExpr)
	case *hclsyntax.TupleConsExpr:
		parts = e.Exprs
	case *hclsyntax.FunctionCallExpr:
		parts = e.Args
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			parts = append(parts, item.ValueExpr)
		}
	}
	for _, part := range parts {
		addLiterals(found, part)
	}
	return found
}

// owns reports whether each or sweep holds a string for an argument, and from which phase.
func (in *instance) owns(path string, arg *config.Arg, p phase) (bool, phase) {
	if !arg.PerInstance {
		return false, p
	}
	type key struct {
		*instance
		phase
	}
	own, from := in.ownFor(arg, p)
	return stringSet(in.node.scope.graph, key{in, from}, func() map[string]bool { return stringsIn(cty.ObjectVal(own)) })[path], from
}

// dirsOf returns the folders in which a string of an argument's value was written.
func (in *instance) dirsOf(path string, arg *config.Arg, p phase) (dirs []string) {
	s, b := in.node.scope, in.node.block
	if filepath.IsAbs(path) || (len(arg.Refs) == 0 && !arg.PerInstance) {
		return []string{s.module.Dir}
	}
	if owned, from := in.owns(path, arg, p); owned {
		for _, repeat := range append([]*config.Arg{b.ForEach}, b.Sweep...) {
			if repeat != nil {
				dirs = append(dirs, s.sourcesOfString(path, repeat, from)...)
			}
		}
	}
	dirs = append(dirs, s.sourcesOfString(path, arg, p)...)
	if dirs == nil {
		return []string{s.module.Dir} // it was put together here
	}
	return dirs
}

func (s *scope) sourcesOfString(path string, arg *config.Arg, p phase) (dirs []string) {
	if stringSet(s.graph, arg, func() map[string]bool { return addLiterals(map[string]bool{}, arg.Expr) })[path] {
		dirs = append(dirs, s.module.Dir)
	}
	for _, ref := range arg.Refs {
		dirs = append(dirs, s.nodes[ref].dirsOf(path, p)...)
	}
	return dirs
}

func (n *node) dirsOf(path string, p phase) (dirs []string) {
	if n.block.Kind == config.Stage || n.block.Kind == config.Data || !n.strings[p]()[path] {
		return nil
	}
	switch n.block.Kind {
	case config.Variable:
		given, _ := n.supplies[p]()
		return given.dirs(path)
	case config.Call:
		for _, in := range n.expansions[p]().instances {
			for _, name := range n.block.Child.Names(config.Output) {
				if in.inner != nil {
					dirs = append(dirs, in.inner.node(config.Output, name).dirsOf(path, p)...)
				}
			}
		}
		return union(dirs)
	}
	return union((&instance{node: n}).dirsOf(path, n.block.Value, p))
}

// resolve makes a path absolute, and reports it if it could mean two files.
func (n *node) resolve(path string, dirs []string, at hcl.Range) string {
	first := config.Resolve(dirs[0], path)
	for _, dir := range dirs[1:] {
		if other := config.Resolve(dir, path); other != first {
			n.errorf(at, "Ambiguous path", "%q could be %s or %s, since it was written in both folders. Give the variable that holds it type = path, or write one of them as ./%[1]s.",
				path, config.Display(first), config.Display(other))
		}
	}
	return first
}

// absolute returns a path that the disk decides, and notes it under a name. A
// replay has no disk but must get the same text, since a path may be the key of an instance.
func (g *Graph) absolute(name, written string, resolve func() string) string {
	var path string
	if g.env.Replay && g.env.Place == nil {
		path = cmp.Or(g.env.Paths[name], written)
	} else {
		path = resolve()
	}
	if path != written {
		g.mu.Lock()
		defer g.mu.Unlock()
		if g.paths == nil {
			g.paths = map[string]string{}
		}
		g.paths[name] = path
	}
	return path
}

// Paths returns what path.module and the modules' variables of type path came to.
func (g *Graph) Paths() map[string]string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return maps.Clone(g.paths)
}

// folder is path.module.
func (s *scope) folder() string {
	name := "path.module"
	if s.caller != nil {
		name = WithoutKeys(s.caller.address) + "." + name
	}
	return s.graph.absolute(name, "", func() string { return s.module.Dir })
}

// origin is where a variable was given a path.
type origin struct {
	at       hcl.Range
	variable string
}

func (in *instance) place(site, path string, arg *config.Arg, p phase, executable bool) {
	if place := in.node.scope.graph.env.Place; place != nil {
		place(site, config.Resolve(in.dirsOf(path, arg, p)[0], path), executable)
	}
}

// Stdin is the path of standard input on every system. A user may write "-".
const Stdin = "/dev/stdin"

// source finds the file that a path in an argument names. It returns nil after
// reporting that there is none.
func (in *instance) source(site, path string, arg *config.Arg, p phase) *Source {
	g, at := in.node.scope.graph, arg.Expr.Range()
	if g.env.Replay {
		in.place(site, path, arg, p, false)
		return &Source{Site: site}
	}
	resolved := in.node.resolve(path, in.dirsOf(path, arg, p), at)
	found, info, err := config.Find(resolved)
	if found == Stdin || err != nil && (path == "-" || resolved == config.Resolve("", "-")) {
		found = Stdin
		info, err = os.Stdin.Stat()
	}
	var problem string
	switch {
	case strings.Contains(path, "://"):
		problem = "To download a file, declare it in a data block with url and sha256."
	case path == "":
		problem = "The path is empty. To leave an input out, give null."
	case err != nil:
		problem = err.Error()
	case found == Stdin && info.Mode()&fs.ModeDevice != 0:
		problem = "Nothing is piped into standard input."
	case found == Stdin || info.Mode()&fs.ModeNamedPipe != 0:
		return &Source{Site: site, Path: found, Pipe: true}
	case !info.IsDir() && !info.Mode().IsRegular():
		problem = config.Display(found) + " is not a regular file, a folder or a pipe."
	default:
		return &Source{Site: site, Path: found}
	}
	if written, ok := g.written.Load(resolved); ok {
		at = written.(origin).at
		if at.Filename == "" {
			problem += fmt.Sprintf(" It was given with --var %s.", written.(origin).variable)
		}
	}
	in.node.errorf(at, "Missing file", "%s", problem)
	return nil
}
