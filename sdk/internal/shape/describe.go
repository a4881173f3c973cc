// Package shape maps a stage's three structs to the wire: their types to a
// schema, and their values to and from a task.
package shape

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// seed is the method set of sdk.Seed, which this package cannot import.
type seed interface {
	Rand(stream uint64) *rand.Rand
}

func isSeed(t reflect.Type) bool     { return t.Implements(reflect.TypeFor[seed]()) }
func isLanguage(t reflect.Type) bool { return t == reflect.TypeFor[lang.Language]() }
func isJSON(t reflect.Type) bool     { return t == reflect.TypeFor[json.RawMessage]() }
func isArtefact(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.Implements(reflect.TypeFor[data.Artefact]())
}

// member is an exported struct field with its name in a workflow.
type member struct {
	reflect.StructField
	name    string
	options []string
}

func members(t reflect.Type) []member {
	var all []member
	for _, field := range reflect.VisibleFields(t) {
		if !field.IsExported() || (field.Anonymous && !isArtefact(field.Type) && !isSeed(field.Type)) {
			continue
		}
		tag := strings.Split(field.Tag.Get("etymon"), ",")
		if tag[0] == "" {
			tag[0] = snakeCase(field.Name)
		}
		all = append(all, member{field, tag[0], tag[1:]})
	}
	return all
}

// snakeCase turns DevF1 into dev_f1, and OOVRate into oov_rate.
func snakeCase(name string) string {
	var b strings.Builder
	letters := []rune(name)
	for i, r := range letters {
		if i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(letters[i-1]) || (i+1 < len(letters) && unicode.IsLower(letters[i+1]))) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}

// Describe fills in a stage's settings, inputs and outputs from its structs.
func Describe(stage *wire.Stage, defaults reflect.Value, inputs, outputs reflect.Type) (err error) {
	stage.Settings, err = describeStruct(defaults.Type())
	if err != nil {
		return err
	}
	stage.Inputs, err = describeStruct(inputs)
	if err != nil {
		return err
	}
	stage.Outputs, err = describeStruct(outputs)
	if err != nil {
		return err
	}
	stage.Seeded = slices.ContainsFunc(members(defaults.Type()), func(m member) bool { return isSeed(m.Type) })
	values, err := Encode(defaults)
	if err != nil {
		return err
	}
	for i, setting := range stage.Settings {
		stage.Settings[i].Default = values[setting.Name]
	}
	for _, m := range members(inputs) {
		i := slices.IndexFunc(stage.Inputs, func(f wire.Field) bool { return f.Name == m.name })
		if i < 0 {
			return fmt.Errorf("%s: a seed belongs among the settings", m.Name)
		}
		stage.Inputs[i].Required = !slices.Contains(m.options, "optional")
	}
	return validate(stage)
}

// isValue reports whether t travels as JSON rather than as files.
func isValue(t wire.Type) bool {
	switch leaf := t.Leaf(); leaf.Shape {
	case wire.Artefact, wire.Language, wire.Program:
		return false
	default:
		return !slices.ContainsFunc(leaf.Fields, func(f wire.Field) bool { return !isValue(f.Type) })
	}
}

func validate(stage *wire.Stage) error {
	taken := map[string]bool{"enabled": true, "for_each": true, "sweep": true, "seed": true, "resources": true}
	for _, f := range slices.Concat(stage.Settings, stage.Inputs) {
		if taken[f.Name] {
			return fmt.Errorf("the argument name %q is reserved or used twice", f.Name)
		}
		taken[f.Name] = true
	}
	for _, f := range stage.Settings {
		if !isValue(f.Type) {
			return fmt.Errorf("setting %q is a %s, which belongs among the inputs", f.Name, f.Type)
		}
		if f.Type.Leaf().Shape == wire.Any {
			return fmt.Errorf("setting %q is JSON, which only an output can be", f.Name)
		}
	}
	for _, f := range stage.Inputs {
		if isValue(f.Type) || f.Type.Leaf().Shape == wire.Object {
			return fmt.Errorf("input %q is a %s; inputs are artefacts, languages, and lists and maps of them", f.Name, f.Type)
		}
	}
	for _, f := range stage.Outputs {
		keyed := f.Type.Shape == wire.Map && f.Type.Elem.Shape == wire.Artefact &&
			slices.ContainsFunc(stage.Settings, func(s wire.Field) bool { return s.Name == f.Keys && s.Type.String() == "list(string)" })
		switch {
		case f.Type.Shape != wire.Any && f.Type.Leaf().Shape == wire.Any:
			return fmt.Errorf("output %q is a %s; make the whole of it a json.RawMessage", f.Name, f.Type)
		case f.Name == "sweep":
			return fmt.Errorf("the output name %q is reserved", f.Name)
		case !keyed && (f.Keys != "" || (!isValue(f.Type) && f.Type.Shape != wire.Artefact)):
			return fmt.Errorf(`output %q is a %s; an output is a value, an artefact, or a map of artefacts whose keys:"..." tag names a []string setting`, f.Name, f.Type)
		}
	}
	return nil
}

func describeStruct(t reflect.Type) ([]wire.Field, error) {
	if t.Kind() != reflect.Struct {
		return nil, fmt.Errorf("%s is not a struct", t)
	}
	var fields []wire.Field
	for _, m := range members(t) {
		if isSeed(m.Type) {
			continue
		}
		field, err := describeMember(m)
		if err != nil {
			return nil, fmt.Errorf("%s.%s: %w", t.Name(), m.Name, err)
		}
		fields = append(fields, field)
	}
	return fields, nil
}

func describeMember(m member) (f wire.Field, err error) {
	f = wire.Field{Name: m.name, Doc: m.Tag.Get("doc"), Keys: m.Tag.Get("keys"), Required: slices.Contains(m.options, "required")}
	f.Folders, f.Within = m.Tag.Get("folders"), m.Tag.Get("within")
	if choices := m.Tag.Get("choices"); choices != "" {
		f.Choices = strings.Split(choices, ",")
	}
	f.Min, err = bound(m.Tag.Get("min"))
	if err != nil {
		return f, err
	}
	f.Max, err = bound(m.Tag.Get("max"))
	if err != nil {
		return f, err
	}
	if slices.Contains(m.options, "program") && m.Type == reflect.TypeFor[[]string]() {
		f.Type.Shape = wire.Program
		return f, nil
	}
	f.Type, err = describeType(m.Type)
	return f, err
}

func bound(tag string) (*float64, error) {
	if tag == "" {
		return nil, nil
	}
	limit, err := strconv.ParseFloat(tag, 64)
	return &limit, err
}

func describeType(t reflect.Type) (wire.Type, error) {
	zero := reflect.Zero(t)
	switch kind := t.Kind(); {
	case isArtefact(t):
		return wire.Type{Shape: wire.Artefact, Kind: zero.Interface().(data.Artefact).Kind()}, nil
	case isLanguage(t):
		return wire.Type{Shape: wire.Language}, nil
	case isJSON(t):
		return wire.Type{Shape: wire.Any}, nil
	case kind == reflect.String:
		return wire.Type{Shape: wire.String}, nil
	case kind == reflect.Bool:
		return wire.Type{Shape: wire.Bool}, nil
	case zero.CanInt() || zero.CanUint():
		return wire.Type{Shape: wire.Integer}, nil
	case zero.CanFloat():
		return wire.Type{Shape: wire.Number}, nil
	case kind == reflect.Pointer && !isArtefact(t.Elem()):
		return describeType(t.Elem())
	case kind == reflect.Slice:
		elem, err := describeType(t.Elem())
		return wire.Type{Shape: wire.List, Elem: &elem}, err
	case kind == reflect.Map && t.Key() == reflect.TypeFor[string]():
		elem, err := describeType(t.Elem())
		return wire.Type{Shape: wire.Map, Elem: &elem}, err
	case kind == reflect.Struct:
		fields, err := describeStruct(t)
		return wire.Type{Shape: wire.Object, Fields: fields}, err
	}
	return wire.Type{}, fmt.Errorf("a workflow has no value of type %s", t)
}
