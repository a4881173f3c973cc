package funcs

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"gonum.org/v1/gonum/stat"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/sheet"
	"github.com/etymon-nlp/etymon/engine/internal/suggest"
)

// TableType is the type of what table returns. It holds a *sheet.Table.
var TableType = cty.Capsule("table", reflect.TypeFor[sheet.Table]())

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
		if value, ok = entries[step]; !ok {
			return value, sentence("there is no output %q.%s", step, suggest.Hint(step, slices.Collect(maps.Keys(entries))))
		}
	}
	if t := value.Type(); !t.IsPrimitiveType() && t != cty.DynamicPseudoType {
		return value, fmt.Errorf("%q is of type %s, not a number, string or bool", name, t.FriendlyName())
	}
	return value, nil
}

// sentence drops a final full stop, since HCL adds its own.
func sentence(format string, args ...any) error {
	return errors.New(strings.TrimSuffix(fmt.Sprintf(format, args...), "."))
}

// options splits a trailing { name = value } from a function's arguments.
func options(args []cty.Value, allowed map[string]cty.Type) ([]cty.Value, map[string]cty.Value, error) {
	if len(args) == 0 || args[len(args)-1].IsNull() || !config.IsMap(args[len(args)-1].Type()) {
		return args, nil, nil
	}
	given := args[len(args)-1].AsValueMap()
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if t, ok := allowed[name]; !ok {
			return nil, nil, sentence("there is no option %q.%s", name, suggest.Hint(name, slices.Collect(maps.Keys(allowed))))
		} else if given[name].IsNull() || given[name].Type() != t {
			return nil, nil, fmt.Errorf("the option %s takes a %s", name, t.FriendlyName())
		}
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
		return "", sentence("there is no axis %q.%s", value.AsString(), suggest.Hint(value.AsString(), axes))
	}
	return value.AsString(), nil
}

var best = function.New(variadic(define(cty.DynamicPseudoType, func(args []cty.Value) (cty.Value, error) {
	if !cty.TupleVal(args[2:]).IsWhollyKnown() {
		return cty.DynamicVal, nil
	}
	rest, given, err := options(args[2:], map[string]cty.Type{"by": cty.String, "lowest": cty.Bool})
	if len(rest) > 0 {
		err = errors.New(`its third argument is options, such as { by = "donor", lowest = true }`)
	}
	if err != nil {
		return cty.NilVal, err
	}
	all, axes, err := points(args[0])
	if err != nil {
		return cty.NilVal, err
	}
	by, err := axisOption(given, "by", axes)
	if err != nil {
		return cty.NilVal, err
	}
	sign := 1.0
	if lowest, ok := given["lowest"]; ok && lowest.True() {
		sign = -1
	}
	winners, highest := map[string]cty.Value{}, map[string]float64{}
	for _, p := range all {
		score, err := p.get(args[1].AsString())
		switch {
		case err != nil:
			return cty.NilVal, err
		case score.Type() == cty.String || score.Type() == cty.Bool:
			return cty.NilVal, fmt.Errorf("%q is not a number", args[1].AsString())
		case !score.IsKnown():
			return cty.DynamicVal, nil
		case score.IsNull():
			continue // disabled
		}
		group := ""
		if by != "" {
			group = Label(p.axes[by])
		}
		if lead, ok := highest[group]; !ok || sign*Float(score) > lead {
			winners[group], highest[group] = p.value, sign*Float(score)
		}
	}
	if len(winners) == 0 {
		return cty.NilVal, fmt.Errorf("no instance has a value for %q", args[1].AsString())
	}
	if by == "" {
		return winners[""], nil
	}
	return cty.ObjectVal(winners), nil
}, cty.DynamicPseudoType, cty.String)))

var table = function.New(variadic(define(TableType, func(args []cty.Value) (cty.Value, error) {
	if !cty.TupleVal(args[1:]).IsWhollyKnown() {
		return cty.UnknownVal(TableType), nil
	}
	named, given, err := options(args[1:], map[string]cty.Type{"over": cty.String})
	if err != nil {
		return cty.NilVal, err
	}
	columns, err := columnNames(named)
	if err != nil {
		return cty.NilVal, err
	}
	all, axes, err := points(args[0])
	if err != nil {
		return cty.NilVal, err
	}
	over, err := axisOption(given, "over", axes)
	if err != nil {
		return cty.NilVal, err
	}
	t := &sheet.Table{Axes: slices.DeleteFunc(axes, func(axis string) bool { return axis == over }), Over: over, Columns: columns}
	slices.SortStableFunc(all, func(a, b point) int { return comparePoints(a, b, t.Axes) })
	known := true
	for len(all) > 0 {
		size := 1
		for over != "" && size < len(all) && comparePoints(all[0], all[size], t.Axes) == 0 {
			size++
		}
		rowKnown, err := addRow(t, all[:size])
		if err != nil {
			return cty.NilVal, err
		}
		all, known = all[size:], known && rowKnown
	}
	if !known {
		return cty.UnknownVal(TableType), nil
	}
	return cty.CapsuleVal(TableType, t), nil
}, cty.DynamicPseudoType)))

func columnNames(args []cty.Value) (names []string, err error) {
	for _, arg := range args {
		if !arg.IsNull() && config.IsList(arg.Type()) {
			more, err := columnNames(arg.AsValueSlice())
			if err != nil {
				return nil, err
			}
			names = append(names, more...)
			continue
		}
		if arg.IsNull() || arg.Type() != cty.String {
			return nil, errors.New("its columns are names of outputs, in quotes")
		}
		names = append(names, arg.AsString())
	}
	if len(names) == 0 {
		return nil, errors.New("it needs the name of at least one output")
	}
	return names, nil
}

// addRow adds the row of one instance, or of the repeats that t averages over.
func addRow(t *sheet.Table, group []point) (known bool, err error) {
	var row sheet.Row
	for _, axis := range t.Axes {
		row.Axes = append(row.Axes, Label(group[0].axes[axis]))
	}
	known, filled := true, false
	for _, column := range t.Columns {
		var cell sheet.Cell
		var x []float64
		for _, p := range group {
			switch value, err := p.get(column); {
			case err != nil:
				return false, err
			case !value.IsKnown():
				known = false
			case value.IsNull():
			case value.Type() == cty.Number:
				x = append(x, Float(value))
			case t.Over != "":
				return false, fmt.Errorf("%q is not a number, so it has no mean", column)
			default:
				cell.Text = Label(value)
			}
		}
		if len(x) > 0 {
			cell.Number = new(stat.Mean(x, nil))
		}
		if len(x) > 1 {
			cell.Spread = new(stat.StdDev(x, nil))
		}
		row.Cells, row.Count, filled = append(row.Cells, cell), max(row.Count, len(x)), filled || cell != sheet.Cell{}
	}
	if filled { // a disabled instance has no row
		t.Rows = append(t.Rows, row)
	}
	return known, nil
}
