package data

import "slices"

// KeyColumn is the column that says what a row is about, in a table of any
// kind: the word of a list, or the source of a pair.
func KeyColumn() Column {
	return Column{Name: wordColumn.Name, Aliases: slices.Concat([]string{sourceColumn.Name}, wordColumn.Aliases, sourceColumn.Aliases)}
}
