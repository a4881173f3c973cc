// Package lang says what a stage may ask of a language, and builds languages
// from packs: folders of tables and rules.
package lang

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
}

// OpenVowel is the segment that stands where the spelling leaves a short vowel
// unwritten: any vowel may be there, or none.
const OpenVowel = "V"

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
}

// Vocabulary is a set of normalised words with their counts. It must not be
// changed once it has been passed to a Language.
type Vocabulary struct {
	Counts map[string]int
}
