package detect

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/adapt"
	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Adaptation is what has been learned of how one donor's words are borrowed. It
// holds the examples and not the probabilities, which take little time to
// estimate again for each fold.
type Adaptation struct{ data.File }

// Kind implements [data.Artefact].
func (Adaptation) Kind() data.Kind { return tableKind("adaptation") }

var adaptationHeader = []string{"row", "source", "target", "weight", "fold", "etymon"}

func (a Adaptation) read() (d adapt.Donor, err error) {
	d.Lending = adapt.Lending{Headword: 8, Reading: 1} // in a file that does not say
	d.Rarity = map[string]float64{}
	_, err = readTable(a.File, adaptationHeader, func(row data.Row) (struct{}, error) {
		target := strings.Fields(row.Get("target"))
		fold, err := row.Int("fold")
		if err != nil {
			return struct{}{}, err
		}
		weight, err := row.Float("weight")
		switch row.Get("row") {
		case "alphabet":
			d.Alphabet = adapt.NewAlphabet([][]string{target})
		case "headword":
			d.Lending.Headword = weight
		case "reading":
			d.Lending.Reading = weight
		case "rarity":
			d.Rarity[row.Get("target")] = weight
		case "mined":
			d.Mined = true
		case "stated":
			d.Stated = append(d.Stated, editdist.Edit{From: row.Get("source"), To: row.Get("target")})
		case "repair":
			d.Repairs = append(d.Repairs, editdist.Pair{Source: strings.Fields(row.Get("source")), Target: target, Weight: weight})
		case "loan":
			d.Loans = append(d.Loans, adapt.Word{Sounds: target, Fold: fold})
		case "example":
			pair := editdist.Pair{Source: strings.Fields(row.Get("source")), Target: target, Weight: weight}
			d.Examples = append(d.Examples, adapt.Example{Pair: pair, Fold: fold, Etymon: row.Get("etymon")})
		}
		return struct{}{}, err
	})
	return d, err
}

func (a Adaptation) write(d adapt.Donor) error {
	rows := [][]string{
		{"alphabet", "", strings.Join(d.Alphabet, " "), "", ""},
		{"headword", "", "", decimal(d.Lending.Headword)}, {"reading", "", "", decimal(d.Lending.Reading)},
	}
	if d.Mined {
		rows = append(rows, []string{"mined"})
	}
	for _, sound := range slices.Sorted(maps.Keys(d.Rarity)) {
		rows = append(rows, []string{"rarity", "", sound, decimal(d.Rarity[sound])})
	}
	for _, edit := range d.Stated {
		rows = append(rows, []string{"stated", edit.From, edit.To, "", ""})
	}
	for _, pair := range d.Repairs {
		rows = append(rows, []string{"repair", strings.Join(pair.Source, " "), strings.Join(pair.Target, " "), decimal(pair.Weight)})
	}
	for _, e := range d.Examples {
		rows = append(rows, []string{"example", strings.Join(e.Source, " "), strings.Join(e.Target, " "), decimal(e.Weight), strconv.Itoa(e.Fold), e.Etymon})
	}
	for _, loan := range d.Loans {
		rows = append(rows, []string{"loan", "", strings.Join(loan.Sounds, " "), "", strconv.Itoa(loan.Fold)})
	}
	return a.WriteTable(adaptationHeader, rows)
}
