package history

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
)

// Change is one difference between two manifests, runs or outputs.
type Change struct {
	// What is "type", "plugin", "setting", "seed", "input", "variable" or "score".
	What string `json:"what"`
	Name string `json:"name,omitempty"`
	// Old or New is empty where there was nothing.
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
}

func (c Change) String() string {
	subject := c.What
	if c.Name != "" {
		subject += " " + c.Name
	}
	switch {
	case c.Old == "":
		return fmt.Sprintf("%s added (%s)", subject, c.New)
	case c.New == "":
		return fmt.Sprintf("%s removed (was %s)", subject, c.Old)
	}
	return fmt.Sprintf("%s changed: %s -> %s", subject, c.Old, c.New)
}

func allKeys[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

func compact(value json.RawMessage) string {
	var b bytes.Buffer
	_ = json.Compact(&b, value) // leaves b empty for an absent value
	return b.String()
}

// CompareValues lists the entries that differ.
func CompareValues(what string, old, now map[string]json.RawMessage) (changes []Change) {
	for _, name := range allKeys(old, now) {
		if was, is := compact(old[name]), compact(now[name]); was != is {
			changes = append(changes, Change{what, name, was, is})
		}
	}
	return changes
}

// SameResult reports whether two results have the same files and values.
func SameResult(a, b cache.Result) bool {
	return maps.Equal(a.Files, b.Files) && CompareValues("", a.Values, b.Values) == nil
}

// CompareManifests says why two keys differ.
func CompareManifests(old, now cache.Manifest) (changes []Change) {
	if old.Stage != now.Stage {
		return []Change{{What: "type", Old: old.Stage, New: now.Stage}}
	}
	if old.Plugin != now.Plugin {
		changes = append(changes, Change{What: "plugin", Old: old.Plugin.Short(), New: now.Plugin.Short()})
	} else {
		old.Settings, now.Settings = withEmpty(old.Settings, now.Settings), withEmpty(now.Settings, old.Settings)
	}
	changes = append(changes, CompareValues("setting", old.Settings, now.Settings)...)
	if old.Seed != nil && now.Seed != nil && *old.Seed != *now.Seed {
		changes = append(changes, Change{What: "seed", Old: fmt.Sprint(*old.Seed), New: fmt.Sprint(*now.Seed)})
	}
	for _, slot := range allKeys(old.Inputs, now.Inputs) {
		was, had := old.Inputs[slot]
		is, has := now.Inputs[slot]
		if had && has && (reflect.DeepEqual(was, is) || (was.Language == is.Language && was.Digest == old.Plugin && is.Digest == now.Plugin)) {
			continue // a language that changed with its plugin has been named above
		}
		change := Change{What: "input", Name: slot}
		if had {
			change.Old = describe(was)
		}
		if has {
			change.New = describe(is)
		}
		changes = append(changes, change)
	}
	return changes
}

// withEmpty puts back the empty settings that a contract's key leaves out, if the other key has them.
func withEmpty(settings, other map[string]json.RawMessage) map[string]json.RawMessage {
	filled := map[string]json.RawMessage{}
	for name, value := range other {
		empty := map[byte]string{'"': `""`, '[': "[]", '{': "{}", 't': "false"}[value[0]]
		filled[name] = json.RawMessage(cmp.Or(empty, "0"))
	}
	maps.Copy(filled, settings)
	return filled
}

func describe(in cache.Ingredient) string {
	name := in.Language + in.Text
	switch {
	case in.Digest == "":
		return fmt.Sprintf("%q", name)
	case name != "":
		return name + "@" + in.Digest.Short()
	case reflect.ValueOf(in.Options).IsZero():
		return in.Digest.Short()
	}
	options, _ := json.Marshal(in.Options)
	return in.Digest.Short() + " " + string(options)
}
