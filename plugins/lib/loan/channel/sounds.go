package channel

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// Nasality follows a nasal vowel as a segment of its own, since a borrower may
// hear it as a consonant: French camion is kamyon in Turkish.
const Nasality = "ⁿ"

// A Broadener reduces transcriptions to what survives borrowing, and to the same
// grain in every language, however narrowly each was transcribed. It remembers
// the segments that it has met, so use one in each goroutine.
type Broadener struct{ parts segmentMap[[]string] }

// Broad drops tone, length and fine shades. Diphthongs, nasal vowels and
// prenasalised stops become two segments, and postalveolar affricates and preglottalised stops one.
// It writes over broad, which may be nil.
func (b *Broadener) Broad(broad, segments []string) []string {
	broad = broad[:0]
	for _, segment := range segments {
		parts := b.parts.get(segment)
		if parts == nil {
			parts = append([]string{}, broaden(segment)...)
			b.parts.set(segment, parts)
		}
		for _, part := range parts {
			last := ""
			if len(broad) > 0 {
				last = broad[len(broad)-1]
			}
			switch {
			case part == last:
			case last == "ʔ" && (part == "ɓ" || part == "ɗ"):
				broad[len(broad)-1] = part
			case last == "t" && part == "ʃ", last == "d" && part == "ʒ":
				broad[len(broad)-1] += part
			default:
				broad = append(broad, part)
			}
		}
	}
	return broad
}

// A segmentMap is a map that is quick for the segments of one or two bytes, as nearly all are.
type segmentMap[T any] struct {
	short [1 << 11]T // by the letter's code point
	long  map[string]T
}

func shortPlace(segment string) (place rune, ok bool) {
	place, size := utf8.DecodeRuneInString(segment)
	return place, size == len(segment) && place < 1<<11
}

func (m *segmentMap[T]) get(segment string) T {
	if place, ok := shortPlace(segment); ok {
		return m.short[place]
	}
	return m.long[segment]
}

func (m *segmentMap[T]) set(segment string, value T) {
	if place, ok := shortPlace(segment); ok {
		m.short[place] = value
		return
	}
	if m.long == nil {
		m.long = map[string]T{}
	}
	m.long[segment] = value
}

func broaden(segment string) (parts []string) {
	f, ok := ipa.Describe(segment)
	if !ok || segment == ipa.OpenVowel {
		return []string{segment}
	}
	var letters []string
	for _, r := range norm.NFD.String(segment) {
		switch {
		case r == '\u0327' && slices.Equal(letters, []string{"c"}):
			letters[0] = "ç"
		case unicode.IsLetter(r) && !unicode.Is(unicode.Lm, r) && !strings.ContainsRune("ⁿᵐᵑᶮᶯᶬ", r):
			letters = append(letters, string(r))
		}
	}
	letters = slices.Compact(letters)
	if f.Type == ipa.Tone || len(letters) == 0 {
		return nil
	}
	if f.Type == ipa.Vowel {
		if f.Flags.Has(ipa.Nasalised) {
			letters = append(letters, Nasality)
		}
		if f.Flags.Has(ipa.Rhotic) || segment == "ɚ" || segment == "ɝ" {
			return []string{"ə", "ɹ"}
		}
		return letters
	}
	if first := describe(letters[0]); len(letters) > 1 && first.Manner == ipa.Nasal {
		parts, letters = append(parts, letters[0]), letters[1:]
	} else if f.Flags.Has(ipa.Nasalised) && f.Manner != ipa.Nasal {
		parts = append(parts, Nasality)
	}
	consonant := strings.Join(letters, "")
	for _, mark := range []string{"ʰ", "ʱ", "ʼ", "ˤ", "ʲ", "ʷ"} {
		if strings.Contains(segment, mark) {
			consonant += mark
		}
	}
	return append(parts, consonant)
}

// Letters returns a spelling as segments, for the words that are borrowed from
// print: in small letters, without marks, and with a doubled letter as one long one. It writes
// over letters, which may be nil.
func Letters(letters []string, word string) []string {
	letters = letters[:0]
	word = strings.ToLower(norm.NFD.String(word))
	for at, r := range word {
		letter, last := word[at:at+utf8.RuneLen(r)], len(letters)-1
		switch {
		case last >= 0 && letters[last] == letter:
			letters[last] += "ː"
		case unicode.IsLower(r) && r < 'ʰ' || unicode.IsLetter(r) && !unicode.Is(unicode.Lm, r):
			letters = append(letters, letter)
		}
	}
	return letters
}

func describe(segment string) ipa.Features {
	if segment == Nasality {
		segment = "n"
	}
	f, _ := ipa.Describe(segment)
	return f
}

// IsVowel reports whether a segment is one.
func IsVowel(segment string) bool { return describe(segment).Type == ipa.Vowel }

// An Alphabet lists a language's segments, the commonest first.
type Alphabet []string

// MaxSegments is the size of the largest alphabet. It keeps a [Coded] word in ASCII.
const MaxSegments = 120

// Coded is a word with a byte for each segment: its place in an alphabet, or that
// alphabet's length for a segment that is not listed.
type Coded string

// Symbols returns the word as a character model takes it.
func (c Coded) Symbols() []int32 { return []int32(c) }

// NewAlphabet returns the commonest segments of words.
func NewAlphabet(words [][]string) Alphabet {
	counts := map[string]int{}
	for _, word := range words {
		for _, segment := range word {
			counts[segment]++
		}
	}
	segments := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], strings.Compare(a, b))
	})
	return segments[:min(len(segments), MaxSegments)]
}

// Coder returns a function that codes words. It is safe for concurrent use.
func (a Alphabet) Coder() func(segments []string) Coded {
	var fromEnd segmentMap[byte] // so that 0 is a segment that is not listed
	for i, segment := range a {
		fromEnd.set(segment, byte(len(a)-i))
	}
	return func(segments []string) Coded {
		codes := make([]byte, 0, 32)
		for _, segment := range segments {
			codes = append(codes, byte(len(a))-fromEnd.get(segment))
		}
		return Coded(codes)
	}
}

// Segment returns the segment with a code, or "?" if it is not listed.
func (a Alphabet) Segment(code byte) string {
	if int(code) < len(a) {
		return a[code]
	}
	return "?"
}

// Segments is the inverse of a coder.
func (a Alphabet) Segments(word Coded) []string {
	segments := make([]string, len(word))
	for i := range segments {
		segments[i] = a.Segment(word[i])
	}
	return segments
}

// Holds reports whether a word that was read from a file has only this alphabet's codes.
func (a Alphabet) Holds(word Coded) bool {
	for _, code := range []byte(word) {
		if int(code) > len(a) {
			return false
		}
	}
	return true
}
