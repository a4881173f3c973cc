package detect

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/meaning"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// An explainer puts a decision into words.
type explainer struct {
	*loan.Decision
	forms  []form
	recall float64
}

// etymons returns a form's in an origin, which has none unless it is a donor.
func (e explainer) etymons(place, origin int) []loan.Etymon {
	if origin < 1 || origin > len(e.Donors) {
		return nil
	}
	return e.Etymons(place, origin-1)
}

func (e explainer) bestMatch(place int) (best bestMatch) {
	for d, donor := range e.Donors {
		m := &donor.Words[place]
		if score := math.Log(donor.Listed(m)); score > best.score && !e.Related(d) {
			best = bestMatch{donor.Entries[donor.Likeliest(m).Entry].Word, score}
		}
	}
	return best
}

func (e explainer) verdict(place int) verdict {
	f, p := e.forms[place], e.Probabilities[place]
	origin := e.Origin(place, e.recall)
	if f.origin != "" {
		origin = slices.Index(e.Origins, f.origin)
	}
	etymons := e.etymons(place, origin)
	sources := each(etymons, func(t loan.Etymon) source {
		return source{word: t.Word, gloss: t.Gloss, name: t.Name, probability: min(surest, t.Probability)}
	})
	for i, t := range etymons {
		if i == 0 || f.etymon != "" {
			sources[i].alignment = showAlignment(e.Align(place, origin-1, t))
		}
	}
	if f.origin != "" {
		return labelled(f, sources)
	}
	v := verdict{origin: e.Origins[origin], probability: min(surest, p[origin]), loan: min(surest, 1-p[0]), sources: sources}
	rival := cmp.Or(origin, e.Source(place))
	grounds := e.Grounds(place, rival)
	v.evidence = fmt.Sprintf("%s against native: lexicon %+.1f, sounds %+.1f", e.Origins[rival], grounds.Match, grounds.Sounds)
	if origin == 0 {
		v.cognate, v.reason = e.whyNative(place, rival, grounds)
		return v
	}
	v.donor, v.byChance = min(surest, p[origin]/(1-p[0])), grounds.Match <= 0
	v.reason = whyBorrowed(v, f.gloss, etymons, grounds) + e.doubt(place, origin)
	if v.origin != data.Other {
		return v
	}
	if relative, word := e.relativesWord(place); relative != nil && !relative.Borrower {
		v.reason = "Resembles " + cite(relative.Code, word, f.gloss) + ", but both languages have probably borrowed it."
	}
	return v
}

// What a reason calls the same meaning, a related one and another, regular sound changes (in nats
// for each sound), a meaning that is often borrowed, and sounds that are typical of one origin.
const (
	sameMeaning, sameSense       = 0.6, 0.99 // by agreement, or by the cosine of the nearest senses
	relatedMeaning, otherMeaning = 0.5, 0.3
	regularCost                  = 0.9
	oftenBorrowed                = 0.4
	typicalSounds                = 1
)

var bracketed = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\([^);]*\)?`) })

// closestSense returns the sense of an etymon's gloss that has most words of the loan's
// gloss, or else the most related meaning, and of equals the first. A dictionary's first sense is often another.
func closestSense(etymonGloss, loanGloss string) (closest string) {
	meant, best := meaning.English().Meaning(loanGloss), -1.0
	wanted := slices.Concat(meant.Senses...)
	for _, sense := range sensesOf(etymonGloss) {
		own := meaning.English().Meaning(sense)
		terms, likeness := slices.Concat(own.Senses...), 0.0
		if related := float64(meant.Relatedness(own)); related >= otherMeaning {
			likeness = related / 100 // less than any shared word
		}
		for _, term := range terms {
			if slices.Contains(wanted, term) {
				likeness += 1 / float64(len(terms))
			}
		}
		if len(terms) > 0 && likeness > best {
			closest, best = sense, likeness
		}
	}
	return closest
}

// cite names a donor's word with the sense that is closest to a gloss.
func cite(origin string, t loan.Etymon, gloss string) string {
	const longest = 40
	sense := closestSense(t.Gloss, gloss)
	if letters := []rune(sense); len(letters) > longest {
		sense = string(letters[:longest]) + "…"
	}
	if sense == "" {
		return nameOfOrigin(origin) + " " + t.Word
	}
	return fmt.Sprintf("%s %s '%s'", nameOfOrigin(origin), t.Word, sense)
}

func whyBorrowed(v verdict, gloss string, etymons []loan.Etymon, g loan.Grounds) string {
	if v.etymon().word != "" {
		t, changes := etymons[0], "regular sound changes"
		if t.Cost > regularCost {
			changes = "some irregular sound changes"
		}
		switch {
		case t.Agreement >= sameMeaning || t.Relatedness >= sameSense:
			changes = "the same meaning and " + changes
		case t.Relatedness >= relatedMeaning:
			changes = "a related meaning and " + changes
		case t.Relatedness < otherMeaning:
			changes += ", though the meanings differ"
		}
		return "Matches " + cite(v.origin, t, gloss) + ", with " + changes + "."
	}
	var signs []string
	if g.Sounds > typicalSounds {
		signs = append(signs, "sounds like the other loans from "+nameOfOrigin(v.origin))
	}
	if g.Borrowability > oftenBorrowed {
		signs = append(signs, "has a meaning for which languages often borrow a word")
	}
	grounds := "It " + cmp.Or(strings.Join(signs, " and "), "is unlike the native words")
	switch {
	case len(etymons) > 1 && !v.byChance:
		return grounds + ", and several " + nameOfOrigin(v.origin) + " words match it about equally."
	case v.origin == data.Other:
		return grounds + ", but matches none of the donors."
	}
	return grounds + ", but no " + nameOfOrigin(v.origin) + " word in the lexicon matches it well."
}

// doubt names a second source that is nearly as likely as the first.
func (e explainer) doubt(place, origin int) string {
	const nearly = 0.4
	p, second := e.Probabilities[place], 0
	for o := 1; o <= len(e.Donors); o++ {
		if o != origin && p[o] > nearly*p[origin] && (second == 0 || p[o] > p[second]) {
			second = o
		}
	}
	if second == 0 {
		return ""
	}
	return " It may also be from " + nameOfOrigin(e.Origins[second]) + "."
}

// relativesWord returns the related donor that a word most surely resembles, or nil, and that donor's word.
func (e explainer) relativesWord(place int) (relative *loan.Donor, word loan.Etymon) {
	const likely = 0.5
	best := likely
	for d, donor := range e.Donors {
		if match := donor.Posterior(&donor.Words[place]); e.Related(d) && match > best {
			if etymons := e.Etymons(place, d); len(etymons) > 0 {
				best, relative, word = match, &e.Donors[d], etymons[0]
			}
		}
	}
	return relative, word
}

func (e explainer) whyNative(place, rival int, g loan.Grounds) (cognate, reason string) {
	const beyondChance = 2
	gloss, etymons := e.forms[place].gloss, e.etymons(place, rival)
	switch relative, word := e.relativesWord(place); {
	case relative != nil:
		doubt := "both languages have probably inherited it."
		if relative.Borrower {
			doubt = "that is probably borrowed from this word."
		}
		return relative.Code + " " + word.Word, "Resembles " + cite(relative.Code, word, gloss) + ", but " + doubt
	case g.Match > beyondChance && len(etymons) > 0 && etymons[0].Relatedness < otherMeaning:
		return "", "Resembles " + cite(e.Origins[rival], etymons[0], gloss) + ", but the meanings differ."
	case g.Match > beyondChance && len(etymons) > 0:
		return "", "Resembles " + cite(e.Origins[rival], etymons[0], gloss) + ", but a native word could do so by chance."
	case g.Base != "":
		return "", "It seems to be built on " + g.Base + ", and no donor's word matches it well."
	case g.Sounds < -typicalSounds:
		return "", "It sounds like the native words, and no donor's word matches it well."
	}
	return "", "No donor's word matches it well."
}

// showAlignment writes kept sounds once and changed ones as "from>to". A plus sign parts off an affix.
func showAlignment(a channel.Alignment) string {
	parts := each(a.Edits, func(e channel.Edit) string {
		if e.From == e.To {
			return e.To
		}
		return showSound(e.From) + ">" + showSound(e.To)
	})
	if len(a.Prefix) > 0 {
		parts = slices.Insert(parts, 0, strings.Join(a.Prefix, "")+"+")
	}
	if len(a.Suffix) > 0 {
		parts = append(parts, "+"+strings.Join(a.Suffix, ""))
	}
	return strings.Join(parts, " ")
}

func showSound(segment string) string { return cmp.Or(segment, "∅") }
