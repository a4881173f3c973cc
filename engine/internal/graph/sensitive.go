package graph

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/funcs"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
)

// withhold adds a variable's value to the secrets, if it is sensitive or is named as a credential.
func (n *node) withhold(value cty.Value, at hcl.Range) {
	secrets, b := n.scope.graph.env.Secrets, n.block
	if secrets == nil || !b.Sensitive && !redact.MayName(b.Name) {
		return
	}
	for _, text := range funcs.Texts(value) {
		if b.Sensitive || redact.IsCredential(b.Name, text) {
			secrets.Withhold(text)
		}
	}
	for _, v := range cty.DeepValues(value) {
		if b.Sensitive && !v.IsNull() && (v.Type() == cty.Number || v.Type() == cty.Bool) {
			n.errorf(at, "Wrong type", "The variable %q is sensitive, and only text can be withheld. Give it the type string.", b.Name)
		}
	}
}
