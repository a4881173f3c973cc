// Package tagging holds the stages that tag loanwords in running text.
package tagging

import (
	"cmp"

	"github.com/etymon-nlp/etymon/plugins/lib/postag"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/lang"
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

// describe normalises and stems words, taking them for the known vocabulary.
func describe(language lang.Language, forms []string) ([]postag.Word, error) {
	return describeAmong(language, forms, nil)
}

// describeAmong stems by another vocabulary, if one is given.
func describeAmong(language lang.Language, forms []string, known *lang.Vocabulary) ([]postag.Word, error) {
	normal, err := language.Normalise(forms)
	if err != nil {
		return nil, err
	}
	if known == nil {
		known = &lang.Vocabulary{Counts: make(map[string]int, len(normal))}
		for _, word := range normal {
			known.Counts[word]++
		}
	}
	stems, err := language.Stem(forms, known)
	if err != nil {
		return nil, err
	}
	words := make([]postag.Word, len(forms))
	for i, form := range forms {
		words[i] = postag.Word{Form: form, Normal: cmp.Or(normal[i], form), Stem: cmp.Or(stems[i], form)}
	}
	return words, nil
}
