package lang

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// Stem implements [Language]. Of the analyses that the pack's affixes allow, it
// takes the likeliest under a model fitted to known. A word's stem does not
// depend on the other words of the call.
func (p *Pack) Stem(words []string, known *Vocabulary) ([]string, error) {
	stems, err := p.self.Normalise(words)
	if err != nil {
		return nil, err
	}
	var model *stemModel
	if known != nil && len(p.morphology.suffixes)+len(p.morphology.prefixes) > 0 {
		model = p.stemModel.of(known, p.morphology.fit)
	}
	for i, word := range stems {
		stems[i] = p.stem(word, model)
	}
	return stems, nil
}

func (p *Pack) stem(word string, model *stemModel) string {
	if listed := p.exceptions[word].stem; listed != "" {
		return listed
	}
	if model != nil {
		if text, ok := model.answers[word]; ok {
			return text
		}
	}
	return p.morphology.likeliest(word, model).text
}

func (p *Pack) traceStem(word string, t *trail) {
	if listed := p.exceptions[word].stem; listed != "" {
		t.add(stageStem, "listed as an exception", listed)
		return
	}
	a := p.morphology.likeliest(word, nil)
	if a.affixes > 0 {
		bare := word[len(a.prefix) : len(word)-len(a.ending)]
		t.add(stageStem, "affixes of "+strings.Trim(a.prefix+joint+bare+joint+a.ending, joint), bare)
	}
	if a.repair.Line > 0 {
		t.add(stageStem, p.morphology.repairs.cite(a.repair), a.text)
	}
}

// The model draws a stem and a frame of affixes independently, each from a
// Dirichlet process, over word types rather than tokens (Goldwater, Griffiths
// and Johnson 2006, Interpolating between types and tokens by estimating
// power-law generators). So a stem is likely when other words share it. The
// constants were chosen on the training and development parts of UD Uyghur.
const (
	// newStem and letterOdds give a stem that no other word has its weight.
	newStem    = 20.0
	letterOdds = 0.2
	// affixOdds is the prior of a frame for each affix, and newFrame its weight.
	affixOdds = 0.08
	newFrame  = 100.0
	// unattested discounts a noun stem that never stands alone.
	unattested = 0.1
	// bareVerb is the prior of a verb without affixes.
	bareVerb = 0.1
	ownUse   = 0.3
	rounds   = 6
)

type stemModel struct {
	known   *Vocabulary
	stems   map[stem]int32
	frames  map[frame]int32
	answers map[string]string // for the words of known

	texts     []string  // by stem
	trust     []float64 // by stem
	stemMass  []float64
	frameMass []float64
	classMass [wordClasses]float64
}

// candidate is an analysis of a known word.
type candidate struct {
	stem, frame           int32
	class                 wordClass
	stemPrior, framePrior float64
	share                 float64 // of the word's weight, in the last round
}

func (a *analysis) priors() (ofStem, ofFrame float64) {
	ofStem, ofFrame = newStem, newFrame
	for range min(utf8.RuneCountInString(a.text), 100) {
		ofStem *= letterOdds
	}
	if a.repair.Line > 0 {
		ofStem *= a.repair.Weight
	}
	for range a.affixes {
		ofFrame *= affixOdds
	}
	if a.class == verbal && a.affixes == 0 {
		ofFrame *= bareVerb
	}
	return ofStem, ofFrame
}

// score is proportional to the probability of a candidate, given all other words.
func (m *stemModel) score(c *candidate) float64 {
	ofStem, ofFrame := c.stemPrior, c.framePrior
	if c.stem >= 0 {
		ofStem += float64(m.trust[c.stem] * max(0, m.stemMass[c.stem]-c.share))
	}
	if c.frame >= 0 {
		ofFrame += max(0, m.frameMass[c.frame]-c.share)
	}
	return ofStem * ofFrame / (m.classMass[c.class] + newFrame)
}

// likeliest analyses a word that the model was not fitted to. With a nil model
// only the priors count.
func (m *morphology) likeliest(word string, model *stemModel) analysis {
	if model == nil {
		model = &stemModel{}
	}
	best, most := analysis{stem: stem{text: word}}, 0.0
	for _, a := range m.analyse(word, make([]analysis, 0, 16)) {
		c := candidate{stem: indexOf(model.stems, a.stem), frame: indexOf(model.frames, a.frame), class: a.class}
		c.stemPrior, c.framePrior = a.priors()
		if score := model.score(&c); score > most {
			best, most = a, score
		}
	}
	return best
}

func indexOf[K comparable](index map[K]int32, key K) int32 {
	if i, ok := index[key]; ok {
		return i
	}
	return -1
}

func intern[K comparable](index map[K]int32, key K) int32 {
	i, ok := index[key]
	if !ok {
		i = int32(len(index))
		index[key] = i
	}
	return i
}

// fit shares each word's weight among its analyses, and then repeatedly shares
// it anew in the light of all other words.
func (m *morphology) fit(known *Vocabulary) *stemModel {
	words := slices.Sorted(maps.Keys(known.Counts))
	model := &stemModel{
		known: known, stems: make(map[stem]int32, 4*len(words)), frames: map[frame]int32{},
		answers: make(map[string]string, len(words)),
	}
	candidates := make([][]candidate, len(words))
	var analyses []analysis
	for i, word := range words {
		analyses = m.analyse(word, analyses[:0])
		candidates[i] = make([]candidate, len(analyses))
		for j := range analyses {
			candidates[i][j] = model.add(&analyses[j])
		}
	}
	model.frameMass = make([]float64, len(model.frames))
	for range rounds {
		for i, word := range words {
			model.reshare(candidates[i], 1+ownUse*math.Log(float64(max(1, known.Counts[word]))))
		}
	}
	for i, word := range words {
		if len(candidates[i]) > 0 {
			best := slices.MaxFunc(candidates[i], func(a, b candidate) int { return cmp.Compare(a.share, b.share) })
			model.answers[word] = model.texts[best.stem]
		}
	}
	return model
}

func (m *stemModel) add(a *analysis) candidate {
	c := candidate{stem: intern(m.stems, a.stem), frame: intern(m.frames, a.frame), class: a.class}
	c.stemPrior, c.framePrior = a.priors()
	if int(c.stem) == len(m.texts) {
		trust := 1.0
		if _, ok := m.known.Counts[a.text]; !ok && a.class == nominal {
			trust = unattested
		}
		m.texts, m.trust, m.stemMass = append(m.texts, a.text), append(m.trust, trust), append(m.stemMass, 0)
	}
	return c
}

func (m *stemModel) reshare(candidates []candidate, weight float64) {
	scores, total := make([]float64, 0, 64), 0.0
	for i := range candidates {
		score := m.score(&candidates[i])
		scores, total = append(scores, score), total+score
	}
	for i := range candidates {
		c := &candidates[i]
		change := float64(weight*scores[i]/total) - c.share
		c.share += change
		m.stemMass[c.stem] += change
		m.frameMass[c.frame] += change
		m.classMass[c.class] += change
	}
}
