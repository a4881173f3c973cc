package answers

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/meaning"
)

// fieldList names the semantic fields, which follow those of Haspelmath and Tadmor
// (2009), each with some typical English words. The words are model-labelled.
//
//go:embed fields.txt
var fieldList string

// A gloss belongs to the field that lists it, or else to the one whose nearest few words
// have the greatest mean cosine with it, if that is enough. Unrelated words are near 0.
const (
	neighbours  = 3
	leastCosine = 0.5
	sameCosine  = 0.98
)

// semanticFields gives each gloss the place of its field, or -1.
// Glosses that are not English find a few by chance, so there are no fields unless a third do.
func semanticFields(glosses []string) (names []string, fields []int) {
	if !slices.ContainsFunc(glosses, func(gloss string) bool { return gloss != "" }) {
		return []string{}, []int{}
	}
	names, typical := readFields()
	fields, known, placed := make([]int, len(glosses)), map[string]int{"": -1}, 0
	for i, gloss := range glosses {
		field, ok := known[gloss]
		if !ok {
			field = nearestField(typical, gloss)
			known[gloss] = field
		}
		if !ok && field >= 0 {
			placed++
		}
		fields[i] = field
	}
	if 3*placed < len(known) {
		return []string{}, []int{}
	}
	return names, fields
}

func readFields() (names []string, typical [][]meaning.Vector) {
	for line := range strings.Lines(fieldList) {
		name, words, _ := strings.Cut(line, ":")
		var vectors []meaning.Vector
		for word := range strings.FieldsSeq(words) {
			vector, _ := meaning.English().Meaning(word).Centre() // an unknown word is near nothing
			vectors = append(vectors, vector)
		}
		names, typical = append(names, name), append(typical, vectors)
	}
	return names, typical
}

func nearestField(typical [][]meaning.Vector, gloss string) int {
	centre, known := meaning.English().Meaning(gloss).Centre()
	if !known {
		return -1
	}
	nearest, best := -1, float32(leastCosine)
	for field, vectors := range typical {
		var top [neighbours]float32 // in falling order
		for i := range vectors {
			cosine := centre.Cosine(&vectors[i])
			for rank := range top {
				top[rank], cosine = max(top[rank], cosine), min(top[rank], cosine)
			}
		}
		if top[0] > sameCosine {
			return field
		}
		mean := float32(0)
		for _, cosine := range top {
			mean += cosine / neighbours
		}
		if mean > best {
			nearest, best = field, mean
		}
	}
	return nearest
}
