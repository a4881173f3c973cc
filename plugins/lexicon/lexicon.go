// Package lexicon holds the stage that reads a donor's word lists.
package lexicon

import (
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Stages returns the stages of this package.
func Stages() []sdk.Part { return []sdk.Part{Read} }

type settings struct {
	MaxSounds int `min:"1" max:"100" doc:"Entries with more sounds than this are phrases, and are skipped."`
}

type inputs struct {
	Language lang.Language  `doc:"The language of the lists."`
	Files    []data.Lexicon `doc:"Frequency lists, bare lists, CC-CEDICT, or tables with a word column and perhaps counts, IPA and glosses."`
}

type outputs struct {
	Lexicon data.SoundedLexicon `doc:"Each word once, in its standard spelling, with its sounds, count and gloss."`
	Words   int                 `doc:"How many words it holds."`
	Skipped int                 `doc:"How many entries were skipped."`
}

// Read is the stage "lexicon".
var Read = sdk.Define("lexicon", `Merge a language's word lists, and work out how each word sounds.

Spellings that the language treats as one word become one entry, with their
counts added. Entries in a foreign script are skipped and counted, but a list that
is mostly in Latin letters is read as a transcription. A list's own
IPA or pinyin comes first, without the detail that the language's pack leaves out.
The spelling's reading follows the IPA, since words are borrowed from print too.
Glosses lose their examples, and one such as "plural of X" becomes the gloss of X.`,
	settings{MaxSounds: 32}, read).Parallel()

// rightListShare is the least share of a list's entries that must be words of the
// language for the list to pass without a warning. A right list may have another script
// beside the usual one, as a Vietnamese dictionary has Chinese characters.
const rightListShare = 1.0 / 3

func read(ctx *sdk.Context, s settings, in inputs, out *outputs) error {
	m := merger{settings: s, language: in.Language, threads: ctx.Threads(), byNormal: map[string]*word{}, syllables: syllables{}, notation: newNotation(in.Language.Info().Generic)}
	for i, file := range in.Files {
		l, err := m.addList(file)
		if err != nil {
			return err
		}
		name := in.Language.Info().Name
		if l.isTranscription() {
			ctx.Warnf("list %d is not in the spelling of %s, and is read as a transcription; is it the right list?", i+1, name)
		} else if l.legible == 0 {
			return file.Errorf(0, "has no words in the script of %s", name)
		}
		if rightListShare*float64(l.entries) > float64(l.kept) {
			ctx.Warnf("only %d of the %d entries of list %d are words of %s; is it the right list?", l.kept, l.entries, i+1, name)
		}
		ctx.Progress(i+1, len(in.Files))
	}
	entries, err := m.entries()
	if err != nil {
		return err
	}
	out.Words, out.Skipped = len(entries), m.foreign+m.long
	ctx.Notef("%d words; skipped %d entries in a foreign script and %d too long", out.Words, m.foreign, m.long)
	return out.Lexicon.Write(entries)
}
