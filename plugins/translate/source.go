package translate

import (
	"path/filepath"

	"github.com/etymon-nlp/etymon/plugins/lib/unknown"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// sourceText is a text to translate, beside what is known of its words.
type sourceText struct {
	side
	lines   []unknown.Line
	trained map[string]int // the count of each key in the training text
	known   *lang.Vocabulary
}

// readSource segments by the headwords if there are no lexicons.
func readSource(ctx *sdk.Context, language lang.Language, lines []string, training []data.Text, lexicons []data.Lexicon, entries []unknown.Entry) (s sourceText, err error) {
	if len(lexicons) == 0 && len(entries) > 0 {
		file := data.File{Path: filepath.Join(ctx.TempDir(), "headwords.tsv"), Name: "the dictionary"}
		var rows [][]string
		for _, e := range entries {
			rows = append(rows, []string{e.Word, "1"})
		}
		if err := file.WriteTable([]string{"word", "count"}, rows); err != nil {
			return s, err
		}
		lexicons = []data.Lexicon{{File: file}}
	}
	if s.side, err = newSide(language, lexicons); err != nil {
		return s, err
	}
	if err := s.count(ctx, training); err != nil {
		return s, err
	}
	s.trained = s.counts()
	s.lines, err = s.tokenise(lines)
	s.known = s.vocabularyWith(entries)
	return s, err
}
