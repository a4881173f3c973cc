package match

import "testing"

func TestAPluralIsCitedOnlyIfTheLoanHasItsEnding(t *testing.T) {
	// A list of pronunciations may have the plural and lack the singular.
	d := &Donor{Entries: []Entry{{Word: "schools", Count: 10, Headword: true}, {Word: "school", Count: 90}}}
	for plural, want := range map[float32]int{0.1: 1, 2: 1, 50: 0} {
		m := &Matches{Candidates: []Candidate{{Entry: 0, Plain: plural}, {Entry: 1, Plain: 1}}}
		m.Candidates[0].Forms[Speech], m.Candidates[1].Forms[Speech] = "skulz", "skul"
		if got := d.Lemma(m, 0); got != want {
			t.Errorf("if the plural fits %v times as well, %s is cited", plural, d.Entries[got].Word)
		}
	}
}
