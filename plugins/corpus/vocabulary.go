// Package corpus holds the stages that read running text.
package corpus

import (
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// Stages returns the stages of this package.
func Stages() []sdk.Part { return []sdk.Part{Vocabulary, Bitext} }

type vocabularySettings struct {
	MinCount int `min:"1" doc:"Leave out words that occur less often than this."`
}

type vocabularyInputs struct {
	Language lang.Language  `doc:"The language of the corpus."`
	Corpus   []data.Text    `doc:"Running text: files or folders, compressed or not."`
	Lexicon  []data.Lexicon `etymon:",optional" doc:"Word lists to segment by, for a language written without spaces."`
}

type vocabularyOutputs struct {
	Words  data.Words `doc:"Each word with its count and an example sentence, commonest first."`
	Types  int        `doc:"How many words are listed."`
	Tokens int        `doc:"How many running words the corpus has."`
}

// Vocabulary is the stage "vocabulary".
var Vocabulary = sdk.Define("vocabulary", `List the words of a corpus, with counts and examples.

Spellings that the language treats as one word are counted together, and listed
as the corpus most often writes them. Punctuation and numbers are left out.`,
	vocabularySettings{MinCount: 1}, listVocabulary).Parallel()

func listVocabulary(ctx *sdk.Context, s vocabularySettings, in vocabularyInputs, out *vocabularyOutputs) error {
	tokeniser, err := text.NewTokeniser(in.Language, in.Lexicon, ctx.Threads())
	if err != nil {
		return err
	}
	var examples []example
	for batch, err := range tokeniser.Batches(ctx, in.Corpus) {
		if err != nil {
			return err
		}
		examples = append(examples, make([]example, len(tokeniser.Words)-len(examples))...)
		for _, line := range batch {
			collectExamples(tokeniser, line, examples)
		}
	}
	table, err := out.Words.CreateTable("word", "count", "example")
	if err != nil {
		return err
	}
	for _, word := range tokeniser.Ranked() {
		if out.Tokens += word.Count; word.Count >= s.MinCount {
			table.Write(word.Text, strconv.Itoa(word.Count), examples[word.Word].text)
			out.Types++
		}
	}
	if rare := len(tokeniser.Words) - out.Types; rare > 0 {
		ctx.Notef("%d words occur fewer than %d times and are left out", rare, s.MinCount)
	}
	ctx.Notef("%d distinct words in %d running words", out.Types, out.Tokens)
	return table.Close()
}

// A sentence makes a good example if its tokens number between these.
const shortExample, longExample = 5, 30

// example is the first good sentence that holds a word or, until there is one,
// the first sentence of any length.
type example struct {
	text string
	good bool
}

func collectExamples(t *text.Tokeniser, line text.Line, examples []example) {
	var starts []int // of the tokens in the line; most lines never need them
	quote := func(from, to int) string {
		if starts == nil {
			starts = tokenStarts(t, line)
		}
		end := min(starts[to-1]+len(t.Forms[line.Tokens[to-1]].Text), len(line.Text))
		return strings.Clone(strings.Join(strings.Fields(line.Text[starts[from]:end]), " "))
	}
	for start, sentence := range t.Sentences(line.Tokens) {
		good, whole := shortExample <= len(sentence) && len(sentence) <= longExample, ""
		for i, form := range sentence {
			word := t.Forms[form].Word
			if word == text.NoWord || examples[word].good || !good && examples[word].text != "" {
				continue
			}
			if len(sentence) > longExample {
				from, to := max(0, i-longExample/3), min(len(sentence), i+longExample/3)
				examples[word].text = quote(start+from, start+to)
				continue
			}
			if whole == "" {
				whole = quote(start, start+len(sentence))
			}
			examples[word] = example{whole, good}
		}
	}
}

func tokenStarts(t *text.Tokeniser, line text.Line) []int {
	starts, at := make([]int, len(line.Tokens)), 0
	for i, form := range line.Tokens {
		token := t.Forms[form].Text
		starts[i] = at
		if skip := strings.Index(line.Text[at:], token); skip >= 0 {
			starts[i], at = at+skip, at+skip+len(token)
		}
	}
	return starts
}
