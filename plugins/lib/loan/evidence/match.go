package evidence

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
)

// Match returns how well each word matches a donor's words, in form and in meaning.
// Ratios are to the probability of the word by chance.
func Match(l *match.List, d *match.Donor) (t Table) {
	n := len(l.Words)
	sum := func(name string, term func(c *match.Candidate) float64) {
		t.add(name, n, func(i int) float64 {
			total := 0.0
			for c := range d.Words[i].Candidates {
				total += term(&d.Words[i].Candidates[c])
			}
			return LogRatio(total)
		})
	}
	t.add("lexicon", n, func(i int) float64 { return LogRatio(d.Listed(&d.Words[i])) })
	t.add("lexicon_posterior", n, func(i int) float64 { return logit(d.Posterior(&d.Words[i])) })
	t.add("lexicon_beyond_respelt", n, func(i int) float64 { return LogRatio(d.Listed(&d.Words[i]) / max(1e-3, float64(d.Words[i].Respelt))) })
	t.add("characters_respelt", n, func(i int) float64 { return LogRatio(float64(d.Words[i].Respelt)) })
	sum("lexicon_sound", func(c *match.Candidate) float64 { return float64(c.Weight * c.Ratios[match.Speech]) })
	sum("lexicon_headword", func(c *match.Candidate) float64 {
		return float64(c.Weight) * d.Ratio(c) * indicator(d.Entries[c.Entry].Headword && !d.Entries[c.Entry].Name)
	})
	sum("meaning_match", func(c *match.Candidate) float64 { return float64(c.Meant*c.Agreement) * d.Ratio(c) })
	sum("meaning_related", func(c *match.Candidate) float64 {
		return float64(c.Weight) * c.Lift() * d.Ratio(c) * indicator(c.Relatedness > 0)
	})
	t.add("meaning_synonyms", n, func(i int) float64 { return float64(d.Words[i].Synonyms) })
	for i, m := range l.Meanings {
		if len(m.Senses) == 0 && d.Words[i].Synonyms == 0 {
			for _, c := range t[len(t)-3:] {
				c.Values[i] = float32(missing)
			}
		}
	}
	t.constant("lexicon_size", n, size(d.Size))
	return append(t, likeliest(l, d)...)
}

// Adapted is [Match] for sound changes that were learned again, with labels. It has the columns that those move.
func Adapted(l *match.List, d *match.Donor) (t Table) {
	for _, c := range Match(l, d) {
		if slices.Contains([]string{"lexicon", "lexicon_sound", "lexicon_headword", "lexicon_cost", "lexicon_fit", "meaning_match"}, c.Name) {
			t = append(t, Column{Name: c.Name + "_adapted", Values: c.Values})
		}
	}
	return t
}

// plainCost names the column of bare likeness, before the channel has adapted.
const plainCost = "lexicon_plain_cost"

// likeliest describes each word's first candidate.
func likeliest(l *match.List, d *match.Donor) (t Table) {
	n := len(l.Words)
	best := make([]*match.Candidate, n)
	for i := range best {
		best[i] = d.Likeliest(&d.Words[i])
	}
	add := func(name string, value func(c *match.Candidate, w channel.Word, i int) float64) {
		t.add(name, n, func(i int) float64 {
			if best[i] == nil {
				return missing
			}
			return value(best[i], l.Forms[match.Speech][i], i)
		})
	}
	cost := func(ratio float32, w channel.Word) float64 { // in nats for each segment
		return -(LogRatio(float64(ratio)) + w.Chance()) / float64(len(w.Coded)+1)
	}
	add("lexicon_fit", func(c *match.Candidate, _ channel.Word, _ int) float64 { return LogRatio(d.Ratio(c)) })
	add("lexicon_cost", func(c *match.Candidate, w channel.Word, _ int) float64 { return cost(c.Ratios[match.Speech], w) })
	add(plainCost, func(c *match.Candidate, w channel.Word, _ int) float64 { return cost(c.Plain, w) })
	add("lexicon_letters_cost", func(c *match.Candidate, _ channel.Word, i int) float64 {
		if c.Forms[match.Print] == "" {
			return missing
		}
		return cost(c.Ratios[match.Print], l.Forms[match.Print][i])
	})
	add("lexicon_longer", func(c *match.Candidate, w channel.Word, _ int) float64 {
		return math.Log(float64(len(w.Coded)+1) / float64(len(c.Forms[match.Speech])+1))
	})
	add("lexicon_weight", func(c *match.Candidate, _ channel.Word, _ int) float64 { return math.Log(float64(c.Weight)) })
	add("lexicon_foreign", func(c *match.Candidate, _ channel.Word, _ int) float64 { return float64(c.Foreign) })
	add("lexicon_kind", func(c *match.Candidate, _ channel.Word, _ int) float64 {
		return indicator(d.Entries[c.Entry].Headword) - 2*indicator(d.Entries[c.Entry].Name)
	})
	add("meaning_agreement", func(c *match.Candidate, _ channel.Word, i int) float64 {
		if d.Words[i].Synonyms == 0 {
			return missing
		}
		return float64(c.Agreement)
	})
	add("meaning_relatedness", func(c *match.Candidate, _ channel.Word, _ int) float64 { return float64(c.Relatedness) })
	return t
}

// EtymonTraits are those of a word's likeliest etymon, if it is a likely one. Its
// letters show what the sounds have lost, such as that a Persian word is itself from
// Arabic, and its gloss whether it is a word of a kind that is borrowed.
func EtymonTraits(code string, d *match.Donor) Traits {
	return func(traits []Trait, _ *match.List, word int) []Trait {
		m := &d.Words[word]
		c := d.Likeliest(m)
		if c == nil || d.Term(m, c) < 1 {
			return traits
		}
		entry := d.Entries[c.Entry]
		letters := []rune(entry.Word)
		traits = append(traits, Trait{Key('e', code+string(letters[max(0, len(letters)-2):])), 1})
		for _, letter := range slices.Compact(slices.Sorted(slices.Values(letters))) {
			traits = append(traits, Trait{Key('f', code+string(letter)), 1})
		}
		const firstWords = 6
		words := strings.FieldsFunc(entry.Gloss, func(r rune) bool { return !unicode.IsLetter(r) })
		for _, term := range words[:min(len(words), firstWords)] {
			traits = append(traits, Trait{Key('g', term), 1})
		}
		return traits
	}
}
