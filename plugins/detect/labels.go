package detect

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// readLabels returns the labelled forms sorted by word, so that the order of
// rows and files matters only where they disagree, and the words labelled as
// unknown.
func readLabels(ctx *sdk.Context, language lang.Language, files []data.Labels) ([]form, map[string]bool, error) {
	merged, foreign, disputed := map[string]form{}, 0, 0
	for _, file := range files {
		labels, unfinished, err := reviewed(language, file)
		if err != nil {
			return nil, nil, err
		}
		if len(unfinished) > 0 {
			ctx.Warnf("%d rows of labels have an etymon but no origin, and count as not reviewed; the first is %s, on line %d", len(unfinished), unfinished[0].Word, unfinished[0].Line)
		}
		readings, err := language.Read(each(labels, func(l data.Label) string { return l.Word }))
		if err != nil {
			return nil, nil, err
		}
		if len(labels) == 0 {
			ctx.Warnf("a table of labels has no word with an origin")
		}
		own := map[string]bool{}
		for i, r := range readings {
			if unreadable(r) != "" {
				foreign++
				continue
			}
			f, earlier := form{word: r.Normal, sounds: spoken(r), origin: labels[i].Origin, etymon: labels[i].Etymon}, merged[r.Normal]
			if earlier.origin == f.origin {
				f.etymon = cmp.Or(f.etymon, earlier.etymon)
			} else if own[f.word] {
				disputed++
			}
			merged[f.word], own[f.word] = f, true
		}
		if len(labels) > 0 && len(own) == 0 {
			return nil, nil, file.Errorf(0, "has no words in the alphabet of %s", language.Info().Name)
		}
	}
	if foreign > 0 {
		ctx.Warnf("%d labelled words cannot be read as %s, and are not learned from", foreign, language.Info().Name)
	}
	if disputed > 0 {
		ctx.Warnf("%d words have two origins in one file; the later row stands", disputed)
	}
	withheld := map[string]bool{}
	maps.DeleteFunc(merged, func(word string, f form) bool {
		withheld[word] = f.origin == data.Unknown
		return withheld[word]
	})
	return slices.SortedFunc(maps.Values(merged), func(a, b form) int { return strings.Compare(a.word, b.word) }), withheld, nil
}

// reviewed returns the rows that have an origin, and those that have only an etymon.
// A word whose origin is the recipient itself is native.
func reviewed(recipient lang.Language, file data.Labels) (labels, unfinished []data.Label, err error) {
	for l, err := range file.All() {
		if l.Origin == recipient.Info().Code {
			l.Origin = data.Native
		}
		switch {
		case err != nil:
			return nil, nil, err
		case l.Origin != "":
			labels = append(labels, l)
		case l.Etymon != "":
			unfinished = append(unfinished, l)
		}
	}
	return labels, unfinished, nil
}

// withhold sets aside the words that are labelled as unknown, and their inflections.
func withhold(readings []reading, withheld map[string]bool, labelled map[string]*form) {
	for i, r := range readings {
		if r.reason == "" && (withheld[r.normal] || withheld[r.stem] && labelled[r.normal] == nil) {
			readings[i].reason = "labelled as unknown"
		}
	}
}

func (s prepareSettings) checkOrigins(ctx *sdk.Context, byOrigin map[string][]form) error {
	for _, origin := range slices.Sorted(maps.Keys(byOrigin)) {
		switch {
		case origin == data.Native, origin == data.Other, slices.Contains(s.Donors, origin):
		case origin == "yes": // which is also a language's code, as no is
			return sdk.ArgErrorf("labels", "an origin is the donor language, or native, and not yes or no")
		default:
			ctx.Warnf("%d labels name %s, which has no lexicon; it is known by its labels alone", len(byOrigin[origin]), origin)
		}
	}
	return nil
}
