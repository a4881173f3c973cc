// Package detect holds the stages that tell which words are borrowed, from which
// language and from which word. The model itself is package loan.
//
// loan_forms reads the words, loan_match compares them with one donor, and loan_detect
// weighs all the matches. Only the last sees labels, so a new label repeats no search.
// loan_train and loan_classify are a plain classifier of evidence tables, for the
// papers' methods and for users' own pipelines.
package detect

import "github.com/etymon-nlp/etymon/sdk"

// Stages returns the stages of this package.
func Stages() []sdk.Part {
	return []sdk.Part{Prepare, Glosses, Match, Donors, Correspondences, Detect, Score, Pack, Contents, Unpack, Letters, Spelling, Strings, Train, Classify}
}
