package lang

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// example is a row of examples.tsv. What is empty is not checked.
type example struct {
	row                                 data.Row
	word, standard, normal, roman, stem string
	sounds                              []string
}

func (l *loader) loadExamples() error {
	columns := []string{"word", "sound", "roman", "standard", "normal", "stem"}
	_, err := l.table("examples", columns, func(row data.Row) (err error) {
		cell := func(name string) string { return compose(row.Get(name)) }
		e := example{row: row, word: row.Get("word"), standard: cell("standard"), normal: cell("normal"), roman: cell("roman"), stem: cell("stem")}
		e.sounds, err = l.notation.cell(row.Get("sound"))
		l.examples = append(l.examples, e)
		return err
	})
	return err
}

// Check runs the pack's examples, and joins an error for each of the first that
// fail. The vocabulary for stemming is the examples' own words.
func (p *Pack) Check() error {
	words, wantStems := make([]string, len(p.examples)), make([]string, len(p.examples))
	for i, e := range p.examples {
		words[i], wantStems[i] = e.word, e.stem
	}
	readings, errRead := p.self.Read(words)
	normal, errNormal := p.self.Normalise(words)
	wantStems, errWant := p.self.Normalise(wantStems)
	known := &Vocabulary{Counts: map[string]int{}}
	for _, word := range normal {
		known.Counts[word]++
	}
	stems, errStem := p.self.Stem(words, known)
	if err := errors.Join(errRead, errNormal, errWant, errStem); err != nil {
		return err
	}
	var failures []error
	for i, e := range p.examples {
		r := readings[i]
		expect := func(what, got, want string) {
			if want != "" && got != want {
				failures = append(failures, e.row.Errorf("%s: the %s is %q, but the example has %q", e.word, what, got, want))
			}
		}
		expect("standard spelling", r.Standard, e.standard)
		expect("normal form", r.Normal, e.normal)
		expect("romanisation", r.Roman, e.roman)
		expect("stem", stems[i], wantStems[i])
		// The first choice must come first; the others must be there.
		for rank, want := range p.notation.expand(e.sounds) {
			at := slices.IndexFunc(r.Sounds, func(got []string) bool { return slices.Equal(got, want) })
			if at < 0 || (rank == 0 && at > 0) {
				expect("sound", formatSounds(r.Sounds), strings.Join(want, " "))
				break
			}
		}
		if len(r.Unknown) > 0 && !r.Romanised() {
			failures = append(failures, e.row.Errorf("%s: %s lacks %s", e.word, p.alphabet.file, fmt.Sprintf("%#U", r.Unknown[0])))
		}
	}
	if len(failures) > failuresShown {
		failures = append(failures[:failuresShown], p.summarise(len(failures)-failuresShown, readings))
	}
	return errors.Join(failures...)
}

// failuresShown keeps a long table of examples from filling the screen.
const failuresShown = 10

// summarise tells what the examples' wrong sounds have in common.
func (p *Pack) summarise(more int, readings []Reading) error {
	var words []string
	var sounded []Reading
	transcriptions := map[string][]string{}
	for i, e := range p.examples {
		if want := p.notation.expand(e.sounds); want != nil {
			words, sounded = append(words, e.word), append(sounded, readings[i])
			transcriptions[e.word] = append(transcriptions[e.word], strings.Join(want[0], " "))
		}
	}
	if a := measure(words, sounded, transcriptions); a.Edits > 0 {
		return fmt.Errorf("and %d more. %v", more, a)
	}
	return fmt.Errorf("and %d more", more)
}

func formatSounds(sounds [][]string) string {
	each := make([]string, len(sounds))
	for i, segments := range sounds {
		each[i] = strings.Join(segments, " ")
	}
	return strings.Join(each, " or ")
}
