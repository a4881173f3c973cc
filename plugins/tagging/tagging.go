// Package tagging holds the stages that tag loanwords in running text.
package tagging

import (
	"github.com/etymon-nlp/etymon/sdk"
)

// Stages returns the stages of this package.
func Stages() []sdk.Part { return []sdk.Part{Project} }
