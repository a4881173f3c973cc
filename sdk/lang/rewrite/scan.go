package rewrite

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// operators are the characters that need a backslash to stand for themselves.
const operators = "→/_#{},()*!=;∅"

const arrow = '→'

// token is an operator, or else a run of other characters.
type token struct {
	operator rune
	text     string
	escaped  bool // so it is neither a class nor 0
}

// scan splits a line into tokens, and returns the line without its comment.
func scan(line string) (tokens []token, code string, err error) {
	var word strings.Builder
	escaped := false
	flush := func() {
		if word.String() == "0" && !escaped {
			tokens = append(tokens, token{operator: '∅', text: "0"})
		} else if word.Len() > 0 {
			tokens = append(tokens, token{text: word.String(), escaped: escaped})
		}
		word.Reset()
		escaped = false
	}
	rest, end := line, 0 // of the code, which may be an escaped space
	for rest != "" && !strings.HasPrefix(rest, "//") {
		r, size := utf8.DecodeRuneInString(rest)
		if strings.HasPrefix(rest, "->") {
			r, size = arrow, 2
		}
		switch {
		case r == '\\':
			r, size, err = unescape(rest)
			if err != nil {
				return nil, "", err
			}
			word.WriteRune(r)
			escaped = true
		case unicode.IsSpace(r) || r == ',':
			flush()
		case unicode.Is(unicode.Bidi_Control, r): // editors add them around right-to-left letters
		case strings.ContainsRune(operators, r):
			flush()
			tokens = append(tokens, token{operator: r, text: rest[:size]})
		default:
			word.WriteRune(r)
		}
		rest = rest[size:]
		if escaped || !unicode.IsSpace(r) {
			end = len(line) - len(rest)
		}
	}
	flush()
	return tokens, strings.TrimLeftFunc(line[:end], unicode.IsSpace), nil
}

// unescape reads the escape that starts text.
func unescape(text string) (r rune, size int, err error) {
	if strings.HasPrefix(text, `\u`) || strings.HasPrefix(text, `\U`) {
		r, _, rest, err := strconv.UnquoteChar(text, 0)
		if err != nil {
			return 0, 0, errors.New(`\u needs four hexadecimal digits, as in \u200C`)
		}
		return r, len(text) - len(rest), nil
	}
	r, size = utf8.DecodeRuneInString(text[1:])
	if size == 0 {
		return 0, 0, errors.New("a backslash needs a character after it")
	}
	return r, 1 + size, nil
}

// Unescape replaces the backslash escapes of text, as [Parse] does.
func Unescape(text string) (string, error) {
	var plain strings.Builder
	for {
		before, _, found := strings.Cut(text, `\`)
		plain.WriteString(before)
		if !found {
			return plain.String(), nil
		}
		r, size, err := unescape(text[len(before):])
		if err != nil {
			return "", err
		}
		plain.WriteRune(r)
		text = text[len(before)+size:]
	}
}

func escapeAll(segments []string) []string {
	escaped := make([]string, len(segments))
	for i, segment := range segments {
		escaped[i] = escape(segment)
	}
	return escaped
}

func escape(segment string) string {
	if segment == Edge {
		return "#"
	}
	var b strings.Builder
	if segment == "0" || (isClassName(segment) && len(segment) > 1) {
		b.WriteByte('\\')
	}
	for _, r := range segment {
		switch {
		case r == ' ' || !unicode.IsGraphic(r) || unicode.IsSpace(r):
			if r > 0xFFFF {
				fmt.Fprintf(&b, `\U%08X`, r)
			} else {
				fmt.Fprintf(&b, `\u%04X`, r)
			}
		case r == '\\' || r == '>' || strings.ContainsRune(operators, r):
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	// A backslash before a capital U would start a number.
	if text := b.String(); strings.HasPrefix(text, `\U`) && segment[0] == 'U' {
		return `\u0055` + text[2:]
	}
	return b.String()
}

func isClassName(text string) bool {
	return text != "" && 'A' <= text[0] && text[0] <= 'Z' && !strings.ContainsFunc(text, func(r rune) bool {
		return r >= utf8.RuneSelf || (!unicode.IsLetter(r) && !unicode.IsDigit(r))
	})
}
