package translit

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/internal/fuzzjson"
)

// FuzzRead damages one part of a model, which must then be refused or still convert.
func FuzzRead(f *testing.F) {
	options := Options{Lexicons: [][]Word{{{"ba", 1}, {"abab", 1}}}}
	options.Phonetics.Factors = append(options.Phonetics.Factors, func(symbol string, _ bool) string { return symbol })
	var models []json.RawMessage
	for i, method := range []Method{Ensemble, Joint, Mapping, Phrase, Factored, Rules, Quick, Neural} {
		options.Method = method
		m, _, err := Train(f.Context(), []Pair{{"аб", "ab"}, {"ба", "ba"}, {"баб", "bap"}}, options)
		if err != nil {
			f.Fatal(err)
		}
		encoded, err := json.Marshal(m.stored)
		if err != nil {
			f.Fatal(err)
		}
		models = append(models, encoded)
		if !m.stored.fits(len(m.alphabet.Names)) {
			f.Errorf("a sound model of the method %s is refused", method)
		}
		for part := range byte(12) {
			f.Add(uint8(i), []byte{1 + part%4, part}, uint8(0))
			f.Add(uint8(i), []byte{1 + part%4, part, 0, 1, 0}, uint8(7))
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, path []byte, choice uint8) {
		damaged := fuzzjson.Replace(models[int(which)%len(models)], path, choice)
		if m, err := Read(strings.NewReader(fmt.Sprintf(header+"%s", version, damaged))); err == nil {
			if _, err := m.Convert(t.Context(), []string{"абба", "ab"}, 3, 1, nil); err != nil {
				t.Error(err)
			}
		}
	})
}

func FuzzMoses(f *testing.F) {
	f.Add("а б ||| a &amp; ||| 1 0.5 0 1 2.718 ||| 0-0\nб |||  ||| 1 1 1 1", "\\data\\\nngram 1=2\nngram 2=1\n\\1-grams:\n-1 a -0.5\n-1 </s>\n\\2-grams:\n-1 <s> a\n\\end\\\n")
	f.Fuzz(func(t *testing.T, table, arpa string) {
		var r MosesReader
		for line := range strings.Lines(table) {
			if r.AddPhrase(line) != nil {
				return
			}
		}
		if m, err := r.Model(strings.NewReader(arpa), []float64{1, 1, 1, 1, 1, 1, 1}); err == nil {
			if _, err := m.Convert(t.Context(), []string{"абб", table}, 3, 1, nil); err != nil {
				t.Error(err)
			}
		}
	})
}
