// Package tagging holds the stages that tag loanwords in running text.
package tagging

import (
	"github.com/etymon-nlp/etymon/plugins/lib/postag"
	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// Stages returns the stages of this package.
func Stages() []sdk.Part {
	return []sdk.Part{
		Read, Labels, Match, Tag, Network, Score, Project, Pack, Contents, Unpack, Apply,
	}
}

func orGeneric(l lang.Language) lang.Language {
	if l == nil {
		return lang.Generic("und")
	}
	return l
}

// vocabularyOf counts the forms that have each normal spelling, to guide stemming.
func vocabularyOf(language lang.Language, forms []string) (*lang.Vocabulary, error) {
	normal, err := language.Normalise(forms)
	known := &lang.Vocabulary{Counts: make(map[string]int, len(normal))}
	for _, word := range normal {
		known.Counts[word]++
	}
	return known, err
}

// describe normalises and stems forms. With no known vocabulary, they are their own.
func describe(language lang.Language, forms []string, known *lang.Vocabulary) (words []spantag.Word, err error) {
	if known == nil {
		if known, err = vocabularyOf(language, forms); err != nil {
			return nil, err
		}
	}
	described, err := postag.DescribeAmong(language, forms, known)
	for _, w := range described {
		words = append(words, spantag.Word{Form: w.Form, Normal: w.Normal, Stem: w.Stem, Lexical: text.IsWord(w.Form)})
	}
	return words, err
}

// openLabeller returns nil if no model was given.
func openLabeller(m data.POSModel, language lang.Language, forms []string) (*postag.Labeller, error) {
	if !m.Given() {
		return nil, nil
	}
	model, err := data.Decode(m.File, postag.Read)
	if err != nil {
		return nil, err
	}
	return postag.NewLabeller(model, language, forms)
}
