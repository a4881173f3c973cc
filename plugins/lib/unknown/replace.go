package unknown

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
)

// A Replacer puts translations in the gaps of a system's output.
type Replacer struct {
	Forms []Form
	// Unspellable says of each form that the target language cannot spell it.
	Unspellable []bool
	// Trained counts each key in the system's training text, and is empty if that is
	// not known. Seen also counts the text to translate and the headwords.
	Trained, Seen map[string]int

	Glossary  Glossary
	Spellings map[string]string // by key
	Markers   Markers
	Script    *unicode.RangeTable // of the source
	Target    translit.Script
	// SameScript is set if the output is in the source's script, and Capitals if its lines start with one.
	SameScript, Capitals bool
}

// An Output is a line that a system wrote.
type Output struct {
	Text string
	// Words is the text without its markers and other scripts, tokenised as the source is.
	Words Line
	Links []Link // to the source, if the system gives them
}

// A Replacement is what was put in a gap.
type Replacement struct {
	Found       string // in the output
	Source      Form
	Translation string
	Method      Method
}

// Replace also returns how many markers stay, as the source has no word left for them.
func (r *Replacer) Replace(source Line, output Output) (line string, replacements []Replacement, left int) {
	var b strings.Builder
	done := 0
	for _, g := range r.gaps(source, output) {
		if g.token == unplaced {
			left++
			continue
		}
		translation, method := r.translate(r.Forms[g.token])
		if g.From == 0 && r.Capitals {
			translation = SentenceCase(translation, r.Target)
		}
		replacements = append(replacements, Replacement{output.Text[g.From:g.To], r.Forms[g.token], translation, method})
		b.WriteString(output.Text[done:g.From] + translation)
		done = g.To
	}
	return b.String() + output.Text[done:], replacements, left
}

// Bare is a form's stem if that is a word too, since a name may only seem to have an ending.
func (r *Replacer) Bare(f Form) string {
	if r.Seen[f.Stem] > 0 {
		return f.Stem
	}
	return f.Key
}

// translate copies numbers, and words that are foreign to the source's own script.
func (r *Replacer) translate(f Form) (string, Method) {
	if !IsWordIn(r.Script, f.Text) {
		return f.Text, ByCopy
	}
	translation, method := r.Glossary.LookUp(f)
	if method == "" {
		translation, method = cmp.Or(r.Spellings[r.Bare(f)], r.Spellings[f.Key]), BySpelling
	}
	if translation == "" {
		return f.Text, ByCopy
	}
	return f.Recase(translation, r.Target), method
}

// gaps returns those of a line, in order.
func (r *Replacer) gaps(source Line, output Output) []gap {
	gaps := r.copies(source, output)
	free := r.candidates(source, output.Text, gaps)
	var unlinked []Span
	for _, marker := range r.Markers.find(output.Text) {
		if slices.ContainsFunc(gaps, func(g gap) bool { return g.Overlaps(marker) }) {
			continue
		}
		if i := linked(free, marker, output.Links); i >= 0 {
			gaps, free[i].taken = append(gaps, gap{marker, free[i].token}), true
		} else {
			unlinked = append(unlinked, marker)
		}
	}
	free = slices.DeleteFunc(free, func(c candidate) bool { return c.taken || !IsContent(r.Forms[c.token].Text) })
	gaps = append(gaps, inOrder(free, unlinked, len(source.Text), len(output.Text))...)
	slices.SortFunc(gaps, func(a, b gap) int { return a.From - b.From })
	return gaps
}

// copies finds the words of the source that the output has left untranslated.
func (r *Replacer) copies(source Line, output Output) (gaps []gap) {
	roles := output.Words.Roles(r.Script)
	for i, at := range output.Words.Spans {
		form := r.Forms[output.Words.Tokens[i]]
		place := slices.Index(source.Tokens, output.Words.Tokens[i])
		if place < 0 { // the system may have changed its case
			place = slices.IndexFunc(source.Tokens, func(token int32) bool { return r.Forms[token].Key == form.Key })
		}
		if !form.IsWord || place < 0 {
			continue
		}
		token := source.Tokens[place]
		marked := withMarks(at, output.Text)
		if strings.Contains(source.Text, output.Text[marked.From:marked.To]) {
			marked = at
		}
		if marked != at || roles[i] == Word && r.isUntranslated(token) {
			gaps = append(gaps, gap{marked, token})
		}
	}
	return gaps
}

// isUntranslated judges a copy that has no mark. One that the target language can spell
// may well be right, so it counts only if the system cannot have known it and the
// dictionary does. In one script a name is mostly right, however it is spelt.
func (r *Replacer) isUntranslated(token int32) bool {
	form := r.Forms[token]
	_, method := r.Glossary.LookUp(form)
	unseen := r.Trained[form.Key] == 0
	if first, _ := utf8.DecodeRuneInString(form.Text); r.SameScript && unicode.IsUpper(first) && (!unseen || method != ByEntry) {
		return false
	}
	return r.Unspellable[token] || len(r.Trained) > 0 && unseen && method != ""
}

// candidates gives each token of the source a cost, which grows with the
// likelihood that the system knew it.
func (r *Replacer) candidates(source Line, output string, copies []gap) (candidates []candidate) {
	const accountedFor = 100
	output = strings.ToLower(norm.NFC.String(output))
	for i, token := range source.Tokens {
		c, form := candidate{Span: source.Spans[i], token: token}, r.Forms[token]
		translation, method := r.translate(form)
		switch {
		case len(r.Trained) > 0:
			c.cost = 4 * math.Log1p(float64(r.Trained[form.Key]))
		case method == ByEntry || method == ByStem:
			c.cost = math.Log1p(float64(r.Seen[form.Key]-1)) - 1
		default:
			// Words that are short, or that this text repeats, are common ones.
			c.cost = math.Log1p(float64(r.Seen[form.Key])) + 2/float64(utf8.RuneCountInString(form.Text))
		}
		copied := slices.ContainsFunc(copies, func(g gap) bool { return g.token == token })
		if copied || !IsContent(form.Text) || containsWord(output, strings.ToLower(norm.NFC.String(translation))) {
			c.cost += accountedFor
		}
		candidates = append(candidates, c)
	}
	return candidates
}
