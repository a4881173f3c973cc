package iso

import (
	_ "embed" // for the table
	"slices"
	"strings"
)

// families lists, below its header, the groups whose members still share many inherited
// words, each with the codes of its better-known members. It has the groups of the built-in packs, and their cousins.
//
//go:embed families.tsv
var families string

// Family returns the name of a language's group, such as "Slavic", or "" if it knows none.
func Family(code string) string {
	_, rows, _ := strings.Cut(families, "\n")
	for row := range strings.Lines(rows) {
		name, codes, _ := strings.Cut(row, "\t")
		if strings.Contains(codes, code) && slices.Contains(strings.Fields(codes), code) {
			return name
		}
	}
	return ""
}

// stocks has the families whose branches still share a few words that anyone can recognise.
var stocks = map[string][]string{
	"Austronesian":  {"Javanese", "Malayic", "Philippine", "Polynesian"},
	"Indo-European": {"Albanian", "Armenian", "Baltic", "Celtic", "Germanic", "Hellenic", "Indo-Aryan", "Iranian", "Romance", "Slavic"},
}

// Stock returns the name of the larger family that a group is a branch of, or "" if it knows none.
func Stock(family string) string {
	for stock, branches := range stocks {
		if slices.ContainsFunc(branches, func(branch string) bool { return strings.EqualFold(branch, family) }) {
			return stock
		}
	}
	return ""
}
