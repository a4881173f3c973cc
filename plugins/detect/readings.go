package detect

import (
	"strconv"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// Readings is a table of the words to judge as they were given, each with the
// form that stands for it or the reason why it cannot be judged.
type Readings struct{ data.File }

// Kind implements [data.Artefact].
func (Readings) Kind() data.Kind { return tableKind("readings", data.Words{}.Kind()) }

type reading struct {
	word, normal, stem string
	// shown is the stem for people to read, and roman the word in Latin letters.
	shown, roman string
	// spoken is the list's own pronunciation, if the spelling cannot be read.
	sense, spoken, id string
	count             int
	reason            string
	writing           writing // not stored
}

func (r reading) whole() key  { return key{r.normal, r.sense, r.spoken} }
func (r reading) judged() key { return key{r.stem, r.sense, r.spoken} }

var readingHeader = []string{"word", "normal", "stem", "shown", "roman", "sense", "id", "count", "reason", "spoken"}

func (r Readings) read() ([]reading, error) {
	return readTable(r.File, readingHeader, func(row data.Row) (reading, error) {
		count, err := row.Int("count")
		return reading{row.Get("word"), row.Get("normal"), row.Get("stem"), row.Get("shown"), row.Get("roman"), row.Get("sense"), row.Get("spoken"), row.Get("id"), count, row.Get("reason"), writing{}}, err
	})
}

func (r Readings) write(readings []reading) error {
	return writeTable(r.File, readingHeader, readings, func(r reading) []string {
		return []string{r.word, r.normal, r.stem, r.shown, r.roman, r.sense, r.id, strconv.Itoa(r.count), r.reason, r.spoken}
	})
}
