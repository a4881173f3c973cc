package grow

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
)

// edge is the unit before and after every sentence.
const edge int32 = 0

// units are what the generators read and write.
type units interface {
	len() int
	// traits numbers what units have in common, from 0 and below count. It has
	// a slice for each kind of trait, with a number or -1 for each unit.
	traits() (kinds [][]int32, count int)
	encode(words ...Word) []int32
	decode(sequence []int32, random *rand.Rand) Sentence
}

// wordUnits gives each common word a unit, and the rare ones a unit for each
// class, which is written as one of its members (Brown et al. 1992). So every
// word is a real one and has its label, and any word can be read.
type wordUnits struct {
	common  map[Word]int32
	rare    map[class]int32
	members [][]Word
	largest int32 // stands for a word of no known class
}

func newWordUnits(sentences []Sentence, limit int) *wordUnits {
	const leastCount, leastMembers = 3, 5
	var words []Word
	counts := map[Word]int{}
	for _, s := range sentences {
		for _, word := range s {
			counts[word]++
			if counts[word] == 1 {
				words = append(words, word)
			}
		}
	}
	slices.SortStableFunc(words, func(a, b Word) int { return cmp.Compare(counts[b], counts[a]) })
	u := &wordUnits{common: map[Word]int32{}, rare: map[class]int32{}, members: [][]Word{edge: {{}}}, largest: edge + 1}
	for len(words) > 0 && len(u.common) < limit && counts[words[0]] >= leastCount {
		u.common[words[0]] = int32(len(u.members))
		u.members, words = append(u.members, words[:1]), words[1:]
	}
	sizes := map[class]int{}
	for _, word := range words {
		sizes[word.classes()[0]]++
	}
	for _, word := range words {
		c := word.classes()[0]
		// A large text would have more classes than common words.
		if sizes[c] < max(leastMembers, len(words)/limit) {
			c = word.classes()[2]
		}
		if u.rare[c] == edge {
			u.rare[c], u.members = int32(len(u.members)), append(u.members, nil)
		}
		unit := u.rare[c]
		u.members[unit] = append(u.members[unit], slices.Repeat([]Word{word}, counts[word])...)
		if len(u.members[unit]) > len(u.members[u.largest]) {
			u.largest = unit
		}
	}
	return u
}

func (u *wordUnits) len() int { return len(u.members) }

// traits are the label, the start and the endings that all of a unit's members
// have, if another unit has them too.
func (u *wordUnits) traits() (kinds [][]int32, count int) {
	ending := func(n int) func(Word) string {
		return func(w Word) string { return w.ending(n) }
	}
	start := func(w Word) string {
		const stemLen = 4
		letters := []rune(strings.ToLower(w.Text))
		return string(letters[:min(len(letters), stemLen)])
	}
	for _, trait := range []func(Word) string{ending(2), ending(1), ending(4), start, func(w Word) string { return w.Label }} {
		kind, first := slices.Repeat([]int32{-1}, u.len()), map[string]int{}
		for unit, members := range u.members {
			value := trait(members[0])
			if value == "" || slices.ContainsFunc(members, func(w Word) bool { return trait(w) != value }) {
				continue
			}
			other, ok := first[value]
			if !ok {
				first[value] = unit
				continue
			}
			if kind[other] < 0 {
				kind[other], count = int32(count), count+1
			}
			kind[unit] = kind[other]
		}
		kinds = append(kinds, kind)
	}
	return kinds, count
}

func (u *wordUnits) encode(words ...Word) []int32 {
	sequence := make([]int32, len(words))
	for i, word := range words {
		classes := word.classes()
		sequence[i] = cmp.Or(u.common[word], u.rare[classes[0]], u.rare[classes[2]], u.largest)
	}
	return sequence
}

func (u *wordUnits) decode(sequence []int32, random *rand.Rand) Sentence {
	s := make(Sentence, len(sequence))
	for i, unit := range sequence {
		s[i] = pick(random, u.members[unit])
	}
	return s
}

// characterUnits spells words out, with a tab after each token. The generators
// can then coin words, which have no label.
type characterUnits struct {
	numbers map[rune]int32
	letters []rune
	label   func(text string) Word
}

func newCharacterUnits(sentences []Sentence) *characterUnits {
	u := &characterUnits{numbers: map[rune]int32{}, letters: []rune{edge: 0}, label: Labeller(sentences)}
	for _, s := range sentences {
		for _, r := range s.key() {
			if u.numbers[r] == edge {
				u.numbers[r], u.letters = int32(len(u.letters)), append(u.letters, r)
			}
		}
	}
	return u
}

func (u *characterUnits) len() int { return len(u.letters) }

func (u *characterUnits) traits() ([][]int32, int) { return nil, 0 }

// encode reads an unknown character as the last one that the text brought in.
func (u *characterUnits) encode(words ...Word) []int32 {
	var sequence []int32
	for _, r := range Sentence(words).key() {
		sequence = append(sequence, cmp.Or(u.numbers[r], int32(len(u.letters)-1)))
	}
	return sequence
}

func (u *characterUnits) decode(sequence []int32, _ *rand.Rand) Sentence {
	letters := make([]rune, len(sequence))
	for i, unit := range sequence {
		letters[i] = u.letters[unit]
	}
	var s Sentence
	for token := range strings.SplitSeq(string(letters), "\t") {
		if strings.TrimSpace(token) != "" {
			s = append(s, u.label(token))
		}
	}
	return s
}
