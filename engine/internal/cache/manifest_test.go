package cache

import (
	"reflect"
	"slices"
	"testing"
)

// vary gives each member of a value another content in turn, and calls changed with its name.
func vary(v reflect.Value, name string, changed func(string)) {
	switch v.Kind() {
	case reflect.Struct:
		for field := range v.Type().Fields() {
			vary(v.FieldByIndex(field.Index), name+"."+field.Name, changed)
		}
		return
	case reflect.Map:
		element := reflect.New(v.Type().Elem()).Elem()
		v.Set(reflect.MakeMap(v.Type()))
		vary(element, name, func(name string) {
			v.SetMapIndex(reflect.ValueOf("a"), element)
			changed(name)
		})
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		vary(v.Elem(), name, changed)
	default:
		v.Set(reflect.ValueOf(map[reflect.Kind]any{
			reflect.String: "1", reflect.Slice: []byte("1"), reflect.Bool: true, reflect.Int: 1, reflect.Uint64: 1,
		}[v.Kind()]).Convert(v.Type()))
		changed(name)
	}
	v.SetZero()
}

func TestEveryMemberOfAManifestIsInItsKey(t *testing.T) {
	var m Manifest
	var members []string
	keys := map[Digest]string{m.Key(): "nothing", Manifest{Inputs: map[string]Ingredient{"a": {}}}.Key(): "an empty input"}
	vary(reflect.ValueOf(&m).Elem(), "", func(name string) {
		if other, taken := keys[m.Key()]; taken {
			t.Errorf("%s gives the key of %s", name, other)
		}
		keys[m.Key()], members = name, append(members, name)
	})
	// The script safety_key shows that each of these reaches the manifest.
	want := []string{
		".Version", ".Plugin", ".Stage", ".Settings", ".Inputs.Digest", ".Inputs.Folder", ".Inputs.Options.Encoding",
		".Inputs.Options.Columns", ".Inputs.Options.Sheet", ".Inputs.Language", ".Inputs.Text", ".Seed",
	}
	if !slices.Equal(slices.Sorted(slices.Values(members)), slices.Sorted(slices.Values(want))) {
		t.Errorf("a manifest has %v; add a new member to that script, and here", members)
	}
}
