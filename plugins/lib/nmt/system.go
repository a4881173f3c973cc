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
	// Conventions are the zero value in a model of the first release.
	Conventions conventions `json:"conventions"`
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

// isRare reports whether a token of a source becomes a pointer.
func (s *System) isRare(token string) bool {
	return s.Pointers && !s.Common[token] && unknown.IsContent(token)
}

// point numbers from the left those of so many tokens that become pointers, and gives
// the numbers by position. They start again when the pointers run out.
func point(tokens int, isPointer func(i int) bool) map[int]int32 {
	pointerOf := map[int]int32{}
	for i := range tokens {
		if isPointer(i) {
			pointerOf[i] = int32(len(pointerOf) % pointers)
		}
	}
	return pointerOf
}

// example numbers a pair of sentences, and links each piece of the target to one
// of the source. A rare word's pointer replaces the first word that it is linked to.
func (s *System) example(source, target []string, links []align.Link) seq2seq.Pair {
	inSource := point(len(source), func(i int) bool { return s.isRare(source[i]) })
	inTarget, origin, used := map[int]int32{}, map[int]int{}, make([]bool, len(source))
	for _, l := range links {
		i, j := int(l.Source), int(l.Target)
		if _, taken := inTarget[j]; taken {
			continue
		}
		origin[j] = i
		if pointer, ok := inSource[i]; ok && !used[i] && unknown.IsContent(target[j]) {
			inTarget[j], used[i] = pointer, true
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
