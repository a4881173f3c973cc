// Package ipa is the language of data that is already transcribed.
package ipa

import (
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/lang"
	phonetic "github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// Language reads the International Phonetic Alphabet.
type Language struct{}

// Info implements [lang.Language].
func (Language) Info() lang.Info {
	return lang.Info{
		Code: "ipa", Name: "IPA", Scripts: []string{"Latin"},
		Description: "Words that are already transcribed in the IPA. Segments that are separated by spaces are kept as they are given. " +
			"Stress marks, brackets and boundaries such as + are not sounds.",
	}
}

// Tokenise splits at spaces.
func (Language) Tokenise(lines []string, _ *lang.Vocabulary) ([][]string, error) {
	tokens := make([][]string, len(lines))
	for i, line := range lines {
		tokens[i] = strings.Fields(line)
	}
	return tokens, nil
}

// Normalise keeps the sounds and the unknown characters, in canonical spelling.
func (Language) Normalise(words []string) ([]string, error) {
	normal := make([]string, len(words))
	for i, word := range words {
		normal[i] = normalise(word)
	}
	return normal, nil
}

func normalise(word string) string {
	return phonetic.Normalise(strings.Join(strings.FieldsFunc(word, phonetic.IsBoundary), ""))
}

// Stem is Normalise, since nothing is known of the language.
func (l Language) Stem(words []string, _ *lang.Vocabulary) ([]string, error) {
	return l.Normalise(words)
}

// Read implements [lang.Language].
func (Language) Read(words []string) ([]lang.Reading, error) {
	readings := make([]lang.Reading, len(words))
	for i, word := range words {
		readings[i] = read(word)
	}
	return readings, nil
}

func read(word string) lang.Reading {
	r := lang.Reading{Normal: normalise(word), Standard: phonetic.Normalise(strings.TrimSpace(word))}
	r.Roman = r.Normal
	segments, unknown := phonetic.Segment(word)
	if given := givenSegments(word, len(segments)); given != nil && unknown == nil {
		segments = given
	}
	r.Unknown = unknown
	if segments != nil {
		r.Sounds = [][]string{segments}
	}
	return r
}

// givenSegments returns the transcriber's own segments, such as diphthongs, if
// the spaces separate segments and not words.
func givenSegments(word string, sounds int) []string {
	fields := strings.FieldsFunc(word, phonetic.IsBoundary)
	if len(fields) == sounds || !strings.Contains(strings.TrimSpace(word), " ") {
		return nil
	}
	for i, field := range fields {
		parts, _ := phonetic.Segment(field)
		if len(parts) == 0 || len(parts) > 3 {
			return nil
		}
		first, _ := phonetic.Describe(parts[0])
		if slices.ContainsFunc(parts[1:], func(part string) bool {
			f, _ := phonetic.Describe(part)
			return f.Type != first.Type
		}) {
			return nil
		}
		fields[i] = strings.Join(parts, "")
	}
	return fields
}

// Trace implements [lang.Tracer], with the features of each segment.
func (Language) Trace(word string) ([]lang.Step, error) {
	r := read(word)
	steps := []lang.Step{{Stage: "normal", Rule: "canonical IPA", Result: r.Normal}}
	for _, segment := range slices.Concat(r.Sounds...) {
		features, _ := phonetic.Describe(segment)
		steps = append(steps, lang.Step{Stage: "sounds", Rule: features.String(), Result: segment})
	}
	return steps, nil
}
