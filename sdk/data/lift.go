package data

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
)

// liftEntry is what is needed of an entry of LIFT 0.13 to 0.15, SIL's Lexicon
// Interchange Format, which FieldWorks and WeSay export.
type liftEntry struct {
	ID             string          `xml:"id,attr"`
	GUID           string          `xml:"guid,attr"`
	Traits         liftTraits      `xml:"trait"`
	Deleted        string          `xml:"dateDeleted,attr"`
	Lexeme         liftForms       `xml:"lexical-unit>form"`
	Citation       liftForms       `xml:"citation>form"`
	Pronunciations liftForms       `xml:"pronunciation>form"`
	Senses         []liftSense     `xml:"sense"`
	Etymologies    []liftEtymology `xml:"etymology"`

	line int
	end  int64 // the offset after </entry>
}

type liftSense struct {
	Category    liftTrait   `xml:"grammatical-info"`
	Glosses     liftForms   `xml:"gloss"`
	Definitions liftForms   `xml:"definition>form"`
	Subsenses   []liftSense `xml:"subsense"`
}

type liftEtymology struct {
	Type   string      `xml:"type,attr"`
	Source string      `xml:"source,attr"`
	Forms  liftForms   `xml:"form"`
	Traits liftTraits  `xml:"trait"`
	Fields []liftField `xml:"field"`
}

// liftField is named by its type in LIFT 0.13, and by its name in 0.15.
type liftField struct {
	Type  string    `xml:"type,attr"`
	Name  string    `xml:"name,attr"`
	Forms liftForms `xml:"form"`
}

type liftTraits []liftTrait

func (traits liftTraits) value(name string) string {
	if i := slices.IndexFunc(traits, func(t liftTrait) bool { return strings.EqualFold(t.Name, name) }); i >= 0 {
		return trim(traits[i].Value)
	}
	return ""
}

type liftTrait struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

// liftForm is text in one writing system, which a BCP 47 tag names.
type liftForm struct {
	System string   `xml:"lang,attr"`
	Text   liftText `xml:"text"`
}

type liftForms []liftForm

// liftText is text without the spans that mark up parts of it.
type liftText string

// UnmarshalXML implements [xml.Unmarshaler].
func (t *liftText) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	var text []byte
	for {
		token, err := d.Token()
		if errors.Is(err, io.EOF) { // the end of this element
			*t = liftText(strings.Join(strings.Fields(string(text)), " "))
			return nil
		}
		if err != nil {
			return err
		}
		if part, ok := token.(xml.CharData); ok {
			text = append(text, part...)
		}
	}
}

// written leaves out empty forms, and recordings, whose text is a file's name.
func (forms liftForms) written() liftForms {
	return slices.DeleteFunc(slices.Clone(forms), func(f liftForm) bool { return f.Text == "" || strings.Contains(f.System, "-x-audio") })
}

func (forms liftForms) in(system string) (texts []string) {
	for _, f := range forms {
		if f.System == system {
			texts = append(texts, string(f.Text))
		}
	}
	return texts
}

// first returns the first text in a writing system that passes, or "".
func (forms liftForms) first(passes func(system string) bool) string {
	if i := slices.IndexFunc(forms, func(f liftForm) bool { return passes(f.System) }); i >= 0 {
		return string(forms[i].Text)
	}
	return ""
}

func isPhonetic(system string) bool { return strings.Contains(system, "-fonipa") }

// headwords puts citation forms first, as a dictionary prints those.
// FieldWorks marks bound roots and clitics with signs that are no part of them.
func (e liftEntry) headwords() liftForms {
	forms := slices.Concat(e.Citation, e.Lexeme)
	if e.morphType() != "" {
		for i, f := range forms {
			forms[i].Text = liftText(strings.Trim(string(f.Text), "*=-"))
		}
	}
	return forms.written()
}

func (e liftEntry) morphType() string {
	return strings.ToLower(cmp.Or(e.Traits.value("morph-type"), e.Traits.value("MorphType")))
}

// meanings gives each sense's glosses, and its definitions in languages that have none.
func meanings(senses []liftSense) (all liftForms) {
	for _, s := range senses {
		glosses := s.Glosses.written()
		definitions := slices.DeleteFunc(s.Definitions.written(), func(d liftForm) bool { return glosses.in(d.System) != nil })
		all = append(all, slices.Concat(glosses, definitions, meanings(s.Subsenses))...)
	}
	return all
}

func (e liftEntry) category() string {
	for _, s := range e.Senses {
		if s.Category.Value != "" {
			return s.Category.Value
		}
	}
	return ""
}

func (e liftEntry) id() string { return cmp.Or(e.ID, e.GUID) }

// isWord leaves out deleted entries, and FieldWorks' morph types for affixes:
// prefix, suffix, infix, circumfix, simulfix, suprafix and three interfixes.
// Clitics and bound roots are borrowed as words are, so they stay.
func (e liftEntry) isWord() bool {
	return e.Deleted == "" && len(e.headwords()) > 0 && !strings.HasSuffix(e.morphType(), "fix")
}

// origin is that of the first etymology that names a source, or else [Other]
// if one is marked as borrowed.
func (e liftEntry) origin() (origin, etymon string) {
	for _, etymology := range e.Etymologies {
		switch source, form := etymology.origin(); {
		case source == Other && origin == "":
			origin, etymon = source, form
		case source != Other && source != "":
			return source, form
		}
	}
	return origin, etymon
}

// source is the language as free text. FieldWorks has a list of languages,
// which it writes as a trait, and a note; earlier releases had the attribute.
func (e liftEtymology) source() string {
	note := ""
	if i := slices.IndexFunc(e.Fields, func(f liftField) bool { return cmp.Or(f.Type, f.Name) == "languagenotes" }); i >= 0 {
		forms := e.Fields[i].Forms.written()
		note = cmp.Or(forms.first(func(system string) bool { return system == "en" }), forms.first(anyCell))
	}
	return cmp.Or(e.Traits.value("languages"), note, trim(e.Source))
}

// origin goes by the source language, since FieldWorks gives the type "proto"
// to loans too.
func (e liftEtymology) origin() (origin, etymon string) {
	source, kind := e.source(), strings.ToLower(e.Type)
	etymon = bareEtymon(e.Forms.written().first(anyCell))
	if source == "" {
		source, etymon = sourceInForm(e.Forms.written().first(anyCell), etymon)
	}
	reconstructed := strings.HasPrefix(etymon, "*") || strings.HasPrefix(strings.ToLower(source), "proto")
	switch {
	case kind == "inherited" || reconstructed && kind != "borrowed":
		return Native, ""
	case source == "" && kind == "borrowed":
		return Other, etymon
	}
	return source, etymon
}

// sourceInForm reads "English: shovel" or "Arabic?", typed where the form belongs.
// Only a common donor counts, since many a word is also some language's name.
func sourceInForm(form, etymon string) (source, rest string) {
	name, after, _ := strings.Cut(form, ":")
	name = strings.TrimRight(name, "? ")
	if !slices.Contains(strings.Fields(abbreviable), name) {
		return "", etymon
	}
	return name, bareEtymon(trim(after))
}

// bareEtymon takes the form from "packet (ship)" or "band?". What is left of a
// remark that was typed in its place is no etymon.
func bareEtymon(text string) string {
	const maxWords = 3
	if i := strings.IndexAny(text, "(?,;=“‘"); i > 0 {
		text = trim(text[:i])
	}
	if len(strings.Fields(text)) > maxWords || strings.ContainsAny(text, `":`) {
		return ""
	}
	return text
}

// NewXMLDecoder returns a decoder for the text of [File.OpenText], which is
// UTF-8 whatever its declaration says.
func NewXMLDecoder(text io.Reader) *xml.Decoder {
	decoder := xml.NewDecoder(text)
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return decoder
}

// readLIFT returns the entries that have a headword and were not deleted.
func (f File) readLIFT(text io.Reader) ([]liftEntry, error) {
	decoder := NewXMLDecoder(text)
	var entries []liftEntry
	for inside := false; ; {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		switch start, ok := token.(xml.StartElement); {
		case !ok:
		case !inside && start.Name.Local != "lift":
			return nil, f.Errorf(line, "is markup that starts with <%.40s>, and neither a table nor LIFT", start.Name.Local)
		case !inside:
			inside = true
		case start.Name.Local != "entry":
			err = decoder.Skip()
		default:
			entry := liftEntry{line: line}
			err = decoder.DecodeElement(&entry, &start)
			entry.end = decoder.InputOffset()
			if entry.isWord() {
				entries = append(entries, entry)
			}
		}
		if fault, ok := errors.AsType[*Error](err); ok {
			return nil, fault
		}
		line, _ = decoder.InputPos()
		switch {
		case errors.Is(err, io.EOF) && entries == nil:
			return nil, f.Errorf(0, "has no LIFT entries with a headword, other than affixes")
		case errors.Is(err, io.EOF):
			return entries, nil
		case err != nil:
			return nil, f.Errorf(line, "is not well-formed LIFT: %w", err)
		}
	}
}
