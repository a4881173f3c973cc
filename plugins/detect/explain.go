package detect

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// explain names the families of evidence that did most to part the answer from
// its nearest rival, with their log-odds.
func (b *bench) explain(word string, class int, probabilities []float64) string {
	rival := -1
	for c, p := range probabilities {
		if c != class && (rival < 0 || p > probabilities[rival]) {
			rival = c
		}
	}
	if rival < 0 {
		return "the labels have no other origin"
	}
	weights := map[string]float64{}
	for i, x := range b.describe(word).Dense {
		weights[familyOf(b.Columns[i])] += b.Weights.Contribution(i, x, class) - b.Weights.Contribution(i, x, rival)
	}
	families := largestFirst(weights, math.Abs)
	parts := each(families[:min(len(families), 3)], func(family string) string { return fmt.Sprintf("%s %+.1f", family, weights[family]) })
	return "against " + b.Origins[rival] + ": " + strings.Join(parts, ", ")
}

var extraHeader = []string{"stem", "count", "evidence", "etymons", "alignment", "gloss", "cognate", "example"}

// rows returns the answer for each word, and for each borrowed stem.
func (b *bench) rows(readings []reading, verdicts map[string]verdict, examples map[string]string) (origins, entries []data.Origin) {
	entered := map[string]bool{}
	named, capitalsTell := capitalised(readings, examples)
	for _, r := range readings {
		count := ""
		if r.count > 0 {
			count = strconv.Itoa(r.count)
		}
		if r.reason != "" {
			origins = append(origins, data.Origin{Word: r.word, Origin: data.Unknown, Extra: []string{"", count, r.reason, "", "", "", "", examples[r.normal]}})
			continue
		}
		v := verdicts[r.stem]
		first := b.Rules.likeliest(v.sources)
		ranked := each(v.sources[:min(len(v.sources), 3)], func(s source) string { return fmt.Sprintf("%s %.2f", s.source, s.probability) })
		o := data.Origin{
			Word: r.word, Origin: v.origin, Probability: round(v.probability), Etymon: first.source,
			Name:  b.isName(r.stem, first) || capitalsTell && isCapital(r.word) && named[r.stem],
			Extra: []string{r.shown, count, v.reason, strings.Join(ranked, "; "), first.alignment, first.gloss, v.cognate, cmp.Or(examples[r.normal], examples[r.stem])},
		}
		if !o.Name && capitalsTell {
			o.Extra[0] = strings.ToLower(r.shown)
		}
		origins = append(origins, o)
		if o.Etymon != "" && !entered[r.stem] {
			entered[r.stem] = true
			o.Word, o.Probability, o.Extra = o.Extra[0], round(v.probability*first.probability), nil
			entries = append(entries, o)
		}
	}
	return origins, entries
}

// readExamples returns a sentence for each normalised word.
func readExamples(language lang.Language, table data.Table) (map[string]string, error) {
	rows, err := readTable(table.File, []string{"word", "example"}, func(row data.Row) ([2]string, error) {
		return [2]string{row.Get("word"), row.Get("example")}, nil
	})
	if err != nil {
		return nil, err
	}
	words, err := language.Normalise(each(rows, func(row [2]string) string { return row[0] }))
	examples := make(map[string]string, len(words))
	for i, word := range words {
		examples[word] = rows[i][1]
	}
	return examples, err
}
