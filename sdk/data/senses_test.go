package data_test

import (
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
)

func TestSenses(t *testing.T) {
	for translation, want := range map[string]string{
		"радио, приёмник":               "радио|приёмник",
		"(ж.-д.) состав, поезд":         "состав|поезд",
		"train (of cars, of camels)":    "train",
		"island (small (rocky) one)":    "island",
		"island (geogr.) piece of land": "island|piece of land",
		"train (of cars":                "train",
		"пере(за)пись":                  "перепись",
		"1. аппарат; 2. трубка":         "аппарат|трубка",
		"[tech.] 1) set 2) receiver":    "set|receiver",
		"①火车（铁路）②列车":                    "火车|列车",
		"/radio/wireless/":              "radio|wireless",
		"1.5 litres":                    "1.5 litres",
		"der 2. Mai":                    "der 2. Mai",
		"(plural\nsuffix)":              "(plural suffix)",
		" ":                             "",
	} {
		if got := strings.Join(data.Senses(translation), "|"); got != want {
			t.Errorf("%q: got %q, want %q", translation, got, want)
		}
	}
}
