// Package answers holds the stages that show a detector's answers to a person: as a
// page to read and to review in, and as a sheet to fill in.
package answers

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Stages returns the stages of this package.
func Stages() []sdk.Part { return []sdk.Part{Page, Review} }

// An answer is a row of the origins. Any of the further columns may be missing.
type answer struct {
	data.Origin
	columns map[string]int
	stem    *stem
}

func (a answer) cell(column string) string {
	if i, ok := a.columns[column]; ok && i < len(a.Extra) {
		return a.Extra[i]
	}
	return ""
}

// number is 0 for an empty cell.
func (a answer) number(column string) float64 {
	x, _ := strconv.ParseFloat(a.cell(column), 64)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0
	}
	return x
}

func (a answer) labelled() bool { return a.cell("evidence") == "label" }

func (a answer) roman() string {
	if strings.ContainsFunc(a.Word, func(r rune) bool { return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Common) }) {
		return a.cell("roman")
	}
	return ""
}

// A key tells homographs apart by their meanings.
type key struct{ form, meaning string }

// A stem is what gets one answer and takes one label: a word with its inflections.
type stem struct {
	key
	// head is the row that stands for it: the bare stem if that is listed, or else the first.
	head    int
	count   int
	example string
}

// vocabulary holds the answers in the order of their file, and their stems.
type vocabulary struct {
	answers []answer
	stems   map[key]*stem
}

func readVocabulary(file data.Origins) (vocabulary, error) {
	origins, header, err := file.Read()
	columns := map[string]int{}
	for i, name := range header {
		columns[name] = i
	}
	v := vocabulary{make([]answer, len(origins)), make(map[key]*stem, len(origins))}
	for row, o := range origins {
		a := answer{Origin: o, columns: columns}
		k := key{cmp.Or(a.cell("stem"), o.Word), o.Gloss}
		if v.stems[k] == nil {
			v.stems[k] = &stem{key: k, head: row}
		}
		a.stem = v.stems[k]
		a.stem.count += int(a.number("count"))
		a.stem.example = cmp.Or(a.stem.example, a.cell("example"))
		if o.Word == k.form {
			a.stem.head = row
		}
		v.answers[row] = a
	}
	return v, err
}

// queue returns the stems that have an answer but no label, the most useful to review
// first: those that are both doubtful and common. Names, acronyms and affixes come last.
// They are doubtful often, but teach the model little, and a dictionary seldom wants them.
func (v vocabulary) queue() []*stem {
	type ranked struct {
		*stem
		tier  int
		worth float64
	}
	var open []ranked
	for _, s := range v.stems {
		a := v.answers[s.head]
		if a.Origin.Origin == data.Unknown || a.labelled() {
			continue
		}
		r := ranked{stem: s, worth: (1 - a.Probability) * math.Log(2+float64(s.count))}
		if a.Name || isAcronym(a.Word) || isAffix(a.Word) {
			r.tier = 1
		}
		open = append(open, r)
	}
	slices.SortFunc(open, func(a, b ranked) int {
		return cmp.Or(a.tier-b.tier, cmp.Compare(b.worth, a.worth), strings.Compare(a.form, b.form), strings.Compare(a.meaning, b.meaning))
	})
	stems := make([]*stem, len(open))
	for i, r := range open {
		stems[i] = r.stem
	}
	return stems
}

// isAcronym reports whether a word has capitals and no small letters, or is a lone letter of an alphabet.
func isAcronym(word string) bool {
	if strings.ContainsFunc(word, unicode.IsLower) {
		return utf8.RuneCountInString(word) == 1
	}
	return strings.ContainsFunc(word, unicode.IsUpper)
}

// isAffix reports whether a word is short and bound. A longer one, such as Swahili -soma, is a stem.
func isAffix(word string) bool {
	const longest = 3 // letters
	bare := strings.TrimFunc(word, func(r rune) bool { return r == '=' || r == 'ـ' || unicode.Is(unicode.Dash, r) })
	return bare != word && utf8.RuneCountInString(bare) <= longest
}
