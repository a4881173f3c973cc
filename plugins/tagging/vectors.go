package tagging

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// addVectors gives each word the vector of its form, or else of its normal spelling or its stem.
func (c *corpus) addVectors(ctx *sdk.Context, language lang.Language, file data.Vectors) error {
	if !file.Given() {
		return nil
	}
	vectors, err := file.Read()
	if err != nil {
		return err
	}
	normal, err := language.Normalise(vectors.Words)
	if err != nil {
		return err
	}
	// An exact spelling wins, and then the earlier word, which is the commoner.
	rows := make(map[string]int, len(normal))
	for _, spellings := range [][]string{normal, vectors.Words} {
		for row, word := range slices.Backward(spellings) {
			rows[word] = row
		}
	}
	found := 0
	for i := range c.Words {
		w := &c.Words[i]
		for _, spelling := range []string{w.Form, w.Normal, w.Stem} {
			if row, ok := rows[spelling]; ok {
				w.Vector = standardised(vectors.Vector(row))
				found++
				break
			}
		}
	}
	if found == 0 {
		return file.Errorf(0, "has none of the words of the text; it must be of the recipient, and in the text's script")
	}
	ctx.Notef("%d of %d distinct tokens have a pretrained vector", found, len(c.Words))
	return nil
}

// standardised scales a vector so that its values are about 1 in size, whatever made it.
func standardised(vector []float32) []float32 {
	scaled := slices.Clone(vector)
	vec.Normalise(scaled)
	for i := range scaled {
		scaled[i] *= float32(math.Sqrt(float64(len(scaled))))
	}
	return scaled
}
