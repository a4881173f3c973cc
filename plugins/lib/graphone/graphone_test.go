package graphone

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// In this corpus 0 becomes 3 if there is a 1 three places on, which bigrams cannot see.
func target(word []int32) []int32 {
	result := slices.Clone(word)
	for i, symbol := range word {
		if symbol == 0 && at(word, i+3) == 1 {
			result[i] = 3
		}
	}
	return result
}

func TestNetworkSeesPastTheNgrams(t *testing.T) {
	random, v := rand.New(rand.NewPCG(1, 1)), &Inventory{Traits: make([][]int32, 4)}
	paths := make([][]int32, 250)
	for n := range paths {
		word := make([]int32, 6)
		for i := range word {
			word[i] = random.Int32N(3)
		}
		for i, symbol := range target(word) {
			paths[n] = append(paths[n], v.Add(word[i], []int32{symbol}))
		}
	}
	m := Train(v, paths[:200], 2)
	network, err := TrainNetwork(t.Context(), v, m.Choices, paths[:200], random, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	m.Networks = []*Network{network}
	var loaded Model
	if saved, err := json.Marshal(m); err != nil || json.Unmarshal(saved, &loaded) != nil {
		t.Fatal("the model does not survive JSON")
	}
	for _, path := range paths[200:] {
		// The beam holds every path, so the probabilities in each direction sum to 1.
		found := m.Decoder().Decode(v.Source(path), 64)
		if !reflect.DeepEqual(found, loaded.Decoder().Decode(v.Source(path), 64)) {
			t.Fatal("the loaded model decodes differently")
		}
		for direction := range directions {
			sum := 0.0
			for _, h := range found {
				p := math.Exp(h.Network[direction])
				sum += p
				if slices.Equal(h.Path, path) && p < 0.5 {
					t.Errorf("%v has probability %v", path, p)
				}
			}
			if math.Abs(sum-1) > 0.01 {
				t.Errorf("probabilities sum to %v", sum)
			}
		}
	}
}
