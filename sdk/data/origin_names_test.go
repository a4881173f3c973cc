package data_test

import (
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
)

func TestShortOriginsAreNotTakenForLanguages(t *testing.T) {
	for text, want := range map[string]string{
		"nat": data.Native, "Nat.": data.Native, "UNK": data.Unknown, "swh": "swa", "per": "fas", "mon": "mon", "Dan.": "dan",
		"swah1253": "swah1253", "Proto-Bantu *ntu": "proto-bantu",
	} {
		labels, err := data.Labels{File: file(t, "word\torigin\nmtu\t"+text+"\n")}.Read()
		check(t, err)
		equal(t, labels[0].Origin, want)
	}
	for text, want := range map[string]string{"no": "not yes or no", "Mon": "mnw for Mon, or mon for Mongolian"} {
		_, err := data.Labels{File: file(t, "word\torigin\nmtu\t"+text+"\n")}.Read()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}
