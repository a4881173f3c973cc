package detect

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// A verdict is the answer for one form.
type verdict struct {
	origin string
	// probability is that of the origin, loan that of being borrowed at all, and
	// donor that of the origin if the word is borrowed.
	probability, loan, donor float64
	// evidence has the grounds in figures, and reason in a sentence.
	evidence, reason string
	sources          []source // the likeliest first
	cognate          string
	// byChance is set if the sources match no better than chance would.
	byChance bool
}

// A source is an etymon with its probability, if the donor is right.
type source struct {
	word, gloss, alignment string
	name                   bool
	probability            float64
}

// etymon returns the first source if it is credible: the true one may well be among
// them, and it stands out from its homophones.
func (v verdict) etymon() source {
	const leastListed, leastLead = 0.1, 0.25
	listed := 0.0
	for _, s := range v.sources {
		listed += s.probability
	}
	if v.byChance || listed < leastListed || v.sources[0].probability < leastLead*listed {
		return source{}
	}
	return v.sources[0]
}

// surest is the greatest probability of a word without a label.
const surest = 0.999

// labelled returns the verdict on a form with a label, given its sources in that origin.
func labelled(f form, sources []source) verdict {
	v := verdict{origin: f.origin, probability: 1, evidence: "label", reason: "Labelled as native.", sources: sources}
	if f.origin != data.Native {
		v.loan, v.donor, v.reason = 1, 1, "Labelled as a loan from "+nameOfOrigin(f.origin)
		for _, earlier := range f.via {
			v.reason += ", which had it from " + nameOfOrigin(earlier)
		}
		v.reason += "."
	}
	if f.etymon == data.NoEtymon {
		v.sources = nil
	} else if f.etymon != "" {
		given := source{word: f.etymon}
		if i := slices.IndexFunc(sources, func(s source) bool { return bare(s.word) == bare(f.etymon) }); i >= 0 {
			given = sources[i]
		}
		given.word, given.probability = f.etymon, 1
		v.sources = []source{given}
	}
	return v
}

func nameOfOrigin(origin string) string {
	if origin == data.Other {
		return "another language"
	}
	return cmp.Or(iso.Name(origin), origin)
}

// answers turns the verdicts on forms into rows for the words as they were given.
type answers struct {
	readings []reading
	forms    []form
	hints    wordColumns

	examples map[string]string
	places   map[key]int
	verdicts map[key]verdict
	// stems has the first reading of each form that was judged.
	stems []reading
}

// decide chooses the form that stands for each word, and has it judged.
func (a *answers) decide(recipient lang.Language, examples data.Table, bestOf func(place int) bestMatch, judge func(place int) verdict) (err error) {
	a.places, a.verdicts = placesOf(a.forms), map[key]verdict{}
	chooseStems(a.readings, a.forms, a.places, bestOf)
	for _, r := range a.readings {
		if _, seen := a.verdicts[r.judged()]; !seen && r.reason == "" {
			a.verdicts[r.judged()], a.stems = judge(a.places[r.judged()]), append(a.stems, r)
		}
	}
	a.examples, err = readExamples(recipient, examples)
	return err
}

var extraHeader = []string{
	"stem", "count", "evidence", "etymons", "alignment", "gloss", "cognate", "example",
	"loan", "donor_probability", "etymon_probability", "roman", "reason",
}

// write writes the answer for each word, and for each borrowed stem.
func (a *answers) write(ctx *sdk.Context, origins, entries data.Origins) (counts map[string]int, err error) {
	var all, borrowed []data.Origin
	counts = map[string]int{}
	entered := map[key]bool{}
	named, capitalsTell := capitalised(a.readings, a.examples)
	for _, r := range a.readings {
		o := data.Origin{Word: r.word, Origin: data.Unknown, Gloss: r.sense, ID: r.id}
		v, first := a.verdicts[r.judged()], source{}
		if r.reason != "" {
			v, r.shown = verdict{origin: data.Unknown, evidence: r.reason, reason: "Not judged: " + r.reason + "."}, ""
		} else {
			first = v.etymon()
			o.Origin, o.Probability, o.Etymon = v.origin, round(v.probability), first.word
			// A dictionary may give a capital to a day or a month, which the donor has as a common word.
			sure := first.probability > 0.5
			common := sure && !first.name && first.gloss != "" && r.sense != ""
			o.Name = sure && first.name || a.hints["pos_propn"][r.stem] > 0.5 || capitalsTell && isCapital(r.word) && (named[r.stem] || named[r.normal]) && !common
		}
		if !o.Name && capitalsTell {
			r.shown = strings.ToLower(r.shown)
		}
		o.Extra = a.cells(r, v, first)
		all = append(all, o)
		counts[o.Origin]++
		if o.Etymon != "" && !entered[r.judged()] {
			entered[r.judged()] = true
			o.Word, o.Probability, o.Extra = r.shown, round(v.probability*first.probability), nil
			borrowed = append(borrowed, o)
		}
	}
	ctx.Notef("%d words: %s", len(all), strings.Join(each(commonestFirst(counts), func(o string) string { return fmt.Sprint(counts[o], " ", o) }), ", "))
	return counts, errors.Join(origins.Write(all, extraHeader...), entries.Write(borrowed))
}

// cells returns those of extraHeader.
func (a *answers) cells(r reading, v verdict, first source) []string {
	unlessZero := func(x float64) string {
		if x == 0 {
			return ""
		}
		return decimal(x)
	}
	count, loan := "", decimal(v.loan)
	if r.count > 0 {
		count = strconv.Itoa(r.count)
	}
	if v.origin == data.Unknown {
		loan = ""
	}
	ranked := each(v.sources[:min(len(v.sources), 3)], func(s source) string { return fmt.Sprintf("%s %.2f", s.word, s.probability) })
	return []string{
		r.shown, count, v.evidence, strings.Join(ranked, "; "), first.alignment, first.gloss, v.cognate, cmp.Or(a.examples[r.normal], a.examples[r.stem]),
		loan, unlessZero(v.donor), unlessZero(first.probability), r.roman, v.reason,
	}
}

// readExamples returns a sentence for each normalised word.
func readExamples(language lang.Language, table data.Table) (map[string]string, error) {
	rows, err := readTable(table.File, []string{"word", "example"}, func(row data.Row) ([2]string, error) {
		return [2]string{row.Get("word"), row.Get("example")}, nil
	})
	if err != nil {
		return nil, err
	}
	words, err := language.Normalise(each(rows, func(row [2]string) string { return row[0] }))
	examples := make(map[string]string, len(words))
	for i, word := range words {
		examples[word] = rows[i][1]
	}
	return examples, err
}
