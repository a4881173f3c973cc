package match

import (
	"strings"
	"unicode/utf8"

	"gonum.org/v1/gonum/floats"
)

// Cited returns, for each candidate, the probability that it is the word to cite, if one of them is.
func (d *Donor) Cited(m *Matches) []float64 {
	shares := make([]float64, len(m.Candidates))
	for i := range m.Candidates {
		shares[d.lemma(m, i)] += d.glossedTerm(m, &m.Candidates[i])
	}
	if total := floats.Sum(shares); total > 0 {
		floats.Scale(1/total, shares)
	}
	return shares
}

// glossedTerm lets a word without a gloss share in the meaning of a rarer one with its stem.
// A dictionary may lack Spanish guerra, and have guerrear, "to wage war".
func (d *Donor) glossedTerm(m *Matches, c *Candidate) float64 {
	const share = 0.3
	e, term := &d.Entries[c.Entry], d.Term(m, c)
	if e.Gloss != "" {
		return term
	}
	for _, kin := range m.Candidates {
		if k := &d.Entries[kin.Entry]; k.Gloss != "" && k.Count < e.Count && shareStem(e.Word, k.Word) {
			kin.Ratios = c.Ratios
			term = max(term, share*d.Term(m, &kin))
		}
	}
	return term
}

// shareStem reports whether two words begin alike, up to an ending of the shorter.
func shareStem(a, b string) bool {
	const shortestStem, longestEnding = 3, 2 // letters
	if utf8.RuneCountInString(a) > utf8.RuneCountInString(b) {
		a, b = b, a
	}
	letters := []rune(strings.ToLower(a))
	return len(letters) >= shortestStem && strings.HasPrefix(strings.ToLower(b), string(letters[:max(shortestStem, len(letters)-longestEnding)]))
}

// lemma returns the place of the candidate that should be cited for one. Lists of frequencies and
// pronunciations have plurals and the like, and a channel soon learns to drop their endings. So
// an entry without a gloss gives way to a commoner word that it only adds such an ending to,
// unless the loan has the ending too.
func (d *Donor) lemma(m *Matches, candidate int) int {
	const nearly = 5 // an ending that the loan has makes it far likelier than this
	c := &m.Candidates[candidate]
	e := &d.Entries[c.Entry]
	if e.Gloss != "" {
		return candidate
	}
	for place, base := range m.Candidates {
		b := &d.Entries[base.Entry]
		if !b.Name && b.Count > e.Count && nearly*base.Plain >= c.Plain && base.Agreement >= c.Agreement &&
			strings.HasPrefix(string(c.Forms[Speech]), string(base.Forms[Speech])) {
			return place
		}
	}
	return candidate
}
