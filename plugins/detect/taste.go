package detect

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/plugins/lib/adapt"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// A taste is what kind of word the recipient takes from a donor: the subjects of
// their glosses, their letters and endings, how common they are. It is a
// log-linear model that tells known etymons from the lexicon at large.
type taste struct {
	traits  traitNumbers
	weights *loglinear.Model
	// offset is the log-odds of the examples, which says nothing about a word.
	offset float64
}

// learnTaste leaves out one fold of the examples, whose entries in the lexicon are etymons.
func learnTaste(lexicon *donorLexicon, examples []adapt.Example, etymons map[string]*data.SoundedEntry, without int, random *rand.Rand) (t taste, err error) {
	t.traits = traitNumbers{}
	number := func(entry data.SoundedEntry) loglinear.Features { return t.traits.learn(entryTraits(entry)) }
	var items []loglinear.Example
	lent := 0.0
	for _, e := range examples {
		if entry := etymons[e.Etymon]; entry != nil && e.Fold != without {
			items = append(items, loglinear.Example{Features: number(*entry), Class: 1, Weight: e.Weight})
			lent += e.Weight
		}
	}
	const fewest = 20
	if lent < fewest {
		return taste{}, nil
	}
	const others = 3000
	for range others {
		items = append(items, loglinear.Example{Features: number(lexicon.draw(random))})
	}
	t.offset = math.Log(lent / others)
	t.weights, err = loglinear.Train(items, 2, loglinear.Options{L2: 4, Iterations: 25})
	return t, err
}

// lift returns the log of how much likelier an entry is to be lent than its
// weight in the lexicon says.
func (t taste) lift(entry data.SoundedEntry) float64 {
	if t.weights == nil {
		return 0
	}
	scores := t.weights.Scores(t.traits.features(entryTraits(entry)))
	return scores[1] - scores[0] - t.offset
}

func entryTraits(entry data.SoundedEntry) []string {
	letters := []rune(entry.Word)
	traits := []string{
		"count " + strconv.Itoa(int(math.Log1p(float64(entry.Count))/2)) + strconv.FormatBool(entry.Headword) + strconv.FormatBool(entry.Name),
		"end " + string(letters[max(0, len(letters)-1):]), "end " + string(letters[max(0, len(letters)-2):]),
		"start " + string(letters[:min(2, len(letters))]), "length " + strconv.Itoa(len(letters)),
	}
	for _, letter := range letters {
		if unicode.Is(unicode.Ideographic, letter) {
			traits = append(traits, "sign "+string(letter))
		}
	}
	words := firstWords(entry.Gloss)
	if len(words) > 0 {
		traits = append(traits, "first "+words[0])
	}
	return append(traits, words...)
}

func firstWords(gloss string) []string {
	const most = 8
	words := strings.FieldsFunc(gloss, func(r rune) bool { return !unicode.IsLetter(r) })
	return words[:min(len(words), most)]
}
