// Package text streams corpora as numbered tokens, and holds the artefact for
// parallel text. A language is asked about each distinct token only once, so
// memory grows with the vocabulary and not with the corpus.
package text

import (
	"context"
	"errors"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// BatchBytes is about how much text to tokenise at a time.
const BatchBytes = 1 << 20

// NoWord is the Word of a number or a punctuation mark.
const NoWord = -1

// Form is a distinct token, as it is written.
type Form struct {
	Text  string
	Word  int32 // in [Tokeniser.Words], or [NoWord]
	Count int
}

// Word is the forms that share a normal spelling.
type Word struct {
	Normal string
	Count  int
}

// Tokeniser cuts text into tokens, and numbers forms and words in the order in
// which it first meets them.
type Tokeniser struct {
	Forms []Form
	Words []Word

	language     lang.Language
	known        *lang.Vocabulary
	threads      int
	forms, words map[string]int32
}

// NewTokeniser returns a tokeniser for a language. If that is written without
// spaces, the lexicons say what its words are.
func NewTokeniser(language lang.Language, lexicons []data.Lexicon, threads int) (*Tokeniser, error) {
	t := &Tokeniser{language: language, threads: threads, forms: map[string]int32{}, words: map[string]int32{}}
	if pack, ok := language.(*lang.Pack); ok && !pack.Unspaced() {
		return t, nil
	}
	var words []string
	var counts []int
	for _, lexicon := range lexicons {
		for entry, err := range lexicon.All() {
			if err != nil {
				return nil, err
			}
			words, counts = append(words, entry.Word), append(counts, max(entry.Count, 1))
		}
	}
	if len(words) == 0 {
		return t, nil
	}
	normal, err := language.Normalise(words)
	t.known = &lang.Vocabulary{Counts: make(map[string]int, len(normal))}
	for i, word := range normal {
		t.known.Counts[word] += counts[i]
	}
	return t, err
}

// Fresh returns a tokeniser with the same language and lexicons, which has met no tokens.
func (t *Tokeniser) Fresh() *Tokeniser {
	return &Tokeniser{language: t.language, known: t.known, threads: t.threads, forms: map[string]int32{}, words: map[string]int32{}}
}

// Line is a line of text with its tokens, as numbers in [Tokeniser.Forms].
type Line struct {
	Text   string // empty if the line was read from [Tokens]
	Tokens []int32
}

var errStopped = errors.New("the loop has ended")

// Batches streams the corpora, some lines at a time. Each is text or [Tokens].
// It fails if they hold no words. If precut is given, it has the tokens of each text.
func (t *Tokeniser) Batches(ctx context.Context, corpora []data.Text, precut ...Tokens) iter.Seq2[[]Line, error] {
	return func(yield func([]Line, error) bool) {
		use := func(batch []Line) error {
			if !yield(batch, nil) {
				return errStopped
			}
			return ctx.Err()
		}
		for i, corpus := range corpora {
			replayed, err := t.replay(corpus, use)
			if !replayed && err == nil {
				var tokens Tokens
				if i < len(precut) {
					tokens = precut[i]
				}
				err = t.Precut(corpus, tokens, func(cut Cutter) error { return read(corpus, cut, use) })
			}
			if err != nil {
				if !errors.Is(err, errStopped) {
					yield(nil, err)
				}
				return
			}
		}
		if len(t.Words) == 0 && len(corpora) > 0 {
			yield(nil, corpora[0].Errorf(0, "holds no words"))
		}
	}
}

func read(corpus data.Text, cut Cutter, use func([]Line) error) error {
	var lines []string
	size := 0
	flush := func() error {
		batch, err := cut(lines)
		lines, size = lines[:0], 0
		if err != nil {
			return err
		}
		return use(batch)
	}
	for line, err := range corpus.Lines() {
		if err != nil {
			return err
		}
		lines = append(lines, line.Text)
		size += len(line.Text) + 1
		if size >= BatchBytes {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}

// Tokenise cuts lines into tokens, and counts them.
func (t *Tokeniser) Tokenise(lines []string) ([]Line, error) {
	firstNew := len(t.Forms)
	batch, err := t.cut(lines)
	if err != nil {
		return nil, err
	}
	return batch, t.count(batch, firstNew)
}

// Strings cuts lines into tokens, and remembers nothing of them.
func (t *Tokeniser) Strings(lines []string) ([][]string, error) {
	return t.language.Tokenise(lines, t.known)
}

// cut numbers the tokens of lines, but neither counts them nor finds their words.
func (t *Tokeniser) cut(lines []string) ([]Line, error) {
	// Threads only read the table of forms, so that numbering stays in order.
	batch, tokens := make([]Line, len(lines)), make([][]string, len(lines))
	err := Share(len(lines), t.threads, func(from, to int) error {
		cut, err := t.language.Tokenise(lines[from:to], t.known)
		copy(tokens[from:], cut)
		for i := from; i < to; i++ {
			batch[i] = Line{Text: lines[i], Tokens: t.lookUp(tokens[i])}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for i, line := range batch {
		for j, form := range line.Tokens {
			if form < 0 {
				line.Tokens[j] = t.addForm(tokens[i][j])
			}
		}
	}
	return batch, nil
}

// count finds the words of the forms from firstNew on, and counts the tokens.
func (t *Tokeniser) count(batch []Line, firstNew int) error {
	if err := t.addWords(t.Forms[firstNew:]); err != nil {
		return err
	}
	for _, line := range batch {
		for _, number := range line.Tokens {
			form := &t.Forms[number]
			form.Count++
			if form.Word != NoWord {
				t.Words[form.Word].Count++
			}
		}
	}
	return nil
}

// Share calls do side by side on ranges that together cover 0 to n.
func Share(n, threads int, do func(from, to int) error) error {
	var group errgroup.Group
	threads = min(max(threads, 1), n)
	for i := range threads {
		group.Go(func() error { return do(i*n/threads, (i+1)*n/threads) })
	}
	return group.Wait()
}

func (t *Tokeniser) lookUp(tokens []string) []int32 {
	numbers := make([]int32, len(tokens))
	for i, token := range tokens {
		var ok bool
		numbers[i], ok = t.forms[token]
		if !ok {
			numbers[i] = -1
		}
	}
	return numbers
}

func (t *Tokeniser) addForm(token string) int32 {
	number, ok := t.forms[token]
	if !ok {
		number, token = int32(len(t.Forms)), strings.Clone(token) // let go of the line
		t.forms[token] = number
		t.Forms = append(t.Forms, Form{Text: token, Word: NoWord})
	}
	return number
}

func (t *Tokeniser) addWords(forms []Form) error {
	normal, err := t.language.Normalise(Texts(forms))
	for i, word := range normal {
		if !IsWord(word) || !IsWord(forms[i].Text) {
			continue
		}
		number, ok := t.words[word]
		if !ok {
			number = int32(len(t.Words))
			t.words[word] = number
			t.Words = append(t.Words, Word{Normal: word})
		}
		forms[i].Word = number
	}
	return err
}

// Texts returns the forms as they are written.
func Texts(forms []Form) []string {
	texts := make([]string, len(forms))
	for i, form := range forms {
		texts[i] = form.Text
	}
	return texts
}

// IsWord reports whether a token starts with no digit, has a letter, is no address, and is
// short enough for a word list. A first 7 may be a letter, the glottal stop.
func IsWord(token string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(token, "7"))
	return !unicode.IsDigit(first) && strings.ContainsFunc(token, unicode.IsLetter) &&
		utf8.RuneCountInString(token) <= data.MaxWordRunes && !lang.IsAddress(token)
}

// Find returns the number of the word with a normal spelling.
func (t *Tokeniser) Find(normal string) (int32, bool) {
	number, ok := t.words[normal]
	return number, ok
}
