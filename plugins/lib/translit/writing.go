package translit

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Writing is what the pairs show of running text: which of its characters are to be
// converted, and into what script. Scripts have Unicode's names.
type Writing struct {
	Sources []string `json:"sources"`
	Targets []string `json:"targets"`
	// Signs are the digits and punctuation that the sources use as letters, as in ni3hao3.
	Signs string `json:"signs,omitempty"`
}

// commonShare is the share of the pairs from which a script or a sign is no stray.
const commonShare = 0.03

// DetectWriting looks at clean pairs.
func DetectWriting(pairs []Pair) Writing {
	sources, targets, signs := map[string]int{}, map[string]int{}, map[string]int{}
	for _, pair := range pairs {
		countScripts(sources, pair.Source, pair.Target)
		countScripts(targets, pair.Target, pair.Source)
		for i, r := range pair.Source {
			isSign := !unicode.In(r, unicode.L, unicode.M, unicode.Z, unicode.Cf) && !strings.ContainsRune(pair.Target, r)
			if isSign && strings.IndexRune(pair.Source, r) == i {
				signs[string(r)]++
			}
		}
	}
	common := func(counts map[string]int) []string {
		rare := func(name string) bool { return float64(counts[name]) < commonShare*float64(len(pairs)) }
		return slices.DeleteFunc(slices.Sorted(maps.Keys(counts)), rare)
	}
	return Writing{common(sources), common(targets), strings.Join(common(signs), "")}
}

// countScripts counts the main script of a word, and any other that it has a run of. A lone
// letter may be borrowed, as θ is by the IPA, and a run that the other side has too is a name.
func countScripts(counts map[string]int, word, other string) {
	word, other = strings.ReplaceAll(word, " ", ""), strings.ReplaceAll(other, " ", "")
	found := map[string]bool{}
	for _, run := range scriptRuns(word) {
		whole := len(run.text) == len(word)
		if run.script != "" && (whole || run.letters > 1) && !strings.Contains(other, run.text) {
			found[run.script] = true
		}
	}
	for script := range found {
		counts[script]++
	}
}

// A scriptRun is letters of one script, with whatever follows them that has none.
type scriptRun struct {
	text, script string
	letters      int
}

func scriptRuns(word string) (runs []scriptRun) {
	run, start := scriptRun{}, 0
	for i, r := range word {
		script := letterScript(r)
		if script == "" {
			continue
		}
		if run.script != "" && run.script != script {
			run.text = word[start:i]
			runs, run, start = append(runs, run), scriptRun{}, i
		}
		run.script = script
		run.letters++
	}
	run.text = word[start:]
	return append(runs, run)
}

// Foreign reports whether a word has letters, and none in a script of the sources.
func (w Writing) Foreign(word string) bool {
	return !slices.ContainsFunc(scriptRuns(word), func(run scriptRun) bool { return !w.foreign(run) })
}

func (w Writing) foreign(run scriptRun) bool {
	return len(w.Sources) > 0 && run.script != "" && !slices.Contains(w.Sources, run.script)
}

// Cut parts a foreign name from an ending that is written on to it. A lone foreign
// letter stays in its word, since it is typed for one that looks the same.
func (w Writing) Cut(word string) (pieces []string) {
	afterName := true
	for _, run := range scriptRuns(word) {
		name := w.foreign(run) && run.letters > 1
		if name || afterName {
			pieces = append(pieces, "")
		}
		pieces[len(pieces)-1] += run.text
		afterName = name
	}
	return pieces
}

// leaves reports whether any of some scripts is the sources', and none the targets'.
func (w Writing) leaves(scripts ...string) bool {
	return len(w.Targets) > 0 && overlap(scripts, w.Sources) && !overlap(scripts, w.Targets)
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(s string) bool { return slices.Contains(b, s) })
}

// scriptOf returns the script of a symbol, or "" if it is no letter.
func scriptOf(symbol string) string {
	first, _ := utf8.DecodeRuneInString(symbol)
	return letterScript(first)
}

func letterScript(r rune) string {
	if !unicode.IsLetter(r) {
		return ""
	}
	return runeScript(r)
}

// knownScripts spares [runeScript] a search of some 160 tables for each letter of a text.
var knownScripts sync.Map

// runeScript returns "" for a character that scripts have in common.
func runeScript(r rune) string {
	if name, ok := knownScripts.Load(r); ok {
		return name.(string)
	}
	found := ""
	for name, table := range unicode.Scripts {
		if name != "Common" && unicode.Is(table, r) {
			found = name
		}
	}
	knownScripts.Store(r, found)
	return found
}
