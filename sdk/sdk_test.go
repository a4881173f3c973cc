package sdk_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

type weights struct {
	DevF1 float64
	Tags  map[string][]int
}

type echoSettings struct {
	Weights []weights
	Limit   *int
	Mode    string
	Seed    sdk.Seed
}

type echoInputs struct {
	Sets []map[string]data.File `etymon:",optional"`
}

type echoOutputs struct {
	Joined  data.File
	Weights []weights
	Limit   *int
	Seed    int
	Score   float64
}

var echo = sdk.Define("echo", "Echoes.", echoSettings{}, func(ctx *sdk.Context, s echoSettings, in echoInputs, out *echoOutputs) error {
	switch s.Mode {
	case "panic":
		panic("out of cheese")
	case "omit":
		return nil
	case "argument":
		return fmt.Errorf("wrapped: %w", sdk.ArgErrorf("limit", "too low"))
	case "line":
		return in.Sets[0]["a"].Errorf(7, "bad row")
	case "nan":
		out.Score = math.NaN()
	}
	out.Weights, out.Limit, out.Seed = s.Weights, s.Limit, int(s.Seed)
	var joined []byte
	for _, set := range in.Sets {
		for _, key := range []string{"a", "b"} {
			content, _ := os.ReadFile(set[key].Path)
			joined = append(joined, content...)
		}
	}
	ctx.Notef("%d sets", len(in.Sets))
	return os.WriteFile(out.Joined.Path, joined, 0o666)
})

func TestValuesAndFilesCrossTheWire(t *testing.T) {
	file := func(content string) data.File { return sdktest.File[data.File](t, content) }
	settings := echoSettings{Weights: []weights{{0.1, map[string][]int{"x": {1, 2}}}}, Limit: new(3), Seed: 9}
	var notes []string
	out, err := sdktest.Run(t, echo, settings,
		echoInputs{Sets: []map[string]data.File{{"a": file("1"), "b": file("2")}, {"b": file("3")}}}, sdktest.Notes(&notes))
	if err != nil {
		t.Fatal(err)
	}
	if got := sdktest.Content(t, out.Joined); got != "123" {
		t.Errorf("joined = %q, want 123", got)
	}
	if !reflect.DeepEqual(out.Weights, settings.Weights) || *out.Limit != 3 || out.Seed != 9 {
		t.Errorf("outputs = %+v, want the settings back", out)
	}
	if !reflect.DeepEqual(notes, []string{"2 sets"}) {
		t.Errorf("notes = %q", notes)
	}
}

func TestFaults(t *testing.T) {
	for mode, want := range map[string]wire.Fault{
		"panic":    {Message: "it panicked: out of cheese", Bug: true},
		"omit":     {Message: "it did not write its output joined", Bug: true},
		"nan":      {Message: "it gave a bad value for its output score", Bug: true},
		"argument": {Message: "wrapped: too low", Argument: "limit"},
		"line":     {Message: "input:7: bad row", Argument: "sets"},
	} {
		in := echoInputs{Sets: []map[string]data.File{{"a": sdktest.File[data.File](t, "")}}}
		_, err := sdktest.Run(t, echo, echoSettings{Mode: mode}, in)
		got, ok := errors.AsType[*wire.Fault](err)
		if !ok || !strings.HasPrefix(got.Message, want.Message) || got.Argument != want.Argument || got.Bug != want.Bug {
			t.Errorf("%s: got %#v, want %#v", mode, err, want)
		}
	}
}
