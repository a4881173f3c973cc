package match

import (
	"math"
	"testing"
)

func TestAPluralIsCitedOnlyIfTheLoanHasItsEnding(t *testing.T) {
	// A list of pronunciations may have the plural and lack the singular.
	d := &Donor{Entries: []Entry{{Word: "schools", Count: 10, Headword: true}, {Word: "school", Count: 90}}}
	for plural, want := range map[float32]int{0.1: 1, 2: 1, 50: 0} {
		m := &Matches{Candidates: []Candidate{{Entry: 0, Plain: plural}, {Entry: 1, Plain: 1}}}
		m.Candidates[0].Forms[Speech], m.Candidates[1].Forms[Speech] = "skulz", "skul"
		if got := d.lemma(m, 0); got != want {
			t.Errorf("if the plural fits %v times as well, %s is cited", plural, d.Entries[got].Word)
		}
	}
}

func TestAWordWithoutAGlossSharesInThatOfARarerWordWithItsStem(t *testing.T) {
	unknown := float32(math.NaN())
	// The verb's term is 0.8 × 1 × 1. The noun's own is 0.2 × 0.001 × 10, and 0.3 × 0.8 × 10 by the verb's meaning.
	m := &Matches{Synonyms: 1, Candidates: []Candidate{
		{Entry: 0, Meant: 1, Relatedness: unknown, Ratios: [Media]float32{1}},
		{Entry: 1, Weight: 0.001, Relatedness: unknown, Ratios: [Media]float32{10}},
	}}
	for noun, want := range map[*Entry]float64{
		{Word: "guerra", Count: 900}: 0.75, {Word: "guerra", Count: 2}: 0.0025, {Word: "gorra", Count: 900}: 0.0025, {Word: "guerra", Count: 900, Gloss: "cap"}: 0.0025,
	} {
		d := &Donor{Entries: []Entry{{Word: "guerrear", Count: 5, Gloss: "to wage war"}, *noun}}
		m.Candidates[0].Forms[Speech], m.Candidates[1].Forms[Speech] = "gerear", "gera"
		if got := d.Cited(m)[1]; math.Abs(got-want) > 1e-4 {
			t.Errorf("%v is cited with probability %.4f, want %v", *noun, got, want)
		}
	}
}
