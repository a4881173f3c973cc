package data

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// groupMarks part the thousands of a number in one locale or another.
const groupMarks = ",. '’\u00a0\u202f"

// Blank reports whether a cell that should hold a number or a truth value has
// none: it is a placeholder, or what R and pandas write for one.
func (r Row) Blank(name string) bool { return isMissing(r.Get(name)) }

func isMissing(cell string) bool {
	return IsPlaceholder(cell) || strings.EqualFold(cell, "NA") || strings.EqualFold(cell, "NaN")
}

// Int reads a whole number that is not negative, such as a count. It takes
// 1234, 1234.0 and grouped thousands. An empty cell is 0.
func (r Row) Int(name string) (int, error) {
	cell := r.Get(name)
	n, ok := parseCount(cell)
	if !ok && !isMissing(cell) {
		return 0, r.Errorf("the %s is %.40q, which is not a whole number of 0 or more", name, cell)
	}
	return n, nil
}

// frequency reads the count of a list of words. Where the list has relative
// frequencies, a word counts as often as it would come in a billion.
func (r Row) frequency() (int, error) {
	if r.table.perBillion == 0 {
		return r.Int("count")
	}
	x, ok := parseNumber(r.Get("count"))
	x *= r.table.perBillion
	if !r.Blank("count") && (!ok || x < 0 || x >= 1<<53) {
		return 0, r.Errorf("the count is %.40q, which is not a frequency of 0 or more", r.Get("count"))
	}
	return int(max(math.Round(x), math.Ceil(min(x, 1)))), nil
}

// perBillion returns what turns a column of shares, or of frequencies per
// million, into counts. It is 0 if these are counts already.
func perBillion(rows []Row, column int) float64 {
	// 1.250 may be a count or a fraction, so the other cells decide.
	telling := slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return isGrouped(r.Cell(column)) })
	isRelative := func(cell string) bool { return isFrequency(cell) && !isCount(cell) }
	switch {
	case share(telling, func(r Row) bool { return isRelative(r.Cell(column)) }) < 0.25:
		return 0
	case slices.ContainsFunc(rows, func(r Row) bool { x, _ := parseNumber(r.Cell(column)); return x > 1 }):
		return 1e3
	}
	return 1e9
}

func isFrequency(cell string) bool {
	x, ok := parseNumber(trim(cell))
	return ok && x >= 0
}

// Float reads a finite number, with a decimal point or comma. An empty cell
// is 0.
func (r Row) Float(name string) (float64, error) { return r.float(r.table.Index(name), name) }

func (r Row) float(i int, name string) (float64, error) {
	cell := r.Cell(i)
	x, ok := parseNumber(cell)
	switch {
	case !ok && !isMissing(cell):
		return 0, r.Errorf("the %s is %.40q, which is not a number", name, cell)
	case !r.table.decimalComma && strings.Count(cell, ",") == 1 && !strings.Contains(cell, ".") && isGrouped(cell):
		return 0, r.Errorf("the %s is %q, where the comma may mark thousands or a fraction; write it with a decimal point or without the comma", name, cell)
	}
	return x, nil
}

// Bool reads true or false, yes or no, 1 or 0, in any case. An empty cell is
// false.
func (r Row) Bool(name string) (bool, error) {
	switch cell := r.Get(name); strings.ToLower(cell) {
	case "true", "yes", "t", "y", "1", "1.0":
		return true, nil
	case "false", "no", "f", "n", "0", "0.0":
		return false, nil
	default:
		if isMissing(cell) {
			return false, nil
		}
		return false, r.Errorf("%s is %.40q; write true or false", name, cell)
	}
}

func parseCount(cell string) (int, bool) {
	if !startsLikeNumber(cell) {
		return 0, false
	}
	if n, err := strconv.Atoi(cell); err == nil {
		return n, n >= 0
	}
	if isGrouped(cell) {
		cell = ungroup(cell)
	}
	x, ok := parseNumber(cell)
	return int(x), ok && x >= 0 && x < 1<<53 && x == math.Trunc(x)
}

func parseNumber(cell string) (float64, bool) {
	if !startsLikeNumber(cell) {
		return 0, false
	}
	x, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		cell, percent := strings.CutSuffix(strings.Replace(cell, "−", "-", 1), "%")
		cell = trim(cell)
		if mark := strings.LastIndexAny(cell, ",."); mark >= 0 && strings.Count(cell, cell[mark:mark+1]) == 1 {
			cell = ungroup(cell[:mark]) + "." + cell[mark+1:]
		} else {
			cell = ungroup(cell)
		}
		if percent {
			cell += "e-2"
		}
		x, err = strconv.ParseFloat(cell, 64)
	}
	return x, err == nil && !math.IsInf(x, 0)
}

func startsLikeNumber(cell string) bool {
	return cell != "" && strings.IndexByte("0123456789+-.", cell[0]) >= 0 || strings.HasPrefix(cell, "−")
}

func isGroupMark(r rune) bool { return strings.ContainsRune(groupMarks, r) }

// isGrouped reports whether the cell is digits in groups of three.
func isGrouped(cell string) bool {
	groups := strings.FieldsFunc(strings.TrimPrefix(cell, "-"), isGroupMark)
	for i, group := range groups {
		if strings.Trim(group, "0123456789") != "" || len(group) > 3 || i > 0 && len(group) < 3 {
			return false
		}
	}
	return len(groups) > 1 && groups[0][0] != '0'
}

func ungroup(cell string) string {
	if !isGrouped(cell) {
		return cell
	}
	return strings.Join(strings.FieldsFunc(cell, isGroupMark), "")
}

func isCount(cell string) bool {
	_, ok := parseCount(trim(cell))
	return ok
}

func isNumber(cell string) bool {
	_, ok := parseNumber(trim(cell))
	return ok
}

func isNotNumber(cell string) bool { return !isNumber(cell) }

// FormatFloat writes the shortest text that reads back as x.
func FormatFloat(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
