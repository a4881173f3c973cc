package lexicon

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// appendSenses adds a sense, and any definition that stands before or after a reference, as "tomb" does in "verbal noun of X, tomb".
func appendSenses(senses []sense, text string) []sense {
	if text == "" {
		return senses
	}
	if definition, reference := cutBeforeReference(text); reference != "" {
		return appendSenses(append(senses, sense{text: definition}), reference)
	}
	s := parseSense(text)
	if s.refers == "" || s.text != "" {
		return append(senses, s)
	}
	_, rest, _ := strings.Cut(text, s.refers)
	_, rest = cutOutsideBrackets(rest, ',')
	clause, _ := cutOutsideBrackets(rest, ',')
	if terms, others, _ := countTerms(clause); terms > others && !strings.Contains(clause, " of ") {
		rest = "" // a further reference, cut short
	}
	return appendSenses(append(senses, s), withoutExamples(strings.TrimSpace(rest), s.refers))
}

// cutBeforeReference parts "good health, verbal noun of X". The reference is "" if the text is not of that kind.
func cutBeforeReference(text string) (definition, reference string) {
	opening, _, refers := strings.Cut(text, " of ")
	comma := strings.LastIndexByte(opening, ',')
	if !refers || comma < 0 || strings.Count(opening[:comma], "(") > strings.Count(opening[:comma], ")") {
		return text, ""
	}
	definition, reference = text[:comma], strings.TrimSpace(text[comma+1:])
	terms, others, _ := countTerms(strings.ReplaceAll(definition, ",", ""))
	if _, unknown, headed := countTerms(opening[comma+1:]); !headed || unknown > 0 || others <= terms {
		return text, ""
	}
	return definition, reference
}

// parseSense recognises a sense that only refers to another word, as Wiktionary's and
// CC-CEDICT's do: "plural of X", "Alternative form of X (“house”)", "see X[pin1 yin1]".
func parseSense(text string) sense {
	plain := withoutLabel(text)
	for _, opening := range []string{"see also ", "see ", "abbr. for ", "same as ", "also written "} {
		if rest, ok := strings.CutPrefix(plain, opening); ok && unicode.Is(unicode.Han, first(rest)) {
			_, definition, _ := strings.Cut(rest, "], ")
			return sense{text: definition, refers: referent(rest)}
		}
	}
	kind, rest, refers := strings.Cut(plain, " of ")
	terms, others, headed := countTerms(kind)
	if !refers || !headed {
		if terms > 2 && others <= 1 {
			return sense{} // a reference that was cut short
		}
		return sense{text: text}
	}
	s := sense{refers: referent(rest)}
	_, quoted, _ := strings.Cut(rest, "“")
	_, definition, _ := strings.Cut(rest, ": ")
	switch {
	case definition != "":
		return sense{text: definition}
	case quoted != "":
		s.text, _, _ = strings.Cut(quoted, "”")
	case others > 0:
		s.text = text // It may be a definition after all, as "polite form of address" is.
	}
	return s
}

// countTerms counts the words of a phrase that are terms of grammar, and those that are not.
// The phrase is headed if it could name a kind of form.
func countTerms(phrase string) (terms, others int, headed bool) {
	const mostOthers = 3 // as in "Thai script form"
	for word := range strings.FieldsFuncSeq(withoutBrackets(phrase), func(r rune) bool { return r == ' ' || r == '/' || r == '-' || r == '?' }) {
		word = strings.ToLower(word)
		if others > mostOthers || terms+others == 0 && isArticle(word) {
			return terms, others + 2, false
		}
		strength := termStrength(word)
		headed = strength == alone || strength == modified && terms+others > 0
		if strength == noTerm {
			others++
		} else {
			terms++
		}
	}
	return terms, others, headed
}

func isArticle(word string) bool { return word == "a" || word == "an" || word == "the" }

// How a word can end the name of a kind of form.
const (
	noTerm   = iota
	modifier // it cannot, but may stand before the end
	modified // only after another word: "form of government" is a definition
	alone
)

func termStrength(word string) int {
	switch word {
	case "plural", "singular", "dual", "participle", "gerund", "infinitive", "supine", "inflection", "indicative", "subjunctive",
		"jussive", "imperative", "conditional", "imperfect", "preterite", "passive", "mediopassive", "causative", "reflexive",
		"perfective", "imperfective", "frequentative", "nominative", "accusative", "genitive", "dative", "ablative", "locative",
		"vocative", "instrumental", "possessive", "feminine", "masculine", "neuter", "singulative", "diminutive", "augmentative",
		"comparative", "superlative", "synonym", "variant", "abbreviation", "initialism", "acronym", "clipping", "contraction",
		"ellipsis", "misspelling", "misconstruction", "romanization":
		return alone
	case "form", "spelling", "noun", "equivalent", "degree", "tense", "present", "past", "future", "historic", "active",
		"definite", "indefinite", "reading":
		return modified
	case "alternative", "obsolete", "archaic", "dated", "old", "rare", "nonstandard", "standard", "defective", "superseded",
		"inflected", "verbal", "abstract", "agent", "female", "elative", "first", "second", "third", "person", "non",
		"simple", "perfect", "adverbial", "construct", "letter", "case", "script", "erhua", "formal", "informal", "affirmative", "negative":
		return modifier
	}
	return noTerm
}

// referent returns the word with which a text starts. CC-CEDICT writes it "traditional|simplified[pinyin]".
func referent(text string) string {
	if end := strings.IndexAny(text, "([,.:\u200e"); end >= 0 {
		text = text[:end]
	}
	return strings.TrimSpace(text[strings.IndexByte(text, '|')+1:])
}

// followReferences finds the word that each reference means. Dictionaries cite a word
// with hyphens or marks of length or stress that its headword lacks, so it is sought without them too.
func (m *merger) followReferences() error {
	var references []*sense
	var owners []*word
	var spellings []string
	for _, w := range m.words {
		for i, s := range w.senses {
			if s.refers != "" {
				references, owners = append(references, &w.senses[i]), append(owners, w)
				spellings = append(spellings, s.refers, strings.Trim(withoutMarks(s.refers), "-"))
			}
		}
	}
	normal, err := m.language.Normalise(spellings)
	if err != nil {
		return err
	}
	for i, s := range references {
		for _, spelling := range normal[2*i : 2*i+2] {
			if target := m.byNormal[spelling]; target != nil && target != owners[i] && len(target.senses) > 0 {
				s.target = target
				break
			}
		}
	}
	return nil
}

func withoutMarks(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(text)))
}
