package data

import (
	"strings"
	"unicode"
)

// IsPlaceholder reports whether a cell stands for no value: it is empty, a dash,
// a question mark, or a spreadsheet's error.
func IsPlaceholder(cell string) bool {
	return strings.TrimFunc(cell, func(r rune) bool { return r == '?' || r == ' ' || unicode.Is(unicode.Dash, r) }) == "" || isSpreadsheetError(cell)
}

func isSpreadsheetError(cell string) bool {
	switch cell {
	case "#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!", "#GETTING_DATA":
		return true
	}
	return false
}

func unlessPlaceholder(cell string) string {
	if IsPlaceholder(cell) {
		return ""
	}
	return cell
}
