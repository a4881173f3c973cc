package langproxy

import (
	"reflect"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/lang"
)

func TestReadingsSurvivePacking(t *testing.T) {
	want := []lang.Reading{
		{Normal: "китап", Standard: "Китап", Roman: "kitap", Script: "Cyrillic", Sounds: [][]string{{"k", "i"}, {"tʃ"}}},
		{},
		{Normal: strings.Repeat("long\x00", 100), Unknown: []rune("ة☃"), Transcribed: true, Sounds: [][]string{{"a"}}},
	}
	got := pack(want).unpack()
	_ = append(got[0].Sounds[0], "must not reach the next pronunciation")
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
