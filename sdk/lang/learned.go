package lang

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// A Model transcribes words that are in lower case and have no spaces or
// hyphens. It gives "" for a word that it cannot read.
type Model func(words []string) (transcriptions []string, err error)

// A ModelReader opens the model that a pack names. The SDK holds no learning
// algorithm, so the program that loads a pack supplies one: see [Pack.UseModels].
type ModelReader func(file data.Document) (Model, error)

// learned holds the sounds that a pack takes from data rather than from rules.
type learned struct {
	listName string
	listed   map[string][][]string // by normal form
	notIPA   int                   // rows of the list that were left out

	modelName string
	modelFile []byte
	model     func() (Model, error)
}

// HasModel reports whether the pack names a model.
func (p *Pack) HasModel() bool { return p.learned.modelName != "" }

// UseModels tells the pack how to open its model, which it does when it first
// reads a word. Call it before the pack is used.
func (p *Pack) UseModels(open ModelReader) {
	l := &p.learned
	l.model = sync.OnceValues(func() (Model, error) {
		if open == nil {
			return nil, fmt.Errorf("%s: this program cannot run a pack's model; give the pack a reader with UseModels", l.modelName)
		}
		return open(data.DocumentFrom(bytes.NewReader(l.modelFile), l.modelName))
	})
}

// nameData claims the files that the manifest names.
func (l *loader) nameData(m manifest, fault func(attribute, format string, args ...any) error) error {
	for _, named := range [][2]string{{"pronunciations", m.Pronunciations}, {"model", m.Model}} {
		attribute, name := named[0], named[1]
		if name == "" {
			continue
		}
		if info, err := fs.Stat(l.fsys, name); err != nil || info.IsDir() {
			return fault(attribute, "the pack's folder has no file %q; copy it there, so that runs can be repeated", name)
		}
		l.unread = slices.DeleteFunc(l.unread, func(other string) bool { return other == name })
	}
	l.learned.listName, l.learned.modelName = m.Pronunciations, m.Model
	return nil
}

func (l *loader) loadModel() (err error) {
	if l.HasModel() {
		l.learned.modelFile, err = fs.ReadFile(l.fsys, l.learned.modelName)
		l.UseModels(nil)
	}
	return err
}

func (l *loader) loadPronunciations() error {
	if l.learned.listName == "" {
		return nil
	}
	doc := data.DocumentIn(l.fsys, l.learned.listName)
	table, err := doc.OpenTable(
		data.Column{Name: "word", Aliases: []string{"headword", "source", "L2_orth"}},
		data.Column{Name: "sound", Aliases: append(otherHeadings("sound"), "pronunciation", "transcription", "target", "L2_ipa")},
	)
	if err != nil {
		return err
	}
	defer table.Close()
	l.learned.listed = map[string][][]string{}
	for row, err := range table.Rows() {
		if err != nil {
			return err
		}
		l.learned.list(l.normalise(row.Get("word")), row.Get("sound"))
	}
	if len(l.learned.listed) <= l.learned.notIPA {
		return doc.Errorf(0, "needs words and their sounds in the IPA, but has %d such words and %d transcriptions that are not IPA", len(l.learned.listed), l.learned.notIPA)
	}
	return nil
}

// list adds the transcriptions of a cell to a word.
func (l *learned) list(word, cell string) {
	for transcription := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune("/[],;~", r) }) {
		sounds, unknown := ipa.Segment(transcription)
		isRhyme := strings.HasPrefix(transcription, "-") && !strings.HasPrefix(word, "-")
		switch {
		case unknown != nil:
			l.notIPA++
		case sounds != nil && !isRhyme && !hasSounds(l.listed[word], sounds) && len(l.listed[word]) < MaxSounds:
			l.listed[word] = append(l.listed[word], sounds)
		}
	}
}

func hasSounds(all [][]string, sounds []string) bool {
	return slices.ContainsFunc(all, func(other []string) bool { return slices.Equal(other, sounds) })
}

// applyData replaces what the rules gave by the list's pronunciations, or else
// puts the model's first. Exceptions override both.
func (p *Pack) applyData(readings []Reading, listed map[string][][]string, t *trail) error {
	var unlisted []*Reading
	for i := range readings {
		r := &readings[i]
		switch sounds := listed[r.Normal]; {
		case p.exceptions[r.Normal].sounds != nil:
		case sounds != nil:
			r.Sounds = slices.Clone(sounds)
			t.add(stageSounds, p.learned.listName, formatSounds(sounds))
		case p.HasModel():
			unlisted = append(unlisted, r)
		}
	}
	if len(unlisted) == 0 {
		return nil
	}
	return p.applyModel(unlisted, t)
}

// applyModel keeps after the model's reading those of the rules that differ
// from it in more than detail, since a word is often borrowed as it is spelt.
func (p *Pack) applyModel(readings []*Reading, t *trail) error {
	model, err := p.learned.model()
	if err != nil {
		return err
	}
	var parts []string
	ends := make([]int, len(readings))
	for i, r := range readings {
		parts = slices.AppendSeq(parts, strings.FieldsFuncSeq(p.lower(r.Standard), func(c rune) bool { return c == ' ' || c == '-' }))
		ends[i] = len(parts)
	}
	transcriptions, err := answered("model", parts, func() ([]string, error) { return model(parts) })
	if err != nil {
		return err
	}
	start, memo := 0, soundMemo{}
	for i, r := range readings {
		own := transcriptions[start:ends[i]]
		start = ends[i]
		if len(own) == 0 || slices.Contains(own, "") {
			continue
		}
		sounds := memo.segments(own)
		if len(sounds) == 0 {
			continue
		}
		t.addSounds(p.learned.modelName, sounds)
		letters := memo.broad(sounds)
		others := slices.DeleteFunc(r.Sounds, func(other []string) bool { return slices.Equal(memo.broad(other), letters) })
		r.Sounds = append([][]string{sounds}, others[:min(len(others), MaxSounds-1)]...)
	}
	return nil
}

// soundMemo spares parsing the same few symbols for every word.
type soundMemo map[string]parsedSound

type parsedSound struct {
	segments []string
	broad    []rune
	isIPA    bool
}

func (m soundMemo) parse(symbol string) parsedSound {
	parsed, ok := m[symbol]
	if !ok {
		segments, unknown := ipa.Segment(symbol)
		parsed = parsedSound{segments, broad(symbol), unknown == nil}
		m[symbol] = parsed
	}
	return parsed
}

// segments joins transcriptions, or returns nil if one is not IPA.
func (m soundMemo) segments(transcriptions []string) []string {
	segments := make([]string, 0, 16)
	for _, transcription := range transcriptions {
		for symbol := range strings.FieldsSeq(transcription) {
			parsed := m.parse(symbol)
			if !parsed.isIPA {
				return nil
			}
			segments = append(segments, parsed.segments...)
		}
	}
	return slices.Clip(segments)
}

func (m soundMemo) broad(segments []string) []rune {
	letters := make([]rune, 0, len(segments)+2)
	for _, segment := range segments {
		letters = append(letters, m.parse(segment).broad...)
	}
	return letters
}

// Accuracy measures the pack against its list of pronunciations, as if the words
// were not listed. It has no words if there is no list.
func (p *Pack) Accuracy() (Accuracy, error) {
	words, transcriptions := slices.Sorted(maps.Keys(p.learned.listed)), map[string][]string{}
	for word, all := range p.learned.listed {
		for _, sounds := range all {
			transcriptions[word] = append(transcriptions[word], strings.Join(sounds, " "))
		}
	}
	readings, err := p.readAll(words, nil)
	if err != nil {
		return Accuracy{}, err
	}
	a := measure(words, readings, transcriptions)
	a.NotIPA = p.learned.notIPA
	return a, nil
}
