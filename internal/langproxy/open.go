// Package langproxy opens a language wherever it lives: in this process, in a
// pack, or in another plugin, which it then calls in batches.
package langproxy

import (
	"archive/zip"
	"context"
	"fmt"

	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Local holds the languages of this process, by code.
type Local map[string]func() (lang.Language, error)

// Open returns the language with a code.
func (l Local) Open(code string) (lang.Language, error) {
	open, ok := l[code]
	if !ok {
		return nil, fmt.Errorf("this plugin has no language %q", code)
	}
	return open()
}

// Opener opens languages and owns the processes that they need.
type Opener struct {
	Local    Local
	Models   lang.ModelReader
	children map[string]*wire.Process
}

// Open returns a language that works until ctx ends or o is closed.
func (o *Opener) Open(ctx context.Context, ref wire.LanguageRef) (lang.Language, error) {
	switch {
	case ref.Generic:
		return lang.Generic(ref.Code), nil
	case ref.Executable == "" && ref.Pack != "":
		return openPack(ref.Pack, o.Models)
	case ref.Executable == "":
		return o.Local.Open(ref.Code)
	}
	child, ok := o.children[ref.Executable]
	if !ok {
		var err error
		child, err = wire.Start(ref.Executable)
		if err != nil {
			return nil, err
		}
		if o.children == nil {
			o.children = map[string]*wire.Process{}
		}
		o.children[ref.Executable] = child
	}
	return dial(ctx, child.Client, ref.Code, ref.Pack)
}

func openPack(path string, models lang.ModelReader) (lang.Language, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	pack, err := lang.LoadPack(archive)
	if err != nil {
		return nil, err
	}
	pack.UseModels(models)
	return pack, nil
}

// Close stops the processes that Open started.
func (o *Opener) Close() {
	for _, child := range o.children {
		child.Kill()
	}
}
