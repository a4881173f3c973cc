package lang

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Accuracy says how near a language's readings come to known pronunciations.
type Accuracy struct {
	Words  int `json:"words"`
	Edits  int `json:"edits"`  // from each word's first reading to its closest pronunciation
	Sounds int `json:"sounds"` // in those pronunciations
	// NotIPA counts the transcriptions of a pack's list that were left out.
	NotIPA int `json:"not_ipa,omitempty"`
	// Confusions has the kinds of edit, the commonest first.
	Confusions []Confusion `json:"confusions,omitempty"`
	// Mistakes has the words that needed an edit, in order.
	Mistakes []Mistake `json:"-"`
}

// Confusion is a sound that is read where another is known. Either may be "0".
type Confusion struct {
	Got     string `json:"got"`
	Want    string `json:"want"`
	Count   int    `json:"count"`
	Example string `json:"example"` // a word
}

func (c Confusion) String() string {
	return fmt.Sprintf("%s for %s (%d, as in %s)", c.Got, c.Want, c.Count, c.Example)
}

// Mistake is a word's first reading, and the closest of its pronunciations.
type Mistake struct{ Word, Got, Want string }

// ErrorRate is the share of sounds that are wrong.
func (a Accuracy) ErrorRate() float64 { return float64(a.Edits) / float64(max(a.Sounds, 1)) }

// confusionsShown is how many confusions a person is told of.
const confusionsShown = 10

// String gives the error rate, and a line for each of the commonest confusions.
func (a Accuracy) String() string {
	text := fmt.Sprintf("%.1f%% of the sounds are wrong, in %d of %d words.", 100*a.ErrorRate(), len(a.Mistakes), a.Words)
	for _, c := range a.Confusions[:min(len(a.Confusions), confusionsShown)] {
		text += "\n  " + c.String()
	}
	return text
}

// Measure compares a language's first reading of each word with the word's
// transcriptions. Transcribers differ in detail, so only IPA letters count, not
// their diacritics, and sounds as near as e and ɛ count as one.
func Measure(l Language, transcriptions map[string][]string) (Accuracy, error) {
	words := slices.Sorted(maps.Keys(transcriptions))
	readings, err := l.Read(words)
	if err != nil {
		return Accuracy{}, err
	}
	return measure(words, readings, transcriptions), nil
}

func measure(words []string, readings []Reading, transcriptions map[string][]string) Accuracy {
	a := Accuracy{Words: len(words)}
	confusions := map[edit]Confusion{}
	for i, word := range words {
		var got string
		if sounds := readings[i].Sounds; len(sounds) > 0 {
			got = strings.Join(sounds[0], " ")
		}
		want, edits := closest(got, transcriptions[word])
		a.Edits += len(edits)
		a.Sounds += len(broad(want))
		if len(edits) > 0 {
			a.Mistakes = append(a.Mistakes, Mistake{word, got, want})
		}
		for _, e := range edits {
			before := confusions[e]
			confusions[e] = Confusion{string(e.got), string(e.want), before.Count + 1, cmp.Or(before.Example, word)}
		}
	}
	a.Confusions = slices.SortedFunc(maps.Values(confusions), func(a, b Confusion) int {
		return cmp.Or(b.Count-a.Count, strings.Compare(a.Got, b.Got), strings.Compare(a.Want, b.Want))
	})
	return a
}

func closest(got string, transcriptions []string) (want string, edits []edit) {
	for i, transcription := range transcriptions {
		if e := editsBetween(broad(got), broad(transcription)); i == 0 || len(e) < len(edits) {
			want, edits = transcription, e
		}
	}
	return want, edits
}

// nearSounds has the groups of letters on which transcribers disagree. The last
// of a group stands for all.
const nearSounds = "ɑɐa æɛe ɔo ɪi ʊu ʏy œø ɫl ɾɹʁʀr χx ɦh ʋv ɱm ɳɲŋn ʈt ɖd ɕʂʃ ʑʐʒ gɟɡ ck "

// broad reduces a transcription to the letters that are compared.
func broad(transcription string) []rune {
	var letters []rune
	for _, r := range norm.NFD.String(transcription) {
		if !unicode.IsLetter(r) || unicode.Is(unicode.Lm, r) {
			continue
		}
		if at := strings.IndexRune(nearSounds, r); at >= 0 {
			group, _, _ := strings.Cut(nearSounds[at:], " ")
			r, _ = utf8.DecodeLastRuneInString(group)
		}
		letters = append(letters, r)
	}
	return letters
}

// edit has '0' for no sound.
type edit struct{ got, want rune }

// editsBetween returns a shortest series of edits that turns got into want.
func editsBetween(got, want []rune) []edit {
	cost := make([][]int, len(got)+1)
	substitute := func(i, j int) int {
		if got[i-1] == want[j-1] {
			return cost[i-1][j-1]
		}
		return cost[i-1][j-1] + 1
	}
	for i := range cost {
		cost[i] = make([]int, len(want)+1)
		for j := range cost[i] {
			cost[i][j] = i + j
			if i > 0 && j > 0 {
				cost[i][j] = min(substitute(i, j), cost[i-1][j]+1, cost[i][j-1]+1)
			}
		}
	}
	var edits []edit
	for i, j := len(got), len(want); cost[i][j] > 0; {
		e := edit{'0', '0'}
		switch {
		case i > 0 && j > 0 && cost[i][j] == substitute(i, j):
			e, i, j = edit{got[i-1], want[j-1]}, i-1, j-1
		case i > 0 && cost[i][j] == cost[i-1][j]+1:
			e.got, i = got[i-1], i-1
		default:
			e.want, j = want[j-1], j-1
		}
		if e.got != e.want {
			edits = append(edits, e)
		}
	}
	return edits
}
