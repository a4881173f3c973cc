// Package embedding holds the stages that find translations in parallel text,
// by cross-lingual word embeddings or by word alignment.
package embedding

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// Stages returns the stages of this package.
func Stages() []sdk.Part { return []sdk.Part{Words, Train, Join, Candidates, Align} }

// The sides of a bitext.
const (
	recipient = 0
	donor     = 1
)

// parallel numbers the spellings of several bitexts. Each side has numbers of
// its own, so that a spelling which both languages use stays two words.
type parallel struct {
	languages [2]lang.Language
	numbers   [2]map[string]int32
	spellings []spelling
	pairs     int
	tokens    int
}

type spelling struct {
	text  string
	side  int
	count int
}

func (p *parallel) codes() [2]string {
	return [2]string{p.languages[recipient].Info().Code, p.languages[donor].Info().Code}
}

func newParallel(languages [2]lang.Language) (*parallel, error) {
	p := &parallel{languages: languages, numbers: [2]map[string]int32{{}, {}}}
	if codes := p.codes(); codes[recipient] == codes[donor] {
		return nil, sdk.ArgErrorf("donor", "the donor and the recipient are both %s", codes[donor])
	}
	return p, nil
}

// read passes each pair of passages to use.
func (p *parallel) read(ctx *sdk.Context, bitexts []text.Bitext, use func(pair [2]string) error) error {
	for _, bitext := range bitexts {
		for pair, err := range text.Translations(bitext.File, p.codes()) {
			if err == nil && pair[recipient] != "" && pair[donor] != "" {
				p.pairs++
				err = use(pair)
			}
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
		}
	}
	if p.pairs == 0 {
		ctx.Warnf("there is no parallel text for %s, so no word will get a candidate", p.languages[donor].Info().Name)
	}
	return nil
}

// number appends the numbers of a passage's words, and counts them.
func (p *parallel) number(side int, cell string, numbers []int32) []int32 {
	for word := range strings.SplitSeq(cell, " ") {
		if word == "" {
			continue
		}
		number, ok := p.numbers[side][word]
		if !ok {
			number, word = int32(len(p.spellings)), strings.Clone(word)
			p.numbers[side][word] = number
			p.spellings = append(p.spellings, spelling{text: word, side: side})
		}
		p.spellings[number].count++
		numbers = append(numbers, number)
	}
	p.tokens += len(numbers)
	return numbers
}

// term is the spellings of one side that share a stem or, unstemmed, a normal form.
type term struct {
	key      string
	side     int
	citation string // the spelling that stands for the term
	claim    int    // of the citation
}

// claim says how well a spelling would stand for its term. A dictionary form is
// common, tends to be the bare stem, and has no capital unless it is a name.
func (s spelling) claim(bare bool) int {
	claim := s.count
	if bare {
		claim *= 20
	}
	if first, _ := utf8.DecodeRuneInString(s.text); !unicode.IsUpper(first) {
		claim *= 4
	}
	return claim
}

// terms groups the spellings once all are numbered, and returns the term of each.
// Stems are chosen here and not in each bitext because they depend on the whole
// vocabulary.
func (p *parallel) terms(stem [2]bool) (terms []term, termOf []int32, err error) {
	p.numbers, termOf = [2]map[string]int32{}, make([]int32, len(p.spellings))
	for side, language := range p.languages {
		var members []int
		var texts []string
		for i, s := range p.spellings {
			if s.side == side {
				members, texts = append(members, i), append(texts, s.text)
			}
		}
		normal, err := language.Normalise(texts)
		keys := normal
		if err == nil && stem[side] {
			keys, err = language.Stem(texts, p.commonWords(members, normal))
		}
		if err != nil {
			return nil, nil, err
		}
		numbers := map[string]int32{}
		for i, key := range keys {
			number, ok := numbers[key]
			if !ok {
				number = int32(len(terms))
				numbers[key], terms = number, append(terms, term{key: key, side: side})
			}
			termOf[members[i]] = number
			s := p.spellings[members[i]]
			if claim := s.claim(normal[i] == key); claim > terms[number].claim {
				terms[number].citation, terms[number].claim = s.text, claim
			}
		}
	}
	return terms, termOf, nil
}

// stemmerWords bounds the vocabulary that a stemmer learns from, and so its
// memory. The rarest words of a large text would teach it little.
const stemmerWords = 200_000

func (p *parallel) commonWords(members []int, normal []string) *lang.Vocabulary {
	counts := make([]int, len(members))
	for i, member := range members {
		counts[i] = p.spellings[member].count
	}
	tooRare := 0
	if len(counts) > stemmerWords {
		tooRare = slices.Sorted(slices.Values(counts))[len(counts)-stemmerWords-1]
	}
	known := &lang.Vocabulary{Counts: map[string]int{}}
	for i, count := range counts {
		if count > tooRare {
			known.Counts[normal[i]] += count
		}
	}
	return known
}

func stemmedSides(setting string) [2]bool {
	return [2]bool{setting == "recipient" || setting == "both", setting == "donor" || setting == "both"}
}
