package identity

import (
	"crypto/sha256"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// file is what the declarations of one file share.
type file struct {
	name string
	// header sums its imports and directives, such as build constraints.
	header  []byte
	imports []importSpec
}

type importSpec struct {
	name, path string
	// untraced is set if no use of its name can be found: it has none, or
	// its package is not named after its folder.
	untraced bool
}

// declaration is a function, a method, or a group of constants, variables or types.
type declaration struct {
	file   *file
	tokens []byte
	// declares has its names; for a method, that of its type.
	declares []string
	uses     map[string]bool
	// stages has the names that it gives to sdk.Define, if it declares variables.
	stages []string
	// initialises is set if it runs code, other than a stage's definition, as the package starts.
	initialises bool
	// help has what stands in place of its help texts.
	help []edit
}

// edit replaces the tokens between two offsets.
type edit struct {
	from, to int
	with     string
}

func (d *declaration) mayUse(spec importSpec) bool { return spec.untraced || d.uses[spec.name] }

// parse returns a file's declarations and the patterns that it embeds.
func parse(name string, content []byte) (declarations []*declaration, embeds []string, err error) {
	syntax, err := parser.ParseFile(token.NewFileSet(), name, content, parser.ParseComments)
	if err != nil || syntax.Name.Name == "main" { // a generator, which is not built in
		return nil, nil, err
	}
	// The parser's own resolution is deprecated for taking a field's name in a literal for a
	// variable's. That cannot hide a use of the package's names, and needs no type checking.
	isLocal := func(name *ast.Ident) bool { return name.Obj != nil && name.Obj != syntax.Scope.Lookup(name.Name) }
	f, header := &file{name: name}, sha256.New()
	// One without tokens comes first, for a file that does nothing but import.
	declarations = []*declaration{{file: f}}
	for _, decl := range syntax.Decls {
		code := content[decl.Pos()-syntax.FileStart : decl.End()-syntax.FileStart]
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
			header.Write(tokens(code, nil))
			continue
		}
		d := declare(decl, isLocal)
		d.file, d.tokens = f, tokens(code, d.help)
		declarations = append(declarations, d)
	}
	for _, spec := range syntax.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value) // it has been parsed
		s := importSpec{name: path.Base(imported), path: imported}
		if spec.Name != nil {
			s.name = spec.Name.Name
		}
		s.untraced = s.name == "_" || !slices.ContainsFunc(declarations, func(d *declaration) bool { return d.uses[s.name] })
		f.imports = append(f.imports, s)
		declarations[0].initialises = declarations[0].initialises || s.name == "_"
	}
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			if strings.HasPrefix(comment.Text, "//go:") {
				header.Write([]byte(comment.Text + "\n"))
			}
			if patterns, ok := strings.CutPrefix(comment.Text, "//go:embed"); ok {
				embeds = append(embeds, strings.Fields(patterns)...)
			}
		}
	}
	f.header = header.Sum(nil)
	return declarations, embeds, nil
}

func declare(decl ast.Decl, isLocal func(*ast.Ident) bool) *declaration {
	d := &declaration{uses: map[string]bool{}}
	stages, calls := d.inspect(decl, isLocal)
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		d.declares, d.initialises = []string{decl.Name.Name}, decl.Recv == nil && decl.Name.Name == "init"
		if decl.Recv != nil {
			d.declares = []string{typeName(decl.Recv.List[0].Type)}
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				d.declares = append(d.declares, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					d.declares = append(d.declares, name.Name)
				}
			}
		}
		if decl.Tok == token.VAR {
			d.stages, d.initialises = stages, calls && stages == nil
		}
	}
	return d
}

// typeName returns the first name in a receiver's type, such as T in *T[K].
func typeName(receiver ast.Expr) string {
	for node := range ast.Preorder(receiver) {
		if ident, ok := node.(*ast.Ident); ok {
			return ident.Name
		}
	}
	return ""
}

var docTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` ?\bdoc:"(?:[^"\\]|\\.)*"`) })

// inspect notes the names that a declaration uses, and where its help texts are.
// It returns the stages that it defines, and whether it has a call.
func (d *declaration) inspect(decl ast.Decl, isLocal func(*ast.Ident) bool) (stages []string, calls bool) {
	replace := func(node ast.Node, with string) {
		d.help = append(d.help, edit{int(node.Pos() - decl.Pos()), int(node.End() - decl.Pos()), with})
	}
	// The names of fields and methods, and those that a declaration gives, refer to nothing in the package.
	unrelated := map[ast.Node]bool{}
	ast.Inspect(decl, func(node ast.Node) bool {
		if unrelated[node] {
			return false
		}
		switch node := node.(type) {
		case *ast.Ident:
			if !isLocal(node) {
				d.uses[node.Name] = true
			}
		case *ast.FuncDecl:
			unrelated[node.Name] = true
		case *ast.SelectorExpr:
			unrelated[node.Sel] = true
		case *ast.Field:
			for _, name := range node.Names {
				unrelated[name] = true
			}
			if node.Tag != nil {
				replace(node.Tag, strings.Trim(docTag().ReplaceAllString(node.Tag.Value, ""), "` "))
			}
		case *ast.CallExpr:
			calls = true
			if stage, ok := definedBy(node); ok {
				stages, unrelated[node.Args[1]] = append(stages, stage), true
				replace(node.Args[1], "")
			}
		}
		return true
	})
	slices.SortFunc(d.help, func(a, b edit) int { return a.from - b.from })
	return stages, calls
}

// definedBy returns NAME if a call is sdk.Define("NAME", doc, ...).
func definedBy(call *ast.CallExpr) (stage string, ok bool) {
	function, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || function.Sel.Name != "Define" || typeName(function.X) != "sdk" || len(call.Args) < 2 {
		return "", false
	}
	literal, ok := call.Args[0].(*ast.BasicLit)
	if !ok {
		return "", false
	}
	stage, err := strconv.Unquote(literal.Value)
	return stage, err == nil
}

// tokens returns code without its comments and layout, and with some sorted edits made.
func tokens(code []byte, edits []edit) (text []byte) {
	var s scanner.Scanner
	positions := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(positions, code, nil, 0)
	for {
		at, kind, literal := s.Scan()
		if kind == token.EOF {
			return text
		}
		offset := positions.Offset(at)
		for len(edits) > 0 && edits[0].to <= offset {
			edits = edits[1:]
		}
		if len(edits) > 0 && edits[0].from <= offset {
			if edits[0].with == "" {
				continue
			}
			literal = edits[0].with
		}
		if !kind.IsLiteral() {
			literal = kind.String()
		}
		text = append(append(text, literal...), 0) // which Go source cannot hold
	}
}
