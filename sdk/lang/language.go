// Package lang says what a stage may ask of a language, and builds languages
// from packs: folders of tables and rules.
package lang

import (
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/lang/iso"

	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// Language reads the words of one language. Every method takes a batch and
// answers in the same order, because the language may live in another process.
// Implementations are safe for concurrent use.
type Language interface {
	Info() Info
	// Tokenise splits each line into words, numbers and punctuation marks, all
	// substrings of the line. A language written without spaces segments by
	// known, which may be nil.
	Tokenise(lines []string, known *Vocabulary) ([][]string, error)
	// Normalise gives each word the one spelling under which all its variants
	// are compared: the Normal of its Reading, at less cost.
	Normalise(words []string) ([]string, error)
	// Read gives each word's spellings and sounds.
	Read(words []string) ([]Reading, error)
	// Stem gives each word's normalised stem. Where several are possible, known
	// decides; it may be nil.
	Stem(words []string, known *Vocabulary) ([]string, error)
}

// Info describes a language.
type Info struct {
	Code        string // ISO 639-3
	Name        string // in English
	Description string
	// Generic is set when the language has no pack, so that its sounds are
	// guessed from its script and it has no stemmer.
	Generic bool
	// Scripts are the Unicode names of the scripts that it is read in, as in
	// "Arabic". Words are normalised to the first.
	Scripts []string
	// Family is the group within which words are inherited, as in "Turkic".
	Family string
	// Relatives are the codes of languages that share inherited words with it.
	Relatives []string
	// Lenders are the codes of languages from which it has borrowed many words.
	Lenders []string
	// Classical is set if its relatives have changed so much that a close match is a learned borrowing.
	Classical bool
	// Suffixes are its native suffixes, in the order of its pack.
	Suffixes []Suffix
	// Correspondences says, by a donor's code, how that donor's sounds are
	// usually taken over. Most packs state none.
	Correspondences map[string][]Correspondence
}

// Suffix is one form of a suffix.
type Suffix struct {
	Form  string // normalised
	Gloss string
	// Derivational is set when the suffix makes a new word, and so stays on the stem.
	Derivational bool
}

// Correspondence says that a donor's segments From are borrowed as To. Either
// may be empty.
type Correspondence struct {
	From, To []string
}

// Related reports whether the two languages may share words by inheritance.
func (i Info) Related(other Info) bool {
	same := func(a, b string) bool { return a != "" && strings.EqualFold(a, b) }
	return same(i.Family, other.Family) || same(iso.Family(i.Code), iso.Family(other.Code)) ||
		slices.Contains(i.Relatives, other.Code) || slices.Contains(other.Relatives, i.Code)
}

// Cousin reports whether the two languages are of different branches of one stock, and so share only a few basic words.
func (i Info) Cousin(other Info) bool {
	stock := iso.Stock(i.Family)
	return stock != "" && stock == iso.Stock(other.Family) && !i.Related(other)
}

// BorrowsFrom reports whether the language has taken many words from another, and given few back.
func (i Info) BorrowsFrom(other Info) bool {
	return slices.Contains(i.Lenders, other.Code) && !slices.Contains(other.Lenders, i.Code)
}

// Tracer is a [Language] that can show how it reads a word.
type Tracer interface {
	Trace(word string) ([]Step, error)
}

// Checker is a [Language] that has examples, as a pack does.
type Checker interface {
	Check() error
}

// Step is one change on the way from a word to its reading.
type Step struct {
	Stage  string // spelling, normal, sounds, roman or stem
	Rule   string // what made the change, with its file and line if it has them
	Result string
}

// OpenVowel is the segment that stands where the spelling leaves a short vowel
// unwritten: any vowel may be there, or none.
const OpenVowel = ipa.OpenVowel

// Reading is what a language makes of one word.
type Reading struct {
	// Normal is the same for every way of typing the word.
	Normal string
	// Standard is the word as a dictionary would print it.
	Standard string
	Roman    string
	// Sounds holds the possible pronunciations as IPA segments, the likeliest
	// first. It is empty when no letter could be read.
	Sounds [][]string
	// Unknown holds the characters that the language does not have.
	Unknown []rune
	// Script is set when the word is written in one of the language's other
	// scripts. In a text in the main script, such a word is probably foreign.
	Script string
	// Transcribed is set when Sounds reads the whole word in spite of Unknown, as a
	// linguist's transcription: in Latin letters, or with marks of tone, stress or
	// length. In a text or a lexicon in the usual spelling, such a word is foreign.
	Transcribed bool
}

// Romanised reports whether the word is a Latin transcription of a language that has another script.
func (r Reading) Romanised() bool { return r.Transcribed && r.Script != "" }

// Vocabulary is a set of normalised words with their counts. It must not be
// changed once it has been passed to a Language.
type Vocabulary struct {
	Counts map[string]int
}
