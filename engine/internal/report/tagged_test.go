package report

import (
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/engine/internal/history"
)

func taggedPage(t *testing.T, content string) string {
	c := openCache(t)
	return build(t, c, &history.Record{Outputs: []history.Output{output(t, c, "tagged.conll", "tagged", content)}})
}

func TestTaggedTextIsColouredAndStaysText(t *testing.T) {
	page := taggedPage(t, "<b>\tO\nbig\tB-ENG\ndata\tI-ENG\n<i>\tB-a\"b\n\nnada\tO\n")
	for _, want := range []string{
		`<p dir="auto">&lt;b&gt; <mark class="t0" data-type="ENG">big data</mark> <mark class="t1" data-type="a&#34;b">&lt;i&gt;</mark> </p>`,
		`<p dir="auto" class="plain">nada </p>`,
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func TestLongTaggedTextIsCutButCountedWhole(t *testing.T) {
	for sentence, want := range map[string]string{"ok\tB-ENG\n\n": "without its last 5 sentences", "ok\tB-ENG\n": "only the start of the text."} {
		page := taggedPage(t, strings.Repeat(sentence, maxTaggedTokens+5))
		if shown := strings.Count(page, `data-type="ENG"`); shown != maxTaggedTokens || !strings.Contains(page, want) || !strings.Contains(page, "</mark> 30,005") {
			t.Errorf("%q: %d spans are shown, or the page lacks %q or the count", sentence, shown, want)
		}
	}
}
