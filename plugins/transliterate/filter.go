package transliterate

import (
	"cmp"
	"context"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/filter"
	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Filter converts each word of a line, and keeps all else in its place. If the
// model's sources are symbols parted by spaces, a line is one word.
func (m Model) Filter() (filter.Filter, error) {
	model, err := m.read()
	if err != nil {
		return nil, err
	}
	spelling, convert, memo := model.Spelling(), model.Converter(), filter.Memo[translit.Result]{}
	finder := wordFinder{model.ReadsApostrophe()}
	return filter.EachLine(func(ctx context.Context, line string) (answer filter.Answer, err error) {
		words := finder.words(line)
		if spelling.Source.Spaced && strings.TrimSpace(line) != "" {
			words = []string{strings.TrimSpace(line)}
		}
		results, err := memo.Get(words, func(words []string) (results []translit.Result, err error) {
			for _, word := range words {
				if lang.IsAddress(word) {
					results = append(results, translit.Result{Candidates: []translit.Candidate{{Target: word}}, Kept: true})
					continue
				}
				if err := cmp.Or(ctx.Err(), data.CheckWord("word", word)); err != nil {
					return nil, err
				}
				results = append(results, convert(word, defaultTop))
			}
			return results, nil
		})
		if err != nil {
			return answer, err
		}
		var output strings.Builder
		rest := line
		for i, place := range filter.Locate(line, words) {
			span := spanOf(place, results[i])
			target := span.Target
			if len(words) > 1 && !results[i].Kept { // spaces between a word's symbols would pass for gaps between words
				target = strings.Join(spelling.Target.Split(target), "")
			}
			before, after, _ := strings.Cut(rest, words[i])
			output.WriteString(before + target)
			answer.Spans, rest = append(answer.Spans, span), after
		}
		answer.Plain = output.String() + rest
		answer.Output = new(answer.Plain)
		return answer, nil
	}), nil
}

// spanOf gives a word that could not be converted no candidates, and no probability.
func spanOf(place filter.Place, result translit.Result) filter.Span {
	span := filter.Span{Place: place, Target: result.Candidates[0].Target}
	if result.Kept {
		return span
	}
	span.Probability = result.Candidates[0].Probability
	for _, c := range result.Candidates {
		span.Candidates = append(span.Candidates, filter.Candidate{Target: c.Target, Probability: c.Probability})
	}
	return span
}
