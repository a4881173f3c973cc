package nmt

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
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

func TestAGuideRequiresEntriesCopiesAndPunctuation(t *testing.T) {
	source := textOf("Был результат 27|:|37|, в New York")
	source.Forms[0].Key = "был"
	s := &System{Spaced: true, Conventions: conventions{Marks: map[string]string{",": "،"}}}
	guide := &Guide{Glossary: unknown.NewGlossary([]unknown.Entry{{Word: "был", Translation: "there was"}}, []string{"был"})}
	var translations, copies []string
	for _, token := range s.sentences(source, guide)[0] {
		translations = append(translations, token.translation)
	}
	if want := []string{"▁There▁was", "", "▁27:37", "،", "", "▁New▁York"}; !slices.Equal(translations, want) {
		t.Errorf("the translations are %q, want %q", translations, want)
	}
	for _, token := range s.sentences(source, nil)[0] {
		copies = append(copies, token.copy+token.translation)
	}
	if want := []string{"*Был", "*результат", "27", ":", "37", ",", "*в", "New", "York"}; !slices.Equal(copies, want) {
		t.Errorf("without a guide the copies are %q, want %q", copies, want)
	}
}

func TestAMarkIsTranslatedOnlyByOneOfItsKind(t *testing.T) {
	b := Bitext{textOf(`a "|b|" –|c|)|?`), textOf("X «|y|»|, z|;|؟")}
	var links []align.Link
	for i := range int32(8) {
		links = append(links, align.Link{Source: i, Target: i})
	}
	got := learnConventions(b, [][]align.Link{links})
	if want := map[string]string{`▁"`: "▁«", `"`: "»", "?": "؟"}; !maps.Equal(got.Marks, want) || !got.Capitals {
		t.Errorf("got %v, want capitals and the marks %v", got, want)
	}
}

func TestMarksAreTranslatedByTheirPlace(t *testing.T) {
	c := conventions{Marks: map[string]string{`▁"`: "▁«", `"`: "»", "▁'": "▁«", "'": "»"}}
	for source, want := range map[string]string{
		`said (|"|No|"|)`: "▁(▁«»)",
		`players|' union`: "",
		`a '|b|' c`:       "▁«»",
		`莫|（|科|）`:         "▁()",
	} {
		line, got := textOf(source).Lines[0], ""
		for i := range line.Tokens {
			if !unknown.IsContent(line.Token(i)) {
				got += c.mark(line, i)
			}
		}
		if got != want {
			t.Errorf("the marks of %s are %q, want %q", source, got, want)
		}
	}
}

func TestAWordThatIsPointedAtStaysApartInAnUnspacedText(t *testing.T) {
	s := &System{Target: &subwords{Pieces: []string{"21", "日"}}}
	got := s.spell([]int32{0, reserved, 1, reserved + 1, 2, 3}, [pointers][]string{{"*January"}, {"*aged"}, {"*about"}, {"17,500"}})
	if want := "*January 21*aged日*about 17,500"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoSpaceFollowsAnOpeningMark(t *testing.T) {
	for line, want := range map[string]bool{"a (": true, "«": true, `a "`: true, "9-": true, `("`: true, "*pre-": false, `a"`: false, "a»": false, "a -": false, "a,": false, "": false} {
		if got := opensOnto(line); got != want {
			t.Errorf("opensOnto(%q) = %v", line, got)
		}
	}
}
