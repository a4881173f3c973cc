package cmn

import (
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mozillazg/go-pinyin"
)

var update = flag.Bool("update", false, "write the table of readings again")

func TestReadingsAreThoseOfGoPinyin(t *testing.T) {
	const maxReadings = 3 // the rest are rare or historical
	want, lines := map[rune][]string{}, map[string][]rune{}
	for _, code := range slices.Sorted(maps.Keys(pinyin.PinyinDict)) {
		var syllables []string
		for reading := range strings.SplitSeq(pinyin.PinyinDict[code], ",") {
			if letters, _ := withoutTone(reading); len(syllables) < maxReadings && !slices.Contains(syllables, letters) {
				syllables = append(syllables, letters)
			}
		}
		line := strings.Join(syllables, " ")
		want[rune(code)], lines[line] = syllables, append(lines[line], rune(code))
	}
	if *update {
		var table strings.Builder
		for _, line := range slices.Sorted(maps.Keys(lines)) {
			table.WriteString(line + "\t" + string(lines[line]) + "\n")
		}
		if err := os.WriteFile("readings/readings.txt", []byte(table.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if !maps.EqualFunc(readReadings(), want, slices.Equal) {
		t.Error("the table is out of date; run this test with -update")
	}
}
