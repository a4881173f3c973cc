package detect

import (
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/adapt"
	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type meaningSettings struct {
	Confident float64 `doc:"A pair is listed in pairs if it is this many nats likelier than chance."`
}

type meaningInputs struct {
	Recipient  lang.Language              `doc:"The borrowing language."`
	Donor      lang.Language              `doc:"The lending language."`
	Adaptation Adaptation                 `doc:"Its sound changes, from loan_sounds."`
	Background Forms                      `doc:"The recipient's words at large, from loan_forms."`
	Candidates map[string]data.Candidates `doc:"Donor words of like meaning, as from cle_candidates or word_align. Each key names a column of evidence."`
}

type meaningOutputs struct {
	Evidence data.Evidence `doc:"How much likelier each word is as a loan of one of its candidates than by chance."`
	Etymons  Etymons       `doc:"The candidates that sound like their word."`
	Pairs    data.Pairs    `doc:"The surest pairs of donor word and loan, to learn a transliteration from."`
	Found    int           `doc:"How many pairs there are."`
}

// Meaning is the stage "loan_meaning".
var Meaning = sdk.Define("loan_meaning", `Find the words that sound like their own translations.

Few words match any of their few translations by chance, so this is the
strongest evidence there is, though only words of the parallel text have it.`,
	meaningSettings{Confident: 5}, weighMeanings)

func weighMeanings(ctx *sdk.Context, s meaningSettings, in meaningInputs, out *meaningOutputs) error {
	donor, err := in.Adaptation.read()
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(in.Candidates))
	senses, sounds, err := readSenses(in.Recipient, in.Donor, each(names, func(name string) data.Candidates { return in.Candidates[name] }))
	if err != nil {
		return err
	}
	background, err := in.Background.read()
	if err != nil {
		return err
	}
	forms, err := sound(withLength(in.Recipient, background), slices.Sorted(maps.Keys(senses)))
	if err != nil {
		return err
	}
	describe(learnChance(background), byWord(background), forms)
	var channels [adapt.Folds]*editdist.Model
	channel := donor.Channels(phoneticCost)
	for fold := range channels {
		channels[fold] = channel(fold)
	}

	code := in.Donor.Info().Code
	evidence := data.Features{Names: columnsOf(code, each(names, func(name string) string { return "meaning_" + name }))}
	var etymons []etymon
	var pairs []data.Pair
	for i, f := range forms {
		if err := ctx.Err(); err != nil {
			return err
		}
		ctx.Progress(i, len(forms))
		found := weighSenses(channels[adapt.Fold(f.word)], f, senses[f.word], sounds, len(names))
		evidence.Rows = append(evidence.Rows, data.FeatureRow{Word: f.word, Values: each(found.values, round)})
		for _, e := range found.etymons {
			if e.donor = code; e.score >= s.Confident {
				pairs = append(pairs, data.Pair{Source: e.source, Target: f.word})
			}
			etymons = append(etymons, e)
		}
	}
	out.Found = len(pairs)
	ctx.Notef("%d of %d words sound much like one of their translations", len(pairs), len(forms))
	return errors.Join(out.Evidence.Write(evidence), out.Etymons.write(etymons), out.Pairs.Write(pairs))
}

// readCandidates returns candidates with their words normalised.
func readCandidates(recipient lang.Language, file data.Candidates) ([]data.Candidate, error) {
	candidates, err := file.Read()
	if err != nil {
		return nil, err
	}
	words, err := recipient.Normalise(each(candidates, func(c data.Candidate) string { return c.Word }))
	for i, word := range words {
		candidates[i].Word = word
	}
	return candidates, err
}

// A sense is a donor word that may mean what a word means, with its score in
// each list of candidates.
type sense struct {
	source string
	scores []float64
}

// readSenses returns the senses of each normalised word, and the sounds of each
// donor word.
func readSenses(recipient, donor lang.Language, lists []data.Candidates) (map[string][]sense, map[string][][]string, error) {
	senses, sounds := map[string][]sense{}, map[string][][]string{}
	for column, list := range lists {
		candidates, err := readCandidates(recipient, list)
		if err != nil {
			return nil, nil, err
		}
		for _, c := range candidates {
			own := senses[c.Word]
			at := slices.IndexFunc(own, func(s sense) bool { return s.source == c.Candidate })
			if at < 0 {
				at, own = len(own), append(own, sense{c.Candidate, make([]float64, len(lists))})
			}
			// A cosine is no probability, so the rank spreads it as one.
			own[at].scores[column] = max(own[at].scores[column], c.Score/float64(c.Rank))
			senses[c.Word], sounds[c.Candidate] = own, nil
		}
	}
	sources := slices.Sorted(maps.Keys(sounds))
	readings, err := donor.Read(sources)
	for i, r := range readings {
		if unreadable(r) == "" {
			sounds[sources[i]] = r.Sounds
		}
	}
	return senses, sounds, err
}

func weighSenses(channel *editdist.Model, f form, senses []sense, sounds map[string][][]string, columns int) finding {
	found := finding{values: make([]float64, columns)}
	for _, s := range senses {
		if len(sounds[s.source]) == 0 {
			continue
		}
		nearest := adapt.Nearest(channel, sounds[s.source], f.sounds)
		fit := -channel.Cost(nearest, f.sounds) - f.chance
		for column, score := range s.scores {
			found.values[column] = adapt.LogAdd(found.values[column], fit+math.Log(score))
		}
		if score := fit + math.Log(slices.Max(s.scores)); score > -3 {
			alignment := showAlignment(channel.Align(nearest, f.sounds))
			found.etymons = append(found.etymons, etymon{word: f.word, source: s.source, score: score, alignment: alignment})
		}
	}
	return found
}
