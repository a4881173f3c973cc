package wordlist

import (
	"cmp"
	"slices"
	"strings"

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

// maxSynonyms limits the words of a cell, since each repeats its row.
const maxSynonyms = 20

// synonyms returns the words of a cell, or else the cell. In a comparative list any slash parts them.
func synonyms(cell string) []string {
	if words := slices.DeleteFunc(data.Forms(cell, '/'), isGap); len(words) > 0 && !isGap(cell) {
		return words
	}
	return []string{cell}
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
