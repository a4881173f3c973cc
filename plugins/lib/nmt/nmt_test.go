package nmt

import (
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/unknown"
)

// textOf takes tokens that are parted by a space, or by | where the line has none.
func textOf(lines ...string) (t Text) {
	for _, written := range lines {
		line, at := unknown.Line{Text: strings.ReplaceAll(written, "|", "")}, 0
		for token := range strings.FieldsSeq(strings.ReplaceAll(written, "|", " ")) {
			at += strings.Index(line.Text[at:], token) + len(token)
			line.Tokens, line.Spans = append(line.Tokens, int32(len(t.Forms))), append(line.Spans, unknown.Span{From: at - len(token), To: at})
			t.Forms = append(t.Forms, unknown.Form{Text: token, Key: token, Stem: token})
		}
		t.Lines = append(t.Lines, line)
	}
	return t
}

func TestOneWordyPairDoesNotSetTheExpectedLength(t *testing.T) {
	b := Bitext{textOf("a b", "b a", "a b"), textOf("x y x", "y x", strings.Repeat("x y ", 10))}
	s := New("eng", "rus", b, 10)
	s.Examples(b, 1)
	if s.Ratio != 1.5 {
		t.Errorf("the ratio is %v, want the median of 3/2, 2/2 and 20/2", s.Ratio)
	}
}

func TestARunOfNumbersAndForeignWordsIsCopiedWhole(t *testing.T) {
	source := textOf("результат был 27|:|37|, в New York")
	glossary := unknown.NewGlossary([]unknown.Entry{{Word: "был", Translation: "was"}}, []string{"был"})
	got := source.sentences(&glossary)[0]
	if want := []string{"", "was", "27:37", "", "", "New York"}; !slices.Equal(got.translations, want) {
		t.Errorf("the translations are %q, want %q", got.translations, want)
	}
	if want := []string{"*результат", "*был", "27", ":", "37", ",", "*в", "New", "York"}; !slices.Equal(source.sentences(nil)[0].copies, want) {
		t.Errorf("without a glossary the copies are %q, want %q", source.sentences(nil)[0].copies, want)
	}
}
