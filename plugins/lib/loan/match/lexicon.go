package match

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/meaning"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// An Entry is a word of a donor.
type Entry struct {
	Word string
	// Sounds holds its pronunciations as IPA segments, the likeliest first.
	Sounds [][]string
	Count  int
	// Headword is set if a dictionary has it. A frequency list has inflected forms too.
	Headword bool
	Name     bool
	Gloss    string
}

// How likely an entry is to be lent, before its sounds are seen. Common words are
// likelier, but far less than in proportion; so are headwords, and names are less so.
const (
	countPower     = 0.3
	headwordWeight = 8
	nameWeight     = 0.4
	// laterReading is how likely each pronunciation is, beside the one before.
	laterReading = 0.5
)

// A lexicon is a donor's entries, ready to be searched.
type lexicon struct {
	entries   []Entry
	weights   []float32
	alphabets [Media]channel.Alphabet
	// sources lists every entry's forms, and starts has where each entry's begin.
	sources  [Media][]channel.Source
	starts   [Media][]int32
	tries    [Media]*channel.Trie
	meanings *meaning.Index
	// spellings finds an entry by its word, in small letters.
	spellings map[string]int32
	// foreign returns a function that gives [Candidate.Foreign].
	foreign func() func(channel.Coded) float32
}

// newLexicon takes its alphabets from the entries, unless it is given some.
func newLexicon(l *List, in Input, alphabets *[Media]channel.Alphabet) *lexicon {
	x := &lexicon{entries: in.Entries, weights: lendingWeights(in.Entries)}
	if alphabets == nil {
		alphabets = alphabetsOf(l, x.entries)
	}
	x.alphabets, x.foreign = *alphabets, sync.OnceValue(x.foreignness)
	broadener := new(channel.Broadener)
	x.index(Speech, func(e *Entry) int { return len(e.Sounds) }, func(room []string, e *Entry, i int) []string { return broadener.Broad(room, e.Sounds[i]) })
	if x.alphabets[Print] != nil {
		x.index(Print, func(*Entry) int { return 1 }, func(room []string, e *Entry, _ int) []string { return channel.Letters(room, e.Word) })
	}
	if slices.ContainsFunc(l.Meanings, func(m meaning.Meaning) bool { return len(m.Senses) > 0 }) {
		x.indexMeanings(in.GlossLanguage)
	}
	if len(in.Translations) > 0 {
		x.spellings = make(map[string]int32, len(x.entries))
		for i, e := range slices.Backward(x.entries) {
			x.spellings[strings.ToLower(e.Word)] = int32(i)
		}
	}
	return x
}

func (x *lexicon) indexMeanings(glossLanguage bool) {
	glosses := make([]string, len(x.entries))
	for i, e := range x.entries {
		if glosses[i] = e.Gloss; glossLanguage {
			glosses[i] = e.Word + ";" + e.Gloss
		}
	}
	x.meanings = meaning.English().NewIndex(glosses)
}

// index codes each entry's forms in a medium, of which it has count.
func (x *lexicon) index(medium int, count func(*Entry) int, form func(room []string, e *Entry, i int) []string) {
	code, sources, starts := x.alphabets[medium].Coder(), make([]channel.Source, 0, 3*len(x.entries)/2), make([]int32, 1, len(x.entries)+1)
	var segments []string
	for place := range x.entries {
		e, first := &x.entries[place], len(sources)
		weight := x.weights[place] * (1 - laterReading) / float32(1-math.Pow(laterReading, float64(count(e))))
		for i := range count(e) {
			segments = form(segments, e, i)
			coded := code(segments)
			// Pronunciations that differ only in fine shades are now one.
			if same := slices.IndexFunc(sources[first:], func(s channel.Source) bool { return s.Coded == coded }); same >= 0 {
				sources[first+same].Weight += weight
			} else {
				sources = append(sources, channel.Source{Coded: coded, Weight: weight, Entry: int32(place)})
			}
			weight *= laterReading
		}
		starts = append(starts, int32(len(sources)))
	}
	x.sources[medium], x.starts[medium], x.tries[medium] = sources, starts, channel.NewTrie(sources)
}

// forms returns the ways of saying or writing an entry.
func (x *lexicon) forms(medium int, entry int32) []channel.Source {
	return x.sources[medium][x.starts[medium][entry]:x.starts[medium][entry+1]]
}

func (x *lexicon) foreignness() func(channel.Coded) float32 {
	const sampled, order = 10_000, 3
	var words [][]int32
	for i := 0; i < len(x.entries); i += 1 + len(x.entries)/sampled {
		words = append(words, x.forms(Speech, int32(i))[0].Coded.Symbols())
	}
	model := ngram.Train(words, ngram.Options{Order: order})
	cost := func(word []int32) float64 { return -model.LogProb(word) / float64(len(word)+1) }
	usual := 0.0
	for _, word := range words {
		usual += cost(word) / float64(len(words))
	}
	return func(form channel.Coded) float32 { return float32(cost(form.Symbols()) - usual) }
}

func lendingWeights(entries []Entry) []float32 {
	rarest := math.MaxInt
	for _, e := range entries {
		if e.Count > 0 {
			rarest = min(rarest, e.Count)
		}
	}
	weights, total := make([]float32, len(entries)), 0.0
	for i, e := range entries {
		weight := math.Pow(1+float64(e.Count)/float64(rarest), countPower)
		if e.Headword {
			weight *= headwordWeight
		}
		if e.Name {
			weight *= nameWeight
		}
		weights[i] = float32(weight)
		total += weight
	}
	for i := range weights {
		weights[i] /= float32(total)
	}
	return weights
}

// alphabetsOf returns those of a lexicon. It has one of letters only if most of them are the recipient's too.
func alphabetsOf(l *List, entries []Entry) *[Media]channel.Alphabet {
	const sampled = 5000
	var forms [Media][][]string
	broadener, shared, all := new(channel.Broadener), 0, 0
	for i := 0; i < len(entries); i += 1 + len(entries)/sampled {
		for _, sounds := range entries[i].Sounds {
			forms[Speech] = append(forms[Speech], broadener.Broad(nil, sounds))
		}
		letters := channel.Letters(nil, entries[i].Word)
		for _, letter := range letters {
			if slices.Contains(l.Recipient[Print].Alphabet, letter) {
				shared++
			}
		}
		forms[Print], all = append(forms[Print], letters), all+len(letters)
	}
	alphabets := [Media]channel.Alphabet{Speech: channel.NewAlphabet(forms[Speech])}
	if 2*shared > all {
		alphabets[Print] = channel.NewAlphabet(forms[Print])
	}
	return &alphabets
}
