package rewrite

import "slices"

// mask is a summary of a set of symbols, with a bit for each number modulo 256.
// It lets a word pass over most rules without a look at its segments.
type mask [4]uint64

func maskOf(word []symbol) (m mask) {
	for _, s := range word {
		if s >= 0 {
			m[uint8(s)>>6] |= 1 << (s & 63)
		}
	}
	return m
}

func (m *mask) meets(o *mask) bool { return m[0]&o[0]|m[1]&o[1]|m[2]&o[2]|m[3]&o[3] != 0 }

// element matches one segment.
type element struct {
	members  []symbol // in the order written
	negated  bool
	optional bool
	repeated bool
	accepts  []bool // by symbol; filled in once all symbols are known
}

func (e *element) matches(s symbol) bool {
	if s < 0 {
		return e.negated
	}
	return e.accepts[s]
}

// tables shares what elements accept, or each of many rules over a large
// alphabet would have tables of its own.
type tables struct {
	symbols int
	shared  map[tableKey][]bool
}

// tableKey names a lone segment, or a class by its first member's address.
type tableKey struct {
	segment symbol
	class   *symbol
	negated bool
}

func (e *element) compile(t tables) {
	key := tableKey{segment: e.members[0], negated: e.negated}
	if len(e.members) > 1 {
		key.class = &e.members[0]
	}
	e.accepts = t.shared[key]
	if e.accepts != nil {
		return
	}
	e.accepts = make([]bool, t.symbols)
	t.shared[key] = e.accepts
	for _, s := range e.members {
		e.accepts[s] = true
	}
	if e.accepts[edge] {
		e.accepts[space], e.accepts[hyphen] = true, true
	}
	if e.negated {
		for s := range e.accepts {
			e.accepts[s] = !e.accepts[s] && symbol(s) > hyphen
		}
	}
}

// output is one segment of a replacement. With several choices, it takes the
// one in the same position as the segment that matched from[source].
type output struct {
	choices []symbol
	source  int
}

type direction uint8

const (
	simultaneous direction = iota
	rightward
	leftward // stored mirrored, and applied rightward to the mirrored word
)

type rule struct {
	Rule
	from        []element
	to          []output
	left, right []element // each from the target outwards
	direction   direction
	needs       []mask // a word that it changes has a symbol of each
}

func (r *rule) compile(t tables) {
	if r.direction == leftward {
		slices.Reverse(r.from)
		slices.Reverse(r.to)
		for i := range r.to {
			r.to[i].source = len(r.from) - 1 - r.to[i].source
		}
		r.left, r.right = r.right, r.left
	}
	var required []*element
	for _, elements := range [][]element{r.from, r.left, r.right} {
		for i := range elements {
			e := &elements[i]
			e.compile(t)
			if !e.negated && !e.optional && !e.accepts[edge] {
				required = append(required, e)
			}
		}
	}
	slices.SortStableFunc(required, func(a, b *element) int { return len(a.members) - len(b.members) })
	for _, e := range required {
		r.needs = append(r.needs, maskOf(e.members))
	}
}

func (r *rule) mayApply(present *mask) bool {
	for i := range r.needs {
		if !present.meets(&r.needs[i]) {
			return false
		}
	}
	return true
}

// apply appends the rewritten word to out, if the rule changes it.
func (r *rule) apply(word, out []symbol) ([]symbol, bool) {
	if len(word) > MaxLength {
		return out, false
	}
	if r.direction == leftward {
		slices.Reverse(word)
	}
	copied, matched := 0, false
	for i := 0; i+len(r.from) <= len(word); i++ {
		end := i + len(r.from)
		if !r.targets(word[i:end]) || !inContext(r.right, word, end, 1) {
			continue
		}
		out, copied = append(out, word[copied:i]...), i
		before := word[:i]
		if r.direction != simultaneous {
			before = out
		}
		if !inContext(r.left, before, len(before)-1, -1) {
			continue
		}
		out, copied, matched = r.replace(out, word[i:end]), end, true
		i = max(i, end-1)
	}
	if matched {
		out = append(out, word[copied:]...)
		matched = !slices.Equal(out, word)
	}
	if r.direction == leftward {
		slices.Reverse(word)
		slices.Reverse(out)
	}
	return out, matched
}

func (r *rule) targets(span []symbol) bool {
	for i, s := range span {
		if !r.from[i].matches(s) {
			return false
		}
	}
	return true
}

func (r *rule) replace(out, span []symbol) []symbol {
	for _, o := range r.to {
		choice := 0
		if len(o.choices) > 1 {
			choice = slices.Index(r.from[o.source].members, span[o.source])
		}
		out = append(out, o.choices[choice])
	}
	return out
}

// maxContext is how many elements fit the bit set of inContext.
const maxContext = 63

// inContext reports whether the context matches word from position at, moving
// by step. It follows all ways of matching at once, so it never backtracks.
func inContext(context []element, word []symbol, at, step int) bool {
	for len(context) > 0 && !context[0].optional {
		if !context[0].matches(symbolAt(word, at)) {
			return false
		}
		context, at = context[1:], at+step
	}
	if len(context) == 0 {
		return true
	}
	// Bit i of states is set when context[i] may match next.
	for states := uint64(1); states != 0 && -2 <= at && at <= len(word)+1; at += step {
		s, next := symbolAt(word, at), uint64(0)
		for i := range context {
			e := &context[i]
			if states&(1<<i) == 0 {
				continue
			}
			if e.optional {
				states |= 2 << i
			}
			if e.matches(s) {
				next |= 2 << i
				if e.repeated {
					next |= 1 << i
				}
			}
		}
		if (states|next)&(1<<len(context)) != 0 {
			return true
		}
		states = next
	}
	return false
}

func symbolAt(word []symbol, at int) symbol {
	if at < 0 || at >= len(word) {
		return edge
	}
	return word[at]
}
