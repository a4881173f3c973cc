package browsertest

import (
	"fmt"
	"strings"
)

// Origins makes up a detector's table of answers, with rows as long as real ones. A third are loans.
func Origins(words int) string {
	syllables := strings.Fields("ka ki ma mu ta ti sa lo ne ru")
	var table strings.Builder
	table.WriteString("word\torigin\tprobability\tetymon\talignment\tgloss\tloan\treason\texample\tmeaning\n")
	for i := range words {
		var word string
		for _, digit := range fmt.Sprintf("%05d", i) {
			word += syllables[digit-'0']
		}
		p, origin, source := 0.5+float64(i*7919%500)/1000, "native", "\t\t"
		if i%3 == 0 {
			origin, source = "ara", fmt.Sprintf("كتاب%d\tq>k V>i t a b ∅>%s\tbook; letter, note", i, word[1:2])
		}
		fmt.Fprintf(&table, "%s\t%s\t%.3f\t%s\t%.3f\tIt sounds like the native words, and no donor's word matches it well.\tThis is a sentence with %[1]s in it.\tmeaning %[6]d\n", word, origin, p, source, 1-p, i)
	}
	return table.String()
}
