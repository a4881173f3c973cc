package detect

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

type reviewSettings struct {
	Rows   int      `min:"1" max:"100000" doc:"How many stems to list."`
	Donors []string `doc:"The donors to offer in the origin column."`
}

type reviewInputs struct {
	Origins data.Origins `doc:"Answers from loan_detect or loan_classify."`
}

type reviewOutputs struct {
	Sheet data.Workbook `doc:"The sheet. Fill in origin, and etymon if you know it, and give it back as labels."`
}

// Review is the stage "loan_review".
var Review = sdk.Define("loan_review", `List the stems most worth a person's time.

Those that are both doubtful and common come first. The answer stands beside an
empty origin, so that only rows that someone has filled in become labels.`,
	reviewSettings{Rows: 500}, review)

type doubt struct {
	answer                         data.Origin
	stem, reason, etymons, example string
	count                          int
}

func (d doubt) worth() float64 { return (1 - d.answer.Probability) * math.Log(2+float64(d.count)) }

func review(_ *sdk.Context, s reviewSettings, in reviewInputs, out *reviewOutputs) error {
	origins, header, err := in.Origins.Read()
	if err != nil {
		return err
	}
	stems := map[key]doubt{}
	for _, o := range origins {
		cell := func(name string) string {
			if i := slices.Index(header, name); i >= 0 && i < len(o.Extra) {
				return o.Extra[i]
			}
			return ""
		}
		if o.Origin == data.Unknown || cell("evidence") == "label" {
			continue
		}
		stem := cmp.Or(cell("stem"), o.Word)
		count, _ := strconv.Atoi(cell("count")) // a word list has none
		k := key{stem, o.Gloss}
		earlier := stems[k]
		stems[k] = doubt{o, stem, cell("reason"), cell("etymons"), cmp.Or(earlier.example, cell("example")), earlier.count + count}
	}
	ranked := slices.SortedFunc(maps.Values(stems), func(a, b doubt) int {
		return cmp.Or(cmp.Compare(b.worth(), a.worth()), cmp.Compare(a.stem, b.stem), cmp.Compare(a.answer.Gloss, b.answer.Gloss))
	})
	return out.Sheet.WriteXLSX(data.Sheet{
		Name:   "review",
		Header: []string{"word", "suggested origin", "suggested etymon", "probability", "origin", "etymon", "count", "example", "gloss", "reason", "possible etymons"},
		Rows: each(ranked[:min(len(ranked), s.Rows)], func(d doubt) []string {
			return []string{d.stem, d.answer.Origin, d.answer.Etymon, decimal(d.answer.Probability), "", "", strconv.Itoa(d.count), d.example, d.answer.Gloss, d.reason, d.etymons}
		}),
		Numbers: []string{"probability", "count"},
		Choices: map[string][]string{"origin": slices.Concat([]string{data.Native}, s.Donors, []string{data.Other, data.Unknown})},
	})
}
