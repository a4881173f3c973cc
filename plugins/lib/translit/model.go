package translit

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/etymon-nlp/etymon/plugins/lib/chunkrule"
	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
	"github.com/etymon-nlp/etymon/plugins/lib/intern"
	"github.com/etymon-nlp/etymon/plugins/lib/phrase"
)

// Model converts words. It is safe for concurrent use.
type Model struct {
	stored   stored
	alphabet intern.Table
}

// stored is a model's file. Fields may be added, but never change their meaning.
type stored struct {
	Method   Method   `json:"method"`
	Spelling Spelling `json:"spelling"`
	// Symbols names the symbols of both sides, and Known marks those that the
	// model can convert.
	Symbols []string `json:"symbols"`
	Known   []bool   `json:"known"`
	// Copies is set when the sides share a script, so that a new letter is best kept.
	Copies bool `json:"copies"`
	// Mends is set when [mend] would change no target, so that its rules are this spelling's too.
	Mends bool `json:"mends,omitempty"`
	// StandIns spells letters with others of like sound, for when the model makes nothing of them.
	StandIns map[string]string `json:"stand_ins,omitempty"`
	// Strays are the sources' letters that would be out of place in a target. Only a phrase model can write one.
	Strays []int32 `json:"strays,omitempty"`
	// Writing is missing from a model of format 3, and is then guessed from the symbols.
	Writing Writing `json:"writing"`

	// One of these is set.
	Ensemble *ensemble       `json:"ensemble,omitempty"`
	Neural   *neural         `json:"neural,omitempty"`
	Joint    *graphone.Model `json:"joint,omitempty"`
	Compact  *graphone.Model `json:"compact,omitempty"`
	Phrase   *phrase.Model   `json:"phrase,omitempty"`
	Rules    *ruleSet        `json:"rules,omitempty"`
}

func newModel(c *corpus) *Model {
	s := stored{Spelling: c.Spelling, Symbols: c.Names, Known: make([]bool, len(c.Names))}
	for _, pair := range c.pairs {
		for _, symbol := range pair.Source {
			s.Known[symbol] = true
		}
	}
	shared, spelt := 0, make([]Pair, len(c.pairs))
	for i, pair := range c.pairs {
		spelt[i] = c.spell(pair)
		for _, symbol := range pair.Target {
			if s.Known[symbol] {
				shared++
			} else {
				shared -= 9
			}
		}
	}
	s.Mends = !c.Target.Spaced && !slices.ContainsFunc(spelt, func(p Pair) bool { return mend(p.Target) != p.Target })
	s.Writing = DetectWriting(spelt)
	// A few names that are left as they are put all the targets' letters among the sources'.
	s.Copies = shared >= 0 && !s.Writing.leaves(s.Writing.Sources...)
	return &Model{stored: s, alphabet: c.Table}
}

// Method returns the method that made the model.
func (m *Model) Method() Method { return m.stored.Method }

// Spelling returns how the model's two sides write their words.
func (m *Model) Spelling() Spelling { return m.stored.Spelling }

// Writing returns what the model's pairs show of running text.
func (m *Model) Writing() Writing { return m.stored.Writing }

// guessWriting gives the sources every script that the model reads, and the targets
// that of most other symbols.
func (s stored) guessWriting() Writing {
	sources, targets := map[string]int{}, map[string]int{}
	for i, symbol := range s.Symbols {
		if s.Known[i] {
			sources[scriptOf(symbol)]++
		} else if !s.Copies {
			targets[scriptOf(symbol)]++
		}
	}
	main := mainScript(sources)
	if main == "" {
		return Writing{}
	}
	delete(sources, "")
	return Writing{Sources: slices.Sorted(maps.Keys(sources)), Targets: []string{cmp.Or(mainScript(targets), main)}}
}

const (
	header  = "etymon transliteration model %d\n"
	version = 4
	// oldestVersion is the first that was released.
	oldestVersion = 3
)

// Write writes the model: a line that gives the version and then JSON, together
// in Zstandard, whose checksum guards against damage.
func (m *Model) Write(w io.Writer) error {
	out, err := zstd.NewWriter(w, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, header, version)
	return errors.Join(err, json.NewEncoder(out).Encode(m.stored), out.Close())
}

// ErrNoModel is the error for a file of another kind. It follows the file's name.
var ErrNoModel = errors.New("is not a transliteration model")

// Read reads what [Model.Write] wrote, once it is decompressed.
func Read(r io.Reader) (*Model, error) {
	const damaged = "is damaged or cut short: %w"
	in := bufio.NewReader(r)
	if _, err := in.Peek(len(header)); err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf(damaged, err)
	}
	var found int
	if _, err := fmt.Fscanf(in, header, &found); err != nil {
		return nil, ErrNoModel
	}
	if found > version {
		return nil, fmt.Errorf("is a model of format %d, but this release reads up to format %d; upgrade etymon", found, version)
	}
	if found < oldestVersion {
		return nil, fmt.Errorf("is a model of format %d, which no release wrote; train it again", found)
	}
	m := &Model{}
	content, err := io.ReadAll(in)
	if err == nil {
		err = json.Unmarshal(content, &m.stored)
	}
	if err == nil && found == 3 && m.stored.Ensemble != nil {
		err = m.stored.Ensemble.upgrade(content)
	}
	if err != nil {
		return nil, fmt.Errorf(damaged, err)
	}
	if e := m.stored.Ensemble; e != nil { // it has no weights for features that came later
		e.Ranker.Dense = append(e.Ranker.Dense, make([]float64, max(0, denseFeatures-len(e.Ranker.Dense)))...)
	}
	m.alphabet.AddAll(m.stored.Symbols)
	if !m.stored.fits(len(m.alphabet.Names)) {
		return nil, errors.New("is damaged: a part is missing, or does not fit the others")
	}
	if m.stored.Writing.Sources == nil {
		m.stored.Writing = m.stored.guessWriting()
	}
	return m, nil
}

// converter returns the method's candidates for a word of known symbols: about n,
// in any order, perhaps with repeats. It is for one goroutine.
type converter func(word []int32, n int) []scored

// scored is a target with its log probability, plus a constant.
type scored struct {
	target []int32
	score  float64
}

// converters returns a maker of converters, which share what they can.
func (m *Model) converters() func() converter {
	gap := slices.Index(m.stored.Symbols, gapName)
	switch s := m.stored; {
	case s.Ensemble != nil && gap >= 0:
		return func() converter {
			convert := s.Ensemble.converters()()
			return func(word []int32, n int) []scored { return convert(withGaps(word, int32(gap)), n) }
		}
	case s.Ensemble != nil:
		return s.Ensemble.converters()
	case s.Neural != nil:
		return s.Neural.converter
	case s.Joint != nil:
		return func() converter { return jointConverter(s.Joint) }
	case s.Compact != nil:
		return func() converter { return compactConverter(s.Compact) }
	case s.Phrase != nil:
		return sync.OnceValue(func() converter { return phraseConverter(s.Phrase.Decoder()) })
	case s.Rules != nil:
		return sync.OnceValue(func() converter { return rulesConverter(chunkrule.Matcher(s.Rules.Rules)) })
	}
	return nil
}

func compactConverter(m *graphone.Model) converter {
	decoder := m.Decoder()
	return func(word []int32, _ int) []scored { return []scored{{target: m.Target(decoder.Greedy(word))}} }
}
