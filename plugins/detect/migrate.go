package detect

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/plugins/lib/modelzip"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// oldestModel is the format of the first release. Its weights are for evidence that
// is no longer computed, but it also holds what they were learned from: the corpus's
// stems, their glosses and translations, and the sounds of the labelled words.
const oldestModel = 3

// A migration trains a model again on what a model of the oldest format holds.
type migration struct {
	unpackInputs
	ctx     context.Context
	threads int
	files   modelzip.Parts

	background []form
	// forms holds the words to learn from, and bySounds finds a word of the background.
	forms    map[key]form
	bySounds map[string]form
	pairs    map[string][]match.Pair
	entries  map[string][]match.Entry
	broad    channel.Broadener
	speller  speller
}

func (in unpackInputs) migrate(ctx context.Context, about manifest, out *parts, dir string, threads int) error {
	m := &migration{unpackInputs: in, ctx: ctx, threads: threads, files: modelzip.Parts{"tagger.crf": out.Tagger.Path, "glosses.tsv": out.Glosses.Path}}
	scratch := []string{"background.tsv", "shape.json", "etymons.tsv"}
	for _, donor := range about.Donors {
		if !out.Indexes[currentCode(donor)].Given() || in.Languages[currentCode(donor)] == nil {
			return sdk.ArgErrorf("donors", "the model has %s, which is not among them", donor)
		}
		scratch = append(scratch, donor+"/lexicon.tsv", donor+"/adaptation.tsv")
	}
	for i, name := range scratch {
		m.files[name] = filepath.Join(dir, strconv.Itoa(i)+".tsv")
	}
	if err := modelFormat.Extract(in.Model.Path, m.files, threads); err != nil {
		return in.Model.Errorf(0, "%w", err)
	}
	if err := cmp.Or(m.readLexicons(about.Donors), m.readWords(about.Donors), m.writeTranslations(out.Translations)); err != nil {
		return err
	}
	if err := m.restoreGlosses(out.Glosses); err != nil {
		return err
	}
	model, err := m.train(out)
	if err != nil {
		return err
	}
	return out.Learned.write(model)
}

func (m *migration) part(name string) data.File { return data.File{Path: m.files[name]} }

// soundsKey is the same for a word as the old reader and the present one say it.
func (m *migration) soundsKey(sounds []string) string {
	return strings.Join(slices.DeleteFunc(m.broad.Broad(nil, sounds), func(s string) bool { return s == "ʔ" }), " ")
}

// oldShapes is the part of the old model of shapes that has the native words.
type oldShapes struct {
	Natives []string `json:"natives"`
}

func (*oldShapes) Fits() bool { return true }

func (m *migration) readWords(donors []string) (err error) {
	m.background, err = readTable(m.part("background.tsv"), []string{"word", "sounds", "count"}, func(row data.Row) (form, error) {
		count, err := row.Int("count")
		return form{key: key{word: row.Get("word")}, sounds: strings.Fields(row.Get("sounds")), count: count}, err
	})
	if err != nil {
		return err
	}
	readings, err := m.Language.Read(each(m.background, func(f form) string { return f.word }))
	if err != nil {
		return err
	}
	m.speller = newSpeller(m.background)
	const pool = 4000 // as in loan_forms
	m.forms, m.bySounds, m.pairs = map[key]form{}, map[string]form{}, map[string][]match.Pair{}
	for i, old := range slices.Backward(m.background) {
		if unreadable(readings[i]) == "" {
			m.background[i].sounds = readings[i].Sounds[0]
		}
		m.bySounds[m.soundsKey(old.sounds)] = m.background[i]
		if i < pool {
			m.forms[old.key] = m.background[i]
		}
	}
	var shapes oldShapes
	err = readStored(m.part("shape.json"), json.Unmarshal, &shapes)
	for _, donor := range donors {
		err = cmp.Or(err, m.readLoans(donor))
	}
	// Without labelled loans, the native words are the old detector's guesses, and the prior guesses better.
	if len(labelledOnly(slices.Collect(maps.Values(m.forms)))) > 0 {
		for _, sounds := range shapes.Natives {
			m.label(sounds, data.Native)
		}
	}
	return err
}

// word returns the word of the background with some sounds, or else one that is spelt as they usually are.
func (m *migration) word(sounds string) form {
	segments := strings.Fields(sounds)
	if f, ok := m.bySounds[m.soundsKey(segments)]; ok {
		return f
	}
	segments = segments[:min(len(segments), maxSounds)]
	return form{key: key{word: m.speller.spell(segments)}, sounds: segments}
}

// label leaves a word the first label that it got.
func (m *migration) label(sounds, origin string) {
	if f := m.word(sounds); len(f.sounds) > 0 && m.forms[f.key].origin == "" {
		f.origin = origin
		m.forms[f.key] = f
	}
}

// readLoans reads a donor's labelled loans, and the likely etymons from which its sound changes were learned.
func (m *migration) readLoans(stored string) error {
	const likely = 0.6
	donor := currentCode(stored)
	_, err := readTable(m.part(stored+"/adaptation.tsv"), []string{"row", "source", "target", "weight", "etymon"}, func(row data.Row) (struct{}, error) {
		weight, err := row.Float("weight")
		switch source, loan := strings.Fields(row.Get("source")), m.word(row.Get("target")); {
		case row.Get("row") == "loan":
			m.label(row.Get("target"), donor)
		case row.Get("row") == "example" && weight >= likely && len(loan.sounds) > 0 && len(source) <= maxSounds:
			etymon := match.Entry{Word: row.Get("etymon"), Sounds: [][]string{source}}
			m.pairs[donor] = append(m.pairs[donor], match.Pair{Etymon: etymon, Loan: wordsOf([]form{loan})[0]})
		}
		return struct{}{}, err
	})
	return err
}

// writeTranslations keeps the etymons that parallel text gave, as surely as they beat chance.
func (m *migration) writeTranslations(files map[string]data.Candidates) error {
	etymons, err := Etymons{m.part("etymons.tsv")}.read()
	byDonor := map[string][]data.Candidate{}
	for _, e := range etymons {
		const surestTranslation = 0.8
		byDonor[currentCode(e.donor)] = append(byDonor[currentCode(e.donor)], data.Candidate{Word: e.word, Candidate: e.source, Rank: 1, Score: round(surestTranslation / (1 + math.Exp(-e.score)))})
	}
	for donor, file := range files {
		err = cmp.Or(err, file.Write(byDonor[donor]))
	}
	return err
}

func (m *migration) readLexicons(donors []string) error {
	m.entries = map[string][]match.Entry{}
	for _, donor := range donors {
		entries, err := Entries(data.SoundedLexicon{File: m.part(donor + "/lexicon.tsv")})
		if err != nil {
			return err
		}
		m.entries[currentCode(donor)] = entries
	}
	return nil
}

// restoreGlosses rewrites the glosses as loan_glosses now would. The old format cut each
// to six letters, so it gets back the ending that is commonest in the lexicons.
func (m *migration) restoreGlosses(file data.Candidates) error {
	const kept = 6
	glosses, err := file.Read()
	if err != nil {
		return err
	}
	glosses = slices.DeleteFunc(glosses, isDoubtful)
	endings := map[string]map[string]int{}
	for _, g := range glosses {
		endings[g.Candidate] = map[string]int{}
	}
	for _, entries := range m.entries {
		for _, e := range entries {
			for word := range strings.FieldsFuncSeq(strings.ToLower(e.Word+" "+e.Gloss), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M) }) {
				if letters := []rune(word); len(letters) >= kept && endings[string(letters[:kept])] != nil {
					endings[string(letters[:kept])][string(letters[kept:])]++
				}
			}
		}
	}
	for i, g := range glosses {
		if known := endings[g.Candidate]; len(known) > 0 {
			glosses[i].Candidate += commonestFirst(known)[0]
		}
	}
	return file.Write(glosses)
}

func (m *migration) train(out *parts) (*loan.Model, error) {
	forms := slices.SortedFunc(maps.Values(m.forms), func(a, b form) int { return a.compare(b.key) })
	if len(forms) == 0 {
		return nil, m.Model.Errorf(0, "is damaged: it holds no words")
	}
	if err := addGlosses(forms, out.Glosses); err != nil {
		return nil, err
	}
	list := match.NewList(wordsOf(forms), wordsOf(m.background))
	var donors []loan.Donor
	for _, code := range slices.Sorted(maps.Keys(m.entries)) {
		input := Known(m.Language, code, "eng")
		translations, err := readTranslations(m.Language, []data.Candidates{out.Translations[code], out.Glosses})
		if err != nil {
			return nil, err
		}
		input.Lexicon, input.Translations, input.Pairs = match.NewLexicon(list.Recipient, m.entries[code]), translations, m.pairs[code]
		found, err := match.Find(m.ctx, list, input, loan.World().Substitutions, m.threads)
		if err := cmp.Or(err, out.Indexes[code].write(input.Lexicon)); err != nil {
			return nil, err
		}
		donor := Donor(m.Language.Info(), m.Languages[code].Info())
		donor.Donor = found
		donors = append(donors, donor)
	}
	var labels []loan.Label
	for i, f := range forms {
		if f.origin != "" {
			labels = append(labels, loan.Label{Word: i, Origin: f.origin})
		}
	}
	decision, err := loan.World().Judge(list, donors).Decide(labels, loan.Given{})
	if err != nil {
		return nil, err
	}
	return decision.Model(), nil
}
