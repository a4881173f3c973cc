package translate

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/plugins/lib/unknown"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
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

It finds markers such as <unk>, source words after a star, and source words that
the target language cannot spell. Each is looked up in the dictionary, then by its
stem, then among the spellings, and is otherwise copied (Luong et al. 2015).
Without alignments, the markers of a line take its least known words, in order.`,
	replaceSettings{Markers: []string{"<unk>", "<UNK>", "[UNK]", "UNK", "⁇"}}, replace)

// maxOutputBytes bounds a line of a system's output.
const maxOutputBytes = 64 << 10

func replace(ctx *sdk.Context, s replaceSettings, in replaceInputs, out *replaceOutputs) error {
	if len(s.Markers) == 0 || slices.Contains(s.Markers, "") {
		return sdk.ArgErrorf("markers", "give at least one marker, and no empty one")
	}
	j, err := in.read(ctx, unknown.NewMarkers(s.Markers))
	if err != nil {
		return err
	}
	var rows [][]string
	lines, counts, missing, stay := make([]string, len(j.outputs)), map[unknown.Method]int{}, map[string]int{}, 0
	for i, output := range j.outputs {
		line, replacements, left := j.Replace(j.source.lines[i], output)
		lines[i], stay = line, stay+left
		for _, r := range replacements {
			counts[r.Method]++
			rows = append(rows, []string{strconv.Itoa(i + 1), r.Found, r.Source.Text, r.Translation, string(r.Method)})
			if r.Method == unknown.ByCopy && unknown.IsWordIn(j.Script, r.Translation) {
				missing[j.Bare(r.Source)]++
			}
		}
	}
	out.Counts = map[string]int{}
	for _, method := range []unknown.Method{unknown.ByEntry, unknown.ByStem, unknown.BySpelling, unknown.ByCopy} {
		out.Counts[string(method)] = counts[method]
	}
	ctx.Notef("replaced %d words from the dictionary, %d through their stems and %d by spelling; copied %d",
		counts[unknown.ByEntry], counts[unknown.ByStem], counts[unknown.BySpelling], counts[unknown.ByCopy])
	if stay > 0 {
		ctx.Warnf("%d markers stay, as no word of the source is left for them", stay)
	}
	var words []data.Word
	for _, form := range j.source.Ranked() {
		if count := missing[j.source.Words[form.Word].Normal]; count > 0 {
			words = append(words, data.Word{Word: form.Text, Count: count})
		}
	}
	return errors.Join(
		out.Text.Write(slices.Values(lines)),
		out.Replacements.WriteTable([]string{"line", "found", "source", "replacement", "method"}, rows),
		out.Missing.Write(words),
	)
}

// A replaceJob is the inputs of the stage, once they are read.
type replaceJob struct {
	unknown.Replacer
	source  sourceText
	outputs []unknown.Output
}

func (in replaceInputs) read(ctx *sdk.Context, markers unknown.Markers) (*replaceJob, error) {
	texts := []data.Text{in.Source, in.Source}
	if in.Translation.Given() {
		texts[1] = in.Translation
	}
	if in.Alignments.Given() {
		texts = append(texts, in.Alignments)
	}
	columns, columnsErr := readInStep(texts...)
	entries, entriesErr := readEntries(in.From, in.Dictionary)
	spellings, spellingsErr := in.spellings()
	small, smallErr := in.To.Normalise([]string{"I"})
	if err := cmp.Or(columnsErr, entriesErr, spellingsErr, smallErr); err != nil {
		return nil, err
	}
	source, err := readSource(ctx, in.From, columns[0], in.Training, in.Lexicon, entries)
	if err := cmp.Or(err, checkLengths(in.Source, source.lines)); err != nil {
		return nil, err
	}
	j := &replaceJob{source: source, Replacer: unknown.Replacer{
		Trained: source.trained, Seen: source.known.Counts, Spellings: spellings, Markers: markers, Script: unknown.MainScript(columns[0]),
	}}
	j.Target.Dotless = small[0] == "ı"
	if !in.Translation.Given() {
		for i, line := range source.lines {
			columns[1][i] = line.Starred(j.Script)
		}
	}
	if err := j.readOutputs(in, columns); err != nil {
		return nil, err
	}
	var formsErr error
	j.Forms, formsErr = source.forms(source.known)
	j.Glossary, err = newGlossary(in.From, entries, source.known)
	return j, cmp.Or(formsErr, err)
}

// readOutputs takes the lines of the source, of the output, and perhaps of the alignments.
func (j *replaceJob) readOutputs(in replaceInputs, columns [][]string) error {
	var unmarked, inScript []string
	for i, line := range columns[1] {
		if len(line) > maxOutputBytes {
			return in.Translation.Errorf(i+1, "the line is longer than the limit of %d KiB; put each sentence on a line of its own", maxOutputBytes>>10)
		}
		output := unknown.Output{Text: line}
		if in.Alignments.Given() {
			links, err := unknown.ParseLinks(columns[2][i], columns[0][i], line)
			if err != nil {
				return in.Alignments.Errorf(i+1, "%w", err)
			}
			output.Links = links
		}
		j.outputs, unmarked = append(j.outputs, output), append(unmarked, j.Markers.Blank(line))
		if !strings.Contains(columns[0][i], "@") { // Apertium writes one before a word that it lacks, and that is no handle.
			unmarked[i] = strings.ReplaceAll(unmarked[i], "@", " ")
		}
		inScript = append(inScript, unknown.OnlyScript(j.Script, unmarked[i]))
	}
	words, err := j.source.tokenise(inScript)
	if err != nil {
		return err
	}
	for i := range words {
		j.outputs[i].Words = words[i]
	}
	readings, err := in.To.Read(text.Texts(j.source.Forms))
	j.SameScript, j.Capitals = unknown.MainScript(unmarked) == j.Script, unknown.StartWithCapitals(unmarked)
	for _, reading := range readings {
		j.Unspellable = append(j.Unspellable, !j.SameScript || len(reading.Unknown) > 0)
	}
	return err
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
