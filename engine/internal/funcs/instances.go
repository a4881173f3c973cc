package funcs

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/suggest"
)

// Label writes a string, number or bool as it stands in a key or a cell.
func Label(v cty.Value) string {
	switch {
	case v.IsNull():
		return ""
	case v.Type() == cty.Number:
		return strconv.FormatFloat(Float(v), 'f', -1, 64)
	case v.Type() == cty.Bool:
		return strconv.FormatBool(v.True())
	}
	return v.AsString()
}

// point is one instance of a block with for_each or a sweep.
type point struct {
	value cty.Value
	axes  map[string]cty.Value // a for_each has the one axis "key"
}

// points lists a block's instances by their axes, numbers in numeric order.
func points(block cty.Value) (all []point, axes []string, err error) {
	if !config.IsMap(block.Type()) {
		return nil, nil, errNotRepeated
	}
	for key, value := range block.Elements() {
		if value.IsNull() || !value.Type().IsObjectType() {
			return nil, nil, errNotRepeated
		}
		p := point{value, map[string]cty.Value{"key": key}}
		if value.Type().HasAttribute("sweep") && config.IsMap(value.GetAttr("sweep").Type()) {
			p.axes = value.GetAttr("sweep").AsValueMap()
		}
		names := slices.Sorted(maps.Keys(p.axes))
		if all != nil && !slices.Equal(names, axes) {
			return nil, nil, errors.New("the instances must have the same axes")
		}
		all, axes = append(all, p), names
	}
	slices.SortStableFunc(all, func(a, b point) int { return comparePoints(a, b, axes) })
	return all, axes, nil
}

var errNotRepeated = errors.New("it takes a stage or module that has for_each or a sweep")

func comparePoints(a, b point, axes []string) int {
	for _, axis := range axes {
		x, y := a.axes[axis], b.axes[axis]
		order := strings.Compare(Label(x), Label(y))
		if x.Type() == cty.Number && y.Type() == cty.Number {
			order = cmp.Compare(Float(x), Float(y))
		}
		if order != 0 {
			return order
		}
	}
	return 0
}

// repeats groups the points that differ only on the axis over, and returns the
// other axes. Without such an axis, each point stands alone.
func repeats(all []point, axes []string, over string) (groups [][]point, others []string) {
	others = slices.DeleteFunc(axes, func(axis string) bool { return axis == over })
	slices.SortStableFunc(all, func(a, b point) int { return comparePoints(a, b, others) })
	for len(all) > 0 {
		size := 1
		for over != "" && size < len(all) && comparePoints(all[0], all[size], others) == 0 {
			size++
		}
		groups, all = append(groups, all[:size]), all[size:]
	}
	return groups, others
}

// get returns the output that a name such as "f1" or "scores.f1" picks.
func (p point) get(name string) (cty.Value, error) {
	value := p.value
	for step := range strings.SplitSeq(name, ".") {
		if !value.IsKnown() || value.IsNull() {
			return value, nil
		}
		if !config.IsMap(value.Type()) {
			return value, fmt.Errorf("%q names a part of a value that has no parts", name)
		}
		entries := value.AsValueMap()
		var ok bool
		value, ok = entries[step]
		if !ok {
			return value, fmt.Errorf("there is no output %q.%s", step, suggest.Hint(step, slices.Collect(maps.Keys(entries))))
		}
	}
	if t := value.Type(); !t.IsPrimitiveType() && t != cty.DynamicPseudoType {
		return value, fmt.Errorf("%q is of type %s, not a number, string or bool", name, t.FriendlyName())
	}
	return value, nil
}

// options splits a trailing { name = value } from a function's arguments.
func options(args []cty.Value, allowed map[string]cty.Type) ([]cty.Value, map[string]cty.Value, error) {
	if len(args) == 0 || args[len(args)-1].IsNull() || !config.IsMap(args[len(args)-1].Type()) {
		return args, nil, nil
	}
	given := args[len(args)-1].AsValueMap()
	for _, name := range slices.Sorted(maps.Keys(given)) {
		t, ok := allowed[name]
		if !ok {
			return nil, nil, fmt.Errorf("there is no option %q.%s", name, suggest.Hint(name, slices.Collect(maps.Keys(allowed))))
		}
		value, err := convert.Convert(given[name], t)
		if err != nil || value.IsNull() {
			return nil, nil, fmt.Errorf("the option %s takes a %s", name, t.FriendlyName())
		}
		given[name] = value
	}
	return args[:len(args)-1], given, nil
}

// axisOption returns the axis that an option names, or "".
func axisOption(given map[string]cty.Value, option string, axes []string) (string, error) {
	value, ok := given[option]
	if !ok {
		return "", nil
	}
	if axes != nil && !slices.Contains(axes, value.AsString()) {
		return "", fmt.Errorf("there is no axis %q.%s", value.AsString(), suggest.Hint(value.AsString(), axes))
	}
	return value.AsString(), nil
}
