package schedule

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/internal/identity"
	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// recipe is a stage's manifest, with the means to get each input should it have to run.
type recipe struct {
	runner *Runner
	// recorded takes programs to be those of the replayed run, not those installed.
	recorded bool

	plugin   *host.Plugin
	manifest cache.Manifest
	origins  map[string]string
	binders  []binder
	// inPlace has the files that are used where they lie, not as copies.
	inPlace []keyedFile
}

// keyedFile is a file, and the digest that the key has for it.
type keyedFile struct {
	cache.Input
	digest cache.Digest
}

// binder makes an input readable.
type binder struct {
	slot wire.Slot
	file host.File
	bind bindFunc
}

type bindFunc func(context.Context) (wire.Binding, error)

// inputError is a failure to get an input, with the argument that names it.
type inputError struct {
	argument string
	error
}

func (e inputError) Unwrap() []error { return []error{e.error, &wire.Fault{Argument: e.argument}} }

func (r *Runner) recipe(s *graph.Stage, recorded bool) (*recipe, error) {
	rec := &recipe{runner: r, recorded: recorded, plugin: r.Catalog.Owners[s.Type.Name], origins: map[string]string{}}
	code, err := rec.code(rec.plugin, identity.Part{Stage: s.Type.Name})
	if err != nil {
		return nil, err
	}
	rec.manifest = cache.Manifest{Version: cache.FormatVersion, Plugin: code.Digest, Stage: s.Type.Name, Settings: s.Call.Settings, Inputs: map[string]cache.Ingredient{}}
	if recorded {
		rec.manifest.Settings = withRecordedDefaults(s, r.Recorded[s.Address].Settings)
	}
	if code.Contract {
		rec.manifest.Settings = withoutEmpty(rec.manifest.Settings)
	}
	if s.Type.Seeded {
		rec.manifest.Seed = &s.Call.Seed
	}
	runsProgram := slices.ContainsFunc(s.Call.Inputs, func(in graph.Input) bool { return in.Word != nil })
	for _, in := range s.Call.Inputs {
		var ingredient cache.Ingredient
		var bind bindFunc
		var option string
		switch {
		case in.Word != nil:
			ingredient, bind, err = rec.word(in.Word)
			option = in.Word.Option
			ingredient.Text, bind = option+ingredient.Text, prefixed(option, bind)
		case in.Artefact == nil:
			ingredient, bind, err = rec.language(in.Language)
		default:
			ingredient, bind, err = rec.file(in, runsProgram)
		}
		if err != nil {
			return nil, inputError{in.Slot[0], err}
		}
		rec.manifest.Inputs[in.Slot.String()] = ingredient
		rec.binders = append(rec.binders, binder{in.Slot, host.File{Digest: ingredient.Digest, Option: option}, bind})
	}
	return rec, nil
}

// withRecordedDefaults gives a stage's settings as the recorded release filled
// them in. Since then settings may have come and gone, and defaults changed.
func withRecordedDefaults(s *graph.Stage, recorded map[string]json.RawMessage) map[string]json.RawMessage {
	if recorded == nil {
		return s.Call.Settings
	}
	settings := maps.Clone(recorded)
	for name, value := range s.Call.Settings {
		if !bytes.Equal(value, s.Type.Setting(name).Default) {
			settings[name] = value
		}
	}
	return settings
}

// withoutEmpty leaves out the settings that ask for nothing, so that a release can add one and keep the key.
func withoutEmpty(settings map[string]json.RawMessage) map[string]json.RawMessage {
	settings = maps.Clone(settings)
	maps.DeleteFunc(settings, func(_ string, value json.RawMessage) bool {
		return slices.Contains([]string{"null", "false", "0", `""`, "[]", "{}"}, string(value))
	})
	return settings
}

func (rec *recipe) code(p *host.Plugin, part identity.Part) (history.Code, error) {
	code, err := rec.runner.Supply.Code(p, part)
	if rec.recorded {
		code = rec.runner.Supply.Replay().Code(p.Name, part)
	}
	return code, err
}

func (rec *recipe) file(in graph.Input, hidden bool) (cache.Ingredient, bindFunc, error) {
	r, a := rec.runner, in.Artefact
	if a.Producer != nil {
		digest, name := r.Report(a.Producer).Files[a.Slot], a.Producer.Address+"."+a.Slot
		rec.origins[in.Slot.String()] = name
		folder := a.Producer.Type.IsFolder(a.Slot, r.Report(a.Producer).Values)
		return cache.Ingredient{Digest: digest, Folder: folder}, func(context.Context) (wire.Binding, error) {
			path, err := r.Cache.Path(digest)
			return wire.Binding{File: &data.File{Path: path, Name: name, Folder: folder}}, err
		}, nil
	}
	source, err := r.Supply.File(a.Source, hidden)
	rec.origins[in.Slot.String()] = source.Name
	return cache.Ingredient{Digest: source.Digest, Folder: source.Folder, Options: a.Source.Options}, func(ctx context.Context) (wire.Binding, error) {
		path, err := r.Supply.Path(ctx, source, a.Source)
		return wire.Binding{File: &data.File{Path: path, Name: source.Name, Folder: source.Folder, Options: a.Source.Options}, Own: true}, err
	}, err
}

func (rec *recipe) language(code string) (cache.Ingredient, bindFunc, error) {
	r, ref, ingredient := rec.runner, &wire.LanguageRef{Code: code}, cache.Ingredient{Language: code}
	language, ok := r.Catalog.Languages[code]
	ref.Generic = !ok
	var pack history.Source
	var plugin history.Code
	var err error
	if language.Pack != nil {
		pack, err = r.Supply.Pack(code, language.Dir)
		ingredient.Digest = pack.Digest
	}
	if language.Plugin != nil && err == nil {
		plugin, err = rec.code(language.Plugin, identity.Part{Language: code})
		if language.Pack != nil {
			ingredient.Text = fmt.Sprint(plugin.Digest) // the code that runs the pack's model
		} else {
			ingredient.Digest = plugin.Digest
		}
	}
	return ingredient, func(ctx context.Context) (_ wire.Binding, err error) {
		if language.Pack != nil {
			ref.Pack, err = r.Supply.Path(ctx, pack, nil)
		}
		if language.Plugin != nil && language.Plugin != rec.plugin && err == nil {
			ref.Executable, err = rec.useInPlace(language.Plugin)
		}
		return wire.Binding{Language: ref}, err
	}, err
}

// useInPlace returns the path of a plugin that the stage will start by itself.
func (rec *recipe) useInPlace(p *host.Plugin) (string, error) {
	digest, err := rec.runner.Supply.Plugin(p)
	if err != nil {
		return "", err
	}
	executable, err := p.Locate()
	rec.inPlace = append(rec.inPlace, keyedFile{executable, digest})
	return executable.Path, err
}

// files gives the content behind each input of a task. For a language of another
// plugin that is its executable, which the key need not have.
func (rec *recipe) files(task wire.Task) (files []host.File) {
	for i, b := range rec.binders {
		ref := task.Inputs[i].Language
		if at := slices.IndexFunc(rec.inPlace, func(f keyedFile) bool { return ref != nil && ref.Pack == "" && f.Path == ref.Executable }); at >= 0 {
			b.file.Digest = rec.inPlace[at].digest
		}
		files = append(files, b.file)
	}
	return files
}

func text(s string) bindFunc {
	return func(context.Context) (wire.Binding, error) { return wire.Binding{Text: s}, nil }
}

func prefixed(option string, bind bindFunc) bindFunc {
	return func(ctx context.Context) (wire.Binding, error) {
		binding, err := bind(ctx)
		binding.Text = option + binding.Text
		return binding, err
	}
}

// word counts a file by its content and its last name, which programs such as
// gzip and gunzip act on.
func (rec *recipe) word(word *graph.Word) (cache.Ingredient, bindFunc, error) {
	plain := cache.Ingredient{Text: word.Text}
	if word.File == nil {
		return plain, text(word.Text), nil
	}
	path, searched := word.File.Path, word.Searched
	if replay := rec.runner.Supply.Replay(); replay != nil {
		source, ok := replay.Sources[word.File.Site]
		switch {
		case !ok:
			return plain, text(word.Text), nil
		case !source.Program || rec.recorded:
			return rec.recordedWord(word)
		}
		found, err := exec.LookPath(word.Text)
		if err != nil {
			return plain, nil, fmt.Errorf("there is no program %q in PATH; install it", word.Text)
		}
		path, searched = config.Resolve("", found), true
	}
	source, looked, err := rec.runner.Supply.InPlace(word.File.Site, path, searched)
	rec.inPlace = append(rec.inPlace, keyedFile{looked, source.Digest})
	return cache.Ingredient{Text: filepath.Base(word.Text), Digest: source.Digest}, text(path), err
}

// recordedWord prefers the original, if it is as it was, since a program may
// depend on where it lies.
func (rec *recipe) recordedWord(word *graph.Word) (cache.Ingredient, bindFunc, error) {
	r, name := rec.runner, filepath.Base(word.Text)
	source, err := r.Supply.File(word.File, false)
	return cache.Ingredient{Text: name, Digest: source.Digest}, func(ctx context.Context) (wire.Binding, error) {
		if original, err := cache.Look(config.Resolve("", source.Name)); err == nil && !original.Folder {
			if digest, _ := r.Cache.Hash(original); digest == source.Digest {
				rec.inPlace = append(rec.inPlace, keyedFile{original, digest})
				return wire.Binding{Text: original.Path}, nil
			}
		}
		kept, err := r.Supply.Path(ctx, source, nil)
		if err != nil {
			return wire.Binding{}, err
		}
		named, err := r.Cache.Named(kept, name)
		return wire.Binding{Text: named}, err
	}, err
}
