package translate

import (
	"errors"
	"iter"

	"github.com/etymon-nlp/etymon/plugins/lib/bpe"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// maxWordBytes bounds the time to cut one word.
const maxWordBytes = 16 << 10

// Codes is a list of merges, in the format of subword-nmt.
type Codes struct{ data.File }

// Kind implements [data.Artefact].
func (Codes) Kind() data.Kind { return data.Kind{Name: "bpe codes", Version: 1, Ext: ".txt"} }

func (c Codes) read() (codes bpe.Codes, err error) {
	for line, err := range c.Lines() {
		if err != nil {
			return codes, err
		}
		if err := codes.ParseLine(line.Number, line.Text); err != nil {
			return codes, c.Errorf(line.Number, "%w", err)
		}
	}
	return codes, nil
}

type learnSettings struct {
	Merges   int `min:"0" max:"1000000" doc:"How many merges to learn. Each adds one piece to the vocabulary."`
	MinCount int `min:"1" doc:"Stop early when no pair of pieces occurs this often."`
}

type learnInputs struct {
	Text []data.Text `doc:"Tokenised text, with spaces between words. Give both languages for joint codes."`
}

type learnOutputs struct {
	Codes  Codes `doc:"The merges, as subword-nmt writes and reads them."`
	Merges int   `doc:"How many were learned."`
}

// LearnBPE is the stage "bpe_learn".
var LearnBPE = sdk.Define("bpe_learn", "Learn to cut words into frequent pieces, by byte pair encoding (Sennrich et al. 2016).",
	learnSettings{Merges: 10000, MinCount: 2}, learnBPE)

func learnBPE(ctx *sdk.Context, s learnSettings, in learnInputs, out *learnOutputs) error {
	var counts bpe.Counts
	for _, text := range in.Text {
		for line, err := range spacedLines(text) {
			if err != nil {
				return err
			}
			for word := range bpe.Words(line) {
				counts.Add(word, 1)
			}
		}
	}
	if counts.Len() == 0 {
		return sdk.ArgErrorf("text", "it holds no words")
	}
	codes := bpe.Learn(&counts, s.Merges, s.MinCount)
	out.Merges = len(codes.Merges)
	if out.Merges < s.Merges {
		ctx.Notef("stopped after %d merges, as no further pair occurs %d times", out.Merges, s.MinCount)
	}
	return data.Text(out.Codes).Write(codes.Lines())
}

type applyInputs struct {
	Codes Codes     `doc:"From bpe_learn, or from subword-nmt."`
	Text  data.Text `doc:"Tokenised text, with spaces between words."`
}

type applyOutputs struct {
	Text data.Text `doc:"The text, with @@ after each piece that does not end its word."`
}

// ApplyBPE is the stage "bpe_apply".
var ApplyBPE = sdk.Define("bpe_apply", "Cut the words of a text into pieces, as subword-nmt does.", struct{}{}, applyBPE)

func applyBPE(_ *sdk.Context, _ struct{}, in applyInputs, out *applyOutputs) error {
	codes, err := in.Codes.read()
	if err != nil {
		return err
	}
	encoder := bpe.NewEncoder(codes)
	w, err := createText(out.Text)
	if err != nil {
		return err
	}
	var cut []byte
	for line, err := range spacedLines(in.Text) {
		if err != nil {
			return errors.Join(err, w.close())
		}
		cut = append(encoder.AppendLine(cut[:0], line), '\n')
		_, _ = w.Write(cut) // close reports it
	}
	return w.close()
}

// spacedLines streams a text, and refuses a word that is too long.
func spacedLines(text data.Text) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for line, err := range text.Lines() {
			if len(line.Text) > maxWordBytes {
				for word := range bpe.Words(line.Text) {
					if len(word) > maxWordBytes {
						err = text.Errorf(line.Number, "a word is longer than the limit of %d bytes; put spaces between words", maxWordBytes)
					}
				}
			}
			if !yield(line.Text, err) || err != nil {
				return
			}
		}
	}
}
