package rewrite

import "slices"

// Matches yields each place where a rule fits the word as it stands: the span of
// segments, and what would replace them. It is for choosing among weighted rules,
// so matches overlap, and one may change nothing.
func (r *Rules) Matches(segments []string, yield func(rule Rule, start, end int, to []string)) {
	if r.Len() == 0 {
		return
	}
	forward := make([]symbol, len(segments))
	for i, segment := range segments {
		forward[i] = r.symbolOf(segment, i)
	}
	mirrored, present := slices.Clone(forward), maskOf(forward)
	slices.Reverse(mirrored)
	for i := range r.rules {
		rule, word := &r.rules[i], forward
		if !rule.mayApply(&present) {
			continue
		}
		if rule.direction == leftward {
			word = mirrored
		}
		for start, end := 0, len(rule.from); end <= len(word); start, end = start+1, end+1 {
			if !rule.targets(word[start:end]) || !inContext(rule.left, word, start-1, -1) || !inContext(rule.right, word, end, 1) {
				continue
			}
			to := r.segments(rule.replace(nil, word[start:end]), segments)
			if rule.direction == leftward {
				slices.Reverse(to)
				yield(rule.Rule, len(word)-end, len(word)-start, to)
			} else {
				yield(rule.Rule, start, end, to)
			}
		}
	}
}
