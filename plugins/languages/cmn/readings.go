package cmn

import (
	_ "embed" // for the table
	"strings"
)

// go-pinyin fills a map of 40,000 characters as any process starts, so its table is
// kept as text. A line is some readings, a tab, and the characters that have them.
//
//go:embed readings/readings.txt
var readingTable string

// readReadings gives each character its syllables without tones, the commonest first.
func readReadings() map[rune][]string {
	readings := make(map[rune][]string, len(readingTable)/5)
	for line := range strings.Lines(readingTable) {
		syllables, characters, _ := strings.Cut(strings.TrimSpace(line), "\t")
		list := strings.Fields(syllables)
		for _, c := range characters {
			readings[c] = list
		}
	}
	return readings
}
