package transliterate

import (
	"cmp"
	"context"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/filter"
	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Filter converts each word of a line, and keeps all else in its place. If the
// model's sources are symbols parted by spaces, a line is one word.
func (m Model) Filter() (filter.Filter, error) {
	model, err := m.read()
	if err != nil {
		return nil, err
	}
	spelling, convert, memo := model.Spelling(), model.Converter(), filter.Memo[translit.Result]{}
	finder := newWordFinder(model.Writing(), model.ReadsApostrophe())
	return filter.EachLine(func(ctx context.Context, line string) (answer filter.Answer, err error) {
		words := finder.words(line)
		if spelling.Source.Spaced && strings.TrimSpace(line) != "" {
			words = []string{strings.TrimSpace(line)}
		}
		results, err := memo.Get(words, func(words []string) (results []translit.Result, err error) {
			for _, word := range words {
				result := translit.Result{Kept: true}
				if !finder.keeps(word) {
					if err := cmp.Or(ctx.Err(), data.CheckWord("word", word)); err != nil {
						return nil, err
					}
					letters, _ := finder.bare(word)
					result = convert(letters, defaultTop)
				}
				if result.Kept {
					result = translit.Result{Candidates: []translit.Candidate{{Target: word}}, Kept: true}
				}
				results = append(results, result)
			}
			return results, nil
		})
		if err != nil {
			return answer, err
		}
		for i, place := range filter.Locate(line, words) {
			answer.Spans = append(answer.Spans, spanOf(place, results[i]))
		}
		spaced := spelling.Source.Spaced || spelling.Target.Spaced
		if spaced && len(words) == 1 && words[0] == strings.TrimSpace(line) { // a word alone keeps the spaces between its symbols
			answer.Plain = strings.Replace(line, words[0], answer.Spans[0].Target, 1)
		} else {
			answer.Plain = finder.rewrite(line, func(word string) string {
				result := results[0]
				results = results[1:]
				if result.Kept {
					return word
				}
				return strings.Join(spelling.Target.Split(result.Candidates[0].Target), "")
			}, func(string, bool) {})
		}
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
