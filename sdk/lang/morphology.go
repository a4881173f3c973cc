package lang

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/rewrite"
)

// slots is a set of places in a chain of suffixes. The first are the stems that
// a chain can start from.
type slots uint64

type wordClass uint8

const (
	nominal wordClass = iota // stands alone as a word
	verbal                   // need not
	wordClasses
)

// maxWeight keeps a chain of suffixes less likely than its parts.
const maxWeight = 8

// joint stands between the stem and the ending in what stems.rules sees.
const joint = "+"

// morphology is a finite-state grammar of inflection.
type morphology struct {
	suffixes map[rune][]suffix // by last character
	prefixes []string
	repairs  ruleFile
	shortest int
}

type suffix struct {
	form          string
	slot, follows slots
	after         string // the letters that may stand before it; any if empty
	odds          float64
	final         bool // it may end a word
}

func (l *loader) loadMorphology() (err error) {
	m := &l.morphology
	m.repairs, err = l.rules("stems", func(text string) ([]string, error) {
		if _, err := l.splitLetters(text); err != nil {
			return nil, err
		}
		return rewrite.Characters(l.normaliseInside(text))
	})
	if err != nil {
		return err
	}
	if _, err = l.table("prefixes", []string{"prefix", "gloss"}, func(row data.Row) error {
		forms, err := l.affixForms(row.Get("prefix"))
		m.prefixes = append(m.prefixes, forms...)
		return err
	}); err != nil {
		return err
	}
	var rows []data.Row
	names := []string{nominal: "noun", verbal: "verb"}
	if _, err = l.table("suffixes", []string{"suffix", "gloss", "slot", "follows", "after", "final", "weight"}, func(row data.Row) error {
		rows = append(rows, row)
		if !slices.Contains(names, slotOf(row)) {
			names = append(names, slotOf(row))
		}
		if len(names) > 64 {
			return fmt.Errorf("there are more slots than the limit of %d", 64-wordClasses)
		}
		return nil
	}); err != nil {
		return err
	}
	m.suffixes = map[rune][]suffix{}
	for _, row := range rows {
		if err := l.addSuffix(row, names); err != nil {
			return row.Errorf("%w", err)
		}
	}
	return nil
}

func slotOf(row data.Row) string { return cmp.Or(strings.ToLower(row.Get("slot")), "ending") }

func fields(cell string) []string { return strings.Fields(strings.ReplaceAll(cell, ",", " ")) }

// affixForms normalises the forms in a cell, which may be written with hyphens.
func (l *loader) affixForms(cell string) ([]string, error) {
	forms := fields(cell)
	for i, form := range forms {
		forms[i] = l.normaliseInside(strings.Trim(form, "-"))
		if forms[i] == "" {
			return nil, fmt.Errorf("%q has no letters", form)
		}
		// The apostrophe lets a form start with a combining mark.
		if _, _, unknown := l.alphabet.spell("'"+forms[i], nil); unknown != nil {
			return nil, fmt.Errorf("%s lacks %#U of %s", l.alphabet.file, unknown[0], form)
		}
	}
	return forms, nil
}

func (l *loader) addSuffix(row data.Row, names []string) error {
	forms, err := l.affixForms(row.Get("suffix"))
	if err != nil {
		return err
	}
	slot := slices.Index(names, slotOf(row))
	derivational := slot < int(wordClasses)
	s := suffix{slot: 1 << slot}
	for _, name := range fields(cmp.Or(strings.ToLower(row.Get("follows")), names[nominal])) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("the suffix follows %q, which is none of %s", name, strings.Join(names, ", "))
		}
		s.follows |= 1 << slices.Index(names, name)
	}
	for _, item := range fields(row.Get("after")) {
		letters, isClass := l.morphology.repairs.Class(item)
		if !isClass {
			letters = []string{l.normaliseInside(item)}
			if l.lower(item) != item || utf8.RuneCountInString(letters[0]) != 1 {
				return fmt.Errorf("after takes single letters and the classes of stems.rules, and %q is neither", item)
			}
		}
		s.after += strings.Join(letters, "")
	}
	final := strings.ToLower(row.Get("final"))
	s.final = final != "no"
	if s.final && final != "yes" && final != "" {
		return fmt.Errorf("final is yes or no, not %q", final)
	}
	weight, err := strconv.ParseFloat(strings.Replace(cmp.Or(row.Get("weight"), "1"), ",", ".", 1), 64)
	s.odds = affixOdds * weight
	if err != nil || !(weight > 0 && weight <= maxWeight) {
		return fmt.Errorf("the weight is a number above 0 and at most %d, not %q", maxWeight, row.Get("weight"))
	}
	for _, s.form = range forms {
		listed := Suffix{Form: s.form, Gloss: row.Get("gloss"), Derivational: derivational}
		if !slices.Contains(l.info.Suffixes, listed) {
			l.info.Suffixes = append(l.info.Suffixes, listed)
		}
		if last, _ := utf8.DecodeLastRuneInString(s.form); !derivational {
			l.morphology.suffixes[last] = append(l.morphology.suffixes[last], s)
		}
	}
	return nil
}

// analysis is one way to read a word as a stem with affixes.
type analysis struct {
	stem
	frame
	odds   float64      // of the frame, before any word is seen
	repair rewrite.Rule // zero if the stem is as it stands in the word
}

type stem struct {
	text  string
	class wordClass
}

// frame is what surrounds a stem.
type frame struct {
	prefix, ending string
	takes          wordClass
}

func (f frame) isBare() bool { return f.prefix == "" && f.ending == "" }

// maxEnding is the longest chain of suffixes, in bytes.
const maxEnding = 95

// analyse appends every analysis of a normalised word, starting with the word
// as its own stem.
func (m *morphology) analyse(word string, all []analysis) []analysis {
	// For an ending of n bytes: what it can follow, and its best odds.
	var follows [maxEnding + 1]slots
	var odds [maxEnding + 1]float32
	follows[0], odds[0] = 1<<nominal|1<<verbal, 1
	for n := 0; n <= maxEnding && n < len(word); n++ {
		if follows[n] == 0 {
			continue
		}
		rest := word[:len(word)-n]
		all = m.appendStems(all, word, len(rest), follows[n], float64(odds[n]))
		last, _ := utf8.DecodeLastRuneInString(rest)
		for _, s := range m.suffixes[last] {
			fits := follows[n]&s.slot != 0 || (n == 0 && s.final)
			longer := n + len(s.form)
			if !fits || longer > maxEnding || !strings.HasSuffix(rest, s.form) {
				continue
			}
			if before, _ := utf8.DecodeLastRuneInString(word[:len(word)-longer]); s.after != "" && !strings.ContainsRune(s.after, before) {
				continue
			}
			odds[longer] = max(odds[longer], odds[n]*float32(s.odds))
			follows[longer] |= s.follows
		}
	}
	return all
}

// appendStems appends the analyses whose ending starts at cut.
func (m *morphology) appendStems(all []analysis, word string, cut int, follows slots, odds float64) []analysis {
	if follows&(1<<wordClasses-1) == 0 {
		return all
	}
	for i := -1; i < len(m.prefixes); i++ {
		around, odds := frame{ending: word[cut:]}, odds
		if i >= 0 {
			around.prefix, odds = m.prefixes[i], odds*affixOdds
		}
		text, ok := strings.CutPrefix(word[:cut], around.prefix)
		if !ok {
			continue
		}
		first := len(all)
		add := func(repair rewrite.Rule, text string) {
			if !around.isBare() && utf8.RuneCountInString(text[strings.LastIndexAny(text, "- ")+1:]) < m.shortest {
				return
			}
			for class := range wordClasses {
				// Of the rules that offer one stem, the first counts.
				offered := slices.ContainsFunc(all[first:], func(a analysis) bool { return a.stem == stem{text, class} })
				if follows&(1<<class) != 0 && !offered {
					around.takes = class
					all = append(all, analysis{stem{text, class}, around, odds, repair})
				}
			}
		}
		add(rewrite.Rule{}, text)
		if around.ending != "" && m.repairs.Len() > 0 {
			m.repairs.Alternatives(text+joint+word[cut:], func(rule rewrite.Rule, result string) {
				if end := strings.LastIndex(result, joint); end >= 0 {
					add(rule, result[:end])
				}
			})
		}
	}
	return all
}
