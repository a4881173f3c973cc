package match

import (
	"iter"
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

// The bits of a stored entry.
const (
	isHeadword = 1 << iota
	isName
)

func (e Entry) flags() (flags uint8) {
	if e.Headword {
		flags |= isHeadword
	}
	if e.Name {
		flags |= isName
	}
	return flags
}

func (e Entry) withFlags(flags uint8) Entry {
	e.Headword, e.Name = flags&isHeadword != 0, flags&isName != 0
	return e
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

// A Lexicon is a donor's entries, ready to be searched. It is safe for concurrent use.
type Lexicon struct {
	// Alphabets has none for print if the recipient writes with other letters.
	Alphabets [Media]channel.Alphabet

	// text has each entry's word and then its gloss, and bounds parts it.
	text    string
	bounds  []uint32
	counts  []int64
	flags   []uint8
	weights []float32
	// sources lists every entry's forms, and starts has where each entry's begin.
	sources [Media]channel.Sources
	starts  [Media][]int32
	tries   [Media]*channel.Trie
	// foreign returns a function that gives [Candidate.Foreign].
	foreign func() func(channel.Coded) float32
}

// NewLexicon prepares entries for a recipient. There must be some, and each needs a pronunciation.
func NewLexicon(r Recipient, entries []Entry) *Lexicon {
	n := len(entries)
	x := &Lexicon{Alphabets: alphabetsOf(r, entries), bounds: make([]uint32, 1, 2*n+1), counts: make([]int64, n), flags: make([]uint8, n), weights: lendingWeights(entries)}
	var text strings.Builder
	for i, e := range entries {
		text.WriteString(e.Word)
		text.WriteString(e.Gloss)
		x.bounds, x.counts[i], x.flags[i] = append(x.bounds, uint32(text.Len()-len(e.Gloss)), uint32(text.Len())), int64(e.Count), e.flags()
	}
	x.text = text.String()
	broadener := new(channel.Broadener)
	x.code(Speech, func(entry int) int { return len(entries[entry].Sounds) }, func(room []string, entry, i int) []string {
		return broadener.Broad(room, entries[entry].Sounds[i])
	})
	if x.Alphabets[Print] != nil {
		x.code(Print, func(int) int { return 1 }, func(room []string, entry, _ int) []string { return channel.Letters(room, entries[entry].Word) })
	}
	x.index()
	return x
}

// code lists each entry's forms in a medium, of which it has count.
func (x *Lexicon) code(medium int, count func(entry int) int, form func(room []string, entry, i int) []string) {
	room := 3 * x.Len() / 2
	s := channel.Sources{Bounds: make([]uint32, 1, room+1), Weights: make([]float32, 0, room), Entries: make([]int32, 0, room)}
	code := x.Alphabets[medium].Coder()
	var codes strings.Builder
	var segments []string
	var own []channel.Coded
	for entry, weight := range x.weights {
		first := len(s.Entries)
		own, weight = own[:0], weight*(1-laterReading)/float32(1-math.Pow(laterReading, float64(count(entry))))
		for i := range count(entry) {
			segments = form(segments, entry, i)
			coded := code(segments)
			// Pronunciations that differ only in fine shades are now one.
			if same := slices.Index(own, coded); same >= 0 {
				s.Weights[first+same] += weight
			} else {
				codes.WriteString(string(coded))
				own, s.Bounds = append(own, coded), append(s.Bounds, uint32(codes.Len()))
				s.Weights, s.Entries = append(s.Weights, weight), append(s.Entries, int32(entry))
			}
			weight *= laterReading
		}
	}
	s.Codes = channel.Coded(codes.String())
	x.sources[medium] = s
}

// index makes what is not stored.
func (x *Lexicon) index() {
	x.foreign = sync.OnceValue(x.foreignness)
	for medium := range media(x.Alphabets) {
		x.starts[medium], x.tries[medium] = make([]int32, x.Len()+1), channel.NewTrie(&x.sources[medium])
		for place, entry := range x.sources[medium].Entries {
			x.starts[medium][entry+1] = int32(place + 1)
		}
	}
}

// Len returns the number of entries.
func (x *Lexicon) Len() int { return len(x.weights) }

// entry lacks the pronunciations, which are kept only as forms.
func (x *Lexicon) entry(place int32) Entry {
	bounds := x.bounds[2*place:]
	return Entry{Word: x.text[bounds[0]:bounds[1]], Gloss: x.text[bounds[1]:bounds[2]], Count: int(x.counts[place])}.withFlags(x.flags[place])
}

// Entries returns them all, without their pronunciations.
func (x *Lexicon) Entries() []Entry {
	entries := make([]Entry, x.Len())
	for i := range entries {
		entries[i] = x.entry(int32(i))
	}
	return entries
}

// forms yields the ways of saying or writing an entry.
func (x *Lexicon) forms(medium int, entry int32) iter.Seq[channel.Source] {
	return func(yield func(channel.Source) bool) {
		for place := x.starts[medium][entry]; place < x.starts[medium][entry+1]; place++ {
			if !yield(x.sources[medium].At(place)) {
				return
			}
		}
	}
}

// meanings indexes the glosses. The words of the glosses' own language gloss themselves too.
func (x *Lexicon) meanings(glossLanguage bool) *meaning.Index {
	glosses := make([]string, x.Len())
	for i := range glosses {
		e := x.entry(int32(i))
		glosses[i] = e.Gloss
		if glossLanguage {
			glosses[i] = e.Word + ";" + e.Gloss
		}
	}
	return meaning.English().NewIndex(glosses)
}

// spellings finds an entry by its word, in small letters.
func (x *Lexicon) spellings() map[string]int32 {
	places := make(map[string]int32, x.Len())
	for i := int32(x.Len() - 1); i >= 0; i-- {
		places[strings.ToLower(x.entry(i).Word)] = i
	}
	return places
}

func (x *Lexicon) foreignness() func(channel.Coded) float32 {
	const sampled, order = 10_000, 3
	var words [][]int32
	for i := 0; i < x.Len(); i += 1 + x.Len()/sampled {
		words = append(words, x.sources[Speech].At(x.starts[Speech][i]).Coded.Symbols())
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
func alphabetsOf(r Recipient, entries []Entry) [Media]channel.Alphabet {
	const sampled = 5000
	var forms [Media][][]string
	broadener, shared, all := new(channel.Broadener), 0, 0
	for i := 0; i < len(entries); i += 1 + len(entries)/sampled {
		for _, sounds := range entries[i].Sounds {
			forms[Speech] = append(forms[Speech], broadener.Broad(nil, sounds))
		}
		letters := channel.Letters(nil, entries[i].Word)
		for _, letter := range letters {
			if slices.Contains(r[Print].Alphabet, letter) {
				shared++
			}
		}
		forms[Print], all = append(forms[Print], letters), all+len(letters)
	}
	alphabets := [Media]channel.Alphabet{Speech: channel.NewAlphabet(forms[Speech])}
	if 2*shared > all {
		alphabets[Print] = channel.NewAlphabet(forms[Print])
	}
	return alphabets
}
