package lang

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// HasUnspacedScript reports whether a text has a letter of a script that puts no spaces
// between words. Katakana is not one, since a run of it is mostly one word.
func HasUnspacedScript(text string) bool { return strings.ContainsFunc(text, inUnspacedScript) }

func inUnspacedScript(r rune) bool {
	const firstThai = '\u0E00'
	return r >= firstThai && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
		unicode.Tai_Tham, unicode.Tai_Le, unicode.New_Tai_Lue, unicode.Tai_Viet)
}

// Unspaced reports whether the language may be written without spaces, as one without
// a pack may. Only then does [Pack.Tokenise] use a vocabulary.
func (p *Pack) Unspaced() bool { return p.unspaced || p.info.Generic }

// isUnspaced leaves out a script's own digits and punctuation, which part words as any others do.
func (p *Pack) isUnspaced(r rune) bool {
	return (p.Unspaced() && inUnspacedScript(r) || p.unspaced && unicode.Is(p.scripts[0].letters, r)) && isWordPart(r)
}

// isParted reports whether the writer has put spaces between a line's Chinese words, as corpora do.
// Words have under two characters on average, and the phrases that subtitles part so have more.
func isParted(line string) bool {
	const leastGaps, mostCharacters = 2, 3 // to a gap
	characters, gaps := 0, 0
	for at, r := range line {
		if r < '\u2E80' || !unicode.Is(unicode.Han, r) {
			continue
		}
		characters++
		after, spaced := strings.CutPrefix(line[at+utf8.RuneLen(r):], " ")
		if next, _ := utf8.DecodeRuneInString(after); spaced && (unicode.Is(unicode.Han, next) || strings.ContainsRune("，。、；：？！", next)) {
			gaps++
		}
	}
	return gaps >= leastGaps && characters <= mostCharacters*gaps
}

// maxUnspacedWord is the longest word, in characters, that segment looks for.
const maxUnspacedWord = 24

// wordCosts summarises a vocabulary as a unigram model.
type wordCosts struct {
	logTotal float64
	longest  int // in characters
}

func newWordCosts(known *Vocabulary) wordCosts {
	total, longest := 1, 1
	for word, count := range known.Counts {
		total, longest = total+max(count, 1), max(longest, utf8.RuneCountInString(word))
	}
	return wordCosts{math.Log(float64(total)), min(longest, maxUnspacedWord)}
}

// segment finds the likeliest words of a run without spaces under a unigram
// model (Sproat et al. 1996, A stochastic finite-state word-segmentation
// algorithm for Chinese). A Chinese character of no known word stands alone. Other
// letters are no words by themselves, so a stretch of them that is unknown stays whole.
func (p *Pack) segment(run string, known *Vocabulary) ([]string, error) {
	if known == nil {
		known = &Vocabulary{}
	}
	model := p.wordCosts.of(known, newWordCosts)
	normalised, err := p.self.Normalise([]string{run})
	if err != nil {
		return nil, err
	}
	normal := normalised[0]
	cuts, normalCuts := wordCuts(run), wordCuts(normal)
	if len(cuts) != len(normalCuts) {
		normal, normalCuts = run, cuts
	}
	cost, from := make([]float64, len(cuts)), make([]int, len(cuts))
	loose := make([]bool, len(cuts)) // whether an unknown letter ends there
	for end := 1; end < len(cuts); end++ {
		first, _ := utf8.DecodeRuneInString(normal[normalCuts[end-1]:])
		cost[end], from[end], loose[end] = cost[end-1]+model.logTotal+1, end-1, !unicode.Is(unicode.Han, first)
		if loose[end] && loose[end-1] {
			from[end] = from[end-1]
		}
		for start := max(0, end-model.longest); start < end; start++ {
			if count, ok := known.Counts[normal[normalCuts[start]:normalCuts[end]]]; ok {
				if c := cost[start] + model.logTotal - math.Log(float64(max(count, 1))); c < cost[end] {
					cost[end], from[end], loose[end] = c, start, false
				}
			}
		}
	}
	var words []string
	for end, last := len(cuts)-1, len(run); end > 0; end = from[end] {
		start := cuts[from[end]]
		if start == 0 || !isLoneConsonant(run[start:cuts[end]]) {
			words, last = append(words, run[start:last]), start
		}
	}
	slices.Reverse(words)
	return words, nil
}

// isLoneConsonant reports whether a piece is a bare letter of Thai, Lao or Khmer. Dictionaries
// list each letter, but within a run it is the end of a word that they lack, often a loan.
func isLoneConsonant(piece string) bool {
	r, size := utf8.DecodeRuneInString(piece)
	return size == len(piece) && unicode.Is(unicode.Lo, r) && unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer)
}

// endsInOnset reports whether Thai text ends in a consonant that still awaits its vowel. That is
// the silent ห, or one that bears a tone mark or ็ with no vowel written before it or its cluster.
func endsInOnset(text string) bool {
	const lookBack = len("เกล้")
	tail := text[max(0, len(text)-lookBack):]
	bare := strings.TrimRight(tail, "\u0E47\u0E48\u0E49\u0E4A\u0E4B")
	last, _ := utf8.DecodeLastRuneInString(bare)
	if bare == tail {
		return last == 'ห'
	}
	return 'ก' <= last && last <= 'ฮ' && !strings.ContainsAny(bare, "เแโใไ") && !strings.HasSuffix(tail, "ก็")
}

// characterCuts lists the offsets at which text can be cut, with both its ends.
func characterCuts(text string) []int {
	cuts := make([]int, 0, len(text)/3+1)
	for i, r := range text {
		if i == 0 || !unicode.IsMark(r) {
			cuts = append(cuts, i)
		}
	}
	return append(cuts, len(text))
}

// wordCuts is [characterCuts] without those that would part a vowel from its
// consonant, a stack of consonants, or a syllable from its last consonant.
func wordCuts(text string) []int {
	const (
		stackers     = "\u1039\u17D2\u1A60" // of Myanmar, Khmer and Tai Tham
		needFinal    = "\u0E31\u0E37\u0EB1\u0EBB"
		trailing     = "ะาำๅະາຳຽ"
		silencers    = "\u0E4C\u0ECC"
		closingMarks = "\u103A\u17CB"
	)
	cuts := characterCuts(text)
	kept := []int{0}
	for i := 1; i < len(cuts)-1; i++ {
		before, after := text[cuts[i-1]:cuts[i]], text[cuts[i]:cuts[i+1]]
		last, _ := utf8.DecodeLastRuneInString(before)
		open := unicode.Is(unicode.Logical_Order_Exception, last) || strings.ContainsAny(before, stackers+needFinal) || endsInOnset(text[:cuts[i]])
		// A consonant before a silent one has no vowel of its own.
		beforeSilent := i+2 < len(cuts) && isLoneConsonant(after) && strings.ContainsAny(text[cuts[i+1]:cuts[i+2]], silencers)
		if !open && !beforeSilent && !strings.ContainsAny(after, trailing+silencers+closingMarks) {
			kept = append(kept, cuts[i])
		}
	}
	return append(kept, len(text))
}
