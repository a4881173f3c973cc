package detect

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// homographs finds the forms that a label is for.
type homographs struct {
	senses map[string][]string // of each word to judge
	ids    map[[2]string]string
	// unglossed has the words that the list itself gives without a gloss.
	unglossed map[string]bool
}

func newHomographs(keys []key, readings []reading) homographs {
	h := homographs{map[string][]string{}, map[[2]string]string{}, map[string]bool{}}
	for _, k := range keys {
		if !slices.Contains(h.senses[k.word], k.sense) {
			h.senses[k.word] = append(h.senses[k.word], k.sense)
		}
	}
	for _, r := range readings {
		if r.sense == "" {
			h.unglossed[r.normal] = true
		}
		if r.id != "" {
			h.ids[[2]string{r.normal, r.id}] = r.sense
		}
	}
	return h
}

// headword returns the listed word that a label is for. A dictionary may mark a bound
// stem with a hyphen that the label lacks, or the other way round.
func (h homographs) headword(word string) string {
	bare := strings.Trim(word, "-")
	for _, listed := range []string{word, bare, bare + "-", "-" + bare, "-" + bare + "-"} {
		if h.senses[listed] != nil {
			return listed
		}
	}
	return word
}

// find returns the sense that a label names by its id or its gloss. A label that
// names none of its word's senses is for them all, and is not exact.
func (h homographs) find(word string, l data.Label) (senses []string, exact bool) {
	sense, ok := h.ids[[2]string{word, l.ID}]
	if !ok {
		sense = senseOf(l.Gloss)
	}
	all := h.senses[word]
	named := slices.Contains(all, sense) && (sense != "" || h.unglossed[word])
	if len(all) > 0 && !named {
		return all, false
	}
	return []string{sense}, true
}

// readLabels returns the label of each form, which may be unknown. The order of
// rows and files matters only where they disagree.
func readLabels(ctx *sdk.Context, language lang.Language, files []data.Labels, keys []key, words []reading) (map[key]label, error) {
	merged, h, foreign, disputed := map[key]label{}, newHomographs(keys, words), 0, 0
	romanised := slices.ContainsFunc(words, func(r reading) bool { return r.reason == "" && r.writing.romanised() })
	for _, file := range files {
		labels, err := reviewed(ctx, language, file)
		if err != nil {
			return nil, err
		}
		readings, err := readHeadwords(language, each(labels, func(l data.Label) string { return l.Word }))
		if err != nil {
			return nil, err
		}
		if len(labels) == 0 {
			ctx.Warnf("a table of labels has no word with an origin")
		}
		exactly := map[key]bool{} // has each form that this file labels
		for i, r := range readings {
			if unreadable(r) != "" && h.senses[r.Normal] == nil || r.Romanised() && !romanised {
				foreign++
				continue
			}
			word := h.headword(r.Normal)
			senses, exact := h.find(word, labels[i])
			for _, sense := range senses {
				k, l := key{word: word, sense: sense}, label{labels[i].Origin, labels[i].Etymon, labels[i].Via}
				wasExact, repeated := exactly[k]
				switch earlier := merged[k]; {
				case wasExact && !exact:
					continue
				case earlier.origin == l.origin:
					l.etymon = cmp.Or(l.etymon, earlier.etymon)
				case repeated && wasExact == exact:
					disputed++
				}
				merged[k], exactly[k] = l, exact
			}
		}
		if len(labels) > 0 && len(exactly) == 0 {
			return nil, file.Errorf(0, "has no words in the alphabet of %s", language.Info().Name)
		}
	}
	if foreign > 0 {
		ctx.Warnf("%d labelled words cannot be read as %s, and are not learned from", foreign, language.Info().Name)
	}
	if disputed > 0 {
		ctx.Warnf("%d words have two origins in one file; the later row stands", disputed)
	}
	return merged, nil
}

// reviewed returns the rows that have an origin. A word whose origin is the recipient itself is native.
func reviewed(ctx *sdk.Context, recipient lang.Language, file data.Labels) ([]data.Label, error) {
	rows, untold, err := file.ReadFor(recipient.Info().Code, recipient.Info().Name)
	if untold != "" {
		ctx.Warnf("a file given as labels %s", untold)
	}
	unfinished := slices.DeleteFunc(slices.Clone(rows), func(l data.Label) bool { return l.Origin != "" || l.Etymon == "" })
	if len(unfinished) > 0 {
		ctx.Warnf("%d rows of labels have an etymon but no origin, and count as not reviewed; the first is %s, on line %d", len(unfinished), unfinished[0].Word, unfinished[0].Line)
	}
	return slices.DeleteFunc(rows, func(l data.Label) bool { return l.Origin == "" }), err
}

// withhold sets aside the words that are labelled as unknown, and their inflections.
func withhold(readings []reading, labels map[key]label) {
	for i, r := range readings {
		if r.reason == "" && cmp.Or(labels[r.whole().unspoken()].origin, labels[r.judged().unspoken()].origin) == data.Unknown {
			readings[i].reason = "labelled as unknown"
		}
	}
}

func (s prepareSettings) noteOrigins(ctx *sdk.Context, counts map[string]int) {
	var lacking []string
	for _, origin := range slices.Sorted(maps.Keys(counts)) {
		if origin != data.Native && origin != data.Other && len(s.Donors) > 0 && !slices.Contains(s.Donors, origin) {
			lacking = append(lacking, fmt.Sprintf("%s (%d)", origin, counts[origin]))
		}
	}
	if len(lacking) > 0 {
		ctx.Warnf("labels name languages that have no lexicon, and are known by their labels alone: %s", strings.Join(lacking, ", "))
	}
}
