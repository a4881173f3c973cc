package loan_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/etymon-nlp/etymon/internal/fuzzjson"
	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
)

// FuzzModel damages one part of a model, which must then be refused or still judge.
func FuzzModel(f *testing.F) {
	for part := range byte(10) {
		f.Add([]byte{part}, part%2)
		f.Add([]byte{part, part / 2, part}, 1+part%2*8)
	}
	f.Fuzz(func(t *testing.T, path []byte, choice uint8) {
		w := invented()
		var m loan.Model
		if json.Unmarshal(fuzzjson.Replace(stored(), path, choice), &m) != nil || !m.Fits() {
			return
		}
		d := w.apply(&m, w.list.Words[natives-1:natives+1])
		for word, p := range d.Probabilities {
			if len(p) != len(d.Origins) {
				t.Fatalf("%d probabilities for %d origins", len(p), len(d.Origins))
			}
			d.Grounds(word, d.Source(word))
			for _, etymon := range d.Etymons(word, 0) {
				d.Align(word, 0, etymon)
			}
		}
		d.Donors[0].Correspondences()
	})
}

func TestStoredMatchesAreWholeOrRefused(t *testing.T) {
	w := invented()
	content := must(w.donors[0].Encode())
	if again := must(must(match.Decode(content, w.list)).Encode()); !slices.Equal(again, content) {
		t.Error("decoding has changed them")
	}
	for _, length := range []int{0, 1, len(content) / 2, len(content) - 1} {
		if _, err := match.Decode(content[:length], w.list); err == nil {
			t.Errorf("%d of %d bytes are accepted", length, len(content))
		}
	}
	if _, err := match.Decode(content, w.list.Recipient.List(w.list.Words[1:])); err == nil {
		t.Error("the matches of another list are accepted")
	}
}

// FuzzLexicon cuts a stored lexicon short or overwrites some bytes. It must then be refused or still be searched.
func FuzzLexicon(f *testing.F) {
	for at := range uint32(16) {
		f.Add(at*at*at*31, []byte{0x7f, 0xff, 0xff}, at%4 == 0)
	}
	f.Fuzz(func(t *testing.T, at uint32, damage []byte, cut bool) {
		w := invented()
		content := match.NewLexicon(w.list.Recipient, w.lexicons["qab"][:100]).Encode()
		at %= uint32(len(content))
		if cut {
			content = content[:at]
		}
		copy(content[at:], damage)
		lexicon, err := match.DecodeLexicon(content)
		switch {
		case err == nil && cut:
			t.Errorf("the first %d bytes are accepted", at)
		case err == nil:
			saved := w.donors[0].Adaptation
			saved.Alphabets = lexicon.Alphabets
			list := w.list.Recipient.List(w.list.Words[natives-1 : natives+1])
			must(match.Find(t.Context(), list, match.Input{Lexicon: lexicon, Saved: &saved}, loan.World().Substitutions, 1))
		}
	})
}

// FuzzMatches overwrites some bytes of stored matches, which must then be refused or still serve.
func FuzzMatches(f *testing.F) {
	for fromEnd := range uint32(8) {
		f.Add(5*fromEnd*fromEnd, []byte{0x7f, 0xff, 0xff})
	}
	f.Fuzz(func(_ *testing.T, fromEnd uint32, damage []byte) {
		w := invented()
		content := must(w.donors[0].Encode())
		copy(content[len(content)-1-int(fromEnd)%len(content):], damage)
		donor, err := match.Decode(content, w.list)
		if err != nil {
			return
		}
		donor = donor.Under(w.list, loan.World().Substitutions, donor.Adaptation)
		for _, m := range donor.Words {
			for _, c := range m.Candidates {
				_ = donor.Entries[c.Entry]
			}
		}
	})
}
