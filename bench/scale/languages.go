//go:build linux

package main

import (
	"math"
	"math/rand/v2"
	"strings"
)

// A world is an invented recipient and donor, spelt and inflected like Uyghur
// and Russian. Its meanings are numbered by rank and invented when first drawn,
// so the vocabulary grows with the text and never runs out.
type world struct {
	*rand.Rand
	concepts map[int]*concept
	met      []*concept // in the order of their first draw
	taken    map[string]bool
}

// A concept is a meaning, with its stem in each language.
type concept struct {
	recipient, donor string
	tag              string
	loan             bool // the recipient's stem is the donor's, respelt
	class            int  // of the recipient's suffixes
	seenBare         bool // the recipient's text has the stem as a word
}

func newWorld(seed uint64) *world {
	return &world{Rand: rand.New(rand.NewPCG(seed, 0)), concepts: map[int]*concept{}, taken: map[string]bool{}}
}

// Frequency falls as 1/rank over a core vocabulary and faster beyond it (Ferrer
// i Cancho and Solé 2001), which gives Heaps' law.
const (
	coreWords    = 700
	tailExponent = 1.8
)

func (w *world) draw() *concept {
	const shift, tail = 2, 1 / (tailExponent - 1)
	core := math.Log(coreWords / shift)
	u := w.Float64() * (core + tail)
	if u < core {
		return w.concept(int(shift*math.Exp(u)) - shift)
	}
	return w.concept(int(coreWords*math.Pow(1-(u-core)/tail+1e-12, -tail)) - shift)
}

var (
	closedTags = strings.Fields("PRON ADP CCONJ AUX DET PART NUM SCONJ INTJ")
	openTags   = strings.Fields("NOUN NOUN NOUN NOUN NOUN PROPN ADJ ADJ VERB ADV")

	nativeOnsets = strings.Fields("ب ت ت چ د س ش ق ق ك ك گ م ي ي ل ر ن غ ئ")
	nativeCodas  = strings.Fields("ر ل ن ش ق ز ت م ڭ ي")
	nativeVowels = [2][]string{strings.Fields("ا ا ا ۇ و ى"), strings.Fields("ە ە ە ۈ ۆ ى ې")} // back and front
	donorOnsets  = strings.Fields("б в г д з к к л м н н п п р р с с т т ф х ц ч ш ж ст пр тр кр сл гр")
	donorCodas   = strings.Fields("н р л с т к м в")
	donorVowels  = strings.Fields("а а о о о е е и и у ы")
	borrow       = strings.NewReplacer(strings.Fields(`а ا б ب в ۋ г گ д د е ې ж ژ з ز и ى к ك л ل м م н ن о و п پ
		р ر с س т ت у ۇ ф ف х خ ц س ч چ ш ش ы ى`)...)
	wear = strings.NewReplacer("ف", "پ", "و", "ا", "ې", "ى", "ژ", "ج") // of loans taken by ear
)

func (w *world) concept(rank int) *concept {
	if c := w.concepts[rank]; c != nil {
		return c
	}
	const functionWords, loanShare = 25, 0.2
	c := &concept{tag: w.pick(openTags), class: w.IntN(2)}
	if rank < functionWords {
		c.tag = closedTags[rank%len(closedTags)]
	}
	c.loan = (c.tag == "NOUN" || c.tag == "PROPN") && w.Float64() < loanShare
	// Rarer words are longer (Zipf 1935), and so is one whose short forms are taken.
	for length := math.Log10(float64(rank+1))/2 + w.Float64(); c.donor == "" || w.taken[c.donor] || w.taken[c.recipient]; length += 0.25 {
		syllables := 1 + min(int(length), 3)
		c.donor = w.stem(syllables, donorOnsets, donorVowels, donorCodas)
		c.recipient = borrow.Replace(c.donor)
		if !c.loan {
			c.recipient = w.stem(syllables, nativeOnsets, nativeVowels[c.class], nativeCodas)
		} else if w.IntN(4) == 0 {
			c.recipient = wear.Replace(c.recipient)
		}
	}
	w.concepts[rank], w.met, w.taken[c.donor], w.taken[c.recipient] = c, append(w.met, c), true, true
	return c
}

func (w *world) pick(list []string) string { return list[w.IntN(len(list))] }

func (w *world) stem(syllables int, onsets, vowels, codas []string) (stem string) {
	for i := range syllables {
		stem += w.pick(onsets) + w.pick(vowels)
		if i == syllables-1 || w.IntN(5) == 0 {
			stem += w.pick(codas)
		}
	}
	return stem
}

// A slot is filled by one of its suffixes, the first most often, or stays empty.
type slot struct {
	filled   float64
	suffixes [2][]string // by class
}

// newSlot takes suffixes in which A and G follow the vowel harmony.
func newSlot(filled float64, suffixes string) slot {
	back, front := strings.NewReplacer("A", "ا", "G", "غ"), strings.NewReplacer("A", "ە", "G", "گ")
	return slot{filled, [2][]string{strings.Fields(back.Replace(suffixes)), strings.Fields(front.Replace(suffixes))}}
}

var (
	nounSlots = []slot{
		newSlot(0.12, "لAر"), newSlot(0.25, "ى ىمىز ىم ىڭىز ىڭ"), newSlot(0.4, "نىڭ نى GA دA دىن دىكى دAك"), newSlot(0.01, "مۇ"),
	}
	recipientSlots = map[string][]slot{
		"NOUN": nounSlots, "PROPN": nounSlots[2:], "ADJ": {newSlot(0.05, "رAق")},
		"VERB": {newSlot(0.1, "مA"), newSlot(1, "دى GAن سA دىم دۇق سۇن دىڭىز سAم GAچ Gىلى دىڭ سىڭىز"), newSlot(0.03, "مۇ")},
	}
	donorSlots = map[string][]slot{
		"NOUN": {newSlot(0.7, "а ы е ов у ом ах ами ам")}, "PROPN": {newSlot(0.4, "а е у ом")},
		"ADJ":  {newSlot(1, "ой ые ого ых ая ое ым ую ому ыми")},
		"VERB": {newSlot(1, "ать ал ает али ают ала аем аю аешь ая"), newSlot(0.1, "ся")},
	}
)

func (w *world) inflect(stem string, class int, slots []slot) string {
	for _, s := range slots {
		if u := w.Float64() / s.filled; u < 1 {
			stem += s.suffixes[class][int(u*u*float64(len(s.suffixes[class])))]
		}
	}
	return stem
}

// recipientWord is a form of a concept in the recipient.
func (w *world) recipientWord(c *concept) string {
	word := w.inflect(c.recipient, c.class, recipientSlots[c.tag])
	c.seenBare = c.seenBare || len(word) == len(c.recipient)
	return word
}

func (w *world) donorWord(c *concept) string { return w.inflect(c.donor, 0, donorSlots[c.tag]) }

// sentence draws from 6 to 30 concepts.
func (w *world) sentence() []*concept {
	concepts := make([]*concept, 6+w.IntN(13)+w.IntN(13))
	for i := range concepts {
		concepts[i] = w.draw()
	}
	return concepts
}

// translate rewords a tenth of a sentence, and moves its words about.
func (w *world) translate(sentence []*concept) {
	for i := range sentence {
		if w.IntN(10) == 0 {
			sentence[i] = w.draw()
		}
		if j := i - w.IntN(4); j >= 0 && w.IntN(2) == 0 {
			sentence[i], sentence[j] = sentence[j], sentence[i]
		}
	}
}
