package lang

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// An orthography tells where the standard spelling of some languages differs from the generic reader's letters.
type orthography struct {
	languages []string // codes and families
	letters   []string // each a spelling, a space and its sounds
}

func orthographies() (all []orthography) {
	lines := strings.Split(string(must(fs.ReadFile(folders, "generic/orthographies.txt"))), "\n")
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" || strings.HasPrefix(line, "//") })
	for paragraph := range slices.Chunk(lines, 2) {
		all = append(all, orthography{strings.Fields(paragraph[0]), strings.Split(paragraph[1], ", ")})
	}
	return all
}

// adoptOrthographies takes the letters that are listed for a language's family, and then its own.
func (p *Pack) adoptOrthographies(code string) {
	all := orthographies()
	for _, name := range []string{iso.Family(code), code} {
		for _, o := range all {
			if slices.Contains(o.languages, name) {
				p.adoptLetters(o.letters)
			}
		}
	}
}

func (p *Pack) adoptLetters(letters []string) {
	for _, entry := range letters {
		spelling, sounds, _ := strings.Cut(entry, " ")
		_, roman, _ := p.alphabet.spell(spelling, nil)
		p.alphabet.replace(letter{spelling, must(p.notation.cell(sounds)), roman})
	}
}
