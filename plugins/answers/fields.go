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

// leastCosine is how near a gloss must be to a typical word to share its field. In the
// space of meanings, unrelated words are near 0.
const leastCosine = 0.6

// An anchor is a typical word of a field.
type anchor struct {
	meaning.Vector
	field int
}

// semanticFields gives each gloss the field of the typical word that is nearest to it, or -1.
// Glosses that are not English find a few by chance, so there are no fields unless a third do.
func semanticFields(glosses []string) (names []string, fields []int) {
	if !slices.ContainsFunc(glosses, func(gloss string) bool { return gloss != "" }) {
		return []string{}, []int{}
	}
	names, anchors := readFields()
	fields, known, placed := make([]int, len(glosses)), map[string]int{"": -1}, 0
	for i, gloss := range glosses {
		field, ok := known[gloss]
		if !ok {
			field = nearestField(anchors, gloss)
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

func readFields() (names []string, anchors []anchor) {
	for line := range strings.Lines(fieldList) {
		name, words, _ := strings.Cut(line, ":")
		for word := range strings.FieldsSeq(words) {
			vector, _ := meaning.English().Meaning(word).Centre() // an unknown word is near nothing
			anchors = append(anchors, anchor{vector, len(names)})
		}
		names = append(names, name)
	}
	return names, anchors
}

func nearestField(anchors []anchor, gloss string) int {
	centre, known := meaning.English().Meaning(gloss).Centre()
	if !known {
		return -1
	}
	field, best := -1, float32(leastCosine)
	for i := range anchors {
		cosine := centre.Cosine(&anchors[i].Vector)
		if cosine > best {
			field, best = anchors[i].field, cosine
		}
	}
	return field
}
