package cognate

import (
	"math"
	"math/bits"

	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// edits holds the weights of a conditional random field over the alignments of
// two words (McCallum, Bellare and Pereira 2005). They belong to classes and
// features of sounds, never to segments, so they carry over to any language.
type edits []float32

// A likeness grades how near two sounds are.
type likeness uint8

const (
	sameSegment likeness = iota
	sameClass
	nearClass
	farClass
	otherType // as a vowel and a consonant are
	grades    = iota
)

const (
	kinds         = 3 // consonants, vowels and the rest
	distanceSteps = 13
	nearDistance  = 0.35 // by ipa.Distance
	scale         = 13   // more than the places, manners or heights of the IPA
)

// Each group of weights starts where the one before it ends.
const (
	classPairs    = 0
	distances     = classPairs + classes*classes
	manners       = distances + kinds*distanceSteps
	places        = manners + 2*scale*scale
	marks         = places + 2*scale*scale
	rolePairs     = marks + kinds*16
	roleMatches   = rolePairs + roles*roles
	affixMatches  = roleMatches + roles*grades
	classMatches  = affixMatches + affixGrades*grades
	classGaps     = classMatches + classes*grades
	roleGaps      = classGaps + classes*roles
	affixGaps     = roleGaps + roles*zones
	anyGaps       = affixGaps + affixGrades*zones
	neighbourGaps = anyGaps + classes
	runWeight     = neighbourGaps + 2*classes*classes
	editWeights   = runWeight + 1
)

func (c class) kind() int {
	switch {
	case c.isConsonant():
		return 0
	case c.isVowel():
		return 1
	}
	return 2
}

// unordered numbers a pair of numbers below n, whichever comes first.
func unordered[T ~uint8](a, b T, n int) int { return int(min(a, b))*n + int(max(a, b)) }

// soundFeatures appends the weights that bear on a match of two sounds anywhere.
func soundFeatures(on []int, a, b sound) ([]int, likeness) {
	on = append(on, classPairs+unordered(a.class, b.class, classes))
	kind := a.class.kind()
	switch {
	case kind != b.class.kind(), kind == 2 && a.class != b.class:
		return on, otherType
	case kind == 2:
		return on, sameClass
	case a.class == unknownClass || b.class == unknownClass:
		return on, farClass
	}
	distance, differs := a.Distance(b.Features), a.Flags^b.Flags
	mark := min(bits.OnesCount16(uint16(differs&^(ipa.Voiced|ipa.Diphthong))), 3)
	if differs.Has(ipa.Voiced) {
		mark += 4
	}
	if differs.Has(ipa.Diphthong) {
		mark += 8
	}
	on = append(on, distances+kind*distanceSteps+int(math.Ceil(distance*(distanceSteps-1))), marks+kind*16+mark)
	if a.Type == ipa.Vowel {
		on = append(on, manners+scale*scale+unordered(a.Height, b.Height, scale), places+scale*scale+unordered(a.Backness, b.Backness, scale))
	} else {
		on = append(on, manners+unordered(a.Manner, b.Manner, scale), places+unordered(a.Place, b.Place, scale))
	}
	switch {
	case a.class == b.class:
		return on, sameClass
	case distance <= nearDistance:
		return on, nearClass
	}
	return on, farClass
}

// siteFeatures appends the weights that one side adds to a match.
func siteFeatures(on []int, s site, like likeness) []int {
	return append(on, roleMatches+int(s.role)*grades+int(like), affixMatches+int(s.affix)*grades+int(like), classMatches+int(s.class)*grades+int(like))
}

// gapFeatures appends the weights that bear on a site that faces a gap.
func gapFeatures(on []int, f form, i int, z zone) []int {
	s, before, after := f[i], boundaryClass, boundaryClass
	if i > 0 {
		before = f[i-1].class
	}
	if i+1 < len(f) {
		after = f[i+1].class
	}
	return append(on, classGaps+int(s.class)*roles+int(s.role), roleGaps+int(s.role)*zones+int(z),
		affixGaps+int(s.affix)*zones+int(z), anyGaps+int(s.class),
		neighbourGaps+int(s.class)*classes+int(before), neighbourGaps+(classes+int(s.class))*classes+int(after))
}

// steepest bounds the log-odds of one factor, so that no product overflows.
const steepest = 6

func (e edits) odds(on []int) float64 {
	var sum float32
	for _, k := range on {
		sum += e[k]
	}
	return math.Exp(float64(min(max(sum, -steepest), steepest)))
}

// An aligner has the odds of some edits at hand for the sounds of one inventory.
type aligner struct {
	edits
	sounds int
	pairs  []soundPair
	roles  [roles][roles]float64
	// typical is what one side adds to a match in the middle of a root.
	typical [classes][grades]float64
	run     float64
}

type soundPair struct {
	odds float32
	like likeness
}

func (e edits) aligner(v *inventory) *aligner {
	n := len(v.sounds)
	al := &aligner{edits: e, sounds: n, pairs: make([]soundPair, n*n), run: e.odds([]int{runWeight})}
	var buffer [8]int
	for i, a := range v.sounds {
		for j, b := range v.sounds[:i+1] {
			on, like := soundFeatures(buffer[:0], a, b)
			al.pairs[i*n+j] = soundPair{float32(e.odds(on)), like}
			al.pairs[j*n+i] = al.pairs[i*n+j]
		}
	}
	for a := range role(roles) {
		for b := range role(roles) {
			al.roles[a][b] = e.odds([]int{rolePairs + unordered(a, b, roles)})
		}
	}
	for c := range class(classes) {
		for like := range likeness(grades) {
			s := site{class: c, role: [kinds]role{betweenVowels, firstVowel, notSound}[c.kind()]}
			al.typical[c][like] = e.odds(siteFeatures(buffer[:0], s, like))
		}
	}
	return al
}

func (al *aligner) pair(a, b site) soundPair {
	p := al.pairs[int(a.sound)*al.sounds+int(b.sound)]
	if a.segment == b.segment {
		p.like = sameSegment
	}
	return p
}

// A weighed form has the factors that depend on it alone.
type weighed struct {
	form
	matches [][grades]float64
	gaps    [][zones]float64
}

func (e edits) weigh(f form) weighed {
	w := weighed{f, make([][grades]float64, len(f)), make([][zones]float64, len(f))}
	var buffer [8]int
	for i, s := range f {
		for like := range likeness(grades) {
			w.matches[i][like] = e.odds(siteFeatures(buffer[:0], s, like))
		}
		for z := range zone(zones) {
			w.gaps[i][z] = e.odds(gapFeatures(buffer[:0], f, i, z))
		}
	}
	return w
}

// fill sets the lattice to two forms, and returns their odds.
func (al *aligner) fill(l *lattice, a, b weighed) float64 {
	l.reset(a.form, b.form)
	l.run = al.run
	copy(l.gapA, a.gaps)
	copy(l.gapB, b.gaps)
	for i, x := range a.form {
		row, matches, roles := l.match[i*l.m:][:l.m], &a.matches[i], &al.roles[x.role]
		for j, y := range b.form {
			p := al.pair(x, y)
			row[j] = float64(p.odds) * roles[y.role] * matches[p.like] * b.matches[j][p.like]
		}
	}
	return l.forward()
}
