package editdist

import (
	"math"
	"slices"
	"testing"
)

func TestAPackedLexiconGivesTheMatchesOfAWholeTrie(t *testing.T) {
	_, entries := randomLexicon(3000)
	entries = append(entries, entries[7], Entry{Weight: 1}) // a homophone, and a word without sounds
	var p Packer
	for _, e := range entries {
		p.Add(e.Segments)
	}
	packed, err := p.Lexicon()
	if err != nil {
		t.Fatal(err)
	}
	m := New(split("abcdefghijklmnopqrst"), flat, Options{ContextWeight: math.Inf(1)})
	grown, whole := m.Index(packed).Searcher(), m.Index(NewLexicon(entries)).Searcher()
	for i, e := range entries[:100] {
		word := slices.Delete(slices.Clone(e.Segments), i%3, i%3+1)
		if got, want := grown.Search(word, 3).Matches, whole.Search(word, 3).Matches; len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%v: got %v, want %v", word, got, want)
		}
	}
}

func TestDamagedCodesAreRefused(t *testing.T) {
	for damage, codes := range map[string][]byte{"no such segment": {2, 0}, "no end": {1, 0, 1}, "half a number": {0x81}, "a padded number": {0x81, 0, 0}} {
		if _, err := (Packed{Segments: []string{"a"}, Codes: codes}).Lexicon(); err == nil {
			t.Errorf("codes with %s are accepted", damage)
		}
	}
}
