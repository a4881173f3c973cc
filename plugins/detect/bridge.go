package detect

import (
	"maps"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/meaning"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// A field dictionary is often glossed in the language of its main donor. That donor's lexicon
// is then a bridge to English, in which the other lexicons are glossed and meanings are related.
type bridge struct {
	code    string
	english map[string]string // the gloss of each of its words, in small letters; it may be empty
}

func newBridge(code string, entries []match.Entry) *bridge {
	b := &bridge{code, make(map[string]string, len(entries))}
	for _, e := range entries {
		if word := strings.ToLower(e.Word); b.english[word] == "" {
			b.english[word] = e.Gloss
		}
	}
	return b
}

// bridge returns that of a saved model, or else the one that the forms' glosses call for, or nil.
func (in prepareInputs) bridge(ctx *sdk.Context, glossedIn string, forms []form) (*bridge, error) {
	if !in.Index.Given() {
		return findBridge(ctx, forms, in.Lexicons)
	}
	lexicon, err := in.Index.read()
	if err != nil {
		return nil, err
	}
	return newBridge(glossedIn, lexicon.Entries()), nil
}

// sensesOf returns the senses of a gloss as text, without their remarks.
func sensesOf(gloss string) (senses []string) {
	for sense := range strings.FieldsFuncSeq(bracketed().ReplaceAllString(gloss, ""), func(r rune) bool { return strings.ContainsRune(",;:", r) }) {
		if sense = senseOf(sense); sense != "" {
			senses = append(senses, sense)
		}
	}
	return senses
}

// headwordsOf returns the senses of a user's gloss as a lexicon would list them.
func headwordsOf(gloss string) (words []string) {
	const numbering = "0123456789.) "
	for _, sense := range sensesOf(strings.ToLower(meaning.Plain(gloss))) {
		for word := range strings.SplitSeq(sense, ". ") {
			if word = strings.Trim(word, numbering); word != "" {
				words = append(words, word)
			}
		}
	}
	return words
}

// findBridge returns the donor that has most of the glosses among its words, or nil
// if they are English or no donor's.
func findBridge(ctx *sdk.Context, forms []form, lexicons map[string]data.SoundedLexicon) (best *bridge, err error) {
	const sampled = 500
	glossed := slices.DeleteFunc(slices.Clone(forms), func(f form) bool { return f.sense == "" })
	var glosses [][]string
	english := 0
	for at := 0; at < len(glossed); at += 1 + len(glossed)/sampled {
		f := glossed[at]
		glosses = append(glosses, headwordsOf(f.sense))
		if _, known := meaning.English().Meaning(f.sense).Centre(); known {
			english++
		}
	}
	// Nearly all English glosses are known, and up to half of those in French.
	const leastEnglish, fewest = 0.7, 10
	if len(glosses) < fewest || float64(english) >= leastEnglish*float64(len(glosses)) {
		return nil, nil
	}
	most := len(glosses) / 2
	for _, code := range slices.Sorted(maps.Keys(lexicons)) {
		if code == "eng" {
			continue
		}
		entries, err := Entries(lexicons[code])
		if err != nil {
			return nil, err
		}
		b := newBridge(code, entries)
		found := len(slices.DeleteFunc(slices.Clone(glosses), func(words []string) bool { return !slices.ContainsFunc(words, b.has) }))
		if found > most {
			best, most = b, found
		}
	}
	if best != nil {
		ctx.Notef("the glosses are read as %s, and put into English by its lexicon", nameOfOrigin(best.code))
	} else if len(lexicons) > 0 {
		ctx.Warnf("the glosses seem to be neither in English nor in a donor's language, so they help only against lexicons that are glossed likewise")
	}
	return best, nil
}

func (b *bridge) has(word string) bool {
	_, ok := b.english[word]
	return ok
}

// cross adds English to the forms' own glosses.
func (b *bridge) cross(forms []form) {
	const mainSenses = 3 // of an entry; the later ones are seldom what a gloss means
	for i, f := range forms {
		if f.sense == "" {
			continue
		}
		senses := []string{f.sense}
		for _, word := range headwordsOf(f.sense) {
			english := sensesOf(b.english[word])
			senses = append(senses, english[:min(len(english), mainSenses)]...)
		}
		forms[i].gloss = strings.Join(senses, "; ")
	}
}
