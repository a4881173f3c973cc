package shape

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Bind puts files and languages into their slots in a struct of inputs or outputs.
func Bind(bindings []wire.Binding, into reflect.Value, open func(wire.LanguageRef) (lang.Language, error)) error {
	fields := map[string]reflect.Value{}
	for _, m := range members(into.Type()) {
		fields[m.name] = into.FieldByIndex(m.Index)
	}
	for _, b := range bindings {
		field, ok := fields[b.Slot[0]]
		if !ok {
			return fmt.Errorf("there is no %s", b.Slot)
		}
		leaf := reflect.ValueOf(b.Text)
		if b.File != nil {
			leaf = reflect.ValueOf(*b.File)
		}
		if b.Language != nil {
			language, err := open(*b.Language)
			if err != nil {
				return &wire.Fault{Argument: b.Slot[0], Message: fmt.Sprintf("language %s: %v", b.Language.Code, err)}
			}
			leaf = reflect.ValueOf(language)
		}
		assign(field, b.Slot[1:], leaf)
	}
	return nil
}

func assign(into reflect.Value, steps []string, leaf reflect.Value) {
	switch into.Kind() {
	case reflect.Slice:
		index, _ := strconv.Atoi(steps[0])
		for into.Len() <= index {
			into.Set(reflect.Append(into, reflect.Zero(into.Type().Elem())))
		}
		assign(into.Index(index), steps[1:], leaf)
	case reflect.Map:
		if into.IsNil() {
			into.Set(reflect.MakeMap(into.Type()))
		}
		key, elem := reflect.ValueOf(steps[0]), reflect.New(into.Type().Elem()).Elem()
		if earlier := into.MapIndex(key); earlier.IsValid() {
			elem.Set(earlier)
		}
		assign(elem, steps[1:], leaf)
		into.SetMapIndex(key, elem)
	case reflect.Struct:
		File(into).Set(leaf)
	default:
		into.Set(leaf)
	}
}

// File returns the data.File inside an artefact.
func File(artefact reflect.Value) reflect.Value {
	if artefact.Type() == reflect.TypeFor[data.File]() {
		return artefact
	}
	return artefact.FieldByName("File")
}

// Bindings is the reverse of Bind.
func Bindings(inputs reflect.Value, refer func(lang.Language) wire.LanguageRef) []wire.Binding {
	var all []wire.Binding
	var walk func(v reflect.Value, slot wire.Slot)
	walk = func(v reflect.Value, slot wire.Slot) {
		switch v.Kind() {
		case reflect.Slice:
			for i := range v.Len() {
				walk(v.Index(i), slot.With(strconv.Itoa(i)))
			}
		case reflect.Map:
			for key, item := range v.Seq2() {
				walk(item, slot.With(key.String()))
			}
		case reflect.Struct:
			if file := File(v).Interface().(data.File); file.Given() {
				all = append(all, wire.Binding{Slot: slot, File: &file})
			}
		case reflect.Interface:
			if !v.IsNil() {
				all = append(all, wire.Binding{Slot: slot, Language: new(refer(v.Interface().(lang.Language)))})
			}
		default:
			all = append(all, wire.Binding{Slot: slot, Text: v.String()})
		}
	}
	for _, m := range members(inputs.Type()) {
		walk(inputs.FieldByIndex(m.Index), wire.Slot{m.name})
	}
	return all
}
