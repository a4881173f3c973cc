package detect

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Etymons is a table of the donor words that may be the source of each word.
type Etymons struct{ data.File }

// Kind implements [data.Artefact].
func (Etymons) Kind() data.Kind { return tableKind("etymons", data.Candidates{}.Kind()) }

type etymon struct {
	word, donor, source string
	// score is read as the log of how much likelier the word is from this source than by chance.
	score float64
}

var etymonHeader = []string{"word", "candidate", "score", "donor"}

func (e Etymons) read() ([]etymon, error) {
	return readTable(e.File, etymonHeader, func(row data.Row) (etymon, error) {
		score, err := row.Float("score")
		return etymon{word: row.Get("word"), source: row.Get("candidate"), score: score, donor: row.Get("donor")}, err
	})
}

func (e Etymons) write(etymons []etymon) error {
	return writeTable(e.File, etymonHeader, etymons, func(e etymon) []string { return []string{e.word, e.source, decimal(e.score), e.donor} })
}

func groupEtymons(files []Etymons) (map[string][]etymon, error) {
	groups := map[string][]etymon{}
	for _, file := range files {
		etymons, err := file.read()
		if err != nil {
			return nil, err
		}
		for _, e := range etymons {
			groups[e.word] = append(groups[e.word], e)
		}
	}
	return groups, nil
}

// sourcesIn ranks a word's etymons in one donor. They compete with each other, and
// with a source that is not listed.
func sourcesIn(etymons []etymon, donor string) (sources []source) {
	const unlisted = -1 // its score
	etymons = slices.DeleteFunc(slices.Clone(etymons), func(e etymon) bool { return e.donor != donor })
	slices.SortStableFunc(etymons, func(a, b etymon) int { return cmp.Compare(b.score, a.score) })
	var scores []float64
	for _, e := range etymons {
		if !slices.ContainsFunc(sources, func(s source) bool { return strings.EqualFold(s.word, e.source) }) {
			sources, scores = append(sources, source{word: e.source}), append(scores, e.score)
		}
	}
	scores = append(scores, unlisted)
	loglinear.Softmax(scores)
	for i := range sources {
		sources[i].probability = math.Min(surest, scores[i])
	}
	return sources
}
