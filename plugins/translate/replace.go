package translate

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/plugins/lib/unknown"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type replaceSettings struct {
	Markers []string `doc:"What the system writes in place of a word that it does not know."`
}

type replaceInputs struct {
	From        lang.Language      `doc:"The source language."`
	To          lang.Language      `doc:"The target language."`
	Source      data.Text          `doc:"The text that was translated, a sentence a line."`
	Translation data.Text          `etymon:",optional" doc:"A system's output, line by line. Without it, every word of the source is replaced."`
	Alignments  data.Text          `etymon:",optional" doc:"For each line, links such as \"0-0 2-1\" from a word of the source to one of the output. Words are parted by spaces, and count from 0."`
	Dictionary  []data.Dictionary  `etymon:",optional" doc:"Source words and their translations. The first sense of a word's first entry is used."`
	Spellings   []data.Predictions `etymon:",optional" doc:"For the words that no dictionary has: what transliterate or transduce made of this stage's missing."`
	Training    []data.Text        `etymon:",optional" doc:"The source side of the system's training data, which tells the words that it cannot know."`
	Lexicon     []data.Lexicon     `etymon:",optional" doc:"Word lists to segment by, if the source is written without spaces. Without them, the headwords serve."`
}

type replaceOutputs struct {
	Text         data.Text      `doc:"The output with its unknown words replaced, and all else as it was."`
	Replacements data.Table     `doc:"A row for each: line, found, source, replacement, and method (dictionary, stem, spelling or copy)."`
	Missing      data.Words     `doc:"The words that had to be copied, without their endings where the bare word is known."`
	Counts       map[string]int `doc:"How many words each method replaced."`
}

// Replace is the stage "replace_unknown".
var Replace = sdk.Define("replace_unknown", `Translate the words that a translation system left unknown or copied.

It finds markers such as <unk>, source words after a unknown.Star, and source words that
the target language cannot spell. Each is looked up in the dictionary, then by its
stem, then among the spellings, and is otherwise copied (Luong et al. 2015).
Without alignments, the markers of a line take its least known words, in order.`,
	replaceSettings{Markers: []string{"<unk>", "<UNK>", "[UNK]", "UNK", "⁇"}}, replace)

// maxOutputBytes bounds a line of a system's output.
const maxOutputBytes = 64 << 10

// replacer knows what to put for each token of the source.
type replacer struct {
	sourceText
	glossary  glossary
	spellings map[string]string // by normal word
	script    *unicode.RangeTable
	target    translit.Script
}

func replace(ctx *sdk.Context, s replaceSettings, in replaceInputs, out *replaceOutputs) error {
	if len(s.Markers) == 0 || slices.Contains(s.Markers, "") {
		return sdk.ArgErrorf("markers", "give at least one marker, and no empty one")
	}
	texts := []data.Text{in.Source, in.Source}
	if in.Translation.Given() {
		texts[1] = in.Translation
	}
	if in.Alignments.Given() {
		texts = append(texts, in.Alignments)
	}
	lines, err := readInStep(texts...)
	if err != nil {
		return err
	}
	r, err := in.replacer(ctx, lines[0])
	if err != nil {
		return err
	}
	if err := checkLengths(in.Source, r.lines); err != nil {
		return err
	}
	if !in.Translation.Given() {
		lines[1] = r.starred()
	}
	f, err := newFinder(r, in.To, lines[1], s.Markers)
	if err != nil {
		return err
	}

	out.Counts = map[string]int{byEntry: 0, byStem: 0, bySpelling: 0, byCopy: 0}
	var rows [][]string
	missing, left := map[string]int{}, 0
	for i, output := range lines[1] {
		if len(output) > maxOutputBytes {
			return in.Translation.Errorf(i+1, "the line is longer than the limit of %d KiB; put each sentence on a line of its own", maxOutputBytes>>10)
		}
		var links []unknown.Link
		if in.Alignments.Given() {
			if links, err = unknown.ParseLinks(lines[2][i], lines[0][i], output); err != nil {
				return in.Alignments.Errorf(i+1, "%w", err)
			}
		}
		var replaced strings.Builder
		done := 0
		for _, g := range f.gaps(i, output, links) {
			if g.Token == unknown.Unplaced {
				left++
				continue
			}
			replacement, method := r.translate(g.Token)
			if out.Counts[method]++; method == byCopy && unknown.IsWordIn(r.script, replacement) {
				missing[r.bare(g.Token)]++
			}
			rows = append(rows, []string{strconv.Itoa(i + 1), output[g.From:g.To], r.Forms[g.Token].Text, replacement, method})
			replaced.WriteString(output[done:g.From] + replacement)
			done = g.To
		}
		lines[1][i] = replaced.String() + output[done:]
	}
	ctx.Notef("replaced %d words from the dictionary, %d through their stems and %d by spelling; copied %d",
		out.Counts[byEntry], out.Counts[byStem], out.Counts[bySpelling], out.Counts[byCopy])
	if left > 0 {
		ctx.Warnf("%d markers stay, as no word of the source is left for them", left)
	}
	var words []data.Word
	for _, form := range r.Ranked() {
		if count := missing[r.Words[form.Word].Normal]; count > 0 {
			words = append(words, data.Word{Word: form.Text, Count: count})
		}
	}
	return errors.Join(
		out.Text.Write(slices.Values(lines[1])),
		out.Replacements.WriteTable([]string{"line", "found", "source", "replacement", "method"}, rows),
		out.Missing.Write(words),
	)
}

// starred returns the output of a system that knows no word: the source, with a
// star before each word and a space between words.
func (r replacer) starred() []string {
	lines := make([]string, len(r.lines))
	for n, line := range r.lines {
		var b strings.Builder
		end, afterWord := 0, false
		for i, at := range r.spans(line) {
			token := line.Text[at.From:at.To]
			if i > 0 && at.From > end || afterWord && unknown.IsContent(token) {
				b.WriteByte(' ')
			}
			if unknown.IsWordIn(r.script, token) {
				b.WriteString(unknown.Star)
			}
			b.WriteString(token)
			end, afterWord = at.To, unknown.IsContent(token)
		}
		lines[n] = b.String()
	}
	return lines
}

func (in replaceInputs) replacer(ctx *sdk.Context, lines []string) (r replacer, err error) {
	small, err := in.To.Normalise([]string{"I"})
	if err != nil {
		return r, err
	}
	r.script, r.target.Dotless = unknown.MainScript(lines), small[0] == "ı"
	entries, err := readEntries(in.From, in.Dictionary)
	if err != nil {
		return r, err
	}
	if r.sourceText, err = readSource(ctx, in.From, lines, in.Training, in.Lexicon, entries); err != nil {
		return r, err
	}
	if r.glossary, err = newGlossary(in.From, entries, r.known); err != nil {
		return r, err
	}
	r.spellings, err = in.spellings()
	return r, err
}

// spellings returns each word's first conversion that is all in the target's letters.
func (in replaceInputs) spellings() (map[string]string, error) {
	var words, targets []string
	for _, file := range in.Spellings {
		predictions, err := file.Read()
		if err != nil {
			return nil, err
		}
		slices.SortStableFunc(predictions, func(a, b data.Prediction) int { return a.Rank - b.Rank })
		for _, p := range predictions {
			words, targets = append(words, p.Source), append(targets, oneLine(p.Target))
		}
	}
	words, wordsErr := in.From.Normalise(words)
	readings, targetsErr := in.To.Read(targets)
	if err := cmp.Or(wordsErr, targetsErr); err != nil {
		return nil, err
	}
	spellings := map[string]string{}
	for i, word := range words {
		if targets[i] != word && !slices.ContainsFunc(readings[i].Unknown, unicode.IsLetter) {
			spellings[word] = cmp.Or(spellings[word], targets[i])
		}
	}
	return spellings, nil
}

// translate copies numbers, and words that are foreign to the source's own script.
func (r replacer) translate(token int32) (translation, method string) {
	written := r.Forms[token].Text
	if !unknown.IsWordIn(r.script, written) {
		return written, byCopy
	}
	if translation, method = r.glossary.lookUp(r.key(token), r.stemOf[token]); method == "" {
		translation, method = cmp.Or(r.spellings[r.bare(token)], r.spellings[r.key(token)]), bySpelling
	}
	if translation == "" {
		return written, byCopy
	}
	_, capitals := translit.Script{}.Fold(written)
	if capitals != translit.AsWritten && strings.Contains(translation, " ") {
		capitals = translit.Title // an abbreviation may be spelt out
	}
	if strings.IndexFunc(translation, unicode.IsDigit) == 0 {
		capitals = translit.AsWritten // as 1st is
	}
	return r.target.Capitalise(translation, capitals), method
}

// bare is a token's stem if that is a word too, since a name may only seem to
// have an ending.
func (r replacer) bare(token int32) string {
	if stem := r.stemOf[token]; r.known.Counts[stem] > 0 {
		return stem
	}
	return r.key(token)
}
