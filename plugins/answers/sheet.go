package answers

import (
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

Those that are both doubtful and common come first, and names, acronyms and affixes
last. The answer stands beside an empty origin, so that only rows that someone has
filled in become labels.`,
	reviewSettings{Rows: 500}, review)

func review(_ *sdk.Context, s reviewSettings, in reviewInputs, out *reviewOutputs) error {
	v, err := readVocabulary(in.Origins)
	if err != nil {
		return err
	}
	sheet := data.Sheet{
		Name:    "review",
		Header:  []string{"word", "suggested origin", "suggested etymon", "probability", "origin", "etymon", "count", "example", "gloss", "reason", "possible etymons"},
		Numbers: []string{"probability", "count"},
		Choices: map[string][]string{"origin": slices.Concat([]string{data.Native}, s.Donors, []string{data.Other, data.Unknown})},
	}
	queue := v.queue()
	for _, stem := range queue[:min(len(queue), s.Rows)] {
		a := v.answers[stem.head]
		sheet.Rows = append(sheet.Rows, []string{
			stem.form, a.Origin.Origin, a.Etymon, data.FormatFloat(a.Probability), "", "",
			strconv.Itoa(stem.count), stem.example, stem.meaning, a.cell("reason"), a.cell("etymons"),
		})
	}
	return out.Sheet.WriteXLSX(sheet)
}
