package funcs

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"gonum.org/v1/gonum/stat"

	"github.com/etymon-nlp/etymon/engine/internal/sheet"
)

// TableType is the type of what table returns. It holds a *sheet.Table.
var TableType = cty.Capsule("table", reflect.TypeFor[sheet.Table]())

var table = function.New(variadic(define(TableType, func(args []cty.Value) (cty.Value, error) {
	if !cty.TupleVal(args[1:]).IsWhollyKnown() {
		return cty.UnknownVal(TableType), nil
	}
	columns, given, err := tableArguments(args[1:])
	if err != nil {
		return cty.NilVal, err
	}
	all, axes, err := points(args[0])
	if err != nil {
		return cty.NilVal, err
	}
	t := &sheet.Table{}
	t.Over, err = axisOption(given, "over", axes)
	if err != nil {
		return cty.NilVal, err
	}
	groups, others := repeats(all, axes, t.Over)
	t.Axes = others
	for _, c := range columns {
		if t.Over != "" && (c.Bounded || c.Tested) {
			return cty.NilVal, fmt.Errorf("the intervals and p-values of %q have no mean; leave out over, and pool the repeats in one compare stage", c.output)
		}
		t.Columns, t.Styles = append(t.Columns, c.output), append(t.Styles, c.Style)
	}
	t.By, err = axisOption(given, "by", others)
	if err := cmp.Or(err, readHeadings(given, t)); err != nil {
		return cty.NilVal, err
	}
	known := true
	for _, group := range groups {
		rowKnown, err := addRow(t, columns, group)
		if err != nil {
			return cty.NilVal, err
		}
		known = known && rowKnown
	}
	if !known {
		return cty.UnknownVal(TableType), nil
	}
	return cty.CapsuleVal(TableType, t), nil
}, cty.DynamicPseudoType)))

// tableArguments parts the columns from the options that may follow them.
func tableArguments(args []cty.Value) (columns []column, given map[string]cty.Value, err error) {
	if len(args) > 0 && !isColumn(args[len(args)-1]) {
		args, given, err = options(args, map[string]cty.Type{
			"over": cty.String, "by": cty.String, "digits": cty.Number, "best": cty.String, "headings": cty.Map(cty.String),
		})
	}
	var common sheet.Style
	if err := cmp.Or(err, readStyle(given, &common)); err != nil {
		return nil, nil, err
	}
	columns, err = readColumns(args, common)
	return columns, given, err
}

// addRow adds the row of one instance, or of the repeats that t averages over.
func addRow(t *sheet.Table, columns []column, group []point) (known bool, err error) {
	var row sheet.Row
	for _, axis := range t.Axes {
		row.Axes = append(row.Axes, Label(group[0].axes[axis]))
	}
	known, filled := true, false
	for _, c := range columns {
		var cell sheet.Cell
		var x []float64
		for _, p := range group {
			switch value, err := p.get(c.output); {
			case err != nil:
				return false, err
			case !value.IsKnown():
				known = false
			case value.IsNull():
			case value.Type() == cty.Number:
				x = append(x, Float(value))
			case t.Over != "":
				return false, fmt.Errorf("%q is not a number, so it has no mean", c.output)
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
		certain, err := c.addUncertainty(&cell, group[0])
		if err != nil {
			return false, err
		}
		row.Cells, row.Count = append(row.Cells, cell), max(row.Count, len(x))
		known, filled = known && certain, filled || cell != sheet.Cell{}
	}
	if filled { // a disabled instance has no row
		t.Rows = append(t.Rows, row)
	}
	return known, nil
}

// addUncertainty gives a cell the interval and the p-value that its column names.
func (c column) addUncertainty(cell *sheet.Cell, p point) (known bool, err error) {
	known = true
	for _, part := range []struct {
		output string
		into   **float64
	}{{c.low, &cell.Low}, {c.high, &cell.High}, {c.p, &cell.P}} {
		if part.output == "" {
			continue
		}
		switch value, err := p.get(part.output); {
		case err != nil:
			return false, err
		case !value.IsKnown():
			known = false
		case value.IsNull():
		case value.Type() != cty.Number:
			return false, fmt.Errorf("%q is not a number", part.output)
		default:
			*part.into = new(Float(value))
		}
	}
	return known, nil
}
