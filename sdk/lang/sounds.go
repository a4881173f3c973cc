package lang

import (
	"fmt"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// wordBreak is the segment between the parts of a compound or phrase. Rules
// see it as the edge of a word.
const wordBreak = " "

// notation reads the sounds that a pack writes. Besides IPA and [OpenVowel],
// there are two kinds of segment that last only until the rules have run: a
// marker such as <soft> then falls silent, and a choice such as uː|V.w|0 gives
// one pronunciation for each of its alternatives.
type notation struct {
	choices map[string][][]string
}

func isSpecial(segment string) bool {
	return segment == wordBreak || segment[0] == '<' || strings.IndexByte(segment, '|') >= 0
}

// isSounded reports whether a segment is heard in every pronunciation.
func (n *notation) isSounded(segment string) bool {
	if choice, ok := n.choices[segment]; ok {
		return !slices.ContainsFunc(choice, func(sounds []string) bool { return sounds == nil })
	}
	return !isSpecial(segment)
}

// cell reads sounds that are separated by spaces.
func (n *notation) cell(text string) (segments []string, err error) {
	for field := range strings.FieldsSeq(text) {
		more := []string{wordBreak}
		if field != "#" {
			more, err = n.split(field)
			if err != nil {
				return nil, err
			}
		}
		segments = append(segments, more...)
	}
	return segments, nil
}

func (n *notation) split(text string) ([]string, error) {
	if strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">") {
		return []string{text}, nil
	}
	var alternatives [][]string
	var spelt []string
	for alternative := range strings.SplitSeq(text, "|") {
		segments, err := plainSounds(alternative)
		if err != nil {
			return nil, err
		}
		alternatives, spelt = append(alternatives, segments), append(spelt, strings.Join(segments, "."))
		if segments == nil {
			spelt[len(spelt)-1] = nothing
		}
	}
	if len(alternatives) == 1 {
		return alternatives[0], nil
	}
	if n.choices == nil {
		n.choices = map[string][][]string{}
	}
	choice := strings.Join(spelt, "|")
	n.choices[choice] = alternatives
	return []string{choice}, nil
}

func plainSounds(text string) (segments []string, err error) {
	if text == nothing || text == "∅" {
		return nil, nil
	}
	if mark, ok := strings.CutPrefix(text, carrier); ok {
		if sounds, unknown := ipa.Segment("t" + mark); len(sounds) != 1 || unknown != nil || mark == "" {
			return nil, fmt.Errorf("%s takes a diacritic of the IPA, as in %[1]sː, and not %q", carrier, mark)
		}
		return []string{carrier + ipa.Normalise(mark)}, nil
	}
	for i, part := range strings.Split(text, OpenVowel) {
		if i > 0 {
			segments = append(segments, OpenVowel)
		}
		more, unknown := ipa.Segment(part)
		if unknown != nil {
			return nil, fmt.Errorf("%#U in %q is not IPA, nor a class that is defined above", unknown[0], text)
		}
		segments = append(segments, more...)
	}
	return segments, nil
}

// expand turns what the rules leave into pronunciations.
func (n *notation) expand(segments []string) [][]string {
	return attachDiacritics(n.choose(segments))
}

// choose drops the markers, and gives a pronunciation for each way to choose.
func (n *notation) choose(segments []string) [][]string {
	if len(segments) == 0 {
		return nil
	}
	if !slices.ContainsFunc(segments, isSpecial) {
		return [][]string{slices.Clone(segments)}
	}
	parts, runs, start := make([][][]string, 0, 16), make([][]string, 0, 4), 0
	for i := 0; i <= len(segments); i++ {
		if i < len(segments) && !isSpecial(segments[i]) {
			continue
		}
		if i > start {
			runs = append(runs, segments[start:i])
			parts = append(parts, runs[len(runs)-1:])
		}
		start = i + 1
		if i < len(segments) {
			parts = append(parts, n.choices[segments[i]])
		}
	}
	return Combine(parts)
}

// MaxSounds is the most pronunciations that [Combine] gives a word.
const MaxSounds = 1 << pickBits

const pickBits = 3

// Combine builds the pronunciations of a word from those of its parts, each
// given likeliest first. Those that stray least from the likeliest come first.
// None is empty or repeated.
func Combine(parts [][][]string) [][]string {
	// A path picks a pronunciation for each part that has several.
	type path struct {
		picks uint64
		cost  int
	}
	paths, shift, longest := append(make([]path, 0, MaxSounds*MaxSounds), path{}), 0, 0
	for _, part := range parts {
		most := 0
		for _, sounds := range part {
			most = max(most, len(sounds))
		}
		longest += most
		if len(part) < 2 || shift+pickBits > 64 {
			continue
		}
		before := paths
		for pick := 1; pick < min(len(part), MaxSounds); pick++ {
			for _, p := range before {
				paths = append(paths, path{p.picks | uint64(pick)<<shift, p.cost + pick})
			}
		}
		slices.SortStableFunc(paths, func(a, b path) int { return a.cost - b.cost })
		paths, shift = paths[:min(len(paths), MaxSounds)], shift+pickBits
	}
	if longest == 0 {
		return nil
	}
	all, store := make([][]string, 0, len(paths)), make([]string, 0, longest*len(paths))
	for _, p := range paths {
		for _, part := range parts {
			if len(part) == 1 {
				store = append(store, part[0]...)
			} else if len(part) > 1 {
				store, p.picks = append(store, part[p.picks%MaxSounds]...), p.picks>>pickBits
			}
		}
		sounds := slices.Clip(store)
		if len(sounds) > 0 && !hasSounds(all, sounds) {
			all = append(all, sounds)
		}
		store = store[len(store):]
	}
	return all
}
