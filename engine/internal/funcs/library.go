// Package funcs has the functions that a workflow can call.
package funcs

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"gonum.org/v1/gonum/stat"
)

// All returns every function by name.
func All(languages Languages) map[string]function.Function {
	return map[string]function.Function{
		"abs": stdlib.AbsoluteFunc, "ceil": stdlib.CeilFunc, "floor": stdlib.FloorFunc, "log": stdlib.LogFunc,
		"max": stdlib.MaxFunc, "min": stdlib.MinFunc, "parseint": stdlib.ParseIntFunc, "pow": stdlib.PowFunc,
		"signum": stdlib.SignumFunc, "sum": sum,

		"chomp": stdlib.ChompFunc, "format": bounded(stdlib.FormatFunc, formatted), "formatlist": bounded(stdlib.FormatListFunc, formatted),
		"indent": bounded(stdlib.IndentFunc, indented), "join": bounded(stdlib.JoinFunc, joined), "lower": stdlib.LowerFunc, "regex": stdlib.RegexFunc,
		"regexall": stdlib.RegexAllFunc, "replace": bounded(replace, replaced), "split": stdlib.SplitFunc, "strrev": stdlib.ReverseFunc,
		"substr": stdlib.SubstrFunc, "title": stdlib.TitleFunc, "trim": stdlib.TrimFunc, "trimprefix": stdlib.TrimPrefixFunc,
		"trimspace": stdlib.TrimSpaceFunc, "trimsuffix": stdlib.TrimSuffixFunc, "upper": stdlib.UpperFunc,
		"startswith": stringTest(strings.HasPrefix), "endswith": stringTest(strings.HasSuffix), "strcontains": stringTest(strings.Contains),
		"basename":   stringFunc(func(path string) (string, error) { return filepath.Base(path), nil }),
		"formatdate": stdlib.FormatDateFunc, "timeadd": stdlib.TimeAddFunc,

		"chunklist": stdlib.ChunklistFunc, "coalesce": coalesce, "coalescelist": stdlib.CoalesceListFunc,
		"compact": stdlib.CompactFunc, "concat": stdlib.ConcatFunc, "contains": contains,
		"distinct": distinct, "element": stdlib.ElementFunc, "flatten": stdlib.FlattenFunc, "index": index,
		"keys": stdlib.KeysFunc, "length": length, "lookup": lookup, "merge": stdlib.MergeFunc, "range": numbers,
		"reverse": stdlib.ReverseListFunc, "setintersection": stdlib.SetIntersectionFunc, "setproduct": setProduct,
		"setsubtract": stdlib.SetSubtractFunc, "setunion": stdlib.SetUnionFunc, "slice": stdlib.SliceFunc,
		"sort": stdlib.SortFunc, "values": stdlib.ValuesFunc, "zipmap": stdlib.ZipmapFunc,
		"alltrue": fold(cty.True, cty.Value.And), "anytrue": fold(cty.False, cty.Value.Or),

		"csvdecode": stdlib.CSVDecodeFunc, "jsondecode": stdlib.JSONDecodeFunc, "jsonencode": stdlib.JSONEncodeFunc,
		"tobool": stdlib.MakeToFunc(cty.Bool), "tonumber": stdlib.MakeToFunc(cty.Number), "tostring": stdlib.MakeToFunc(cty.String),
		"tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)), "tomap": stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
		"toset": stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)), "try": tryfunc.TryFunc, "can": tryfunc.CanFunc,

		"language": stringFunc(languages.Code), "lexicons": languages.lexicons(), "catalogue": languages.catalogue(),
		"table": table, "best": best,
		"mean": statistic(1, stat.Mean), "stddev": statistic(2, stat.StdDev),
	}
}

// define makes a function whose arguments all have known, non-null values.
func define(result cty.Type, impl func(args []cty.Value) (cty.Value, error), params ...cty.Type) *function.Spec {
	spec := &function.Spec{
		Type: function.StaticReturnType(result),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return impl(args) },
	}
	for i, t := range params {
		spec.Params = append(spec.Params, function.Parameter{Name: "argument " + strconv.Itoa(i+1), Type: t})
	}
	return spec
}

// variadic lets a function take any further arguments, null and unknown ones too.
func variadic(spec *function.Spec) *function.Spec {
	spec.VarParam = &function.Parameter{Name: "arguments", Type: cty.DynamicPseudoType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true}
	return spec
}

func stringFunc(f func(string) (string, error)) function.Function {
	return function.New(define(cty.String, func(args []cty.Value) (cty.Value, error) {
		result, err := f(args[0].AsString())
		return cty.StringVal(result), err
	}, cty.String))
}

func stringTest(test func(s, part string) bool) function.Function {
	return function.New(define(cty.Bool, func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(test(args[0].AsString(), args[1].AsString())), nil
	}, cty.String, cty.String))
}

func fold(start cty.Value, combine func(a, b cty.Value) cty.Value) function.Function {
	return function.New(define(start.Type(), func(args []cty.Value) (cty.Value, error) {
		result := start
		for _, item := range args[0].AsValueSlice() {
			if item.IsNull() {
				return result, errors.New("the list holds a null")
			}
			result = combine(result, item)
		}
		return result, nil
	}, cty.List(start.Type())))
}

var sum = fold(cty.Zero, cty.Value.Add)

func statistic(least int, compute func(x, weights []float64) float64) function.Function {
	return function.New(define(cty.Number, func(args []cty.Value) (cty.Value, error) {
		if !args[0].IsWhollyKnown() {
			return cty.UnknownVal(cty.Number), nil
		}
		var x []float64
		for _, item := range args[0].AsValueSlice() {
			if !item.IsNull() {
				x = append(x, Float(item))
			}
		}
		if len(x) < least {
			return cty.NilVal, fmt.Errorf("it takes at least %d numbers", least)
		}
		return cty.NumberFloatVal(compute(x, nil)), nil
	}, cty.List(cty.Number)))
}

// Float returns a known number as the nearest float64.
func Float(number cty.Value) float64 {
	f, _ := number.AsBigFloat().Float64()
	return f
}

// replace takes a pattern between slashes as a regular expression, as Terraform's does.
var replace = function.New(define(cty.String, func(args []cty.Value) (cty.Value, error) {
	if inside, ok := pattern(args[1]); ok {
		return stdlib.RegexReplace(args[0], cty.StringVal(inside), args[2])
	}
	return stdlib.Replace(args[0], args[1], args[2])
}, cty.String, cty.String, cty.String))

func pattern(value cty.Value) (inside string, ok bool) {
	text, opened := strings.CutPrefix(value.AsString(), "/")
	inside, closed := strings.CutSuffix(text, "/")
	return inside, opened && closed
}

// coalesce takes arguments of mixed types, and gives null rather than an error
// when all are null, since null means omitted.
var coalesce = function.New(variadic(define(cty.DynamicPseudoType, func(args []cty.Value) (cty.Value, error) {
	for _, arg := range args {
		if !arg.IsKnown() {
			return cty.DynamicVal, nil
		}
		if !arg.IsNull() && !arg.RawEquals(cty.StringVal("")) {
			return arg, nil
		}
	}
	return cty.NullVal(cty.DynamicPseudoType), nil
})))

// length also takes objects and strings, which cty's does not.
var length = function.New(define(cty.Number, func(args []cty.Value) (cty.Value, error) {
	switch t := args[0].Type(); {
	case t == cty.String:
		return stdlib.Strlen(args[0])
	case t.IsObjectType():
		return cty.NumberIntVal(int64(len(t.AttributeTypes()))), nil
	}
	return stdlib.Length(args[0])
}, cty.DynamicPseudoType))

// lookup allows a null default, and other entries that are still unknown.
var lookup = function.New(variadic(define(cty.DynamicPseudoType, func(args []cty.Value) (cty.Value, error) {
	if t := args[0].Type(); (!t.IsObjectType() && !t.IsMapType()) || len(args) > 3 {
		return cty.NilVal, errors.New("it takes a map, a key and a default")
	}
	if value, ok := args[0].AsValueMap()[args[1].AsString()]; ok {
		return value, nil
	}
	if len(args) < 3 {
		return cty.NilVal, fmt.Errorf("the map has no key %q", args[1].AsString())
	}
	return args[2], nil
}, cty.DynamicPseudoType, cty.String)))

// contains can look for a null, for which cty's gives an unknown.
var contains = function.New(variadic(define(cty.Bool, func(args []cty.Value) (cty.Value, error) {
	if len(args) != 2 {
		return cty.NilVal, errors.New("it takes a list and a value")
	}
	if args[1].IsNull() {
		args[1] = cty.NullVal(cty.String)
	}
	found, err := stdlib.Contains(args[0], args[1])
	if err == nil && !found.IsKnown() {
		found = cty.UnknownVal(cty.Bool)
	}
	return found, err
}, cty.DynamicPseudoType)))

var index = function.New(define(cty.Number, func(args []cty.Value) (cty.Value, error) {
	if t := args[0].Type(); !t.IsListType() && !t.IsTupleType() {
		return cty.NilVal, errors.New("it takes a list")
	}
	for i, item := range args[0].AsValueSlice() {
		if equal := item.Equals(args[1]); !equal.IsKnown() {
			return cty.UnknownVal(cty.Number), nil
		} else if equal.True() {
			return cty.NumberIntVal(int64(i)), nil
		}
	}
	return cty.NilVal, errors.New("the list does not hold that value")
}, cty.DynamicPseudoType, cty.DynamicPseudoType))

var setProduct = function.New(variadic(define(cty.DynamicPseudoType, func(args []cty.Value) (cty.Value, error) {
	size := 1.0
	for _, arg := range args {
		if arg.IsKnown() && !arg.IsNull() && arg.CanIterateElements() {
			size *= float64(arg.LengthInt())
		}
	}
	if size > MaxItems {
		return cty.NilVal, fmt.Errorf("it would make more than %d items", MaxItems)
	}
	return stdlib.SetProduct(args...)
})))

// numbers is range. It rounds to the decimals that were written, so that
// range(0.5, 0.8, 0.1) ends in 0.7, equal to the literal and with its key.
var numbers = function.New(&function.Spec{
	VarParam: &function.Parameter{Name: "bounds", Type: cty.Number},
	Type:     function.StaticReturnType(cty.List(cty.Number)),
	Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
		if len(args) == 0 || len(args) > 3 {
			return cty.NilVal, errors.New("it takes a limit; or a start, a limit and perhaps a step")
		}
		if len(args) == 1 {
			args = []cty.Value{cty.Zero, args[0]}
		}
		start, limit := Float(args[0]), Float(args[1])
		step := math.Copysign(1, limit-start)
		if len(args) == 3 {
			step = Float(args[2])
		}
		count := math.Ceil((limit-start)/step - 1e-9)
		if !(count >= 0 && count <= MaxItems) {
			return cty.NilVal, fmt.Errorf("the step must lead from the start to the limit in at most %d steps", MaxItems)
		}
		if count == 0 {
			return cty.ListValEmpty(cty.Number), nil
		}
		items := make([]cty.Value, int(count))
		for i := range items {
			text := strconv.FormatFloat(start+float64(i)*step, 'f', max(decimals(start), decimals(step)), 64)
			items[i] = cty.MustParseNumberVal(text).Add(cty.Zero) // and no negative zero
		}
		return cty.ListVal(items), nil
	},
})

func decimals(f float64) int {
	_, fraction, _ := strings.Cut(strconv.FormatFloat(f, 'f', -1, 64), ".")
	return len(fraction)
}
