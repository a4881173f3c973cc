package funcs

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/config"
	"github.com/etymon-nlp/etymon/engine/internal/sheet"
	"github.com/etymon-nlp/etymon/engine/internal/suggest"
)

// maxDigits is as many decimals as a float64 can fill.
const maxDigits = 17

// column says which outputs fill a column of a table, and how it is shown.
type column struct {
	output       string
	low, high, p string // empty if it has none
	sheet.Style
}

// isColumn tells a column with options of its own from the table's options.
func isColumn(arg cty.Value) bool {
	if arg.IsNull() || !config.IsMap(arg.Type()) {
		return false
	}
	_, ok := arg.AsValueMap()["column"]
	return ok
}

// readColumns reads names, objects and lists of both. Each column starts from the table's style.
func readColumns(args []cty.Value, common sheet.Style) (columns []column, err error) {
	for _, arg := range args {
		more := []column{{Style: common}}
		switch {
		case isColumn(arg):
			err = more[0].read(arg)
		case !arg.IsNull() && config.IsList(arg.Type()):
			more, err = readColumns(arg.AsValueSlice(), common)
		case !arg.IsNull() && arg.Type() == cty.String:
			more[0].output = arg.AsString()
		default:
			err = errors.New(`its columns are names of outputs, in quotes, or objects such as { column = "f1", digits = 2 }`)
		}
		if err != nil {
			return nil, err
		}
		columns = append(columns, more...)
	}
	if len(columns) == 0 {
		return nil, errors.New("it needs the name of at least one output")
	}
	return columns, nil
}

func (c *column) read(object cty.Value) error {
	_, given, err := options([]cty.Value{object}, map[string]cty.Type{
		"column": cty.String, "heading": cty.String, "digits": cty.Number, "best": cty.String, "low": cty.String, "high": cty.String, "p": cty.String,
	})
	if err != nil {
		return err
	}
	c.output, c.Heading = textOption(given, "column"), textOption(given, "heading")
	c.low, c.high, c.p = textOption(given, "low"), textOption(given, "high"), textOption(given, "p")
	c.Bounded, c.Tested = c.low != "", c.p != ""
	if (c.low == "") != (c.high == "") {
		return fmt.Errorf("the interval of %q needs both low and high", c.output)
	}
	return readStyle(given, &c.Style)
}

func textOption(given map[string]cty.Value, name string) string {
	if value, ok := given[name]; ok {
		return value.AsString()
	}
	return ""
}

// readStyle takes the options that a table and a column both have.
func readStyle(given map[string]cty.Value, style *sheet.Style) error {
	if value, ok := given["digits"]; ok {
		digits := Float(value)
		if digits != math.Round(digits) || digits < 0 || digits > maxDigits {
			return fmt.Errorf("digits is a whole number from 0 to %d", maxDigits)
		}
		style.Digits = new(int(digits))
	}
	if value, ok := given["best"]; ok {
		style.Best = sheet.Direction(value.AsString())
		if !slices.Contains([]sheet.Direction{sheet.Highest, sheet.Lowest, "none"}, style.Best) {
			return errors.New(`best is "highest", "lowest" or "none"`)
		}
	}
	return nil
}

// readHeadings takes the new names of a table's axes and columns.
func readHeadings(given map[string]cty.Value, t *sheet.Table) error {
	value, ok := given["headings"]
	if !ok {
		return nil
	}
	t.Headings = map[string]string{}
	entries, names := value.AsValueMap(), slices.Concat(t.Axes, t.Columns)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if t.Axes != nil && !slices.Contains(names, name) {
			return fmt.Errorf("there is no axis or column %q to give a heading.%s", name, suggest.Hint(name, names))
		}
		t.Headings[name] = Label(entries[name])
	}
	return nil
}
