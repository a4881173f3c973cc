package transliterate

import (
	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type transcribeInputs struct {
	Pairs data.Pairs    `doc:"Pairs of words in their own spellings."`
	From  lang.Language `doc:"The language of the sources."`
	To    lang.Language `doc:"The language of the targets."`
}

type transcribeOutputs struct {
	Pairs data.Pairs `doc:"The same pairs as IPA segments with spaces between them."`
}

// Transcribe is the transcribe_pairs stage.
var Transcribe = sdk.Define("transcribe_pairs",
	"Turn pairs of words into IPA, to learn or score sound changes rather than spellings.\n\n"+
		"A word that its language cannot read stays as it is.",
	struct{}{}, func(ctx *sdk.Context, _ struct{}, in transcribeInputs, out *transcribeOutputs) error {
		pairs, err := in.Pairs.Read()
		if err != nil {
			return err
		}
		var unread []string
		for side, l := range []lang.Language{in.From, in.To} {
			cells, words := make([]*string, len(pairs)), make([]string, len(pairs))
			for i := range pairs {
				cells[i] = []*string{&pairs[i].Source, &pairs[i].Target}[side]
				words[i] = *cells[i]
			}
			readings, err := l.Read(words)
			if err != nil {
				return err
			}
			for i, reading := range readings {
				if len(reading.Sounds) == 0 || len(reading.Unknown) > 0 && !reading.Transcribed {
					unread = append(unread, words[i])
				}
				if len(reading.Sounds) > 0 {
					*cells[i] = translit.Script{Spaced: true}.Join(reading.Sounds[0])
				}
			}
		}
		if len(unread) > 0 {
			ctx.Warnf("%d words have characters that their language lacks: %s", len(unread), examples(unread))
		}
		return out.Pairs.Write(pairs)
	})
