package funcs

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// Languages answers the functions that ask about languages.
type Languages struct {
	// Code turns a language's name into its code.
	Code func(name string) (string, error)
	// Lexicons returns, as files, the catalogue's lexicons of the language with a code.
	Lexicons func(code string) ([]cty.Value, error)
	// Catalogue returns the codes of the languages that have some.
	Catalogue func() ([]string, error)
}

func (l Languages) lexicons() function.Function {
	return function.New(define(cty.DynamicPseudoType, func(args []cty.Value) (cty.Value, error) {
		code, err := l.Code(args[0].AsString())
		if err != nil {
			return cty.NilVal, err
		}
		files, err := l.Lexicons(code)
		return cty.TupleVal(files), err // unlike a list, it can be joined to paths
	}, cty.String))
}

func (l Languages) catalogue() function.Function {
	return function.New(define(cty.List(cty.String), func([]cty.Value) (cty.Value, error) {
		codes, err := l.Catalogue()
		if len(codes) == 0 {
			return cty.ListValEmpty(cty.String), err
		}
		values := make([]cty.Value, len(codes))
		for i, code := range codes {
			values[i] = cty.StringVal(code)
		}
		return cty.ListVal(values), err
	}))
}
