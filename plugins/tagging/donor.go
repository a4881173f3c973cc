package tagging

import (
	"context"
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// pronunciations is all that matching needs of a donor. A saved tagger holds it beside
// the lexicon, since reading that would take half of the time in which the tagger opens.
type pronunciations struct {
	Sounds editdist.Packed `json:"sounds"`
	// Words has a line with the word of each, and Nouns a 1 if that is a noun.
	Words string `json:"words"`
	Nouns []byte `json:"nouns"`
}

func readPronunciations(lexicon data.SoundedLexicon, pos []data.Words, notNoun *regexp.Regexp) (p pronunciations, _ error) {
	tags, err := readPOS(pos)
	if err != nil {
		return p, err
	}
	var sounds editdist.Packer
	var words strings.Builder
	for entry, err := range lexicon.Entries() {
		if err != nil {
			return p, err
		}
		noun := byte(0)
		if isNounEntry(entry, tags, notNoun) {
			noun = 1
		}
		for _, segments := range entry.Sounds {
			sounds.Add(segments)
			words.WriteString(strings.ReplaceAll(entry.Word, "\n", " "))
			words.WriteByte('\n')
			p.Nouns = append(p.Nouns, noun)
		}
	}
	p.Sounds, p.Words = sounds.Packed, words.String()
	return p, nil
}

func readPOS(files []data.Words) (map[string]string, error) {
	tags := map[string]string{}
	for _, file := range files {
		words, err := file.Read()
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(words, func(w data.Word) bool { return w.POS != "" }) {
			return nil, file.Errorf(0, "gives no part of speech; head a column with pos")
		}
		for _, word := range words {
			tags[strings.ToLower(word.Word)] = word.POS
		}
	}
	return tags, nil
}

func isNoun(tag string) bool {
	return slices.Contains([]string{"NOUN", "PROPN", "N"}, strings.ToUpper(strings.TrimSuffix(tag, ".")))
}

func isNounEntry(entry data.SoundedEntry, tags map[string]string, notNoun *regexp.Regexp) bool {
	if tag := tags[strings.ToLower(entry.Word)]; tag != "" {
		return isNoun(tag)
	}
	sense := entry.Gloss
	if end := strings.IndexAny(sense, ",;("); end > 0 {
		sense = strings.TrimSpace(sense[:end])
	}
	return entry.Name || sense != "" && !notNoun.MatchString(sense)
}

// A matcher finds a donor's nearest words.
type matcher struct {
	words []string
	nouns []byte
	index *spantag.SoundIndex
}

// matcher takes the recipient's sounds from some of its words.
func (p pronunciations) matcher(words [][]string) (*matcher, error) {
	lexicon, err := p.Sounds.Lexicon()
	if err != nil {
		return nil, err
	}
	m := &matcher{words: strings.Split(p.Words, "\n"), nouns: p.Nouns}
	if len(m.words) <= lexicon.Len() || len(m.nouns) != lexicon.Len() {
		return nil, errors.New("its words do not fit its sounds")
	}
	m.index = spantag.NewSoundIndex(lexicon, words)
	return m, nil
}

type neighbour struct {
	spantag.Match
	etymon string
}

func (m *matcher) nearest(ctx context.Context, words [][]string, threads int) ([]neighbour, error) {
	neighbours := make([]neighbour, len(words))
	return neighbours, text.Share(len(words), threads, func(from, to int) error {
		found, err := m.index.Nearest(ctx, words[from:to])
		for i, n := range found {
			if n.Similarity > 0 {
				match := spantag.Match{Similarity: math.Round(n.Similarity*1000) / 1000, Noun: m.nouns[n.Entry] == 1}
				neighbours[from+i] = neighbour{match, m.words[n.Entry]}
			}
		}
		return err
	})
}
