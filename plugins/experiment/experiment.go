// Package experiment holds the stages for cross-validation and for comparing systems.
package experiment

import (
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Stages returns the stages of this family.
func Stages() []sdk.Part { return []sdk.Part{Split, Compare} }

// normalise gives all spellings of a word one form. The language may be nil.
func normalise(language lang.Language, words []string) ([]string, error) {
	if language != nil {
		return language.Normalise(words)
	}
	return each(words, func(word string) string { return strings.ToLower(translit.Clean(word)) }), nil
}

func each[T, U any](all []T, f func(T) U) []U {
	results := make([]U, len(all))
	for i, one := range all {
		results[i] = f(one)
	}
	return results
}
