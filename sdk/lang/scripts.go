package lang

import (
	"io/fs"
	"path"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/sdk/lang/rewrite"
)

// scriptFolders has a folder of letters and rules for each script that the generic
// reader keeps apart from its main table. A folder is named for its scripts, as in Thai-Lao.
const scriptFolders = "generic/scripts"

// A scriptReader holds the rules that come before the generic reader's own in the
// words of some scripts. Such a word is romanised by its sounds, since its letters
// may be silent or out of order.
type scriptReader struct {
	letters       []*unicode.RangeTable
	sounds, roman ruleFile
}

// addScripts adds the letters and rules of [scriptFolders].
func (p *Pack) addScripts() {
	in := func(folder string) *loader {
		l := must(newLoader(must(fs.Sub(folders, folder))))
		l.Pack = p
		return l
	}
	roman := must(in(scriptFolders).rules("roman", rewrite.Characters))
	for _, entry := range must(fs.ReadDir(folders, scriptFolders)) {
		if !entry.IsDir() {
			continue
		}
		l := in(path.Join(scriptFolders, entry.Name()))
		must(l.table("letters", []string{"letter", "sound"}, l.addLetter))
		reader := scriptReader{sounds: must(l.rules("sounds", p.notation.split)), roman: roman}
		reader.sounds.name = entry.Name() + "/sounds.rules"
		for name := range strings.SplitSeq(entry.Name(), "-") {
			reader.letters = append(reader.letters, unicode.Scripts[name])
		}
		p.scriptReaders = append(p.scriptReaders, reader)
	}
}

// scriptReaderOf returns the first reader that has a letter of the word, or nil.
func (p *Pack) scriptReaderOf(word string) *scriptReader {
	if p.scriptReaders == nil {
		return nil
	}
	for _, r := range word {
		if r < '\u0700' { // from Latin to Arabic, which the main table has
			continue
		}
		for i := range p.scriptReaders {
			if unicode.In(r, p.scriptReaders[i].letters...) {
				return &p.scriptReaders[i]
			}
		}
	}
	return nil
}
