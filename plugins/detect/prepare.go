package detect

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

type prepareSettings struct {
	Donors    []string `doc:"The ISO 639-3 codes of the donors. Labels that name other languages are reported."`
	Stem      bool     `doc:"Whether an inflected word is judged by its stem. A word with a gloss of its own is a headword, and stays whole."`
	Pool      int      `min:"0" doc:"This many of the corpus's commonest stems are judged too, to learn from."`
	Alone     bool     `doc:"Whether each word is read and its stem found without regard to the other words and the corpus, as a saved model needs."`
	GlossedIn string   `doc:"The donor in which a saved model's words were glossed, from loan_model."`
}

type prepareInputs struct {
	Recipient  lang.Language                  `doc:"The borrowing language."`
	Words      data.Words                     `doc:"The words to judge, perhaps with glosses."`
	Labels     []data.Labels                  `etymon:",optional" doc:"Words of known origin. Of several files the later wins."`
	Vocabulary data.Words                     `etymon:",optional" doc:"The words of a corpus with their counts. They show what is usual in the language, and which stems exist."`
	Glosses    data.Candidates                `etymon:",optional" doc:"What the words without a gloss mean, from loan_glosses."`
	Lexicons   map[string]data.SoundedLexicon `etymon:",optional" doc:"The donors' lexicons, by code. If the words are glossed in one of those languages, it puts their glosses into English."`
	Learned    Learned                        `etymon:",optional" doc:"The saved model, from loan_unpack, if alone is set. Words in Latin transcription are read only if the model learned from some."`
	Index      Index                          `etymon:",optional" doc:"The words of the donor glossed_in, from loan_unpack. They stand in for lexicons."`
}

type prepareOutputs struct {
	Readings   Readings       `doc:"Each word as given, with its stem or the reason why it cannot be judged."`
	Forms      Forms          `doc:"The distinct forms to judge and to learn from, with their labels."`
	Targets    Forms          `doc:"The same forms without their labels, so that a new label does not make loan_match run again."`
	Background Forms          `doc:"The stems of the corpus, or else of the words. They show what the language's words are usually like."`
	GlossedIn  string         `doc:"The code of the donor in which the words are glossed, or an empty string."`
	Labelled   map[string]int `doc:"How many forms have each origin as their label."`
}

// Prepare is the stage "loan_forms".
var Prepare = sdk.Define("loan_forms", `Read the words to judge and the labels.

It finds each word's stem and sounds. Homographs with different glosses stay
apart. A word outside the language's alphabet, or one that a filter removed, is
set aside as unknown, and is never learned from.`,
	prepareSettings{Stem: true, Pool: 4000}, prepare)

// maxSounds is far above the length of any stem.
const maxSounds = 40

func prepare(ctx *sdk.Context, s prepareSettings, in prepareInputs, out *prepareOutputs) error {
	if code := in.Recipient.Info().Code; slices.Contains(s.Donors, code) {
		return sdk.ArgErrorf("donors", "%s is the recipient, and cannot be its own donor", code)
	}
	readings, err := in.readWords(ctx, s.Alone)
	if err != nil {
		return err
	}
	corpus, err := in.stem(readings, s)
	if err != nil {
		return err
	}
	keys := corpus.formsToJudge(readings, s.Pool)
	labels, err := readLabels(ctx, in.Recipient, in.Labels, keys, readings)
	if err != nil {
		return err
	}
	withhold(readings, labels)
	maps.DeleteFunc(labels, func(_ key, l label) bool { return l.origin == data.Unknown })
	keys = slices.Compact(slices.SortedFunc(slices.Values(slices.AppendSeq(keys, maps.Keys(labels))), key.compare))
	targets, targetsErr := corpus.forms(in.Recipient, keys)
	background, backgroundErr := corpus.forms(in.Recipient, each(corpus.stems, func(stem string) key { return key{word: stem} }))
	if err := cmp.Or(targetsErr, backgroundErr, addGlosses(targets, in.Glosses), showStems(in.Recipient, readings)); err != nil {
		return err
	}
	bridge, err := in.bridge(ctx, s.GlossedIn, targets)
	if err != nil {
		return err
	}
	if bridge != nil {
		out.GlossedIn = bridge.code
		bridge.cross(targets)
	}
	if len(background) == 0 {
		background = targets
	}
	forms := slices.Clone(targets)
	out.Labelled = map[string]int{}
	for i, f := range forms {
		if l, ok := labels[f.unspoken()]; ok {
			forms[i].label = l
			out.Labelled[l.origin]++
		}
	}
	s.noteOrigins(ctx, out.Labelled)
	return errors.Join(out.Readings.write(readings), out.Targets.write(targets), out.Forms.write(forms), out.Background.write(background))
}

// unreadable gives the reason why a word cannot be judged, if there is one.
func unreadable(r lang.Reading) string {
	switch {
	case len(r.Unknown) > 0 && !r.Transcribed:
		return fmt.Sprintf("%q is not in the alphabet", r.Unknown[0])
	case len(r.Sounds) == 0 || len(r.Sounds[0]) == 0:
		return "it has no letters"
	case len(r.Sounds[0]) > maxSounds || len(r.Normal) > maxSounds && len(channel.Letters(nil, r.Normal)) > 2*maxSounds:
		return fmt.Sprintf("it has more than %d sounds", maxSounds)
	}
	return ""
}

// readHeadwords passes over the marks of a question or an exclamation, unless the
// language reads them as letters, as it may a glottal stop or a click.
func readHeadwords(language lang.Language, words []string) ([]lang.Reading, error) {
	const marks = "?!¿¡؟"
	readings, err := language.Read(words)
	for i, r := range readings {
		bare := strings.Trim(words[i], marks)
		if bare == words[i] || bare == "" || !strings.ContainsAny(string(r.Unknown), marks) {
			continue
		}
		again, err := language.Read([]string{bare})
		if err != nil {
			return nil, err
		}
		readings[i] = again[0]
	}
	return readings, err
}

// readList normalises words, and gives a reason for each that cannot be judged.
func readList(language lang.Language, words []data.Word) ([]reading, error) {
	const batchWords = 10_000 // whole readings are large
	readings := make([]reading, 0, len(words))
	for batch := range slices.Chunk(words, batchWords) {
		read, err := readHeadwords(language, each(batch, func(w data.Word) string { return w.Word }))
		if err != nil {
			return nil, err
		}
		for i, r := range read {
			w := batch[i]
			readings = append(readings, reading{
				word: w.Word, normal: r.Normal, stem: r.Normal, roman: r.Roman, sense: senseOf(w.Gloss), id: w.ID, count: w.Count,
				reason: unreadable(r), writing: writing{r.Script, r.Transcribed},
			})
			if len(r.Unknown) > 0 && !r.Transcribed {
				readings[len(readings)-1].pronounce(w.Pronunciation)
			}
		}
	}
	return readings, nil
}

// pronounce reads a word by its transcription, if that is IPA.
func (r *reading) pronounce(transcription string) {
	sounds, unknown := ipa.Segment(transcription)
	if heard := len(new(channel.Broadener).Broad(nil, sounds)); len(unknown) == 0 && 0 < heard && heard <= maxSounds {
		r.spoken, r.roman, r.reason = transcription, transcription, ""
	}
}

// areSentences reports whether most entries are longer than a dictionary's phrases.
func areSentences(words []data.Word) bool {
	const longestPhrase = 5 // words
	long := 0
	for _, w := range words {
		// A transcription with spaces between its sounds is no sentence.
		if n := strings.Count(w.Word, " ") + 1; n > longestPhrase && utf8.RuneCountInString(w.Word) > 3*n {
			long++
		}
	}
	return 2*long > len(words)
}

// senseOf makes a gloss the same however a table spaces it.
func senseOf(gloss string) string { return strings.Join(strings.Fields(gloss), " ") }

func (in prepareInputs) readWords(ctx *sdk.Context, alone bool) ([]reading, error) {
	language, list := in.Recipient, in.Words
	words, err := list.Read()
	if err != nil {
		return nil, err
	}
	readings, err := readList(language, words)
	model, modelErr := in.Learned.read()
	if err := cmp.Or(err, modelErr); err != nil {
		return nil, err
	}
	if alone {
		setAsideUnlearned(readings, model)
	} else {
		setAsideOddScripts(readings)
	}
	foreign := 0
	for i, w := range words {
		switch {
		case readings[i].reason != "":
			foreign++
		case w.Filtered != "":
			readings[i].reason = "filtered: " + w.Filtered
		}
	}
	name := language.Info().Name
	if areSentences(words) {
		ctx.Warnf("most of the words are whole sentences; running text goes in corpus, not in words")
	}
	if foreign == len(words) {
		return nil, list.Errorf(0, "has no words in the alphabet of %s", name)
	}
	if foreign > 0 {
		ctx.Warnf("%d of %d words cannot be read as %s, and are unknown", foreign, len(words), name)
	}
	return readings, nil
}
