// Package detect holds the stages that tell which words are borrowed, from which
// language and from which word.
//
// Each family of evidence is a stage that writes columns of numbers for words.
// A column is named SUBJECT.FAMILY_DETAIL, as in "rus.lexicon_start". Evidence
// that is learned from labels is cross-fitted: a labelled word is judged by
// models that left out its fold. The classifier sees only these columns.
package detect

import "github.com/etymon-nlp/etymon/sdk"

// Stages returns the stages of this package.
func Stages() []sdk.Part {
	return []sdk.Part{Prepare, Sounds, Correspondences, Glosses, Match, Meaning, Letters, Spelling, Strings, Guess, Shape, Train, Classify, Review, Score, Pack, Contents, Unpack}
}
