package wordlist

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// wordCells holds what a row has in the columns form and segments.
type wordCells struct{ spelling, segments string }

// words returns those of the cells, at least one. A column headed ipa may hold segments, or
// else words as they are written in a dictionary.
func (c wordCells) words(inIPA bool) (words []wordCells) {
	switch {
	case isGap(c.segments):
		for _, spelling := range synonyms(c.spelling) {
			words = append(words, wordCells{spelling: spelling})
		}
	case inIPA && !isSegmented(c.segments):
		spellings, transcriptions := synonyms(c.spelling), synonyms(c.segments)
		for k, transcription := range transcriptions {
			spelling := c.spelling
			if len(spellings) == len(transcriptions) {
				spelling = spellings[k]
			}
			words = append(words, wordCells{cmp.Or(spelling, transcription), segment(transcription)})
		}
	default:
		words = append(words, wordCells{cmp.Or(c.spelling, joinSegments(c.segments)), c.segments})
	}
	return words
}

// remark matches brackets that stand apart from a word. Those within one hold optional
// sounds, as in (n)dugu, and stay.
var remark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\s[(\[][^)\]]*([)\]]\s|[)\]]?$)|^\([^)]*\)\s`)
})

// nextBracket matches the start of a later form in a cell such as [hant], [hent].
var nextBracket = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[,;/،؛，；、\n]\s*\[`) })

// maxSynonyms limits the words of a cell, since each repeats its row.
const maxSynonyms = 20

// synonyms returns the words of a cell, without remarks, or else the cell. It stops past the limit.
func synonyms(cell string) (words []string) {
	if isGap(cell) {
		return []string{cell}
	}
	parts := func(r rune) bool { return strings.ContainsRune(",;/،؛，；、\n", r) }
	spaced := strings.NewReplacer("),", ") ,", ");", ") ;", ")/", ") /", " ~ ", " , ").Replace(cell)
	if strings.HasPrefix(cell, "[") { // Without its space, a form does not pass for a remark.
		spaced = nextBracket().ReplaceAllString(spaced, ",[")
	}
	for word := range strings.FieldsFuncSeq(remark().ReplaceAllString(spaced, " "), parts) {
		word = strings.TrimSpace(word)
		// What follows a word may be about it, as are "pl. watu" and "-es".
		about := words != nil && (strings.Contains(word+" ", ". ") || strings.HasPrefix(word, "-") && words[0][0] != '-')
		if !about && !isGap(word) && !slices.Contains(words, word) {
			words = append(words, word)
		}
		if len(words) > maxSynonyms {
			break
		}
	}
	if words == nil {
		return []string{cell}
	}
	return words
}

// isSegmented reports whether the spaces in a transcription part segments rather than words.
func isSegmented(cell string) bool {
	fields, sounds := strings.Fields(cell), 0
	for _, field := range fields {
		segments, _ := ipa.Segment(field[strings.LastIndexByte(strings.TrimSuffix(field, "/"), '/')+1:])
		sounds += len(segments)
	}
	return len(fields) > 1 && sounds < 2*len(fields) && !strings.ContainsAny(cell, ",;")
}

// segment cuts a transcription into segments, and keeps the boundaries of its words and morphemes.
func segment(transcription string) string {
	var morphemes []string
	for piece := range strings.FieldsFuncSeq(transcription, cognate.PartsMorphemes) {
		segments, unknown := ipa.Segment(piece)
		if len(unknown) > 0 { // such as the digits of a tone
			segments = readByLetters([]string{piece})[0]
		}
		morphemes = append(morphemes, strings.Join(segments, " "))
	}
	return strings.Join(morphemes, " "+cognate.Boundary+" ")
}

// isGap reports whether a cell stands for a form that is not known.
func isGap(cell string) bool {
	return data.IsPlaceholder(strings.Trim(cell, "*ˈˌ")) || cell == "∅" || cell == "Ø"
}

// joinSegments spells a form of which the list has only the segments.
func joinSegments(cell string) string {
	if segments := strings.Fields(cell); len(segments) > 1 {
		return strings.ReplaceAll(strings.Join(cognate.SplitSegments(cell), ""), cognate.Boundary, "")
	}
	return cell
}
