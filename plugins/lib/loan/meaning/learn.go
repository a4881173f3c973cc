package meaning

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/sgns"
)

// LearnSpace learns from the glosses of several languages' dictionaries. Terms that
// gloss the same words get like vectors, by skip-gram, and are synonyms if they do so
// in several languages, which is the colexification of François (2008). Store is an
// empty temporary file.
func LearnSpace(ctx context.Context, dictionaries [][]string, store sgns.Store, threads int) (*Space, error) {
	terms := commonTerms(dictionaries)
	places := make(map[string]int32, len(terms))
	for i, term := range terms {
		places[term] = int32(i)
	}
	text, shared := sgns.NewText(store), colexifications{alone: make([]float64, len(terms)), pairs: map[[2]int32]float64{}}
	for _, glosses := range dictionaries {
		var entries [][]int32
		for _, gloss := range glosses {
			var all, alone []int32
			eachSense(gloss, func(words []string) {
				for _, word := range words {
					if place, ok := places[word]; ok {
						all = append(all, place)
						if len(words) == 1 {
							alone = append(alone, place)
						}
					}
				}
			})
			if entries = append(entries, alone); len(all) < 2 {
				continue
			}
			if err := text.Add(all); err != nil {
				return nil, err
			}
		}
		shared.add(entries)
	}
	model, err := sgns.Train(ctx, text, sgns.Options{Dimensions: Dimensions, Window: 10, Epochs: 8, Sample: 3e-4, Threads: threads}, rand.New(rand.NewPCG(1, 1)))
	if err != nil {
		return nil, err
	}
	return &Space{Terms: strings.Join(terms, " "), Vectors: quantise(model, len(terms)), Synonyms: shared.synonyms()}, nil
}

// commonTerms lists the terms that the dictionaries of several languages use. The
// rest are mostly those languages' own words.
func commonTerms(dictionaries [][]string) []string {
	const leastLanguages, most = 6, 16_000
	counts, languages := map[string]int{}, map[string]int{}
	for _, glosses := range dictionaries {
		own := map[string]int{}
		for _, gloss := range glosses {
			eachSense(gloss, func(words []string) {
				for _, word := range words {
					own[word]++
				}
			})
		}
		for word, n := range own {
			counts[word] += n
			languages[word]++
		}
	}
	maps.DeleteFunc(counts, func(word string, _ int) bool {
		return languages[word] < min(leastLanguages, len(dictionaries)) || strings.ContainsFunc(word, func(r rune) bool { return r > 'z' })
	})
	terms := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	return terms[:min(len(terms), most)]
}

// quantise centres the vectors, so that unrelated terms have a cosine near 0.
func quantise(model sgns.Model, terms int) []byte {
	vectors := make([]Vector, len(model.Words))
	var mean Vector
	for row := range vectors {
		vectors[row] = Vector(model.In.Row(row))
		vectors[row].normalise()
		mean.add(1/float32(len(vectors)), &vectors[row])
	}
	const scale = 200 // no part of a unit vector is far above one half
	stored := make([]byte, terms*Dimensions)
	for row, place := range model.Words {
		vectors[row].add(-1, &mean)
		vectors[row].normalise()
		for i, x := range vectors[row] {
			stored[int(place)*Dimensions+i] = byte(int8(min(127, max(-127, math.Round(float64(x*scale))))))
		}
	}
	return stored
}

// colexifications counts the languages in which a term, and a pair of terms, is a whole sense of some word.
type colexifications struct {
	alone []float64
	pairs map[[2]int32]float64
}

func (c colexifications) add(entries [][]int32) {
	seen := map[[2]int32]bool{}
	for _, senses := range entries {
		for _, a := range senses {
			for _, b := range senses {
				seen[[2]int32{a, b}] = true
			}
		}
	}
	for pair := range seen {
		if pair[0] == pair[1] {
			c.alone[pair[0]]++
		} else {
			c.pairs[pair]++
		}
	}
}

func (c colexifications) synonyms() [][]int32 {
	const leastLanguages, most, strongest = 3, 10, 70
	type synonym struct{ place, strength int32 }
	lists := make([][]synonym, len(c.alone))
	for pair, n := range c.pairs {
		if n >= leastLanguages {
			share := n / math.Sqrt(c.alone[pair[0]]*c.alone[pair[1]])
			lists[pair[0]] = append(lists[pair[0]], synonym{pair[1], int32(strongest * math.Sqrt(share))})
		}
	}
	stored := make([][]int32, len(lists))
	for place, list := range lists {
		slices.SortFunc(list, func(a, b synonym) int { return int(cmp.Or(b.strength-a.strength, a.place-b.place)) })
		stored[place] = []int32{}
		for _, s := range list[:min(len(list), most)] {
			stored[place] = append(stored[place], s.place, s.strength)
		}
	}
	return stored
}
