package detect

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Forms is a table of normalised words of the recipient, with their sounds.
type Forms struct{ data.File }

// Kind implements [data.Artefact].
func (Forms) Kind() data.Kind { return tableKind("forms", data.Words{}.Kind()) }

// A key tells homographs apart by the gloss that the user's list gives them, and by its
// pronunciation if the spelling cannot be read.
type key struct{ word, sense, spoken string }

// unspoken returns the key by which a label names the form.
func (k key) unspoken() key { return key{word: k.word, sense: k.sense} }

func (k key) compare(other key) int {
	return cmp.Or(strings.Compare(k.word, other.word), strings.Compare(k.sense, other.sense), strings.Compare(k.spoken, other.spoken))
}

type form struct {
	key
	sounds []string
	// gloss is the sense, perhaps with its English, or else what dictionaries and translations say.
	gloss string
	// These tell of the word and its inflections in the corpus. A name always has a capital there.
	count  int
	traits []string
	name   bool
	label
}

// A label has an origin, unless the word has none.
type label struct {
	origin, etymon string
	via            []string
}

var formHeader = []string{"word", "sense", "sounds", "gloss", "count", "traits", "origin", "via", "etymon", "spoken", "name"}

func (f Forms) read() ([]form, error) {
	return readTable(f.File, formHeader, func(row data.Row) (form, error) {
		count, err := row.Int("count")
		return form{
			key: key{row.Get("word"), row.Get("sense"), row.Get("spoken")}, name: row.Get("name") == "true", sounds: strings.Fields(row.Get("sounds")), gloss: cmp.Or(row.Get("gloss"), row.Get("sense")),
			count: count, traits: strings.Fields(row.Get("traits")), label: label{row.Get("origin"), row.Get("etymon"), strings.Fields(row.Get("via"))},
		}, err
	})
}

func (f Forms) write(forms []form) error {
	return writeTable(f.File, formHeader, forms, func(f form) []string {
		if f.gloss == f.sense {
			f.gloss = ""
		}
		return []string{f.word, f.sense, strings.Join(f.sounds, " "), f.gloss, strconv.Itoa(f.count), strings.Join(f.traits, " "), f.origin, strings.Join(f.via, " "), f.etymon, f.spoken, strconv.FormatBool(f.name)}
	})
}

// placesOf returns where each form is.
func placesOf(forms []form) map[key]int {
	places := make(map[key]int, len(forms))
	for i, f := range forms {
		places[f.key] = i
	}
	return places
}

func labelledOnly(forms []form) []form {
	return slices.DeleteFunc(slices.Clone(forms), func(f form) bool { return f.origin == "" })
}

func wordsOf(forms []form) []match.Word {
	return each(forms, func(f form) match.Word {
		return match.Word{Spelling: f.word, Sounds: f.sounds, Gloss: f.gloss, Sense: f.sense, Count: f.count, Name: f.name, Traits: f.traits}
	})
}
