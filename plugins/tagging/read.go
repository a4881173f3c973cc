package tagging

import (
	"errors"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

type readSettings struct {
	Format string `choices:"auto,plain,columns" doc:"columns is CoNLL or CoNLL-U, with a token on each line. auto tells by the first 200 lines of each file."`
}

type readInputs struct {
	Text     []data.File    `doc:"Plain text (files or folders), CoNLL with or without tags, or CoNLL-U. Tags are not read."`
	Language lang.Language  `etymon:",optional" doc:"The language to tokenise plain text by."`
	Lexicon  []data.Lexicon `etymon:",optional" doc:"Its words, by which text without spaces is cut."`
	Train    []data.Tagged  `etymon:",optional" doc:"Tagged sentences, whose tokens serve as such words too."`
}

type readOutputs struct {
	Sentences  data.Tagged `doc:"The sentences, with every tag _. Tokens that were given stay as they are."`
	Lines      data.Text   `doc:"The lines of all the files in turn. A sentence that came in columns is a line."`
	Words      data.Words  `doc:"Each distinct word with its count."`
	Vocabulary data.Words  `doc:"The words of lexicon and train that are in scripts without spaces, for tag_pack."`
	Segments   bool        `doc:"Whether there are any."`
	Unspaced   bool        `doc:"Whether most words of the text are in such a script."`
}

// Read is the stage "tag_read".
var Read = sdk.Define("tag_read", `Cut text into sentences and tokens for tagging.

In plain text a sentence ends at a full stop or its like, and at the end of a line.`,
	readSettings{Format: "auto"}, read)

func read(ctx *sdk.Context, s readSettings, in readInputs, out *readOutputs) error {
	tokeniser, segments, err := in.tokeniser(out.Vocabulary, ctx.Threads())
	if err != nil {
		return err
	}
	var sentences []data.TaggedSentence
	var lines []string
	uncut := false
	for _, file := range in.Text {
		var more []data.TaggedSentence
		var moreLines []string
		var err error
		tagged := data.Tagged{File: file}
		if s.Format == "columns" || s.Format == "auto" && tagged.HasColumns() && !hasPhrases(tokeniser.Fresh(), segments, file) {
			more, err = data.Collect(tagged.Untagged())
			moreLines = joinTokens(more)
		} else {
			fresh := tokeniser.Fresh()
			more, moreLines, err = tokenise(ctx, fresh, data.Text{File: file})
			uncut = uncut || fresh.Uncut()
		}
		if err != nil {
			return err
		}
		sentences, lines = append(sentences, more...), append(lines, moreLines...)
	}
	var words []data.Word
	places, tokens := map[string]int{}, 0
	for _, sentence := range sentences {
		tokens += len(sentence.Tokens)
		for _, token := range sentence.Tokens {
			if !text.IsWord(token) {
				continue
			}
			if _, ok := places[token]; !ok {
				places[token], words = len(words), append(words, data.Word{Word: token})
			}
			words[places[token]].Count++
		}
	}
	if len(words) == 0 {
		return sdk.ArgErrorf("text", "it holds no words")
	}
	out.Segments, out.Unspaced = segments, mostlyUnspaced(words)
	if uncut {
		ctx.Warnf("%s", text.UncutAdvice)
	}
	ctx.Notef("%d tokens in %d sentences", tokens, len(sentences))
	return errors.Join(out.Words.Write(words), out.Lines.Write(slices.Values(lines)), out.Sentences.Write(slices.Values(sentences)))
}

func tokenise(ctx *sdk.Context, tokeniser *text.Tokeniser, file data.Text) (sentences []data.TaggedSentence, lines []string, err error) {
	for batch, err := range tokeniser.Batches(ctx, []data.Text{file}) {
		if err != nil {
			return nil, nil, err
		}
		for _, line := range batch {
			more := sentencesOf(tokeniser, line)
			if line.Text == "" { // it is empty, or came as tokens alone
				line.Text = strings.Join(joinTokens(more), " ")
			}
			sentences, lines = append(sentences, more...), append(lines, line.Text)
		}
	}
	return sentences, lines, nil
}

func sentencesOf(tokeniser *text.Tokeniser, line text.Line) (sentences []data.TaggedSentence) {
	for _, numbers := range tokeniser.Sentences(line.Tokens) {
		tokens := make([]string, len(numbers))
		for i, number := range numbers {
			tokens[i] = tokeniser.Forms[number].Text
		}
		sentences = append(sentences, data.TaggedSentence{Tokens: tokens})
	}
	return sentences
}
