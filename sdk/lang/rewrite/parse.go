package rewrite

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// A Splitter turns text that a rule has without spaces into segments, or says
// why it cannot be part of a word.
type Splitter func(text string) ([]string, error)

// Error is a fault in a line of rules.
type Error struct {
	Line int // from 1
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Parse reads classes and rules, one a line. With a nil split, only spaces
// separate segments. The error is an [*Error].
func Parse(text string, split Splitter) (*Rules, error) {
	if split == nil {
		split = func(text string) ([]string, error) { return []string{text}, nil }
	}
	p := parser{split: split, Rules: &Rules{
		classes: map[string][]symbol{},
		ids:     map[string]symbol{" ": space, "-": hyphen},
		names:   []string{edge: "#", space: " ", hyphen: "-"},
	}}
	for i, line := range strings.Split(strings.TrimPrefix(text, "\uFEFF"), "\n") {
		if err := p.line(i+1, line); err != nil {
			return nil, &Error{Line: i + 1, Err: err}
		}
	}
	t := tables{len(p.names), map[tableKey][]bool{}}
	for i := range p.rules {
		p.rules[i].compile(t)
	}
	p.byTarget = sync.OnceValue(p.fileByTarget)
	for id, name := range p.names {
		if c, size := utf8.DecodeRuneInString(name); size == len(name) && symbol(id) != edge {
			p.byRune = append(p.byRune, make([]symbol, max(0, int(c)+1-len(p.byRune)))...)
			p.byRune[c] = symbol(id)
		}
	}
	return p.Rules, nil
}

type parser struct {
	*Rules
	split Splitter
}

func (p *parser) line(number int, line string) error {
	tokens, code, err := scan(line)
	if err != nil || len(tokens) == 0 {
		return err
	}
	p.source = append(p.source, code)
	if name, members, ok := cut(tokens, '='); ok && len(name) == 1 {
		return p.define(name[0].text, members)
	}
	from, rest, ok := cut(tokens, arrow)
	if !ok || tokens[0].operator == '#' {
		return errors.New("expected a rule such as b -> p / _ #, a class such as Vowel = a e i, or a comment after //")
	}
	r := rule{Rule: Rule{Line: number, Text: code, Weight: 1}}
	rest, options, _ := cut(rest, ';')
	to, context, hasContext := cut(rest, '/')
	if err := r.setOptions(options); err != nil {
		return err
	}
	if err := p.setChange(&r, from, to); err != nil {
		return err
	}
	if hasContext {
		if err := p.setContext(&r, context); err != nil {
			return err
		}
	}
	if len(r.from)+len(r.left)+len(r.right) == 0 {
		return errors.New("a rule that inserts needs a context, as in 0 -> e / # _ s")
	}
	p.rules = append(p.rules, r)
	return nil
}

func cut(tokens []token, operator rune) (before, after []token, found bool) {
	if i := slices.IndexFunc(tokens, func(t token) bool { return t.operator == operator }); i >= 0 {
		return tokens[:i], tokens[i+1:], true
	}
	return tokens, nil, false
}

func (p *parser) define(name string, tokens []token) (err error) {
	if !isClassName(name) {
		return fmt.Errorf("the name of a class is one word that starts with a capital from A to Z, not %q", name)
	}
	if _, ok := p.classes[name]; ok {
		return fmt.Errorf("class %s is defined twice", name)
	}
	if n := len(tokens); n > 1 && tokens[0].operator == '{' && tokens[n-1].operator == '}' {
		tokens = tokens[1 : n-1]
	}
	members, err := p.members(tokens)
	p.classes[name] = members
	return err
}

func (r *rule) setOptions(options []token) error {
	for _, option := range options {
		switch weight, err := strconv.ParseFloat(option.text, 64); {
		case option.text == "rightward":
			r.direction = rightward
		case option.text == "leftward":
			r.direction = leftward
		case err == nil && weight > 0 && !math.IsInf(weight, 0):
			r.Weight = weight
		default:
			return fmt.Errorf("after ; comes leftward, rightward or a weight above 0, not %q", option.text)
		}
	}
	return nil
}

func (p *parser) setChange(r *rule, from, to []token) (err error) {
	r.from, err = p.side(from)
	if err != nil {
		return err
	}
	replacement, err := p.side(to)
	if err != nil {
		return err
	}
	if len(replacement) > maxReplacement {
		return fmt.Errorf("a replacement has at most %d segments", maxReplacement)
	}
	// The nth class on the right answers the nth on the left, or else the last.
	source := -1
	for _, e := range replacement {
		if e.negated {
			return errors.New("! cannot stand in a replacement")
		}
		if len(e.members) > 1 {
			next := slices.IndexFunc(r.from[source+1:], func(e element) bool { return len(e.members) > 1 })
			source += next + 1
			if source < 0 || r.from[source].negated || len(r.from[source].members) != len(e.members) {
				return fmt.Errorf("a class of %d segments after the arrow needs one of the same size before it", len(e.members))
			}
		}
		r.to = append(r.to, output{choices: e.members, source: source})
	}
	return nil
}

// side reads what stands on one side of the arrow.
func (p *parser) side(tokens []token) ([]element, error) {
	if len(tokens) == 0 {
		return nil, errors.New("one side of the arrow is empty; write 0 for nothing")
	}
	if len(tokens) == 1 && tokens[0].operator == '∅' {
		return nil, nil
	}
	elements, err := p.elements(tokens)
	if slices.ContainsFunc(elements, func(e element) bool { return e.optional || slices.Contains(e.members, edge) }) {
		return nil, errors.New("#, * and ( ) belong in the context, after /")
	}
	return elements, err
}

func (p *parser) setContext(r *rule, tokens []token) (err error) {
	left, right, ok := cut(tokens, '_')
	if !ok {
		return errors.New("the context needs _ where the change happens")
	}
	r.left, err = p.elements(left)
	if err != nil {
		return err
	}
	slices.Reverse(r.left)
	r.right, err = p.elements(right)
	if err != nil {
		return err
	}
	if max(len(r.left), len(r.right)) > maxContext {
		return fmt.Errorf("a context has at most %d segments on a side", maxContext)
	}
	return nil
}

func (p *parser) elements(tokens []token) ([]element, error) {
	var elements []element
	for len(tokens) > 0 {
		next, rest, err := p.term(tokens)
		if err != nil {
			return nil, err
		}
		if len(rest) > 0 && rest[0].operator == '*' {
			last := &next[len(next)-1]
			last.optional, last.repeated, rest = true, true, rest[1:]
		}
		elements, tokens = append(elements, next...), rest
	}
	return elements, nil
}

// term reads at least one element from the start of tokens.
func (p *parser) term(tokens []token) (elements []element, rest []token, err error) {
	first, rest := tokens[0], tokens[1:]
	switch first.operator {
	case '!':
		if len(rest) == 0 || rest[0].operator == '!' {
			return nil, nil, errors.New("! needs a segment or a class after it")
		}
		elements, rest, err = p.term(rest)
		if err == nil {
			elements[0].negated = true
		}
		return elements, rest, err
	case '(':
		inside, rest, closed := cut(rest, ')')
		if closed { // so that brackets cannot nest
			elements, err = p.elements(inside)
			if err != nil {
				return nil, nil, err
			}
		}
		if len(elements) != 1 {
			return nil, nil, errors.New("( needs one segment or class, and then )")
		}
		elements[0].optional = true
		return elements, rest, nil
	case '{':
		inside, rest, closed := cut(rest, '}')
		if !closed {
			return nil, nil, errors.New("{ is not closed")
		}
		members, err := p.members(inside)
		return []element{{members: members}}, rest, err
	}
	elements, err = p.word(first)
	return elements, rest, err
}

// word reads the edge, the name of a class, or literal segments.
func (p *parser) word(t token) ([]element, error) {
	if t.operator == '#' {
		return []element{{members: []symbol{edge}}}, nil
	}
	if t.operator != 0 {
		return nil, fmt.Errorf(`unexpected %s; write \%[1]s for the character itself`, t.text)
	}
	if !t.escaped && isClassName(t.text) {
		if members, ok := p.classes[t.text]; ok {
			return []element{{members: members}}, nil
		}
		if len(t.text) > 1 {
			return nil, fmt.Errorf("no class %s is defined above this line (defined: %s); if these are letters, put spaces between them",
				t.text, strings.Join(slices.Sorted(maps.Keys(p.classes)), ", "))
		}
	}
	segments, err := p.split(t.text)
	if err != nil {
		return nil, err
	}
	if len(segments) == 0 {
		return nil, fmt.Errorf("%q is not a segment", t.text)
	}
	elements := make([]element, len(segments))
	for i, segment := range segments {
		id, ok := p.ids[segment]
		if !ok {
			id = symbol(len(p.names))
			if id > maxSegments {
				return nil, fmt.Errorf("the rules name more than the limit of %d different segments", maxSegments)
			}
			p.ids[segment], p.names = id, append(p.names, segment)
		}
		elements[i].members = []symbol{id}
	}
	return elements, nil
}

const (
	maxMembers     = 1 << 16 // of a class, which could otherwise double on every line
	maxSegments    = 1 << 15 // different ones in a file
	maxReplacement = 200     // segments after an arrow
)

func (p *parser) members(tokens []token) ([]symbol, error) {
	if len(tokens) == 0 {
		return nil, errors.New("a class needs at least one segment")
	}
	var members []symbol
	for _, t := range tokens {
		elements, err := p.word(t)
		if err != nil {
			return nil, err
		}
		if len(elements) > 1 {
			return nil, fmt.Errorf("%q is %d segments, but each member of a class is one", t.text, len(elements))
		}
		members = append(members, elements[0].members...)
		if len(members) > maxMembers {
			return nil, fmt.Errorf("a class has at most %d members", maxMembers)
		}
	}
	return members, nil
}
