package unknown

import "slices"

// A Method is how a word was translated.
type Method string

// The methods, in the order in which they are tried.
const (
	ByEntry    Method = "dictionary"
	ByStem     Method = "stem"
	BySpelling Method = "spelling"
	ByCopy     Method = "copy"
)

// An Entry is a headword, in its normal spelling, with its first sense.
type Entry struct{ Word, Translation string }

// A Glossary translates a word by its own first entry, or else by one with its stem.
type Glossary struct{ ofWord, ofStem map[string]string }

// NewGlossary takes the stem of each entry's headword.
func NewGlossary(entries []Entry, stems []string) Glossary {
	g := Glossary{map[string]string{}, map[string]string{}}
	for i, e := range slices.Backward(entries) {
		g.ofWord[e.Word], g.ofStem[stems[i]] = e.Translation, e.Translation
	}
	return g
}

// LookUp returns no method if it finds nothing.
func (g Glossary) LookUp(f Form) (translation string, method Method) {
	switch {
	case g.ofWord[f.Key] != "":
		return g.ofWord[f.Key], ByEntry
	case g.ofWord[f.Stem] != "":
		return g.ofWord[f.Stem], ByStem
	case g.ofStem[f.Stem] != "":
		return g.ofStem[f.Stem], ByStem
	}
	return "", ""
}
