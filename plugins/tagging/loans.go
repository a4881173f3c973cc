package tagging

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/filter"
	"github.com/etymon-nlp/etymon/plugins/lib/spantag"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Lines has a line of JSON for each line of a text, with its loans, as `etymon apply --json` prints them.
type Lines struct{ data.File }

// Kind implements [data.Artefact].
func (Lines) Kind() data.Kind { return data.Kind{Name: "tagged_lines", Version: 1, Ext: ".jsonl"} }

type tagOutputs struct {
	Tagged data.Tagged `doc:"The text with a tag for each token."`
	Lines  Lines       `doc:"A line of JSON for each line: its text, and its loans as spans."`
	Spans  data.Table  `doc:"A row for each loan: line, start, end, text, origin, probability and etymon."`
}

// A loan is a span in its line.
type loan struct {
	filter.Place
	Origin      string  `json:"origin"`
	Probability float64 `json:"probability,omitempty"`
	Etymon      string  `json:"etymon,omitempty"`
}

// write takes each sentence for a line if no lines are given.
func (c *corpus) write(ctx *sdk.Context, spans [][]spantag.Scored, given data.Text, out tagOutputs) error {
	lines, err := c.readLines(given)
	if err != nil {
		return err
	}
	loans, err := c.locate(spans, lines, fencedLines(lines))
	if err != nil {
		return sdk.ArgErrorf("lines", "%w", err)
	}
	c.mark(spans)
	ctx.Notef("%d sentences, with %s", len(c.text), describeCounts(countSpans(c.text)))
	return errors.Join(out.Tagged.Write(slices.Values(c.text)), out.Lines.write(lines, loans), writeSpans(out.Spans, loans))
}

func (c *corpus) readLines(given data.Text) (lines []string, err error) {
	if !given.Given() {
		return joinTokens(c.text), nil
	}
	for line, err := range given.Lines() {
		if err != nil {
			return nil, err
		}
		lines = append(lines, line.Text)
	}
	return lines, nil
}

func joinTokens(sentences []data.TaggedSentence) (lines []string) {
	for _, s := range sentences {
		lines = append(lines, strings.Join(s.Tokens, " "))
	}
	return lines
}

// locate returns the loans of each line, from the spans of each piece of the text.
// It takes away the spans that are in Markdown's code.
func (c *corpus) locate(spans [][]spantag.Scored, lines []string, fenced map[int]bool) ([][]loan, error) {
	loans, piece := make([][]loan, len(lines)), 0
	for n, line := range lines {
		first := piece
		var tokens []string
		for rest := line; piece < len(c.Text); piece++ {
			forms := c.forms(c.Text[piece].Words)
			after, found := cutTokens(rest, forms)
			if !found {
				break
			}
			rest, tokens = after, append(tokens, forms...)
		}
		places, code := filter.Locate(line, tokens), codeIn(line)
		for p := first; p < piece; p++ {
			spans[p] = slices.DeleteFunc(spans[p], func(s spantag.Scored) bool {
				return fenced[n] || code.holds(places[s.Start].Through(places[s.End-1], line))
			})
			for _, s := range spans[p] {
				place, origin := places[s.Start].Through(places[s.End-1], line), c.Types[s.Type]
				probability := min(math.Round(s.Probability*1000)/1000, 0.999)
				loans[n] = append(loans[n], loan{place, origin, probability, c.etymon(c.Text[p].Words[s.Start:s.End], place.Text, origin)})
			}
			places = places[len(c.Text[p].Words):]
		}
	}
	if piece < len(c.Text) {
		return nil, errors.New("no line holds the sentence " + strconv.Quote(strings.Join(c.forms(c.Text[piece].Words), " ")))
	}
	return loans, nil
}

func (c *corpus) forms(words []int32) []string {
	forms := make([]string, len(words))
	for i, word := range words {
		forms[i] = c.Words[word].Form
	}
	return forms
}

// cutTokens returns what follows some tokens, if the text has them in order.
func cutTokens(text string, tokens []string) (after string, found bool) {
	for _, token := range tokens {
		_, text, found = strings.Cut(text, token)
		if !found {
			break
		}
	}
	return text, found
}

// A borrowing is a form with a language that it may be from.
type borrowing struct{ form, donor string }

// etymon returns the loan itself if the donor's lexicon has each of its words as
// it is spelt, and else the detector's etymon or the word nearest in sound.
func (c *corpus) etymon(words []int32, text, origin string) string {
	donor := c.origin(origin)
	unlisted := func(word int32) bool {
		w := c.Words[word]
		return w.Lexical && !slices.ContainsFunc(c.lexicons, func(l *spantag.Lexicon) bool { return l.Language == donor && l.Has(w.Form) })
	}
	if !slices.ContainsFunc(words, unlisted) {
		return strings.ToLower(text)
	}
	return cmp.Or(c.detected[borrowing{text, donor}], c.nearest[borrowing{text, donor}])
}

func (l Lines) write(lines []string, loans [][]loan) error {
	type answer struct {
		Text  string `json:"text"`
		Spans []loan `json:"spans"`
	}
	return data.Encode(l.File, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		for n, line := range lines {
			if err := encoder.Encode(answer{line, append([]loan{}, loans[n]...)}); err != nil {
				return err
			}
		}
		return nil
	})
}

func writeSpans(to data.Table, loans [][]loan) error {
	table, err := to.CreateTable("line", "start", "end", "text", "origin", "probability", "etymon")
	if err != nil {
		return err
	}
	for n := range loans {
		for _, l := range loans[n] {
			probability := ""
			if l.Probability > 0 {
				probability = strconv.FormatFloat(l.Probability, 'f', -1, 64)
			}
			table.Write(strconv.Itoa(n+1), strconv.Itoa(l.Start), strconv.Itoa(l.End), l.Text, l.Origin, probability, l.Etymon)
		}
	}
	return table.Close()
}
