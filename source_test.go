package etymon_test

import (
	"runtime/debug"
	"testing"

	"github.com/etymon-nlp/etymon"
	"github.com/etymon-nlp/etymon/internal/identity"
	"github.com/etymon-nlp/etymon/plugins"
	"github.com/etymon-nlp/etymon/sdk"
)

// A part without an identity would run again after every build.
func TestEveryBuiltInPartHasAnIdentity(t *testing.T) {
	schema, err := sdk.Describe(func(string) bool { return false }, plugins.Builtin()...)
	if err != nil {
		t.Fatal(err)
	}
	tree := identity.New(etymon.Source, debug.ReadBuildInfo)
	for _, stage := range schema.Stages {
		if _, err := tree.Identify(identity.Part{Stage: stage.Name}); err != nil {
			t.Error(err)
		}
	}
	for _, code := range schema.Languages {
		if _, err := tree.Identify(identity.Part{Language: code}); err != nil {
			t.Error(err)
		}
	}
}
