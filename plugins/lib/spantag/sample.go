package spantag

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// A sample is what one forest learns from.
type sample struct {
	rows    [][]float32
	offsets []float64
	loans   []bool
	// The real candidates with a word that the other blocks lack, and the loans among them.
	unseenSpans, unseenLoans float64
}

func (e *sample) add(d *extractor, s Sentence, span Span, block int, masked, loan bool) {
	e.rows = append(e.rows, d.describe(s, span, block, masked))
	e.offsets, e.loans = append(e.offsets, d.offset(s, span, block, masked)), append(e.loans, loan)
}

// sample makes training look like new text, in which most loans are unseen. It
// takes only a few occurrences of each candidate, hides the labels that some
// have elsewhere, drops quotation marks, and puts other loans in their places.
func (d *extractor) sample(random *rand.Rand) sample {
	const occurrences, unquoted, maskedShare, substituted = 8, 0.5, 0.3, 0.5
	var e sample
	uses, pool := map[string]int{}, d.loanPool()
	for _, n := range random.Perm(len(d.Train)) {
		s, block := d.Train[n], d.blockOf[n]
		if random.Float64() < unquoted {
			s = d.unquoted(s)
		}
		gold := Spans(s.Labels)
		for _, span := range d.candidates(s, block) {
			key := d.spelling(s, span)
			if !s.Judged(span) || uses[key] >= occurrences {
				continue
			}
			uses[key]++
			loan := slices.ContainsFunc(gold, func(g Span) bool { return g.Start == span.Start && g.End == span.End })
			e.add(d, s, span, block, s.Generated || random.Float64() < maskedShare, loan)
			if !s.Generated && d.isUnseen(s, span, block) {
				e.unseenSpans, e.unseenLoans = e.unseenSpans+1, e.unseenLoans+indicator(loan)
			}
		}
		for _, slot := range gold {
			if len(pool.phrases) > 0 && len(pool.words) > 0 && random.Float64() < substituted {
				e.substitute(d, s, slot, pool.draw(random), block, random)
			}
		}
	}
	return e
}

// substitute adds the candidates around a loan that is put in a slot.
func (e *sample) substitute(d *extractor, s Sentence, slot Span, loan []int32, block int, random *rand.Rand) {
	const maskedShare = 0.7
	made := Sentence{
		Words:  slices.Concat(s.Words[:slot.Start], loan, s.Words[slot.End:]),
		Labels: slices.Concat(s.Labels[:slot.Start], make([]Label, len(loan)), s.Labels[slot.End:]),
	}
	end := slot.Start + len(loan)
	for _, span := range d.candidates(made, block) {
		if span.Start < end && span.End > slot.Start && made.Judged(span) {
			e.add(d, made, span, block, random.Float64() < maskedShare, span.Start == slot.Start && span.End == end)
		}
	}
}

// A loanPool is the distinct loans of training: their words, and those of several words.
type loanPool struct {
	words   []int32
	phrases [][]int32
}

func (d *extractor) loanPool() loanPool {
	var st loanPool
	seen := map[string]bool{}
	for _, s := range d.Train {
		for _, span := range Spans(s.Labels) {
			key, words := d.spelling(s, span), s.Words[span.Start:span.End]
			if seen[key] {
				continue
			}
			seen[key] = true
			if len(words) > 1 {
				st.phrases = append(st.phrases, words)
			}
			for _, word := range words {
				if d.shapes[word] == lower && len(d.lexemes[word].stem) > 2 {
					st.words = append(st.words, word)
				}
			}
		}
	}
	return st
}

// draw mostly coins compounds, since real ones are too few to learn bounds from.
func (st loanPool) draw(random *rand.Rand) []int32 {
	word := func() int32 { return st.words[random.IntN(len(st.words))] }
	switch x := random.Float64(); {
	case x < 0.3:
		return st.phrases[random.IntN(len(st.phrases))]
	case x < 0.45:
		return []int32{word()}
	}
	return []int32{word(), word()}
}

// unquoted drops the quotation marks around loans, which not every writer sets.
func (d *extractor) unquoted(s Sentence) Sentence {
	v := view{s, d.shapes}
	dropped := map[int]bool{}
	for _, span := range Spans(s.Labels) {
		if v.shape(span.Start-1) == quote && v.shape(span.End) == quote {
			dropped[span.Start-1], dropped[span.End] = true, true
		}
	}
	bare := Sentence{Generated: s.Generated}
	for i, word := range s.Words {
		if !dropped[i] {
			bare.Words, bare.Labels = append(bare.Words, word), append(bare.Labels, s.Labels[i])
		}
	}
	return bare
}

func (d *extractor) spelling(s Sentence, span Span) string {
	var key strings.Builder
	for _, word := range s.Words[span.Start:span.End] {
		key.WriteString(d.Words[word].Stem)
		key.WriteByte(byte(d.shapes[word]))
	}
	return key.String()
}
