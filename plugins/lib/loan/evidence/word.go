package evidence

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/meaning"
)

// Form returns how long each word is, and how unusual in the language.
func Form(l *match.List) (t Table) {
	n, spoken, written := len(l.Words), l.Forms[match.Speech], l.Forms[match.Print]
	usual := l.Recipient[match.Speech]
	t.add("characters_length", n, func(i int) float64 { return float64(len(spoken[i].Coded)) })
	t.add("characters_longer", n, func(i int) float64 { return float64(len(spoken[i].Coded)) / usual.Length })
	t.add("characters_chance", n, func(i int) float64 { return spoken[i].Chance() })
	t.add("characters_unusual", n, func(i int) float64 { return -spoken[i].Chance()/float64(len(spoken[i].Coded)+1) - usual.Entropy })
	t.add("characters_unusual_letters", n, func(i int) float64 {
		return -written[i].Chance()/float64(len(written[i].Coded)+1) - l.Recipient[match.Print].Entropy
	})
	t.add("characters_surprise", n, func(i int) float64 { return spoken[i].Surprise() })
	t.constant("characters_words", n, size(usual.Words))
	t.add("shape_parts", n, func(i int) float64 {
		return float64(len(strings.FieldsFunc(l.Words[i].Spelling, func(r rune) bool { return strings.ContainsRune(" -=+_", r) })))
	})
	t.add("shape_repeated", n, func(i int) float64 { return repeated(string(spoken[i].Coded)) })
	return t
}

// repeated returns the share of a word that is reduplicated, which loans seldom are.
func repeated(word string) float64 {
	for length := len(word) / 2; length >= 2; length-- {
		for at := 0; at+2*length <= len(word); at++ {
			if strings.Contains(word[at+length:], word[at:at+length]) {
				return 2 * float64(length) / float64(len(word))
			}
		}
	}
	return 0
}

// Meaning returns how often other languages borrow a word for what each word means.
func Meaning(l *match.List, b meaning.Borrowability) (t Table) {
	n := len(l.Words)
	for _, name := range []string{"meaning_borrowed", "meaning_borrowed_least", "meaning_borrowed_alike"} {
		t = append(t, Column{Name: name, Values: make([]float32, n)})
	}
	for i, m := range l.Meanings {
		t[0].Values[i], t[1].Values[i], t[2].Values[i] = b.Of(m)
	}
	t.add("meaning_senses", n, func(i int) float64 {
		if len(l.Meanings[i].Senses) == 0 {
			return missing
		}
		return float64(len(l.Meanings[i].Senses))
	})
	return t
}

// Retention holds, by the hash of a common word, how much its frequency raises the odds that it
// is native. The commonest words are the last to be replaced (Pagel et al. 2007). No list that
// the prior learned from has a corpus, so this is about what frequency lists add to it in four of them.
type Retention map[uint64]float32

// NewRetention returns that of a list's words, and the part of it that a saved model may hold:
// the short words that often recur, which match by chance. They can be read from it, so it has no names.
func NewRetention(l *match.List) (all, kept Retention) {
	const (
		usual, power = 1e-4, 0.6 // the share of the tokens from which the odds grow, and how fast
		// The topic of a short text recurs as its grammatical words do, so it counts as a part of a longer one.
		unseenTokens        = 20_000
		longest, leastCount = 5, 50 // letters, and tokens
	)
	tokens := float64(unseenTokens)
	for _, w := range l.Background {
		tokens += float64(w.Count)
	}
	all, kept = Retention{}, Retention{}
	for _, w := range l.Words {
		odds, key := float32(math.Pow(float64(w.Count)/tokens/usual, power)), Key('c', w.Spelling)
		if odds <= 1 {
			continue
		}
		all[key] = odds
		if w.Count >= leastCount && !w.Name && utf8.RuneCountInString(w.Spelling) <= longest {
			kept[key] = odds
		}
	}
	return all, kept
}

// Of returns the factor of a word, which is at least 1.
func (r Retention) Of(w match.Word) float64 { return max(1, float64(r[Key('c', w.Spelling)])) }

// Frequency returns how common each word is in the corpus, if there is one.
func Frequency(l *match.List) (t Table) {
	if !l.Alone {
		t.add("corpus_count", len(l.Words), func(i int) float64 { return math.Log1p(float64(l.Words[i].Count)) })
	}
	return t
}
