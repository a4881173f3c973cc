package corpus

import (
	"errors"
	"fmt"
	"strings"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

type bitextInputs struct {
	Recipient          lang.Language  `doc:"The borrowing language."`
	Donor              lang.Language  `doc:"The other language."`
	RecipientText      data.Text      `etymon:",optional" doc:"A file with a sentence on each line, or a folder of documents."`
	RecipientTokenised text.Tokens    `etymon:",optional" doc:"That file from corpus_tokens, to spare cutting it again for each donor."`
	DonorText          data.Text      `etymon:",optional" doc:"Its translation line by line, or a folder of comparable documents with the same file names."`
	Table              data.Table     `etymon:",optional" doc:"In place of the two texts: a table with a column for each language, headed by its code or name. An empty cell is untranslated."`
	Lexicon            []data.Lexicon `etymon:",optional" doc:"Donor word lists to segment by, if the donor is written without spaces."`
	RecipientLexicon   []data.Lexicon `etymon:",optional" doc:"The same for the recipient."`
}

type bitextOutputs struct {
	Bitext         text.Bitext `doc:"The pairs, as words in their standard spelling."`
	DonorTokenised text.Tokens `doc:"The donor's side cut into tokens, with nothing left out, for vocabulary to take in its place."`
	Pairs          int         `doc:"How many pairs of sentences or documents it holds."`
}

// Bitext is the stage "bitext".
var Bitext = sdk.Define("bitext", `Tokenise one set of parallel or comparable text.

It leaves out punctuation, numbers, words in a script that the language does not
use, and pairs with nothing on one side. A table that has no column for the
donor gives no pairs and a warning, so that one table can serve all donors.`,
	struct{}{}, makeBitext).Parallel()

func makeBitext(ctx *sdk.Context, _ struct{}, in bitextInputs, out *bitextOutputs) error {
	codes := [2]string{in.Recipient.Info().Code, in.Donor.Info().Code}
	if codes[0] == codes[1] {
		return sdk.ArgErrorf("donor", "the donor and the recipient are both %s", codes[0])
	}
	pairs, err := in.pairs(ctx, codes)
	if err != nil {
		return err
	}
	w := bitextWriter{sides: [2]side{{language: in.Recipient}, {language: in.Donor}}}
	for i, lexicons := range [][]data.Lexicon{in.RecipientLexicon, in.Lexicon} {
		w.sides[i].tokeniser, err = text.NewTokeniser(w.sides[i].language, lexicons, ctx.Threads())
		if err != nil {
			return err
		}
	}
	w.table, err = out.Bitext.CreateTable(codes[:]...)
	if err != nil {
		return err
	}
	donor := &w.sides[1]
	donor.tokenised, err = out.DonorTokenised.Create(donor.tokeniser)
	if err != nil {
		return errors.Join(err, w.table.Close())
	}
	err = w.sides[0].tokeniser.Precut(in.RecipientText, in.RecipientTokenised, func(cut text.Cutter) error {
		w.sides[0].cut, donor.cut = cut, donor.tokeniser.Tokenise
		return w.writeAll(ctx, pairs)
	})
	err = errors.Join(err, w.table.Close(), donor.tokenised.Close())
	if errors.Is(err, text.NoColumnError{Code: codes[1]}) {
		ctx.Warnf("the table %v", text.NoColumnError{Code: codes[1]})
		return nil
	}
	out.Pairs = w.written
	w.report(ctx)
	return err
}

type bitextWriter struct {
	sides            [2]side
	table            *data.TableWriter
	written, lacking int
}

// side is one language of a bitext.
type side struct {
	language       lang.Language
	tokeniser      *text.Tokeniser
	cut            text.Cutter
	tokenised      *text.TokenWriter // if the side is wanted so
	waiting        []string
	standard       []string // by form; empty if it is left out
	words, foreign int
}

func (w *bitextWriter) writeAll(ctx *sdk.Context, pairs aligned) error {
	size := 0
	for pair, err := range pairs {
		if err != nil {
			return err
		}
		for i, passage := range pair {
			w.sides[i].waiting = append(w.sides[i].waiting, passage)
			size += len(passage) + 1
		}
		if size >= text.BatchBytes {
			if err := errors.Join(ctx.Err(), w.flush()); err != nil {
				return err
			}
			size = 0
		}
	}
	return w.flush()
}

func (w *bitextWriter) flush() error {
	var cells [2][]string
	for i := range cells {
		var err error
		cells[i], err = w.sides[i].respell()
		if err != nil {
			return err
		}
	}
	for i, first := range cells[0] {
		switch second := cells[1][i]; {
		case len(first)+len(second) >= data.MaxLineBytes:
			return fmt.Errorf("a pair of passages is longer than the limit of %d MiB; split it", data.MaxLineBytes>>20)
		case first != "" && second != "":
			w.table.Write(first, second)
			w.written++
		case first != "" || second != "":
			w.lacking++
		}
	}
	return nil
}

// respell turns the waiting passages into words parted by spaces.
func (s *side) respell() ([]string, error) {
	lines, err := s.cut(s.waiting)
	if err != nil {
		return nil, err
	}
	s.waiting = s.waiting[:0]
	if s.tokenised != nil {
		s.tokenised.Write(lines)
	}
	fresh := s.tokeniser.Forms[len(s.standard):]
	readings, err := s.language.Read(text.Texts(fresh))
	if err != nil {
		return nil, err
	}
	generic := s.language.Info().Generic
	for i, reading := range readings {
		if fresh[i].Word == text.NoWord || reading.Romanised() || len(reading.Sounds) == 0 && !generic {
			reading.Standard = ""
		}
		s.standard = append(s.standard, reading.Standard)
	}
	cells := make([]string, len(lines))
	var words []string
	for i, line := range lines {
		words = words[:0]
		for _, form := range line.Tokens {
			if s.standard[form] != "" {
				words = append(words, s.standard[form])
			} else if s.tokeniser.Forms[form].Word != text.NoWord {
				s.foreign++
			}
		}
		s.words += len(words)
		cells[i] = strings.Join(words, " ")
	}
	return cells, nil
}

func (w *bitextWriter) report(ctx *sdk.Context) {
	for _, s := range w.sides {
		if s.foreign > s.words {
			ctx.Warnf("%d of %d words on the %[3]s side are not in the script of %[3]s; are the texts swapped?",
				s.foreign, s.foreign+s.words, s.language.Info().Name)
		}
	}
	say := ctx.Notef
	if w.written == 0 {
		say = ctx.Warnf
	}
	say("%d pairs; left out %d with one side empty, and %d words in a foreign script",
		w.written, w.lacking, w.sides[0].foreign+w.sides[1].foreign)
}
