package graph

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/funcs"
	"github.com/etymon-nlp/etymon/engine/internal/suggest"
	"github.com/etymon-nlp/etymon/internal/wire"
)

// maxInteger is the last whole number that every JSON reader holds exactly.
const maxInteger = 1 << 53

var jsonNull = json.RawMessage("null")

// encodeSetting checks a value against a field, and gives it the one JSON form
// that its cache key uses. Unknown parts pass as null.
func encodeSetting(value cty.Value, field wire.Field) (json.RawMessage, error) {
	t := field.Type
	if value.IsNull() || value.Type() == cty.DynamicPseudoType {
		return jsonNull, nil
	}
	if t.Elem == nil && t.Shape != wire.Object {
		return encodeScalar(value, field)
	}
	if !value.IsKnown() {
		return jsonNull, nil
	}
	if t.Shape == wire.List {
		return encodeList(value, field)
	}
	if !config.IsMap(value.Type()) {
		return nil, fmt.Errorf("%s takes a map, not a %s", field.Name, value.Type().FriendlyName())
	}
	entries := map[string]json.RawMessage{}
	for key, item := range value.Elements() {
		entry, name := field, key.AsString()
		if t.Shape == wire.Map {
			entry.Type = *t.Elem
		} else if at := slices.IndexFunc(t.Fields, func(f wire.Field) bool { return f.Name == name }); at >= 0 {
			entry = t.Fields[at]
		} else {
			return nil, fmt.Errorf("there is no attribute %q.%s", name, suggest.Hint(name, fieldNames(t.Fields)))
		}
		encoded, err := encodeSetting(item, entry)
		if err != nil {
			return nil, err
		}
		if !item.IsNull() {
			entries[name] = encoded
		}
	}
	return json.Marshal(entries)
}

func encodeList(value cty.Value, field wire.Field) (json.RawMessage, error) {
	given := []cty.Value{value}
	if config.IsList(value.Type()) {
		given = slices.DeleteFunc(value.AsValueSlice(), cty.Value.IsNull)
	}
	field.Type = *field.Type.Elem
	items := make([]json.RawMessage, len(given))
	for i, item := range given {
		var err error
		items[i], err = encodeSetting(item, field)
		if err != nil {
			return nil, err
		}
	}
	return json.Marshal(items)
}

func encodeScalar(given cty.Value, field wire.Field) (json.RawMessage, error) {
	value, err := convert.Convert(given, ctyType(field.Type))
	switch {
	case err != nil && given.Type() == cty.String && given.IsKnown():
		return nil, fmt.Errorf("it takes a %s, not %q", field.Type, given.AsString())
	case err != nil:
		return nil, fmt.Errorf("it takes a %s, but this is of type %s", field.Type, given.Type().FriendlyName())
	case !value.IsKnown():
		return jsonNull, nil
	case field.Type.Shape == wire.Bool:
		return json.Marshal(value.True())
	case field.Type.Shape == wire.String:
		text := value.AsString()
		if field.Choices != nil && !slices.Contains(field.Choices, text) {
			return nil, fmt.Errorf("it cannot be %q.%s", text, suggest.Hint(text, field.Choices))
		}
		return json.Marshal(text)
	}
	number := funcs.Float(value) + 0 // never negative zero
	switch {
	case math.IsInf(number, 0):
		return nil, fmt.Errorf("it is infinite; was something divided by zero?")
	case field.Type.Shape == wire.Integer && (number != math.Round(number) || math.Abs(number) > maxInteger):
		return nil, fmt.Errorf("it takes a whole number below 2^53, not %g", number)
	case field.Min != nil && number < *field.Min:
		return nil, fmt.Errorf("it must be at least %g, not %g", *field.Min, number)
	case field.Max != nil && number > *field.Max:
		return nil, fmt.Errorf("it must be at most %g, not %g", *field.Max, number)
	}
	return json.Marshal(number)
}

func fieldNames(fields ...[]wire.Field) (names []string) {
	for _, field := range slices.Concat(fields...) {
		names = append(names, field.Name)
	}
	return names
}
