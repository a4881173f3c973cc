// Package transliterate holds the stages that learn from pairs of words to convert
// new words and running text, mine such pairs, and score the results.
package transliterate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Stages returns the family's stages.
func Stages() []sdk.Part {
	return []sdk.Part{Train, Transliterate, Text, Mine, Score, Export, Import, TransduceTrain, Transduce, Transcribe}
}

// Model is a trained transliteration model of any method.
type Model struct{ data.File }

// Kind implements [data.Artefact].
func (Model) Kind() data.Kind {
	return data.Kind{Name: "transliteration model", Version: 1, Ext: ".etymon"}
}

func (m Model) read() (*translit.Model, error) { return data.Decode(m.File, translit.Read) }

func (m Model) write(model *translit.Model) error { return data.Encode(m.File, model.Write) }

// readPairs reads tables of pairs, and NEWS corpora.
func readPairs(files ...data.Pairs) ([]translit.Pair, error) {
	var pairs []translit.Pair
	for _, file := range files {
		if isNEWS(file.File) {
			ranked, err := readNEWS(file.File)
			if err != nil {
				return nil, err
			}
			for _, p := range ranked {
				pairs = append(pairs, translit.Pair{Source: p.Source, Target: p.Target})
			}
			continue
		}
		for pair, err := range file.All() {
			if err != nil {
				return nil, err
			}
			pairs = append(pairs, translit.Pair{Source: pair.Source, Target: pair.Target})
		}
	}
	return pairs, nil
}

// readWords returns the distinct words of a list, or the sources of a table of pairs. Of a table
// of candidates it takes the candidates, which are the words that are still in the donor's letters.
func readWords(words data.Words, pairs data.Pairs) ([]string, error) {
	var distinct []string
	seen := map[string]bool{}
	add := func(word string) {
		if !seen[word] {
			seen[word], distinct = true, append(distinct, word)
		}
	}
	if words.Given() && holdsCandidates(words.File) {
		candidates, err := data.Candidates(words).Read()
		if err != nil {
			return nil, err
		}
		for _, c := range candidates {
			add(c.Candidate)
		}
	} else if words.Given() {
		words.File = words.Verbatim() // A name such as "Smith (Jr.)" is converted whole.
		for word, err := range words.All() {
			if err != nil {
				return nil, err
			}
			add(word.Word)
		}
	}
	if pairs.Given() {
		read, err := readPairs(pairs)
		if err != nil {
			return nil, err
		}
		for _, pair := range read {
			add(pair.Source)
		}
	}
	return distinct, nil
}

func holdsCandidates(file data.File) bool {
	for line := range (data.Text{File: file}).Lines() {
		return line.Text == "word\tcandidate\trank\tscore"
	}
	return false
}

// examples lists the first few of some items.
func examples(items []string) string {
	const shown = 5
	if len(items) > shown {
		items = append(slices.Clone(items[:shown]), "…")
	}
	return strings.Join(items, ", ")
}

// fewPairs is the number below which a model is little more than a guess.
const fewPairs = 20

// reportPairs tells the user which pairs were left out, and whether enough remain.
func reportPairs(ctx *sdk.Context, pairs []translit.Pair, unaligned []int) {
	var left []string
	for _, i := range unaligned {
		left = append(left, fmt.Sprintf("%s → %s", pairs[i].Source, pairs[i].Target))
		ctx.Logf("not aligned: %s", left[len(left)-1])
	}
	if len(left) > 0 {
		tell := ctx.Notef
		if 10*len(left) > len(pairs) {
			tell = ctx.Warnf
		}
		tell("%d of %d pairs could not be aligned and were left out (the log has them all): %s", len(left), len(pairs), examples(left))
	}
	switch used := len(pairs) - len(left); {
	case used == 0:
		ctx.Warnf("there are no pairs to learn from, so words will be kept as they are")
	case used < fewPairs:
		ctx.Warnf("there are too few pairs to learn much from (%d); about 100 make a usable model", used)
	}
}
