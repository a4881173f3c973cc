package publish

import (
	"errors"
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
)

func flatten(value cty.Value) (history.Output, error) {
	return Flatten(nil, graph.Output{File: "out", Value: value}, func(a *graph.Artefact) (history.Source, error) {
		return history.Source{Name: a.Source.Path}, nil
	})
}

func TestNestedOutputsBecomeFolders(t *testing.T) {
	file := graph.FileValue(&graph.Source{Path: "words.csv"})
	out, err := flatten(cty.ObjectVal(map[string]cty.Value{
		"../up": file, "f1": cty.NumberFloatVal(0.5), "folds": cty.TupleVal([]cty.Value{file, file}), "named.csv": file,
	}))
	check(t, err)
	var names []string
	for _, file := range out.Files {
		names = append(names, file.Name)
	}
	if want := []string{"out/%2E.%2Fup.csv", "out/folds/0.csv", "out/folds/1.csv", "out/named.csv"}; !slices.Equal(names, want) {
		t.Errorf("the files are %q, want %q", names, want)
	}
	const want = `{"../up":"out/%2E.%2Fup.csv","f1":0.5,"folds":["out/folds/0.csv","out/folds/1.csv"],"named.csv":"out/named.csv"}`
	if string(out.Value) != want {
		t.Errorf("the value is %s", out.Value)
	}
}

func TestOutputWithAnUnknownPartIsUnfinished(t *testing.T) {
	if _, err := flatten(cty.TupleVal([]cty.Value{cty.True, cty.DynamicVal})); !errors.Is(err, ErrUnfinished) {
		t.Errorf("got %v", err)
	}
}
