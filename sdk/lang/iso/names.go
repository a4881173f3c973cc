package iso

import (
	_ "embed" // for the tables
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

//go:generate go run generate.go /usr/share/iso-codes/json/iso_639-3.json

// Below its header, each table has a code and an English name on a line. A code's first name is the one to show.
var (
	// customary has the names in common use that the standards lack. It is searched first.
	//
	//go:embed customary.tsv
	customary string
	//go:embed names.tsv
	standard string
)

const codeLetters = 3

// Name returns the English name for a code, or the code itself if it knows none.
func Name(code string) string {
	if name := listedName(code); name != "" {
		return name
	}
	if !strings.HasPrefix(code, protoPrefix) {
		return code
	}
	letters := []rune(code)
	for i, r := range letters {
		if i == 0 || letters[i-1] == '-' {
			letters[i] = unicode.ToUpper(r)
		}
	}
	return string(letters)
}

// listedName and exactName search the tables' text, which is quicker than indexing it for the few names of a run.
func listedName(code string) string {
	for _, table := range []string{customary, standard} {
		if _, rest, found := strings.Cut(table, "\n"+code+"\t"); found {
			name, _, _ := strings.Cut(rest, "\n")
			return name
		}
	}
	return ""
}

func exactName(name string) (code string) {
	for _, table := range []string{customary, standard} {
		at := strings.Index(table, "\t"+name+"\n")
		if at > len("code") && !strings.Contains(name, "\n") {
			return shared(table[at-codeLetters : at])
		}
	}
	return ""
}

// similarNames returns the languages whose names match at the first of these steps that finds any: in
// another case; without accents, apostrophes and hyphens; and also without a remark such as "(Kenya)".
func similarNames(name string) []string {
	if last, first, inverted := strings.Cut(name, ", "); inverted { // as catalogues write "Arabic, Standard"
		if codes := similarNames(first + " " + last); codes != nil {
			return codes
		}
	}
	index := nameIndex()
	if codes := index.lower[strings.ToLower(norm.NFC.String(name))]; codes != nil {
		return codes
	}
	// So short a text is more likely a slip for a code than a name without its accent.
	key := bareLetters(name)
	if len(key) <= codeLetters && !strings.ContainsAny(name, "'’ʼ") {
		return index.unqualified[key]
	}
	if codes := index.bare[key]; codes != nil {
		return codes
	}
	return index.unqualified[key]
}

// index has the codes by each of the keys that [similarNames] tries.
type index struct{ lower, bare, unqualified map[string][]string }

var nameIndex = sync.OnceValue(func() index {
	x := index{map[string][]string{}, map[string][]string{}, map[string][]string{}}
	add := func(to map[string][]string, key, code string) {
		if !slices.Contains(to[key], code) {
			to[key] = append(to[key], code)
		}
	}
	for _, table := range []string{customary, standard} {
		_, rows, _ := strings.Cut(table, "\n")
		for row := range strings.Lines(rows) {
			code, name := shared(row[:codeLetters]), row[codeLetters+1:len(row)-1]
			add(x.lower, strings.ToLower(norm.NFC.String(name)), code)
			add(x.bare, bareLetters(name), code)
			if short, _, qualified := strings.Cut(name, " ("); qualified {
				add(x.unqualified, bareLetters(short), code)
			}
		}
	}
	return x
})

func bareLetters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Mn, unicode.Lm) || strings.ContainsRune("'’‘- ", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(name))
}

const protoPrefix = "proto-"

// protoCode makes "Proto-West Germanic" proto-west-germanic. It returns "" for what is not such a name,
// as when a reconstructed word follows it.
func protoCode(name string) string {
	capitalised := strings.HasPrefix(name, "P")
	for _, word := range strings.Fields(name) {
		if capitalised && !unicode.IsUpper([]rune(word)[0]) {
			return ""
		}
	}
	code := strings.ToLower(strings.Join(strings.Fields(norm.NFC.String(name)), "-"))
	family, isProto := strings.CutPrefix(code, protoPrefix)
	if !isProto || family == "" || strings.ContainsFunc(family, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' }) {
		return ""
	}
	return code
}
