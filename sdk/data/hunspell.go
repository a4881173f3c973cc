package data

import (
	"slices"
	"strings"
)

// A .dic file of hunspell(5) gives the number of its words, and then lines of
// word/FLAGS, perhaps with fields such as po:noun. An indented line is a comment.

// isHunspell tells one by the number or, where that was cut off, by its flags.
func isHunspell(lines []Line) bool {
	lines = slices.DeleteFunc(slices.Clone(lines), func(l Line) bool { return isHunspellComment(l.Text) })
	if len(lines) < 2 {
		return false
	}
	var flagged, parted, alone int
	for _, line := range lines[1:] {
		word, flags, _ := strings.Cut(strings.Fields(line.Text)[0], "/")
		switch {
		case areAffixFlags(flags) && word != "" && !strings.ContainsAny(word, ",;"):
			flagged++
		case strings.ContainsAny(line.Text, "\t,;") || isNumber(line.Text[strings.LastIndexByte(line.Text, ' ')+1:]):
			parted++
		case !strings.Contains(trim(line.Text), " "):
			alone++
		}
	}
	switch first := strings.Fields(lines[0].Text); {
	case !isDigits(first[0]):
	case len(first) == 1:
		return flagged > 0 || 2*parted < len(lines)-1
	default: // hunspell ignores what follows the number.
		return 2*(flagged+alone) > len(lines)-1
	}
	return 10*flagged > len(lines) && parted == 0 && !slices.ContainsFunc(lines, func(l Line) bool { return strings.ContainsAny(l.Text, "\t ") }) &&
		!slices.Contains(append(foldAll(wordColumn.Aliases), wordColumn.Name), fold(lines[0].Text))
}

func isDigits(text string) bool {
	return text != "" && strings.Trim(text, digitSets[plainDigits]) == ""
}

func isHunspellComment(line string) bool {
	return isComment(line) || line[0] == '/' || line[0] == '\t'
}

// hunspellRows shows the words as a table.
func hunspellRows(next func() (Line, error)) func() (Row, error) {
	return headed([]string{"word"}, func() (Row, error) {
		line, err := next()
		if err != nil || isHunspellComment(line.Text) {
			return Row{}, err
		}
		word, _, _ := strings.Cut(strings.ReplaceAll(line.Text, `\/`, "\x00"), "/")
		word, _, _ = strings.Cut(word, "\t")
		if colon := strings.IndexByte(word, ':'); colon > 3 && word[colon-3] == ' ' { // before a field
			word = word[:colon-3]
		}
		if isDigits(trim(word)) || line.Number == 1 && isDigits(strings.Fields(line.Text)[0]) {
			return Row{}, nil
		}
		return Row{Line: line.Number, Cells: []string{strings.ReplaceAll(word, "\x00", "/")}}, nil
	})
}
