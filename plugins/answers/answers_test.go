package answers

import (
	"slices"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func TestReviewPutsCommonDoubtfulStemsFirst(t *testing.T) {
	out, err := sdktest.Run(t, Review, Review.Defaults(), reviewInputs{Origins: sdktest.File[data.Origins](t, `word,origin,probability,name,stem,count,evidence
rare,rus,0.5,false,rare,1,
sure,rus,0.99,false,sure,900,
commons,ara,0.6,false,common,50,
common,ara,0.6,false,common,50,
told,ara,1,false,told,900,label
junk,unknown,,false,,900,
Moskwa,rus,0.5,true,Moskwa,900,
BDT,rus,0.5,false,BDT,800,
-ni,rus,0.5,false,-ni,700,
-soma,native,0.9,false,-soma,1,
书,native,0.95,false,书,1,
`)})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for row, err := range out.Sheet.Rows(data.Column{Name: "word"}, data.Column{Name: "count"}, data.Column{Name: "origin"}) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, row.Get("word")+row.Get("count")+row.Get("origin"))
	}
	if want := []string{"common100", "rare1", "-soma1", "sure900", "书1", "Moskwa900", "BDT800", "-ni700"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGlossesFindTheirFields(t *testing.T) {
	// No field lists "rabbit" or "elbow".
	names, fields := semanticFields([]string{"the rabbit", "elbow", "to pray", "", "xqzv"})
	var got []string
	for _, field := range fields {
		got = append(got, append([]string{"none"}, names...)[field+1])
	}
	if want := []string{"Animals", "The body and health", "Religion", "none", "none"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if names, _ := semanticFields([]string{"книга", "вода", "рука", "radio"}); len(names) > 0 {
		t.Errorf("Russian glosses have the fields %q", names)
	}
}
