package detect

import (
	"archive/zip"
	"io/fs"
	"maps"
	"slices"
	"testing"

	"github.com/etymon-nlp/etymon/internal/fuzzjson"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

// FuzzModel damages one part of a released model, which must then be refused or still judge.
func FuzzModel(f *testing.F) {
	var versions [][2][]byte
	for i, folder := range []string{"loanwords-1", "loanwords-2", "loanwords-3"} {
		released := must(zip.OpenReader("../../cmd/etymon/testdata/released/" + folder + "/model.zip"))
		defer released.Close()
		versions = append(versions, [2][]byte{must(fs.ReadFile(released, "classifier.json")), must(fs.ReadFile(released, "shape.json"))})
		for part := range byte(16) {
			f.Add(uint8(i), []byte{part / 4, part}, part%2*7)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, path []byte, choice uint8) {
		parts := versions[int(which)%len(versions)]
		weights, shapes := parts[0], parts[1]
		damage := func(part []byte) data.File {
			return sdktest.File[data.File](t, string(fuzzjson.Replace(part, path, choice)))
		}
		var c classifier
		if readJSON(damage(weights), &c) == nil {
			if p := c.Weights.Probabilities(loglinear.Features{Dense: make([]float64, len(c.Columns))}); len(p) != len(c.Origins) {
				t.Errorf("%d probabilities for %d origins", len(p), len(c.Origins))
			}
		}
		var m shapeModel
		if readJSON(damage(shapes), &m) != nil {
			return
		}
		for _, v := range append(slices.Collect(maps.Values(m.Views)), m.view) {
			if p := v.logProbabilities(slices.Collect(maps.Keys(v.Traits)), len(m.Origins)); len(p) != len(m.Origins) {
				t.Errorf("%d probabilities for %d origins", len(p), len(m.Origins))
			}
		}
	})
}
