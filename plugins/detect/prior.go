package detect

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// phoneticCost is what any borrowing language is expected to do: keep a sound
// or take a near one, lose weak sounds more readily than others, and add vowels
// more readily than consonants. Costs are in nats.
func phoneticCost(from, to string) float64 {
	switch {
	case from == to:
		return 0
	case from == ipa.OpenVowel && to == editdist.Gap:
		return 0.5
	case to == editdist.Gap:
		return 3 + lossCost(from)
	case from == editdist.Gap:
		return 5 + lossCost(to)
	}
	return min(9, 1+12*ipa.Distance(from, to))
}

func lossCost(segment string) float64 {
	switch f, _ := ipa.Describe(segment); {
	case f.Type == ipa.Tone:
		return -6
	case f.Place >= ipa.Pharyngeal:
		return 0
	case f.Type == ipa.Vowel, f.Manner == ipa.Approximant && !f.Flags.Has(ipa.Lateral):
		return 1
	}
	return 2
}

// spoken returns the sounds of a word of the recipient, less the glottal stops
// that only give a vowel an onset. They say nothing of a word's history.
func spoken(r lang.Reading) []string {
	sounds := r.Sounds[0]
	if !slices.Contains(sounds, "ʔ") {
		return sounds
	}
	kept := make([]string, 0, len(sounds))
	for i, segment := range sounds {
		if segment != "ʔ" || i+1 == len(sounds) || !isVowel(sounds[i+1]) || i > 0 && !isVowel(sounds[i-1]) {
			kept = append(kept, segment)
		}
	}
	return kept
}

func isVowel(segment string) bool {
	features, _ := ipa.Describe(segment)
	return features.Type == ipa.Vowel
}

// donorLexicon is a lexicon ready to be searched. It has an entry for each
// pronunciation of each word.
type donorLexicon struct {
	words   []data.SoundedEntry
	entries []editdist.Entry
	wordOf  []int
	places  map[string]int // of the words
	heap    []float64      // the weight of the words up to each
	trie    *editdist.Lexicon
}

func openLexicon(file data.SoundedLexicon) (*donorLexicon, error) {
	words, err := file.Read()
	if err != nil {
		return nil, err
	}
	if len(words) == 0 {
		return nil, file.Errorf(0, "has no words")
	}
	rarest := math.MaxInt
	for _, w := range words {
		if w.Count > 0 {
			rarest = min(rarest, w.Count)
		}
	}
	l := &donorLexicon{words: words, places: make(map[string]int, len(words))}
	total := 0.0
	for i, w := range words {
		weight := lendingWeight(w, rarest)
		total += weight
		l.places[w.Word], l.heap = i, append(l.heap, total)
		for _, sounds := range w.Sounds {
			l.entries = append(l.entries, editdist.Entry{Segments: sounds, Weight: weight / float64(len(w.Sounds))})
			l.wordOf = append(l.wordOf, i)
		}
	}
	l.trie = editdist.NewLexicon(l.entries)
	return l, nil
}

// lendingWeight is how likely a word is to be lent. Common words are likelier,
// but far less than in proportion, and headwords likelier than other forms.
func lendingWeight(w data.SoundedEntry, rarest int) float64 {
	const damping, headword, name = 0.25, 8, 0.4
	weight := math.Pow(1+float64(w.Count)/float64(rarest), damping)
	if w.Headword {
		weight *= headword
	}
	if w.Name {
		weight *= name
	}
	return weight
}

func (l *donorLexicon) word(entry int) data.SoundedEntry { return l.words[l.wordOf[entry]] }

// draw returns a word with the probability of its weight.
func (l *donorLexicon) draw(random *rand.Rand) data.SoundedEntry {
	place, _ := slices.BinarySearch(l.heap, random.Float64()*l.heap[len(l.heap)-1])
	return l.words[place]
}
