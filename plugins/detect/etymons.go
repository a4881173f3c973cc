package detect

import (
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// Etymons is a table of the donor words that may be the source of each word.
type Etymons struct{ data.File }

// Kind implements [data.Artefact].
func (Etymons) Kind() data.Kind { return tableKind("etymons", data.Candidates{}.Kind()) }

type etymon struct {
	word, donor, source string
	// score is the log of how much likelier the word is from this source than by chance.
	score            float64
	alignment, gloss string
	name, headword   bool
}

var etymonHeader = []string{"word", "candidate", "score", "donor", "alignment", "gloss", "name", "headword"}

func (e Etymons) read() ([]etymon, error) {
	return readTable(e.File, etymonHeader, func(row data.Row) (etymon, error) {
		score, err := row.Float("score")
		return etymon{
			word: row.Get("word"), source: row.Get("candidate"), score: score, donor: row.Get("donor"),
			alignment: row.Get("alignment"), gloss: row.Get("gloss"), name: row.Get("name") != "", headword: row.Get("headword") != "",
		}, err
	})
}

func (e Etymons) write(etymons []etymon) error {
	flag := map[bool]string{true: "1"}
	return writeTable(e.File, etymonHeader, etymons, func(e etymon) []string {
		return []string{e.word, e.source, decimal(e.score), e.donor, e.alignment, e.gloss, flag[e.name], flag[e.headword]}
	})
}

// showAlignment writes kept sounds once and changed ones as "from>to".
func showAlignment(edits []editdist.Edit) string {
	return strings.Join(each(edits, func(e editdist.Edit) string {
		if e.From == e.To {
			return e.To
		}
		return showSound(e.From) + ">" + showSound(e.To)
	}), " ")
}

func showSound(segment string) string {
	if segment == editdist.Gap {
		return "∅"
	}
	return segment
}

func readEtymons(files []Etymons) (all []etymon, err error) {
	for _, file := range files {
		etymons, err := file.read()
		if err != nil {
			return nil, err
		}
		all = append(all, etymons...)
	}
	return all, nil
}

func groupEtymons(files []Etymons) (map[string][]etymon, error) {
	etymons, err := readEtymons(files)
	groups := map[string][]etymon{}
	for _, e := range etymons {
		groups[e.word] = append(groups[e.word], e)
	}
	return groups, err
}

// bestEtymons returns each word's likeliest source in each donor, if that beats chance.
func bestEtymons(files ...Etymons) (map[string][]etymon, error) {
	etymons, err := readEtymons(files)
	best := map[string][]etymon{}
	for _, e := range etymons {
		own := best[e.word]
		if i := slices.IndexFunc(own, func(o etymon) bool { return o.donor == e.donor }); i < 0 && e.score > 0 {
			best[e.word] = append(own, e)
		} else if i >= 0 && e.score > own[i].score {
			own[i] = e
		}
	}
	return best, err
}
