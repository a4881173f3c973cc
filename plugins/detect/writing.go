package detect

import (
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
)

// writing says how a word departs from the language's main spelling, as a lang.Reading does.
type writing struct {
	script      string
	transcribed bool
}

func (w writing) romanised() bool { return w.transcribed && w.script != "" }

// isTranscription reports whether most words are in a linguist's transcription.
func isTranscription(readings []reading) bool {
	transcribed := 0
	for _, r := range readings {
		if r.writing.transcribed {
			transcribed++
		}
	}
	return 2*transcribed > len(readings)
}

// setAsideOddScripts finds the quotations and abbreviations among words in the main
// script. Another script of the language's own counts from a fifth of the words on.
// Any foreign word could be a transcription, so that must outnumber the main script.
func setAsideOddScripts(readings []reading) {
	counts := map[string]int{}
	for _, r := range readings {
		counts[r.writing.script]++
	}
	for i, r := range readings {
		script := r.writing.script
		odd := 4*counts[script] < counts[""] || r.writing.transcribed && counts[script] <= counts[""]
		if r.reason == "" && script != "" && odd {
			readings[i].reason = "it is in " + script + " letters, unlike most of the words"
		}
	}
}

// setAsideUnlearned finds the words in Latin transcription, unless the model, which
// may be nil, learned from such words. No word's answer depends on another.
func setAsideUnlearned(readings []reading, model *loan.Model) {
	if model != nil && isMostlyLatin(model.Recipient[match.Print].Alphabet) {
		return
	}
	for i, r := range readings {
		if r.reason == "" && r.writing.romanised() {
			readings[i].reason = "it is in Latin letters, unlike the words that the model learned from"
		}
	}
}

func isMostlyLatin(letters []string) bool {
	latin := 0
	for _, letter := range letters {
		if strings.ContainsFunc(letter, func(r rune) bool { return unicode.Is(unicode.Latin, r) }) {
			latin++
		}
	}
	return 2*latin > len(letters)
}
