// Package meaning compares glosses: whether two words mean the same, whether their
// meanings are related, and how readily languages borrow a word for a meaning.
//
// Glosses in any language can agree. Related meanings are known for English alone.
package meaning

import (
	"slices"
	"strings"
	"unicode"
)

// A Term is a content word of a gloss, as a hash of its singular in small letters.
type Term uint32

// A Sense is the terms of one meaning, as in "palm tree".
type Sense []Term

// maxSenses is more than a dictionary gives for the main meanings of a word.
const maxSenses = 12

// Senses splits a gloss at its punctuation and at "or". What stands in brackets,
// and the words that only hold a definition together, are left out.
func Senses(gloss string) []Sense { return new(senseStore).add(gloss) }

// A senseStore holds the senses of many glosses in few allocations.
type senseStore struct {
	terms  []Term
	senses []Sense
}

func (s *senseStore) add(gloss string) []Sense {
	first := len(s.senses)
	eachSense(gloss, func(words []string) {
		start := len(s.terms)
		for _, word := range words {
			s.terms = append(s.terms, termOf(word))
		}
		sense := slices.Clip(s.terms[start:])
		if !slices.ContainsFunc(s.senses[first:], func(other Sense) bool { return slices.Equal(other, sense) }) {
			s.senses = append(s.senses, sense)
		}
	})
	return slices.Clip(s.senses[first:])
}

func eachSense(gloss string, visit func(words []string)) {
	gloss = strings.ToLower(gloss) + ";"
	var room [8]string
	words, function := room[:0], ""
	start, depth, senses := -1, 0, 0
	for at, r := range gloss {
		if 'a' <= r && r <= 'z' || r > unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsMark(r)) {
			if start < 0 && depth == 0 {
				start = at
			}
			continue
		}
		ends := r != ' ' && strings.ContainsRune(",;:/.?!\n،؛，；、", r) && (depth == 0 || r == ';')
		if start >= 0 {
			switch word := gloss[start:at]; {
			case word == "or" && len(words) > 0:
				ends = true
			case word == "antonym", word == "antonyms":
				return
			case word == "synonym", word == "synonyms":
			case isFunctionWord(word):
				function = word
			default:
				words = append(words, singular(word))
			}
			start = -1
		}
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth = max(0, depth-1)
		case ';':
			depth = 0
		}
		if !ends {
			continue
		}
		if len(words) == 0 && function != "" {
			words = append(words, function)
		}
		if len(words) > 0 && senses < maxSenses {
			visit(words)
			senses++
		}
		words, function = words[:0], ""
	}
}

func isFunctionWord(word string) bool {
	switch word {
	case "a", "an", "the", "to", "of", "be", "or", "and", "in", "on", "for", "with", "by", "from", "at", "as", "s", "is", "that", "which", "who",
		"i", "am", // Latin and Greek verbs are glossed as "I am able"
		"something", "someone", "somebody", "oneself", "etc", "especially", "any", "kind", "type", "used":
		return true
	}
	return false
}

func singular(word string) string {
	const shortest = 4 // "bus" and "gas" are no plurals
	switch {
	case len(word) < shortest, strings.HasSuffix(word, "ss"), strings.HasSuffix(word, "us"):
		return word
	case len(word) > shortest && strings.HasSuffix(word, "ies"):
		return strings.TrimSuffix(word, "ies") + "y"
	}
	return strings.TrimSuffix(word, "s")
}

// termOf is the FNV-1a hash, written out since hash/fnv would allocate for each word.
func termOf(word string) Term {
	hash := Term(2166136261)
	for i := range len(word) {
		hash = (hash ^ Term(word[i])) * 16777619
	}
	return hash
}

// Key identifies a sense, whatever the order of its terms.
func (s Sense) Key() (key Term) {
	for _, term := range s {
		key += term
	}
	return key
}
