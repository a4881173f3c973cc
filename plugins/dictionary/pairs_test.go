package dictionary

import (
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func TestLoanPairs(t *testing.T) {
	const detected = `word,origin,probability,etymon,name,stem,etymons
پويىزلار,rus,0.9,поезд,false,پويىز,поезд 0.80; пояс 0.20
پويىز,rus,0.9,поезд,false,پويىز,поезд 0.80; пояс 0.20
موسكۋا,rus,1,Москва,true,موسكۋا,Москва 1.00
پار,rus,0.9,пар,false,پار,пар 0.50; пара 0.50
كىتاب,ara,1,كتاب,false,كىتاب,كتاب 1.00
سۇ,native,1,,false,سۇ,
`
	for name, c := range map[string]struct{ from, to, table, want string }{
		"to the donor":            {"uig", "rus", detected, "موسكۋا\tМосква\t1\nپويىز\tпоезд\t0.72\n"},
		"from the donor":          {"rus", "uig", detected, "Москва\tموسكۋا\t1\nпоезд\tپويىز\t0.72\n"},
		"labels":                  {"ara", "uig", "word,origin,etymon\nكىتاب,Arabic,كتاب\nپار,rus,пар\nقەلەم,ara,\n", "كتاب\tكىتاب\t1\n"},
		"its dictionary":          {"uig", "rus", "word,translation,origin,source,score\nسۇ,вода,,,\nپار,пар,rus,etymon,0.8\n", "پار\tпар\t0.8\n"},
		"labels without a header": {"uig", "rus", "سۇ,native\nپار,Russian,пар\n", "پار\tпар\t1\n"},
		"labels as people write them": {
			"uig", "rus", "word,origin,etymon\nپار¹ (n.),German via Russ.,пар (m.)\nگاز,rus,?\nكىنو,rus,∅\nبانكا,Rusian,банк\n", "پار\tпар\t1\n",
		},
		"bare pairs":           {"uig", "rus", "پار\tпар\n", "پار\tпар\t1\n"},
		"bare pairs, reversed": {"rus", "uig", "پار\tпар\n", "пар\tپار\t1\n"},
	} {
		t.Run(name, func(t *testing.T) {
			from, _ := languages.Open(c.from)
			to, _ := languages.Open(c.to)
			in := pairsInputs{From: from, To: to, Loanwords: []data.Table{sdktest.File[data.Table](t, c.table)}}
			out, err := sdktest.Run(t, LoanPairs, LoanPairs.Defaults(), in)
			if err != nil {
				t.Fatal(err)
			}
			if got, want := sdktest.Content(t, out.Pairs), "source\ttarget\tscore\n"+c.want; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
			in.Dictionary = out.Dictionary
			if again, err := sdktest.Run(t, LoanPairs, LoanPairs.Defaults(), in); err != nil || out.Added != out.Found || again.Added != 0 {
				t.Errorf("added %d of %d pairs, and then %d again (%v)", out.Added, out.Found, again.Added, err)
			}
		})
	}
}

func TestLoanPairsWithADictionaryThatRunsBackwards(t *testing.T) {
	from, _ := languages.Open("rus")
	to, _ := languages.Open("uig")
	const user = "Uyghur\tRussian\nكىتاب\tкни\u0301га, том\nگاز\tгаз\n"
	in := pairsInputs{
		From: from, To: to, Dictionary: sdktest.File[data.Dictionary](t, user),
		Loanwords: []data.Table{sdktest.File[data.Table](t, "word,origin,etymon\nپار,rus,пар\nگاز,rus,газ\n")},
	}
	out, err := sdktest.Run(t, LoanPairs, LoanPairs.Defaults(), in)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := sdktest.Content(t, out.Base), "source\ttarget\nкнига\tكىتاب\nтом\tكىتاب\nгаз\tگاز\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := sdktest.Content(t, out.Dictionary), "گاز\tгаз\t\t\t\nپار\tпар\trus\tetymon\t1\n"; !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want it to end in %q", got, want)
	}
}
