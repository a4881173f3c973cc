package tagging

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/plugins/lib/filter"
)

// fencedLines marks the lines of Markdown's blocks of code. A fence that is never closed is only text.
// Tildes are not taken for one, since prose uses a row of them to part its scenes.
func fencedLines(lines []string) map[int]bool {
	code, start, fence := map[int]bool{}, 0, ""
	for n, line := range lines {
		line = strings.TrimSpace(line)
		info := strings.TrimLeft(line, "`")
		switch {
		case fence == "" && isFence(line):
			start, fence = n, strings.TrimSuffix(line, info)
		case fence != "" && strings.HasPrefix(line, fence) && info == "":
			for ; start <= n; start++ {
				code[start] = true
			}
			fence = ""
		}
	}
	return code
}

func isFence(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

// fenceWarning is for a filter. It cannot wait to see a fence closed, and one stray fence must not silence it.
const fenceWarning = "each line is tagged by itself, so Markdown's fenced code is tagged too; builtin/tag with --var model=FILE leaves it out"

// inlineCode matches code between backticks, or the destination of a link.
var inlineCode = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("`[^` ](?:[^`]*[^` ])?`" + `|\]\([^\s()]*[./#][^\s()]*\)`)
})

// stretches are pieces of a line, as bounds in code points.
type stretches [][2]int

// codeIn returns the code of a line. A backtick within a word is a letter, as in Hawai`i and o`zbek.
func codeIn(line string) (code stretches) {
	cased := func(r rune) bool { return unicode.IsLower(r) || unicode.IsUpper(r) } // Chinese puts no space around code.
	done, count := 0, 0
	for _, at := range inlineCode().FindAllStringIndex(line, -1) {
		before, _ := utf8.DecodeLastRuneInString(line[:at[0]])
		after, _ := utf8.DecodeRuneInString(line[at[1]:])
		from := count + utf8.RuneCountInString(line[done:at[0]])
		done, count = at[1], from+utf8.RuneCountInString(line[at[0]:at[1]])
		if line[at[0]] == ']' || !cased(before) && !cased(after) {
			code = append(code, [2]int{from, count})
		}
	}
	return code
}

func (s stretches) holds(p filter.Place) bool {
	return slices.ContainsFunc(s, func(at [2]int) bool { return p.Start < at[1] && at[0] < p.End })
}
