package shape

import (
	"encoding/json"
	"fmt"
	"reflect"
)

// Encode turns the plain values of a struct into JSON under their workflow
// names. Artefacts and the seed are left out.
func Encode(v reflect.Value) (map[string]json.RawMessage, error) {
	values := map[string]json.RawMessage{}
	for _, m := range members(v.Type()) {
		if t, _ := describeType(m.Type); isSeed(m.Type) || !isValue(t) {
			continue
		}
		encoded, err := encode(v.FieldByIndex(m.Index))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", m.name, err)
		}
		values[m.name] = encoded
	}
	return values, nil
}

// encode differs from json.Marshal in its field names, and in that a nil
// slice or map is empty rather than null.
func encode(v reflect.Value) (encoded json.RawMessage, err error) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			return encode(v.Elem())
		}
	case reflect.Struct:
		fields, err := Encode(v)
		if err != nil {
			return nil, err
		}
		return json.Marshal(fields)
	case reflect.Slice:
		if isJSON(v.Type()) {
			break
		}
		items := make([]json.RawMessage, v.Len())
		for i := range items {
			items[i], err = encode(v.Index(i))
			if err != nil {
				return nil, err
			}
		}
		return json.Marshal(items)
	case reflect.Map:
		items := map[string]json.RawMessage{}
		for key, item := range v.Seq2() {
			items[key.String()], err = encode(item)
			if err != nil {
				return nil, err
			}
		}
		return json.Marshal(items)
	}
	return json.Marshal(v.Interface())
}

// Decode is the reverse of Encode. A field that values lacks is left alone.
func Decode(values map[string]json.RawMessage, into reflect.Value) error {
	for _, m := range members(into.Type()) {
		if encoded, ok := values[m.name]; ok {
			if err := decode(encoded, into.FieldByIndex(m.Index)); err != nil {
				return fmt.Errorf("%s: %w", m.name, err)
			}
		}
	}
	return nil
}

func decode(encoded json.RawMessage, into reflect.Value) error {
	if string(encoded) == "null" {
		return nil
	}
	if isJSON(into.Type()) {
		into.SetBytes(encoded)
		return nil
	}
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return decode(encoded, into.Elem())
	case reflect.Slice:
		var items []json.RawMessage
		if err := json.Unmarshal(encoded, &items); err != nil {
			return err
		}
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
		for i, item := range items {
			if err := decode(item, into.Index(i)); err != nil {
				return err
			}
		}
		return nil
	case reflect.Struct, reflect.Map:
		var items map[string]json.RawMessage
		if err := json.Unmarshal(encoded, &items); err != nil {
			return err
		}
		if into.Kind() == reflect.Struct {
			return Decode(items, into)
		}
		into.Set(reflect.MakeMap(into.Type()))
		for key, item := range items {
			elem := reflect.New(into.Type().Elem()).Elem()
			if err := decode(item, elem); err != nil {
				return err
			}
			into.SetMapIndex(reflect.ValueOf(key), elem)
		}
		return nil
	}
	return json.Unmarshal(encoded, into.Addr().Interface())
}

// Seed returns the seed field of a settings struct, if it has one.
func Seed(settings reflect.Value) (reflect.Value, bool) {
	for _, m := range members(settings.Type()) {
		if isSeed(m.Type) {
			return settings.FieldByIndex(m.Index), true
		}
	}
	return reflect.Value{}, false
}
