package detect

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/plugins/lib/filter"
	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/postag"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

const noWordList = "The model has no list of words by which to cut text without spaces, so phrases may pass for words. " +
	"End each word with a tab on a line of its own, or give the text to builtin/loanwords as corpus, with model and the recipient's lexicons."

// answer judges the words of some lines together, which gives each the answer that it would get alone.
func (d *savedDetector) answer(ctx context.Context, lines []string) ([]filter.Answer, error) {
	tokens, err := d.tokeniser.Strings(lines)
	if err != nil {
		return nil, err
	}
	answers := make([]filter.Answer, len(lines))
	places := make([][]filter.Place, len(lines))
	var entries []string // each word, with the rest of its line if that is a gloss
	for i, line := range lines {
		word, gloss, glossed := cutGloss(line)
		if glossed {
			tokens[i] = []string{word}
		} else if !d.segments && len(tokens[i]) > 0 && lang.HasUnspacedScript(tokens[i][0]) && slices.ContainsFunc(tokens[i], text.MayBePhrase) {
			answers[i].Warning = noWordList
		}
		places[i] = slices.DeleteFunc(filter.Locate(line, tokens[i]), func(p filter.Place) bool { return !text.IsWord(p.Text) })
		entries = append(entries, each(places[i], func(p filter.Place) string { return p.Text + "\t" + gloss })...)
	}
	spans, err := d.memo.Get(entries, func(entries []string) ([]filter.Span, error) { return d.judge(ctx, entries) })
	if err != nil {
		return nil, err
	}
	for i := range lines {
		answers[i].Spans, spans = spans[:len(places[i])], spans[len(places[i]):]
		for n, place := range places[i] {
			answers[i].Spans[n].Place = place
		}
		answers[i].Plain = strings.Join(each(answers[i].Spans, func(s filter.Span) string {
			return fmt.Sprintf("%s\t%s\t%v\t%s", s.Text, s.Origin, s.Probability, s.Etymon)
		}), "\n")
	}
	return answers, nil
}

// cutGloss parts a headword from its gloss at a tab. A line is running text if the tab
// indents it, ends it, or follows a number or a sentence.
func cutGloss(line string) (word, gloss string, glossed bool) {
	const longestHeadword = 3 // words
	word, gloss, glossed = strings.Cut(line, "\t")
	word = strings.TrimSpace(word)
	if !glossed || !text.IsWord(word) || len(strings.Fields(word)) > longestHeadword || strings.TrimSpace(gloss) == "" && strings.Contains(word, " ") {
		return "", "", false
	}
	return word, gloss, true
}

func (d *savedDetector) judge(ctx context.Context, entries []string) ([]filter.Span, error) {
	readings, forms, err := d.read(entries)
	if err != nil {
		return nil, err
	}
	e := explainer{forms: forms, recall: loan.DefaultRecall}
	if len(forms) > 0 {
		e.Decision, err = d.decide(ctx, forms)
		if err != nil {
			return nil, err
		}
	}
	places := placesOf(forms)
	chooseStems(readings, forms, places, e.bestMatch)
	return each(readings, func(r reading) filter.Span {
		if r.reason != "" {
			return filter.Span{Origin: data.Unknown, Reason: "Not judged: " + r.reason + "."}
		}
		return e.span(places[r.judged()])
	}), nil
}

// read does what loan_forms does for a saved model.
func (d *savedDetector) read(entries []string) (readings []reading, forms []form, err error) {
	words := each(entries, func(entry string) data.Word {
		word, gloss, _ := strings.Cut(entry, "\t")
		return data.Word{Word: word, Gloss: gloss}
	})
	readings, err = readList(d.recipient, words)
	if err != nil {
		return nil, nil, err
	}
	setAsideUnlearned(readings, d.model)
	c, err := prepareInputs{Recipient: d.recipient}.stem(readings, prepareSettings{Stem: true, Alone: true})
	if err != nil {
		return nil, nil, err
	}
	forms, err = c.forms(d.recipient, slices.Compact(slices.SortedFunc(slices.Values(c.formsToJudge(readings, 0)), key.compare)))
	for i, f := range forms {
		forms[i].gloss = cmp.Or(f.sense, d.glosses[f.word])
	}
	if d.bridge != nil {
		d.bridge.cross(forms)
	}
	return readings, forms, err
}

func (d *savedDetector) decide(ctx context.Context, forms []form) (*loan.Decision, error) {
	list, donors := d.model.Recipient.List(wordsOf(forms)), slices.Clone(d.donors)
	var matching errgroup.Group
	for i := range donors {
		matching.Go(func() (err error) {
			donors[i].Donor, err = d.appliers[i].Find(ctx, list)
			return err
		})
	}
	hints, err := d.tags(forms)
	if err := cmp.Or(matching.Wait(), err); err != nil {
		return nil, err
	}
	return d.model.Apply(list, donors, loan.Given{Hints: hints.columnsFor(forms)}), nil
}

// tags gives the columns that pos_tag gives words without a corpus.
func (d *savedDetector) tags(forms []form) (wordColumns, error) {
	hints := wordColumns{}
	if d.pos == nil {
		return hints, nil
	}
	words := each(forms, func(f form) string { return f.word })
	stems, err := d.recipient.Stem(words, nil)
	table := data.Features{Names: each(d.pos.Labels, func(label string) string { return "pos_" + strings.ToLower(label) })}
	tagger := postag.NewTagger(d.pos)
	for i, stem := range stems {
		probabilities := tagger.Alone(postag.Word{Form: words[i], Normal: words[i], Stem: cmp.Or(stem, words[i])})
		table.Rows = append(table.Rows, data.FeatureRow{Word: words[i], Values: each(probabilities, func(p float32) float64 { return round(float64(p)) })})
	}
	hints.add(table)
	return hints, err
}

// leastCandidate is the probability below which an origin is not among a word's candidates.
const leastCandidate = 0.01

func (e explainer) span(place int) filter.Span {
	v := e.verdict(place)
	span := filter.Span{Origin: v.origin, Probability: round(v.probability), Loan: new(round(v.loan)), Reason: v.reason}
	if first := v.etymon(); first.word != "" {
		span.Etymon, span.EtymonProbability = first.word, round(first.probability)
	}
	for origin, p := range e.Probabilities[place] {
		if p < leastCandidate {
			continue
		}
		candidate := filter.Candidate{Origin: e.Origins[origin], Probability: round(min(surest, p))}
		if etymons := e.etymons(place, origin); len(etymons) > 0 {
			candidate.Etymon = etymons[0].Word
		}
		span.Candidates = append(span.Candidates, candidate)
	}
	slices.SortStableFunc(span.Candidates, func(a, b filter.Candidate) int { return cmp.Compare(b.Probability, a.Probability) })
	return span
}
