package channel

import (
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// Substitutions is what any language is expected to do with a foreign sound: a
// log-linear model of the outcomes that the recipient's alphabet offers.
type Substitutions struct{ loglinear.Ranker }

// The measurements of an outcome. Those of the recipient's own sequences predict
// most repairs: where its consonants are always followed by vowels, a foreign
// cluster is broken up or simplified.
const (
	kept           = iota // the sound stays as it is
	distance              // ipa.Distance from the donor's sound
	revoiced              // a consonant changes its voicing
	usualAfter            // ln of how usual the outcome is after what precedes it
	usualBefore           // ln P(what follows | the outcome), allowing for a vowel between them
	lost                  // the sound is lost
	weakLost              // and it is one that is hardly heard, or not written
	inserted              // a sound is added
	insertedAfter         // ln P(the added sound | the one before)
	insertedBefore        // ln P(what follows | the last sound written)
	measurements
)

// PhoneticSubstitutions returns the weights from which learning starts, in nats:
// keep a sound or take a near one, and seldom lose or add any.
func PhoneticSubstitutions() Substitutions {
	return Substitutions{loglinear.Ranker{Dense: []float64{
		kept: 1, distance: -10, revoiced: 0, usualAfter: 0.6, usualBefore: 0.6, lost: -3, weakLost: 2.5,
		inserted: -2.5, insertedAfter: 1, insertedBefore: 1,
	}}}
}

// Fits reports whether weights that were read from a file are whole.
func (s Substitutions) Fits() bool { return len(s.Dense) == measurements }

// A kind is the coarsest class of a neighbour.
type kind = uint8

const (
	edge kind = iota
	vowel
	consonant
	kinds
)

// What follows a sound matters more than what precedes it, so it has finer classes.
const (
	frontVowel = iota + 1
	backVowel
	lowVowel
	sonorant
	obstruent
	rightClasses
)

var kindOfRight = [rightClasses]kind{edge, vowel, vowel, vowel, consonant, consonant}

func rightClass(f ipa.Features) uint8 {
	switch {
	case f.Type != ipa.Vowel && f.Manner >= ipa.Nasal:
		return sonorant
	case f.Type != ipa.Vowel:
		return obstruent
	case f.Height >= ipa.NearOpen || f.Backness == ipa.Central:
		return lowVowel
	case f.Backness == ipa.Front:
		return frontVowel
	}
	return backVowel
}

// Sound classes name the weights that are learned for pairs of sounds: 7 manners
// by 6 places, 3 heights by 3 degrees of backness by rounding, and four more.
const (
	firstVowelClass = 42
	openClass       = 60 + iota - 1
	nasalityClass
	unknownClass
	nothingClass
	soundClasses
)

func soundClass(segment string) int32 {
	f := describe(segment)
	switch {
	case segment == ipa.OpenVowel:
		return openClass
	case segment == Nasality:
		return nasalityClass
	case f.Type == ipa.Vowel:
		height := [...]int32{ipa.CloseMid: 1, ipa.Mid: 1, ipa.OpenMid: 1, ipa.NearOpen: 2, ipa.Open: 2}[f.Height]
		return firstVowelClass + 6*height + 2*int32(f.Backness-ipa.Front) + int32(indicator(f.Flags.Has(ipa.Rounded)))
	case f.Type != ipa.Consonant:
		return unknownClass
	}
	manner := [...]int32{ipa.Affricate: 1, ipa.Fricative: 2, ipa.Nasal: 3, ipa.Trill: 4, ipa.Tap: 4, ipa.Approximant: 5}[f.Manner]
	if f.Flags.Has(ipa.Lateral) {
		manner = 6
	}
	return 6*manner + [...]int32{
		ipa.Dental: 1, ipa.Alveolar: 1, ipa.Retroflex: 1, ipa.Postalveolar: 2, ipa.Alveolopalatal: 2, ipa.Palatal: 2,
		ipa.Velar: 3, ipa.Uvular: 4, ipa.Pharyngeal: 5, ipa.Glottal: 5,
	}[f.Place]
}

// A sound is a segment as the prior sees it.
type sound struct {
	segment  string
	features ipa.Features
	class    int32
	kind     kind
}

// soundsOf describes an alphabet, then its unlisted segment, and then the edge.
func soundsOf(a Alphabet) []sound {
	sounds := make([]sound, 0, len(a)+2)
	for code := range len(a) + 1 {
		segment := a.Segment(byte(code))
		f := describe(segment)
		sounds = append(sounds, sound{segment, f, soundClass(segment), kindOfRight[rightClass(f)]})
	}
	return append(sounds, sound{class: nothingClass})
}

// farthest is the distance beyond which one sound is as bad a match as another.
const farthest = 0.7

func (s sound) distance(to sound) float64 {
	switch {
	case s.class == unknownClass || to.class == unknownClass:
		return farthest * indicator(s.segment != to.segment || s.segment == "?")
	case s.class == nasalityClass && to.features.Manner == ipa.Nasal:
		return 0
	}
	return min(farthest, s.features.Distance(to.features))
}

// phonotactics describes the outcomes of a donor's sounds in the recipient.
type phonotactics struct {
	from, to []sound
	next     [][kinds]float64 // P(kind | recipient's segment)
	after    [kinds][]float64 // P(recipient's segment | kind)
	between  [kinds][kinds]float64
	// written is P(recipient's segment | what the donor's segment is likely to become).
	written [][]float64
}

func newPhonotactics(r *Recipient, donor Alphabet) *phonotactics {
	p := &phonotactics{from: soundsOf(donor), to: soundsOf(r.Alphabet), after: r.After, next: make([][kinds]float64, r.outcomes())}
	shares := stationary(r.Bigrams)
	for previous, row := range r.Bigrams {
		for next, chance := range row {
			p.next[previous][p.to[next].kind] += chance
		}
	}
	for k, row := range p.after {
		for next, chance := range row {
			p.between[k][p.to[next].kind] += chance
		}
	}
	for _, from := range p.from[:len(p.from)-1] {
		row := make([]float64, r.outcomes())
		for t, to := range p.to[:r.nothing()] {
			weight := math.Sqrt(shares[t]) * math.Exp(PhoneticSubstitutions().Dense[distance]*from.distance(to))
			for next, chance := range r.Bigrams[t] {
				row[next] += weight * chance
			}
		}
		normalise(row)
		p.written = append(p.written, row)
	}
	p.written = append(p.written, r.Bigrams[r.nothing()])
	return p
}

// stationary returns how common each segment is under a bigram model.
func stationary(bigrams [][]float64) []float64 {
	const steps = 20
	shares := slices.Repeat([]float64{1 / float64(len(bigrams))}, len(bigrams))
	for range steps {
		next := slices.Clone(shares) // staying put damps the alternation of vowels and consonants
		for previous, row := range bigrams {
			for t, chance := range row {
				next[t] += shares[previous] * chance
			}
		}
		normalise(next)
		shares = next
	}
	return shares
}

// A situation is a donor's segment between neighbours of two kinds, and one of its slots.
type situation struct {
	segment     int
	left, right kind
	slot        int
}

// Where each family of indicators starts, after those of pairs of classes.
const (
	lostBetween     = soundClasses * soundClasses
	insertedClass   = lostBetween + 27
	insertedBetween = insertedClass + soundClasses
)

// describe fills c with the features of an outcome.
func (p *phonotactics) describe(c *loglinear.Candidate, s situation, outcome int) {
	c.Dense, c.Sparse = append(c.Dense[:0], make([]float64, measurements)...), c.Sparse[:0]
	x, from, to := c.Dense, p.from[s.segment], p.to[outcome]
	setting := func(a, b, c kind) int32 { return int32((a*kinds+b)*kinds + c) }
	nothing := outcome == len(p.to)-1
	switch {
	case s.slot == becomes && nothing:
		x[lost] = 1
		x[weakLost] = indicator(from.class == openClass || from.class == nasalityClass || from.features.Place >= ipa.Pharyngeal)
		x[usualBefore] = math.Log(p.between[s.left][s.right] + 1e-3)
		c.Sparse = append(c.Sparse, from.class*soundClasses+nothingClass, lostBetween+setting(s.left, from.kind, s.right))
	case s.slot == becomes:
		const epenthesis = 0.1 // about how readily a vowel is added
		x[kept], x[distance] = indicator(from.segment == to.segment && to.segment != "?"), from.distance(to)
		x[revoiced] = indicator(from.kind == consonant && to.kind == consonant && (from.features.Flags ^ to.features.Flags).Has(ipa.Voiced))
		x[usualAfter] = math.Log(p.after[s.left][outcome] * float64(len(p.to)))
		x[usualBefore] = math.Log(p.next[outcome][s.right] + epenthesis*p.next[outcome][vowel]*p.between[vowel][s.right])
		c.Sparse = append(c.Sparse, from.class*soundClasses+to.class)
	case nothing:
		follows := 0.0
		for next, chance := range p.written[s.segment] {
			follows += chance * indicator(p.to[next].kind == s.right)
		}
		x[insertedBefore] = math.Log(follows + 1e-4)
	default:
		x[inserted], x[insertedAfter], x[insertedBefore] = 1, math.Log(p.written[s.segment][outcome]), math.Log(p.next[outcome][s.right]+1e-4)
		c.Sparse = append(c.Sparse, insertedClass+to.class, insertedBetween+setting(from.kind, to.kind, s.right))
	}
}

func indicator(on bool) float64 {
	if on {
		return 1
	}
	return 0
}
