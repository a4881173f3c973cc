package ipa_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

func TestSegment(t *testing.T) {
	for _, c := range []struct{ in, want, unknown string }{
		{"[ˈt͡ʃʰaː.ɡə]", "tʃʰ aː ɡ ə", ""},
		{"ʧʰa:gǝ", "tʃʰ aː ɡ ə", ""},
		{"k’a\u0303", "kʼ ã", ""},
		{"kaᵐba", "k a ᵐb a", ""},
		{"ⁿdʒa", "ⁿdʒ a", ""},
		{"r u + x i", "r u x i", ""},
		{"t sa tsa", "t s a ts a", ""},
		{"k͡pa²¹⁴ma˥˩", "kp a ²¹⁴ m a ˥˩", ""},
		{"iç", "i ç", ""},
		{"\u0301aةb", "a b", "\u0301ة"},
		{"ʰ", "", "ʰ"},
	} {
		got, unknown := ipa.Segment(c.in)
		if strings.Join(got, " ") != c.want || string(unknown) != c.unknown {
			t.Errorf("Segment(%q) = %q, %q; want %q, %q", c.in, got, string(unknown), c.want, c.unknown)
		}
	}
}

func TestDescribe(t *testing.T) {
	for segment, want := range map[string]string{
		"b": "voiced bilabial stop", "g": "voiced velar stop", "ç": "palatal fricative",
		"t͡ʃʰ": "aspirated postalveolar affricate", "tɬ": "lateral alveolar affricate",
		"ᵐb": "voiced nasalised bilabial stop", "mb": "voiced nasalised bilabial stop",
		"t̪ʼ": "glottalised dental stop", "n̥": "alveolar nasal", "kp": "rounded velar stop",
		"yː": "rounded long close front vowel", "ai̯": "diphthong open central vowel",
		"ɛ̃": "nasalised open-mid front vowel", "⁵¹": "tone", "ة": "", "": "", "ː": "",
	} {
		if got, ok := ipa.Describe(segment); got.String() != want || ok != (want != "") {
			t.Errorf("Describe(%q) = %q, %v; want %q", segment, got, ok, want)
		}
	}
}

const letters = "pbtdʈɖcɟkɡqɢʔmɱnɳɲŋɴʙrʀⱱɾɽɸβfvθðszʃʒʂʐçʝxɣχʁħʕhɦɬɮʋɹɻjɰlɭʎʟʘǀǃǂǁɓɗʄɠʛʍwɥʜʢʡɕʑɺɧ" +
	"iyɨʉɯuɪʏʊeøɘɵɤoəɛœɜɞʌɔæɐaɶɑɒ"

func TestEveryLetterOfTheChartIsDistinct(t *testing.T) {
	seen := map[ipa.Features]rune{}
	for _, r := range letters {
		f, ok := ipa.Describe(string(r))
		if other, taken := seen[f]; !ok || taken {
			t.Errorf("%c is %q, as is %c", r, f, other)
		}
		seen[f] = r
	}
}

func TestDistanceRanksNeighboursFirst(t *testing.T) {
	for _, row := range []string{
		"p pʰ b m s a", "q k x n", "tʃ tɕ ʃ k m", "i ɪ e u ɑ k", "w u a t", "r ɾ l k", "χ x h f", "a V t", "n ŋ k",
	} {
		segments := strings.Fields(row)
		for i := 1; i < len(segments); i++ {
			near, far := ipa.Distance(segments[0], segments[i-1]), ipa.Distance(segments[0], segments[i])
			if near >= far {
				t.Errorf("%s: %s is at %g, but %s at %g", segments[0], segments[i-1], near, segments[i], far)
			}
		}
	}
}

func TestDistanceIsSymmetricAndBounded(t *testing.T) {
	segment := rapid.StringMatching("[" + letters + "][ːʰʲ\u0303]?")
	rapid.Check(t, func(t *rapid.T) {
		a, b := segment.Draw(t, "a"), segment.Draw(t, "b")
		if d := ipa.Distance(a, b); d != ipa.Distance(b, a) || d < 0 || d > 1 || (d == 0) != (a == b) {
			t.Fatalf("distance %g, and back %g", d, ipa.Distance(b, a))
		}
	})
}

func TestSegmentsAreStable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		segments, _ := ipa.Segment(rapid.StringMatching("["+letters+"ːʰʲ\u0303ˈ. ж]*").Draw(t, "text"))
		again, unknown := ipa.Segment(strings.Join(segments, " "))
		if !slices.Equal(segments, again) || unknown != nil {
			t.Fatalf("%q became %q and %q", segments, again, unknown)
		}
	})
}
