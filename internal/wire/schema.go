// Package wire is the protocol between the engine and its plugins: the
// messages, the gRPC service that carries them, and the life of a plugin
// process. Plugin authors never see it.
package wire

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// Schema is everything that a plugin offers.
type Schema struct {
	Stages    []Stage  `json:"stages"`
	Languages []string `json:"languages"` // ISO 639-3 codes
}

// Stage describes one type of stage.
type Stage struct {
	Name     string  `json:"name"`
	Doc      string  `json:"doc"`
	Settings []Field `json:"settings"`
	Inputs   []Field `json:"inputs"`
	Outputs  []Field `json:"outputs"`
	Seeded   bool    `json:"seeded,omitempty"`
	Parallel bool    `json:"parallel,omitempty"`
}

// Field is a setting, an input, an output or a part of one.
type Field struct {
	Name     string          `json:"name"`
	Doc      string          `json:"doc,omitempty"`
	Type     Type            `json:"type"`
	Required bool            `json:"required,omitempty"`
	Default  json.RawMessage `json:"default,omitempty"`
	Choices  []string        `json:"choices,omitempty"`
	Min      *float64        `json:"min,omitempty"`
	Max      *float64        `json:"max,omitempty"`
	// Keys names the setting that lists the keys of a map of artefact outputs,
	// so that they are known before the stage runs.
	Keys string `json:"keys,omitempty"`
	// Folders names the output that lists which of those keys are folders, as archives.
	Folders string `json:"folders,omitempty"`
	// Within names the input that, if it is given, supplies the program of a command line.
	Within string `json:"within,omitempty"`
}

// Shape is the outermost layer of a Type.
type Shape string

// The shapes. A Program is a command line whose first word names an executable.
// Any is for an output whose type is known only once it has been made.
const (
	String   Shape = "string"
	Number   Shape = "number"
	Integer  Shape = "whole number"
	Bool     Shape = "bool"
	List     Shape = "list"
	Map      Shape = "map"
	Object   Shape = "object"
	Any      Shape = "value"
	Artefact Shape = "artefact"
	Language Shape = "language"
	Program  Shape = "command line"
)

// Type is the type of a Field.
type Type struct {
	Shape  Shape     `json:"shape"`
	Elem   *Type     `json:"elem,omitempty"`   // of a List or Map
	Fields []Field   `json:"fields,omitempty"` // of an Object
	Kind   data.Kind `json:"kind,omitzero"`    // of an Artefact
}

// Leaf returns the type inside all lists and maps.
func (t Type) Leaf() Type {
	for t.Elem != nil {
		t = *t.Elem
	}
	return t
}

func (t Type) String() string {
	switch {
	case t.Elem != nil:
		return string(t.Shape) + "(" + t.Elem.String() + ")"
	case t.Shape == Artefact && t.Kind.Name == "":
		return "file"
	case t.Shape == Artefact:
		return t.Kind.Name + " file"
	}
	return string(t.Shape)
}

// Slot locates one file or language among a stage's inputs or outputs: the
// field's name, then a map key or list index for each layer of its type.
type Slot []string

// String writes the slot as a workflow would: lexicons["rus"][0].
func (s Slot) String() string {
	var b strings.Builder
	b.WriteString(s[0])
	for _, step := range s[1:] {
		if _, err := strconv.Atoi(step); err != nil {
			step = strconv.Quote(step)
		}
		b.WriteString("[" + step + "]")
	}
	return b.String()
}

// With returns a slot one layer deeper.
func (s Slot) With(step string) Slot { return append(s[:len(s):len(s)], step) }

// OutputSlots lists the artefacts that the stage writes under these settings.
func (s Stage) OutputSlots(settings map[string]json.RawMessage) ([]Slot, error) {
	var slots []Slot
	for _, out := range s.Outputs {
		if out.Type.Shape == Artefact {
			slots = append(slots, Slot{out.Name})
		}
		if out.Keys == "" {
			continue
		}
		var keys []string
		if err := json.Unmarshal(settings[out.Keys], &keys); err != nil {
			return nil, err
		}
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			slots = append(slots, Slot{out.Name, key})
		}
	}
	return slots, nil
}

// IsFolder reports whether the artefact in a slot is a folder, going by the stage's values.
func (s Stage) IsFolder(slot string, values map[string]json.RawMessage) bool {
	return slices.ContainsFunc(s.Outputs, func(out Field) bool {
		var keys []string
		return out.Folders != "" && json.Unmarshal(values[out.Folders], &keys) == nil &&
			slices.ContainsFunc(keys, func(key string) bool { return Slot{out.Name, key}.String() == slot })
	})
}

// Setting returns the setting with a name.
func (s Stage) Setting(name string) Field {
	for _, field := range s.Settings {
		if field.Name == name {
			return field
		}
	}
	return Field{}
}
