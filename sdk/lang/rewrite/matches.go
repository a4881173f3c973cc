package rewrite

import "slices"

// targetTrie files the rules by the symbols that their targets begin with, so
// that a word meets only a few of many thousands. A rule stands at the node of
// its target up to the first class.
type targetTrie struct {
	rules []int
	next  map[symbol]*targetTrie
}

func (r *Rules) fileByTarget() *targetTrie {
	root := &targetTrie{}
	for i, rule := range r.rules {
		node := root
		for _, e := range rule.from {
			if rule.direction == leftward || e.negated || len(e.members) != 1 || e.members[0] == edge {
				break
			}
			if node.next == nil {
				node.next = map[symbol]*targetTrie{}
			}
			if node.next[e.members[0]] == nil {
				node.next[e.members[0]] = &targetTrie{}
			}
			node = node.next[e.members[0]]
		}
		node.rules = append(node.rules, i)
	}
	return root
}

// find returns, in order, the rules whose targets the word may hold.
func (t *targetTrie) find(word []symbol) []int {
	rules := slices.Clone(t.rules)
	for start := range word {
		node := t
		for _, s := range word[start:] {
			node = node.next[s]
			if node == nil {
				break
			}
			rules = append(rules, node.rules...)
		}
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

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
	for _, i := range r.byTarget().find(forward) {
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
