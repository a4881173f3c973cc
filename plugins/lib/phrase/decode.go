package phrase

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
)

// Hypothesis is a translation with its features and their weighted sum.
type Hypothesis struct {
	Target   []int32
	Features []float64
	Score    float64
}

// Decoder translates with the weights that the model had when it was made. It is
// safe for concurrent use.
type Decoder struct {
	model   *Model
	options map[string][]option // by source phrase, the best first
	longest int
}

type option struct {
	entry int // negative for a symbol that is passed through
	score float64
}

// Decoder prepares the model for translating.
func (m *Model) Decoder() *Decoder {
	d := &Decoder{model: m, options: map[string][]option{}, longest: 1}
	features := make([]float64, len(m.Weights))
	for i, e := range m.Entries {
		clear(features)
		m.addEntry(features, i)
		source := key(e.Source)
		d.options[source] = append(d.options[source], option{i, floats.Dot(features, m.Weights)})
		d.longest = max(d.longest, len(e.Source))
	}
	for source, options := range d.options {
		slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.score, a.score) })
		d.options[source] = options[:min(len(options), tableLimit)]
	}
	return d
}

// addEntry adds the features that do not depend on context.
func (m *Model) addEntry(features []float64, entry int) {
	for i, p := range m.Entries[entry].Probs {
		features[i] += logOf(p)
	}
	features[phrasePenalty]++
	features[wordPenalty] -= float64(len(m.Entries[entry].Target))
	for k, f := range m.Factors {
		features[Features+2*k] += logOf(f.Probs[entry])
	}
}

// partial is a translation of the start of the source.
type partial struct {
	score    float64
	hash     uint64 // of its target
	states   [1 + MaxFactors]ngram.State
	logProbs [1 + MaxFactors]float32
	entry    int
	target   []int32 // of its last phrase
	previous *partial
}

// advance scores one more target symbol, or [ngram.End], under the language models.
func (m *Model) advance(p *partial, symbol int32) {
	model, weight, scored := m.Target, m.Weights[languageModel], symbol
	for k := 0; ; k++ {
		var logProb float32
		logProb, p.states[k] = model.Score(p.states[k], scored)
		p.logProbs[k] += logProb
		p.score += weight * float64(logProb)
		if k == len(m.Factors) {
			break
		}
		model, weight = m.Factors[k].Model, m.Weights[Features+2*k+1]
		if symbol != ngram.End {
			scored = m.Factors[k].Target[symbol]
		}
	}
	p.hash = (p.hash ^ p.hash>>29 ^ uint64(symbol+3)) * 0x9E3779B97F4A7C15
}

const (
	minBeam = 12
	// margin is how far below a stack's best a hypothesis may score.
	margin = 12
	// passPenalty is the score of passing a symbol through untranslated.
	passPenalty = -100
)

// Decode returns at least n distinct translations if it can, the best first. It
// searches with a stack for each length of source that is covered.
func (d *Decoder) Decode(source []int32, n int) []Hypothesis {
	m, beam, whole := d.model, max(n, minBeam), key(source)
	start := partial{}
	start.states[0] = m.Target.Start()
	for k, f := range m.Factors {
		start.states[k+1] = f.Model.Start()
	}
	stacks := make([][]partial, len(source)+1)
	stacks[0] = []partial{start}
	for end := 1; end <= len(source); end++ {
		stack := make([]partial, 0, beam+1)
		for i := max(0, end-d.longest); i < end; i++ {
			options := d.options[whole[3*i:3*end]]
			if len(options) == 0 && i == end-1 {
				options = []option{{-1, passPenalty}}
			}
			for h := range stacks[i] {
				for _, o := range options {
					p := stacks[i][h]
					p.score, p.entry, p.target, p.previous = p.score+o.score, o.entry, source[i:end], &stacks[i][h]
					if p.score < floor(stack, beam) {
						break // language models only lower the score
					}
					if o.entry >= 0 {
						p.target = m.Entries[o.entry].Target
					}
					for _, symbol := range p.target {
						m.advance(&p, symbol)
					}
					if end == len(source) {
						m.advance(&p, ngram.End)
					}
					stack = push(stack, p, beam)
				}
			}
		}
		stacks[end] = stack
	}
	var hypotheses []Hypothesis
	for _, p := range stacks[len(source)] {
		hypotheses = append(hypotheses, m.hypothesis(&p))
	}
	return hypotheses
}

// floor returns the score that a hypothesis needs to enter a sorted stack.
func floor(stack []partial, beam int) float64 {
	switch len(stack) {
	case 0:
		return -1e300
	case beam:
		return max(stack[0].score-margin, stack[beam-1].score)
	}
	return stack[0].score - margin
}

// push keeps the best way to reach each target.
func push(stack []partial, p partial, beam int) []partial {
	if p.score < floor(stack, beam) {
		return stack
	}
	place := len(stack)
	for i := len(stack) - 1; i >= 0; i-- {
		same, better := stack[i].hash == p.hash, p.score > stack[i].score
		if same && !better {
			return stack
		} else if same {
			stack = slices.Delete(stack, i, i+1)
		}
		if better {
			place = i
		}
	}
	stack = slices.Insert(stack, place, p)
	return stack[:min(len(stack), beam)]
}

func (m *Model) hypothesis(p *partial) Hypothesis {
	h := Hypothesis{Features: make([]float64, len(m.Weights)), Score: p.score}
	h.Features[languageModel] = float64(p.logProbs[0])
	for k := range m.Factors {
		h.Features[Features+2*k+1] = float64(p.logProbs[k+1])
	}
	for ; p.previous != nil; p = p.previous {
		h.Target = slices.Insert(h.Target, 0, p.target...)
		if p.entry >= 0 {
			m.addEntry(h.Features, p.entry)
		}
	}
	return h
}
