package funcs

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// Following returns the functions, with derived told of each text that one makes of other
// texts. That is how a secret stays one when it is encoded or cut.
func Following(all map[string]function.Function, derived func(from, to string)) map[string]function.Function {
	followed := map[string]function.Function{}
	for name, f := range all {
		followed[name] = f
		if !slices.ContainsFunc(f.Params(), func(p function.Parameter) bool { return p.Type == cty.String }) {
			continue
		}
		followed[name] = function.New(&function.Spec{
			Description: f.Description(), Params: f.Params(), VarParam: f.VarParam(), Type: f.ReturnTypeForValues,
			Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
				result, err := f.Call(args)
				if err != nil {
					return result, err
				}
				for _, from := range Texts(args[0]) {
					for _, to := range Texts(result) {
						derived(from, to)
					}
				}
				return result, nil
			},
		})
	}
	return followed
}

// Texts lists the known strings in a value.
func Texts(value cty.Value) (texts []string) {
	for _, v := range cty.DeepValues(value) {
		if v.Type() == cty.String && v.IsKnown() && !v.IsNull() {
			texts = append(texts, v.AsString())
		}
	}
	return texts
}
