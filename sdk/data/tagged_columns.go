package data

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A tokenParser reads a line of [Tagged]. It returns no token for one that is passed over.
type tokenParser func(line string, withTags bool) (token, tag string, err error)

// tokenColumn returns the first column that does not number sentences or tokens.
func tokenColumn(head []string) (column int) {
	rows := make([][]string, len(head))
	for i, line := range head {
		rows[i] = splitColumns(line)
	}
	for isIndex(rows, column) {
		column++
	}
	return column
}

// isIndex reports whether a column has only ids, such as 7, 7., 1-7 or s7, and
// more than a tag follows it.
func isIndex(rows [][]string, column int) (followed bool) {
	prefix := func(fields []string) string { return strings.TrimRight(trim(fields[column]), "0123456789.-_:") }
	for _, fields := range rows {
		if column+1 >= len(fields) || !strings.ContainsAny(fields[column], digitSets[plainDigits]) || prefix(fields) != prefix(rows[0]) {
			return false
		}
		_, tag := readTag(trim(fields[column+1]))
		followed = followed || !tag || len(fields) > column+2
	}
	return followed
}

// isTagHeader reports whether a line heads the columns, as in a table.
func isTagHeader(line string) bool {
	fields := foldAll(splitColumns(line))
	return len(fields) > 1 && slices.Contains([]string{"tag", "tags", "label", "labels", "bio", "loan"}, fields[len(fields)-1]) &&
		slices.ContainsFunc(fields, func(f string) bool { return slices.Contains([]string{"token", "tokens", "word", "form"}, f) })
}

// columnParser takes the token from this column, and the tag from the last.
func columnParser(column int) tokenParser {
	return func(line string, withTags bool) (token, tag string, err error) {
		fields := splitColumns(line)
		fields = fields[min(column, len(fields)-1):]
		token = cmp.Or(strings.Trim(fields[0], " "), fields[0])
		if token == `""""` || token == `","` { // as a spreadsheet saves these two
			token = token[1:2]
		}
		switch {
		case token == "":
			return "", "", fmt.Errorf("the line has no token before its tab")
		case !withTags:
			return token, Unlabelled, nil
		case len(fields) == 1:
			return "", "", fmt.Errorf("%.40q has no tag; write a token, a tab and its tag, or _ if it has not been judged", token)
		}
		tag, err = parseTag(trim(fields[len(fields)-1]))
		return token, tag, err
	}
}

func splitColumns(line string) []string {
	line = strings.TrimRight(line, " \t")
	if strings.Contains(line, "\t") {
		return strings.Split(line, "\t")
	}
	return strings.FieldsFunc(line, func(r rune) bool { return r == ' ' })
}

// conlluParser passes over ranges and empty nodes.
func conlluParser() tokenParser {
	var previous Token
	return func(line string, withTags bool) (token, tag string, err error) {
		word, err := parseToken(trim(line))
		if err != nil || word.IsRange() || word.IsEmpty() {
			return "", "", err
		}
		loan, source := miscValue(word, "Loan"), miscValue(word, "OrigLang")
		switch {
		case !withTags:
			tag = Unlabelled
		case loan != "":
			tag, err = parseTag(loan)
		case source == "":
			tag = Outside
		case source == miscValue(previous, "OrigLang") && areOneExpression(previous, word):
			tag = "I-" + source
		default:
			tag = "B-" + source
		}
		previous = word
		return word.Form, tag, err
	}
}

func miscValue(word Token, key string) string {
	for item := range strings.SplitSeq(word.Misc, "|") {
		if value, found := strings.CutPrefix(item, key+"="); found {
			return value
		}
	}
	return ""
}

// areOneExpression reports whether one of UD's relations for multiword
// expressions joins two neighbours. A compound may have its head on either side.
func areOneExpression(first, second Token) bool {
	relation := func(t Token) string { universal, _, _ := strings.Cut(t.Deprel, ":"); return universal }
	head := func(t Token) int { n, _ := strconv.Atoi(t.Head); return n }
	place, _ := strconv.Atoi(second.ID)
	return relation(first) == "compound" && head(first) >= place ||
		slices.Contains([]string{"flat", "fixed", "goeswith", "compound"}, relation(second)) && head(second) < place
}

func parseTag(text string) (string, error) {
	tag, ok := readTag(text)
	if !ok && (len(text) == 1 || len(text) > 1 && text[1] == '-') { // as b-eng is
		tag, ok = readTag(strings.ToUpper(text[:1]) + text[1:])
	}
	if !ok {
		return "", fmt.Errorf("the tag is %.40q; write O, B- or I- with a type as in B-rus, or _ for a token that has not been judged", text)
	}
	return tag, nil
}

// readTag brings a tag of any usual scheme to BIO. One without a type gets [Other].
func readTag(text string) (string, bool) {
	if text == Outside || text == Unlabelled {
		return text, true
	}
	place, kind, typed := strings.Cut(text, "-")
	if !typed {
		kind = Other
	}
	if kind == "" || strings.ContainsFunc(kind, unicode.IsSpace) {
		return "", false
	}
	switch place {
	case "B", "S", "U":
		return "B-" + kind, true
	case "I", "E", "L":
		return "I-" + kind, true
	}
	return "", false
}

// typeSpellings holds the first way in which each type came, whatever its capitals later.
type typeSpellings map[string]string

func (spellings typeSpellings) unify(s TaggedSentence) {
	for i, tag := range s.Tags {
		if place, kind, typed := strings.Cut(tag, "-"); typed {
			key := strings.ToLower(kind)
			spellings[key] = cmp.Or(spellings[key], kind)
			s.Tags[i] = place + "-" + spellings[key]
		}
	}
}

// UnifyTypes gives types that differ only in their capitals, as in B-ENG and
// B-eng, the spelling of the first. Within one file, reading has done so.
func UnifyTypes(texts ...[]TaggedSentence) {
	spellings := typeSpellings{}
	for _, text := range texts {
		for _, s := range text {
			spellings.unify(s)
		}
	}
}
