package embedding

import (
	"strings"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

type joinSettings struct {
	MaxWords int `min:"1" doc:"How many words to take from the start of each file, where the commonest are."`
}

type joinInputs struct {
	Recipient        lang.Language `doc:"The borrowing language."`
	Donor            lang.Language `doc:"The lending language."`
	RecipientVectors data.Vectors  `doc:"The recipient's pretrained vectors."`
	DonorVectors     data.Vectors  `doc:"The donor's, in the same space."`
}

type joinOutputs struct {
	Vectors data.Vectors `doc:"Both languages' vectors, for cle_candidates."`
}

// Join is the stage "cle_join".
var Join = sdk.Define("cle_join", `Take pretrained cross-lingual vectors in place of those of cle_train.

The two files must have been aligned, as MUSE's and fastText's aligned vectors are.
Vectors that were trained apart say nothing of each other's words.`, joinSettings{MaxWords: 200_000}, join)

func join(ctx *sdk.Context, s joinSettings, in joinInputs, out *joinOutputs) error {
	var joined data.Embedding
	for side, given := range []struct {
		language lang.Language
		file     data.Vectors
	}{recipient: {in.Recipient, in.RecipientVectors}, donor: {in.Donor, in.DonorVectors}} {
		vectors, err := given.file.Read()
		if err != nil {
			return err
		}
		if side == donor && vectors.Dim != joined.Dim {
			return given.file.Errorf(0, "has %d dimensions and the recipient's vectors %d, so they are not in one space", vectors.Dim, joined.Dim)
		}
		words := vectors.Words[:min(len(vectors.Words), s.MaxWords)]
		readings, err := given.language.Read(words)
		if err != nil {
			return err
		}
		info, seen := given.language.Info(), map[string]bool{}
		for row, r := range readings {
			// Such files hold numbers, and words of other languages.
			if !text.IsWord(words[row]) || len(r.Unknown) > 0 || r.Normal == "" || seen[r.Normal] || strings.Contains(r.Standard+r.Normal, " ") {
				continue
			}
			name := [...]string{recipient: r.Normal, donor: r.Standard}[side]
			seen[r.Normal], joined.Dim = true, vectors.Dim
			joined.Words, joined.Values = append(joined.Words, info.Code+":"+name), append(joined.Values, vectors.Vector(row)...)
		}
		if len(seen) == 0 {
			return given.file.Errorf(0, "has no words in the alphabet of %s", info.Name)
		}
		ctx.Notef("%d words of %s", len(seen), info.Name)
	}
	return out.Vectors.WriteBinary(joined)
}
