// Package iso turns the names by which people know a language into its
// ISO 639-3 code.
package iso

import (
	_ "embed" // for names.tsv
	"strings"

	"golang.org/x/text/language"
)

//go:generate go run generate.go

// names has a line of code and English name for each language of the Unicode
// CLDR.
//
//go:embed names.tsv
var names string

// otherNames has the same form. It is searched first.
const otherNames = "cmn\tMandarin Chinese\ncmn\tMandarin\nfas\tPersian\nfas\tFarsi\nuig\tUyghur\nuig\tUighur\n" +
	"ben\tBengali\nkir\tKyrgyz\nkir\tKirghiz\ntgl\tTagalog\nnor\tNorwegian\nhbs\tSerbo-Croatian\nipa\tIPA\n"

// Code returns the ISO 639-3 code for an ISO 639-3 or 639-1 code or an English
// name, in any case. A macrolanguage and its standard variety share one code:
// ara, cmn, fas. The name "ipa", for transcribed data, is its own code.
func Code(name string) (string, bool) {
	name = strings.ToLower(strings.TrimSpace(name))
	if name == "ipa" {
		return name, true
	}
	if base, err := language.ParseBase(name); err == nil && name != "und" {
		return usual(base.ISO3()), true
	}
	for _, table := range []string{otherNames, names} {
		for line := range strings.Lines(table) {
			if strings.EqualFold(line[4:len(line)-1], name) {
				return usual(line[:3]), true
			}
		}
	}
	return "", false
}

func usual(code string) string {
	switch code {
	case "zho":
		return "cmn"
	case "arb":
		return "ara"
	case "pes":
		return "fas"
	}
	return code
}

// Name returns the English name for an ISO 639-3 code, or the code itself if
// it knows none.
func Name(code string) string {
	for _, table := range []string{otherNames, names} {
		for line := range strings.Lines(table) {
			if line[:3] == code {
				return line[4 : len(line)-1]
			}
		}
	}
	return code
}
