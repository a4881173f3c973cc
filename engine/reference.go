package engine

import (
	"context"
	"maps"
	"slices"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/engine/internal/suggest"
	"github.com/etymon-nlp/etymon/internal/langproxy"
	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// A type of stage, and one of its settings, inputs or outputs.
type (
	StageType = wire.Stage
	Field     = wire.Field
)

// Reference is what can be named in a workflow. It must be closed.
type Reference struct {
	// Stages is sorted by name.
	Stages []*StageType
	// Languages has the codes of the languages that have a pack or plugin.
	Languages []string
	// Workflows has the names of the built-in workflows.
	Workflows []string
	Functions []string
	// Warnings tells of the plugins that could not be loaded, and so are not described.
	Warnings []string

	engine *Engine
	loaded *loaded
	opener langproxy.Opener
}

// Reference returns the built-in stages and languages, with those of the
// plugins and packs of a workflow. The workflow may be a folder without one, or a pack.
func (e *Engine) Reference(ctx context.Context, workflow string) (*Reference, error) {
	location, _ := locate(workflow)
	// Mistakes in the workflow are passed over: the reference is where one looks to mend them.
	read, _ := config.Load(location, config.Disk(e.options.Workflows, nil))
	dir := location
	if read.Root != nil {
		dir = config.Resolve(read.Root.Dir, ".")
	}
	l, diags, err := e.loadPacks(ctx, dir)
	var warnings []string
	l.workflow = read
	if err == nil && read.Root != nil {
		for _, diag := range l.addPlugins(ctx, diskPlugin) {
			warnings = append(warnings, diag.Detail)
		}
	}
	if err == nil {
		err = l.invalid(diags)
	}
	if err != nil {
		l.close()
		return nil, err
	}
	r := &Reference{
		engine: e, loaded: l, Warnings: warnings, Languages: slices.Sorted(maps.Keys(l.catalog.Languages)),
		Workflows: config.BuiltinNames(e.options.Workflows), Functions: slices.Sorted(maps.Keys(l.env.Functions)),
	}
	for _, name := range slices.Sorted(maps.Keys(l.catalog.Stages)) {
		r.Stages = append(r.Stages, l.catalog.Stages[name])
	}
	return r, nil
}

// Close stops the plugins.
func (r *Reference) Close() {
	r.opener.Close()
	r.loaded.close()
}

// Language opens the language with a code or name. The warning, if any, says
// what it loses by having no pack.
func (r *Reference) Language(ctx context.Context, name string) (_ lang.Language, warning string, err error) {
	code, err := r.loaded.catalog.Code(name)
	if err != nil {
		return nil, "", err
	}
	found, ok := r.loaded.catalog.Languages[code]
	switch {
	case !ok:
		return lang.Generic(code), r.loaded.catalog.Warning(code), nil
	case found.Pack != nil:
		return found.Pack, "", nil
	}
	language, err := openIn(ctx, &r.opener, found.Plugin, code)
	return language, "", err
}

// BuiltIn returns the code of a language, if it is built in and no pack or plugin replaces it.
func (r *Reference) BuiltIn(name string) (code string, ok bool) {
	code, err := r.loaded.catalog.Code(name)
	found := r.loaded.catalog.Languages[code]
	return code, err == nil && found.Pack == nil && found.Plugin == r.loaded.builtin
}

// openIn opens a language of a plugin, in a process that the opener owns.
func openIn(ctx context.Context, opener *langproxy.Opener, plugin *host.Plugin, code string) (lang.Language, error) {
	executable, err := plugin.Locate()
	if err != nil {
		return nil, err
	}
	return opener.Open(ctx, wire.LanguageRef{Code: code, Executable: executable.Path})
}

// Hint suggests the name closest to one that does not exist, in a sentence
// with a space before it.
func Hint(given string, names []string) string { return suggest.Hint(given, names) }

// WorkflowDoc is what a workflow says of itself.
type WorkflowDoc struct {
	Doc       string        `json:"doc"`
	Variables []VariableDoc `json:"variables"`
	Outputs   []VariableDoc `json:"outputs"`
}

// VariableDoc describes a variable or an output.
type VariableDoc struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Type        string `json:"type,omitempty"`
	// Default is as it is written; empty if the variable is required.
	Default string `json:"default,omitempty"`
}

// Workflow describes a workflow: builtin/NAME, a folder or a file.
func (r *Reference) Workflow(name string) (*WorkflowDoc, error) {
	location, _ := locate(name)
	w, diags := config.Load(location, config.Disk(r.engine.options.Workflows, nil))
	if diags.HasErrors() {
		return nil, newProblems(diags, w.Parsed, nil, true)
	}
	doc := &WorkflowDoc{Doc: w.Root.Doc}
	for _, b := range w.Root.Blocks {
		described := VariableDoc{Name: b.Name, Description: b.Description}
		switch b.Kind {
		case config.Output:
			doc.Outputs = append(doc.Outputs, described)
		case config.Variable:
			described.Type = b.Constraint.String()
			if b.Value != nil {
				at := b.Value.Expr.Range()
				described.Default = string(at.SliceBytes(w.Parsed[at.Filename].Bytes))
			}
			doc.Variables = append(doc.Variables, described)
		}
	}
	return doc, nil
}
