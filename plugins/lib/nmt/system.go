// Package nmt is a small neural translation system: a [seq2seq.Model] over
// subwords, which may point at rare words of the source (Luong et al. 2015).
package nmt

import (
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/align"
	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
	"github.com/etymon-nlp/etymon/plugins/lib/unknown"
)

// A System is a network with its vocabularies. All but the network is stored as JSON.
type System struct {
	From   string    `json:"from"`
	To     string    `json:"to"`
	Source *subwords `json:"source"`
	Target *subwords `json:"target"`
	// Spaced is set if the target has spaces between its words.
	Spaced bool `json:"spaced"`
	// Ratio is the median, over the pairs of training, of the target's symbols for each
	// of the source's. A mean would follow one wordy text, such as annotated scripture.
	Ratio float64 `json:"ratio"`
	// Pointers is set if source words that are not among Common become pointers.
	Pointers bool            `json:"pointers"`
	Common   map[string]bool `json:"common,omitempty"`

	Network *seq2seq.Model `json:"-"`
}

// New learns the subwords of each side.
func New(from, to string, b Bitext, merges int) *System {
	return &System{From: from, To: to, Source: learnSubwords(b.Source.asSource(), merges), Target: learnSubwords(b.Target.asTarget(), merges)}
}

// Prepare readies a system that was read from a file, and reports whether its vocabularies fit its network.
func (s *System) Prepare() bool {
	if shape := s.Network.Shape(); s.Source == nil || s.Target == nil || shape.Sources != s.Source.size() || shape.Targets != s.Target.size() {
		return false
	}
	s.Source.index()
	s.Target.index()
	return true
}

// Shape is that of a network of some width for these vocabularies.
func (s *System) Shape(width int) seq2seq.Shape {
	return seq2seq.Shape{Sources: s.Source.size(), Targets: s.Target.size(), Embedding: width, Hidden: width}
}

// countWords sets Spaced and, if there are Pointers, takes a source word for
// common if it occurs more often than rare.
func (s *System) countWords(sources, targets [][]string, rare int) {
	s.Common = map[string]bool{}
	counts, spaced := map[string]int{}, 0
	for i, source := range sources {
		for _, token := range source {
			counts[token]++
			if s.Pointers && counts[token] > rare {
				s.Common[token] = true
			}
		}
		for _, token := range targets[i] {
			if strings.HasPrefix(token, space) {
				spaced++
			} else if unknown.IsContent(token) {
				spaced--
			}
		}
	}
	s.Spaced = spaced > 0
}

// point numbers the rare words of a source from the left, by position.
func (s *System) point(tokens []string) map[int]int32 {
	pointerOf := map[int]int32{}
	for i, token := range tokens {
		if s.Pointers && !s.Common[token] && unknown.IsContent(token) && len(pointerOf) < pointers {
			pointerOf[i] = int32(len(pointerOf))
		}
	}
	return pointerOf
}

// example numbers a pair of sentences, and links each piece of the target to one
// of the source. A rare word's pointer replaces the first word that it is linked to.
func (s *System) example(source, target []string, links []align.Link) seq2seq.Pair {
	inSource, inTarget, origin := s.point(source), map[int]int32{}, map[int]int{}
	var used [pointers]bool
	for _, l := range links {
		i, j := int(l.Source), int(l.Target)
		if _, taken := inTarget[j]; taken {
			continue
		}
		origin[j] = i
		if pointer, ok := inSource[i]; ok && !used[pointer] && unknown.IsContent(target[j]) {
			inTarget[j], used[pointer] = pointer, true
		}
	}
	sourceSymbols, sourceSpans := s.Source.encodeAll(source, inSource)
	targetSymbols, targetSpans := s.Target.encodeAll(target, inTarget)
	pair := seq2seq.Pair{Source: sourceSymbols, Target: targetSymbols, Links: slices.Repeat([]int32{-1}, len(targetSymbols))}
	for j, i := range origin {
		for k := targetSpans[j].from; k < targetSpans[j].to; k++ {
			pair.Links[k] = int32(min(sourceSpans[i].from+k-targetSpans[j].from, sourceSpans[i].to-1))
		}
	}
	return pair
}
