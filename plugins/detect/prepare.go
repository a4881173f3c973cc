package detect

import (
	"errors"
	"fmt"
	"slices"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type prepareSettings struct {
	Donors []string `etymon:",required" doc:"The ISO 639-3 codes of the donors."`
	Stem   bool     `doc:"Whether an inflected word is judged by its stem. Turn it off for a list of headwords."`
	Pool   int      `min:"0" doc:"If no word is labelled as native, this many of the corpus's commonest stems are judged too, to learn from."`
}

type prepareInputs struct {
	Recipient  lang.Language `doc:"The borrowing language."`
	Words      data.Words    `doc:"The words to judge."`
	Labels     []data.Labels `etymon:",optional" doc:"Words of known origin. Of several files the later wins."`
	Vocabulary data.Words    `etymon:",optional" doc:"The words of a corpus with their counts. They show what is usual in the language, and which stems exist."`
	Background Forms         `etymon:",optional" doc:"The background of a saved model."`
}

type prepareOutputs struct {
	Readings   Readings         `doc:"Each word as given, with its stem or the reason why it cannot be judged."`
	Targets    Forms            `doc:"The distinct forms to judge, without labels."`
	Natives    Forms            `doc:"The forms labelled as native."`
	Loans      Forms            `doc:"The forms labelled as borrowed."`
	Slices     map[string]Forms `keys:"donors" doc:"For each donor, the forms labelled as its loans."`
	Forms      Forms            `doc:"The targets and all labelled forms."`
	Background Forms            `doc:"The stems of the corpus, or else of the words and the native labels: the language at large."`
	Labelled   map[string]int   `doc:"How many forms have each origin as their label."`
}

// Prepare is the stage "loan_forms".
var Prepare = sdk.Define("loan_forms", `Read the words to judge and the labels, and part the labels by donor.

It finds each word's stem and sounds, and how likely those sounds are in the
language at large. A word outside the language's alphabet, or one that a filter
removed, is set aside as unknown, and is never learned from. What it writes for
one donor does not depend on another donor's labels.`,
	prepareSettings{Stem: true, Pool: 4000}, prepare)

// maxSounds is far above the length of any stem.
const maxSounds = 40

func prepare(ctx *sdk.Context, s prepareSettings, in prepareInputs, out *prepareOutputs) error {
	if code := in.Recipient.Info().Code; slices.Contains(s.Donors, code) {
		return sdk.ArgErrorf("donors", "%s is the recipient, and cannot be its own donor", code)
	}
	saved, err := in.Background.read()
	if err != nil {
		return err
	}
	in.Recipient = withLength(in.Recipient, saved)
	labelled, withheld, err := readLabels(ctx, in.Recipient, in.Labels)
	if err != nil {
		return err
	}
	readings, err := readWords(ctx, in.Recipient, in.Words)
	if err != nil {
		return err
	}
	natives := slices.DeleteFunc(slices.Clone(labelled), func(f form) bool { return f.origin != data.Native })
	var savedChance func() chanceModels
	if len(saved) > 0 {
		savedChance = aside(func() chanceModels { return learnChance(saved) })
	}
	background, err := in.stem(readings, natives, saved, s.Stem)
	if err != nil {
		return err
	}
	withhold(readings, withheld, byWord(labelled))
	if err := showStems(in.Recipient, readings); err != nil {
		return err
	}
	corpus := byWord(background)
	words := formsToJudge(readings, corpus)
	if len(natives) == 0 {
		// There is then only the language at large to learn from.
		words = append(words, each(background[:min(len(background), s.Pool)], func(f form) string { return f.word })...)
	}
	targets, err := sound(in.Recipient, sortedSet(words))
	if err != nil {
		return err
	}
	if len(saved) > 0 {
		describe(savedChance(), corpus, targets, labelled)
		err = handOn(in.Background.File, out.Background.File)
	} else {
		describe(learnChance(background), corpus, background, targets, labelled)
		err = out.Background.write(background)
	}

	loans := map[string][]form{}
	for _, f := range labelled {
		loans[f.origin] = append(loans[f.origin], f)
	}
	err = errors.Join(err, s.checkOrigins(ctx, loans))
	for donor, slice := range out.Slices {
		err = errors.Join(err, slice.write(loans[donor]))
	}
	out.Labelled = map[string]int{}
	for origin, forms := range loans {
		out.Labelled[origin] = len(forms)
	}
	return errors.Join(err,
		out.Readings.write(readings), out.Targets.write(targets),
		out.Forms.write(distinct(slices.Concat(targets, labelled))), out.Natives.write(loans[data.Native]),
		out.Loans.write(slices.DeleteFunc(labelled, func(f form) bool { return f.origin == data.Native })))
}

// unreadable gives the reason why a word cannot be judged, if there is one.
func unreadable(r lang.Reading) string {
	switch {
	case len(r.Unknown) > 0:
		return fmt.Sprintf("%q is not in the alphabet", r.Unknown[0])
	case len(r.Sounds) == 0 || len(r.Sounds[0]) == 0:
		return "it has no letters"
	case len(r.Sounds[0]) > maxSounds:
		return fmt.Sprintf("it has more than %d sounds", maxSounds)
	}
	return ""
}

// readList normalises words, and gives a reason for each that cannot be judged. A
// language may have several scripts, but among words in one of them, a word in
// another is a quotation or an abbreviation.
func readList(language lang.Language, words []data.Word) (normal, reasons []string, err error) {
	const batchWords = 10_000 // whole readings are large
	var scripts []string
	counts := map[string]int{}
	for batch := range slices.Chunk(words, batchWords) {
		readings, err := language.Read(each(batch, func(w data.Word) string { return w.Word }))
		if err != nil {
			return nil, nil, err
		}
		for _, r := range readings {
			normal, reasons, scripts = append(normal, r.Normal), append(reasons, unreadable(r)), append(scripts, r.Script)
			counts[r.Script]++
		}
	}
	for i, script := range scripts {
		if reasons[i] == "" && script != "" && 4*counts[script] < counts[""] {
			reasons[i] = "it is in " + script + " letters, unlike most of the words"
		}
	}
	return normal, reasons, nil
}

// sound returns a form for each word that can be read.
func sound(language lang.Language, words []string) ([]form, error) {
	readings, err := language.Read(words)
	var forms []form
	for i, r := range readings {
		if unreadable(r) == "" {
			forms = append(forms, form{word: words[i], sounds: spoken(r)})
		}
	}
	return forms, err
}

func readWords(ctx *sdk.Context, language lang.Language, list data.Words) ([]reading, error) {
	words, err := list.Read()
	if err != nil {
		return nil, err
	}
	normal, reasons, err := readList(language, words)
	if err != nil {
		return nil, err
	}
	readings, foreign := make([]reading, len(words)), 0
	for i, w := range words {
		readings[i] = reading{word: w.Word, normal: normal[i], stem: normal[i], count: w.Count, reason: reasons[i]}
		switch {
		case readings[i].reason != "":
			foreign++
		case w.Filtered != "":
			readings[i].reason = "filtered: " + w.Filtered
		}
	}
	name := language.Info().Name
	if foreign == len(words) {
		return nil, list.Errorf(0, "has no words in the alphabet of %s", name)
	}
	if foreign > 0 {
		ctx.Warnf("%d of %d words cannot be read as %s, and are unknown", foreign, len(words), name)
	}
	return readings, nil
}
