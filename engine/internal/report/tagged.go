package report

import (
	"maps"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
	"github.com/etymon-nlp/etymon/sdk/data"
)

const (
	// maxTaggedTokens is how much of one tagged text the page shows.
	maxTaggedTokens = 30_000
	maxTaggedTexts  = 6
	colours         = 8 // the classes t0 to t7 of the style sheet
)

// taggedText is the start of a file of tagged sentences, with counts of the whole.
type taggedText struct {
	Name, Description string
	// Fault says why the rest of the file could not be read.
	Fault     string
	Types     limited[spanType]
	Sentences limited[taggedSentence]
	// Cut is set when the last sentence shown is itself too long for the page.
	Cut       bool
	generated bool
}

type spanType struct {
	Name          string
	Spans, Colour int
}

// taggedSentence is runs of tokens, of which those with a Type are loans.
type taggedSentence struct {
	Runs    []run
	HasLoan bool
}

type run struct {
	Text, Type string
	Colour     int
}

func taggedTexts(c *cache.Cache, outputs []history.Output, secrets *redact.Set) (limited[taggedText], error) {
	files := limit(filesWhere(outputs, func(f history.File) bool { return f.Kind == data.Tagged{}.Kind().Name }), maxTaggedTexts)
	texts := limited[taggedText]{More: files.More}
	for _, file := range files.Shown {
		content, err := file.In(c)
		if err != nil {
			return texts, err
		}
		t := taggedText{Name: redact.FileName(file.Name), Description: file.description}
		t.read(data.Tagged{File: content})
		for _, sentence := range t.Sentences.Shown {
			for i, run := range sentence.Runs {
				sentence.Runs[i].Text = secrets.Text(run.Text)
			}
		}
		texts.Shown = append(texts.Shown, t)
	}
	// The user's own text comes before sentences that were made up.
	place := map[bool]int{true: 1}
	slices.SortStableFunc(texts.Shown, func(a, b taggedText) int { return place[a.generated] - place[b.generated] })
	return texts, nil
}

func (t *taggedText) read(file data.Tagged) {
	var shown []data.TaggedSentence
	counts, room := map[string]int{}, maxTaggedTokens
	for s, err := range file.All() {
		if err != nil {
			t.Fault = err.Error()
			break
		}
		for _, span := range s.Spans() {
			counts[span.Type]++
		}
		t.generated = s.Generated
		switch {
		case len(s.Tokens) <= room:
			shown, room = append(shown, s), room-len(s.Tokens)
		case len(shown) == 0:
			s.Tokens, s.Tags = s.Tokens[:room], s.Tags[:room]
			shown, room, t.Cut = append(shown, s), 0, true
		default:
			room, t.Sentences.More = 0, t.Sentences.More+1
		}
	}
	var types []spanType
	colourOf := map[string]int{}
	for i, name := range slices.Sorted(maps.Keys(counts)) {
		colourOf[name] = i % colours
		types = append(types, spanType{name, counts[name], colourOf[name]})
	}
	t.Types = limit(types, maxListed)
	for _, s := range shown {
		t.Sentences.Shown = append(t.Sentences.Shown, colourSentence(s, colourOf))
	}
}

func colourSentence(s data.TaggedSentence, colourOf map[string]int) (coloured taggedSentence) {
	add := func(from, to int, kind string) {
		if from < to {
			coloured.Runs = append(coloured.Runs, run{strings.Join(s.Tokens[from:to], " "), kind, colourOf[kind]})
		}
	}
	done := 0
	for _, span := range s.Spans() {
		add(done, span.Start, "")
		add(span.Start, span.End, span.Type)
		done, coloured.HasLoan = span.End, true
	}
	add(done, len(s.Tokens), "")
	return coloured
}
