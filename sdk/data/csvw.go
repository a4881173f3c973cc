package data

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// DescribedTable is a table's entry in metadata of the W3C's CSV on the Web,
// on which CLDF is built: https://www.w3.org/TR/tabular-metadata/.
type DescribedTable struct {
	URL        string // from the folder of the metadata
	ConformsTo string

	dialect csvwDialect
	columns []csvwColumn
}

// csvwInherited has the properties that pass from a group to its tables, and so
// down to the columns, unless they are given again.
type csvwInherited struct {
	Null      nullable[csvwStrings] `json:"null"`
	Default   nullable[string]      `json:"default"`
	Separator nullable[string]      `json:"separator"`
}

func (own csvwInherited) under(outer csvwInherited) csvwInherited {
	return csvwInherited{own.Null.or(outer.Null), own.Default.or(outer.Default), own.Separator.or(outer.Separator)}
}

type csvwColumn struct {
	csvwInherited
	Name     string          `json:"name"`
	Titles   csvwStrings     `json:"titles"`
	Property string          `json:"propertyUrl"`
	Virtual  bool            `json:"virtual"`
	ValueURL string          `json:"valueUrl"`
	Datatype json.RawMessage `json:"datatype"`

	truth, falsehood string // of a boolean that has a format
}

type csvwSchema struct {
	csvwInherited
	Columns []csvwColumn `json:"columns"`
}

type csvwTable struct {
	csvwInherited
	URL        string          `json:"url"`
	ConformsTo string          `json:"dc:conformsTo"`
	Dialect    json.RawMessage `json:"dialect"`
	Schema     json.RawMessage `json:"tableSchema"`
}

// nullable tells a property that is null, and so has the zero value, from one that is absent.
type nullable[T any] struct {
	value T
	given bool
}

// UnmarshalJSON implements [json.Unmarshaler].
func (n *nullable[T]) UnmarshalJSON(text []byte) error {
	n.given = true
	return json.Unmarshal(text, &n.value)
}

func (n nullable[T]) or(other nullable[T]) nullable[T] {
	if n.given {
		return n
	}
	return other
}

// csvwStrings is a string, an array of them, or an object of either by language.
type csvwStrings []string

// UnmarshalJSON implements [json.Unmarshaler].
func (s *csvwStrings) UnmarshalJSON(text []byte) error {
	switch text[0] {
	case '"':
		*s = csvwStrings{""}
		return json.Unmarshal(text, &(*s)[0])
	case '{':
		var byLanguage map[string]csvwStrings
		err := json.Unmarshal(text, &byLanguage)
		for _, language := range slices.Sorted(maps.Keys(byLanguage)) {
			*s = append(*s, byLanguage[language]...)
		}
		return err
	}
	return json.Unmarshal(text, (*[]string)(s))
}

// ReadTableGroup returns the tables that a metadata file describes.
func ReadTableGroup(files fs.FS, name string) ([]DescribedTable, error) {
	var group struct {
		csvwTable
		Tables []csvwTable `json:"tables"`
	}
	if err := readJSON(files, name, &group); err != nil {
		return nil, err
	}
	// A table's property stands for the group's, and may be the name of another file.
	property := func(own, outer json.RawMessage, into any) error {
		var link string
		switch {
		case own == nil && outer == nil:
			return nil
		case own == nil:
			own = outer
		}
		if json.Unmarshal(own, &link) == nil && link != "" {
			return readJSON(files, path.Join(path.Dir(name), link), into)
		}
		return json.Unmarshal(own, into)
	}
	var tables []DescribedTable
	for _, t := range group.Tables {
		table := DescribedTable{URL: t.URL, ConformsTo: t.ConformsTo}
		var schema csvwSchema
		if err := errors.Join(property(t.Dialect, group.Dialect, &table.dialect), property(t.Schema, group.Schema, &schema)); err != nil {
			return nil, err
		}
		for _, c := range schema.Columns {
			table.columns = append(table.columns, c.complete(schema.under(t.under(group.csvwInherited))))
		}
		tables = append(tables, table)
	}
	return tables, nil
}

func readJSON(files fs.FS, name string, into any) error {
	text, err := DocumentIn(files, name).Text()
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), into)
}

func (c csvwColumn) complete(outer csvwInherited) csvwColumn {
	c.csvwInherited = c.under(outer)
	c.Name = cmp.Or(c.Name, cmp.Or(c.Titles...))
	var datatype struct{ Base, Format string }
	if json.Unmarshal(c.Datatype, &datatype) == nil && datatype.Base == "boolean" {
		c.truth, c.falsehood, _ = strings.Cut(datatype.Format, "|")
	}
	return c
}

// NameOf returns the name of the column whose propertyUrl ends so, or "".
func (t DescribedTable) NameOf(property string) string {
	if i := slices.IndexFunc(t.columns, func(c csvwColumn) bool { return strings.HasSuffix(c.Property, property) }); i >= 0 {
		return t.columns[i].Name
	}
	return ""
}

// ListSeparator parts the values of a cell that its metadata gives a separator.
const ListSeparator = "\t"

// value applies null, default, separator and a boolean's format to a cell.
func (c csvwColumn) value(cell string) string {
	cell = cmp.Or(trim(cell), c.Default.value)
	switch {
	case cell == "" || slices.Contains(c.Null.value, cell):
		return ""
	case c.Separator.value != "":
		values := slices.DeleteFunc(strings.Split(cell, c.Separator.value), func(v string) bool {
			return !isFilled(v) || slices.Contains(c.Null.value, trim(v))
		})
		return strings.Join(values, ListSeparator)
	case cell == c.truth:
		return "true"
	case cell == c.falsehood:
		return "false"
	}
	return cell
}

// virtualValue fills in the column's template from a row. Of an address, such
// as Glottolog's for a language, the last part is the value.
func (c csvwColumn) virtualValue(header, cells []string) string {
	var value strings.Builder
	for rest := cmp.Or(c.ValueURL, c.Default.value); rest != "" && value.Len() <= MaxWordRunes; {
		var literal, name string
		literal, rest, _ = strings.Cut(rest, "{")
		name, rest, _ = strings.Cut(rest, "}")
		value.WriteString(literal)
		if name != "" {
			value.WriteString(Row{Cells: cells}.Cell(slices.Index(header, strings.TrimLeft(name, "+#"))))
		}
	}
	return value.String()[strings.LastIndexAny(value.String(), "/#")+1:]
}
