// Package printable keeps users' text from acting on a terminal.
package printable

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text writes each control character as JSON does, such as \u001b, so that
// it shows and does nothing. Tabs and the ends of lines stay.
func Text(text string) string {
	var b strings.Builder
	done := 0
	for i, r := range text {
		if unicode.IsControl(r) && r != '\t' && r != '\n' && !strings.HasPrefix(text[i:], "\r\n") {
			fmt.Fprintf(&b, `%s\u%04x`, text[done:i], r)
			done = i + utf8.RuneLen(r)
		}
	}
	return b.String() + text[done:]
}

// Writer applies [Text] to each write, which should hold whole characters.
type Writer struct{ To io.Writer }

func (w Writer) Write(p []byte) (int, error) {
	if _, err := io.WriteString(w.To, Text(string(p))); err != nil {
		return 0, err
	}
	return len(p), nil
}
