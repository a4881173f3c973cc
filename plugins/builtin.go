// Package plugins lists the stages and languages that are built into etymon.
package plugins

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/answers"
	"github.com/etymon-nlp/etymon/plugins/augment"
	"github.com/etymon-nlp/etymon/plugins/command"
	"github.com/etymon-nlp/etymon/plugins/corpus"
	"github.com/etymon-nlp/etymon/plugins/detect"
	"github.com/etymon-nlp/etymon/plugins/dictionary"
	"github.com/etymon-nlp/etymon/plugins/embedding"
	"github.com/etymon-nlp/etymon/plugins/experiment"
	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/plugins/lexicon"
	"github.com/etymon-nlp/etymon/plugins/pos"
	"github.com/etymon-nlp/etymon/plugins/search"
	"github.com/etymon-nlp/etymon/plugins/tagging"
	"github.com/etymon-nlp/etymon/plugins/translate"
	"github.com/etymon-nlp/etymon/plugins/transliterate"
	"github.com/etymon-nlp/etymon/plugins/warning"
	"github.com/etymon-nlp/etymon/plugins/wordlist"
	"github.com/etymon-nlp/etymon/plugins/workbook"
	"github.com/etymon-nlp/etymon/sdk"
)

// Builtin returns every built-in stage and language.
func Builtin() []sdk.Part {
	return slices.Concat(
		command.Stages(),
		languages.All(),
		answers.Stages(),
		augment.Stages(),
		corpus.Stages(),
		detect.Stages(),
		dictionary.Stages(),
		embedding.Stages(),
		experiment.Stages(),
		lexicon.Stages(),
		pos.Stages(),
		search.Stages(),
		tagging.Stages(),
		translate.Stages(),
		transliterate.Stages(),
		warning.Stages(),
		wordlist.Stages(),
		workbook.Stages(),
	)
}
