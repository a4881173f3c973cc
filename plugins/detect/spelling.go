package detect

import (
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/editdist"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
	"github.com/etymon-nlp/etymon/plugins/lib/ngram"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

type spellingSettings struct {
	Lambda float64 `min:"0" max:"1" doc:"The donor's weight in the hybrid character model."`
}

type spellingInputs struct {
	Recipient   lang.Language               `doc:"The borrowing language."`
	Donor       lang.Language               `doc:"The lending language."`
	Background  Forms                       `doc:"The output background of loan_forms, which shows what the recipient's words are usually like."`
	Candidates  data.Candidates             `doc:"Donor words of like meaning, as from cle_candidates."`
	Respellings map[string]data.Predictions `doc:"Those donor words in the recipient's letters, from transliterate or transduce. Each key names columns of evidence."`
	Pairs       []data.Pairs                `etymon:",optional" doc:"The pairs that the respelling was learned from. Their words get no evidence, since it would overstate how well other words match."`
}

type spellingOutputs struct {
	Evidence data.Evidence `doc:"For each way of respelling, the PRED similarity, the best candidate's score and the hybrid model's log-ratio."`
	Etymons  Etymons       `doc:"Each word's nearest candidate."`
}

// Spelling is the stage "loan_spelling".
var Spelling = sdk.Define("loan_spelling", `Compare words with their translations, respelt in the recipient's letters.

These are the features of Mi et al. (2018): the position-related edit distance
(PRED), which lets a word have suffixes, and a hybrid of the two languages'
character models.`,
	spellingSettings{Lambda: 0.5}, compareSpellings)

func compareSpellings(_ *sdk.Context, s spellingSettings, in spellingInputs, out *spellingOutputs) error {
	candidates, err := in.candidates()
	if err != nil {
		return err
	}
	background, err := in.Background.read()
	if err != nil {
		return err
	}
	code, words := in.Donor.Info().Code, slices.Sorted(maps.Keys(candidates))
	table := data.Features{Rows: each(words, func(word string) data.FeatureRow { return data.FeatureRow{Word: word} })}
	own := letterModel(each(background, func(f form) []rune { return []rune(f.word) }))
	var etymons []etymon
	for _, name := range slices.Sorted(maps.Keys(in.Respellings)) {
		respelt, all, err := readRespellings(in.Recipient, in.Respellings[name])
		if err != nil {
			return err
		}
		foreign := letterModel(all)
		table.Names = append(table.Names, columnsOf(code, []string{"spelling_pred_" + name, "spelling_score_" + name, "spelling_hybrid_" + name})...)
		for i, word := range words {
			letters := []rune(word)
			nearest, similarity := nearestRespelling(letters, candidates[word], respelt)
			if similarity > 0 {
				etymons = append(etymons, etymon{word: word, donor: code, source: nearest.Candidate, score: similarity})
			}
			hybrid := s.hybrid(foreign.LogProb(letters) - own.LogProb(letters))
			table.Rows[i].Values = append(table.Rows[i].Values, similarity, nearest.Score, round(hybrid))
		}
	}
	return errors.Join(out.Evidence.Write(table), out.Etymons.write(etymons))
}

// hybrid is equations 6 and 7 of the paper, as log-ratios to the recipient's model.
func (s spellingSettings) hybrid(donor float64) float64 {
	if donor >= 0 {
		return donor
	}
	return evidence.LogRatio(1 - s.Lambda + s.Lambda*math.Exp(donor))
}

func letterModel(words [][]rune) *ngram.Model {
	return ngram.Train(words, ngram.Options{Order: 3, Vocabulary: 100})
}

// A candidate is known to the respellings by its letters, if loan_letters prepared it, or else as it is written.
type candidate struct {
	data.Candidate
	letters string
}

// candidates returns those of each normalised word that is not among the pairs.
func (in spellingInputs) candidates() (map[string][]candidate, error) {
	list, err := readCandidates(in.Recipient, in.Candidates)
	if err != nil {
		return nil, err
	}
	letters, err := inLetters(in.Donor, each(list, func(c data.Candidate) string { return c.Candidate }))
	if err != nil {
		return nil, err
	}
	byWord := map[string][]candidate{}
	for i, c := range list {
		byWord[c.Word] = append(byWord[c.Word], candidate{c, letters[i]})
	}
	for _, file := range in.Pairs {
		pairs, err := file.Read()
		if err != nil {
			return nil, err
		}
		taught, err := in.Recipient.Normalise(each(pairs, func(p data.Pair) string { return p.Target }))
		if err != nil {
			return nil, err
		}
		for _, word := range taught {
			delete(byWord, word)
		}
	}
	return byWord, nil
}

// readRespellings returns the normalised respellings of each donor word, and the
// first of each.
func readRespellings(recipient lang.Language, file data.Predictions) (bySource map[string][][]rune, first [][]rune, err error) {
	predictions, err := file.Read()
	if err != nil {
		return nil, nil, err
	}
	targets, err := recipient.Normalise(each(predictions, func(p data.Prediction) string { return p.Target }))
	bySource = map[string][][]rune{}
	for i, target := range targets {
		p := predictions[i]
		bySource[p.Source] = append(bySource[p.Source], []rune(target))
		if p.Rank == 1 {
			first = append(first, []rune(target))
		}
	}
	return bySource, first, err
}

// nearestRespelling measures similarity as the letters of a respelling less twice
// its PRED, so that, as in the paper, it is 0 once half the letters differ.
func nearestRespelling(word []rune, candidates []candidate, respelt map[string][][]rune) (nearest data.Candidate, similarity float64) {
	for _, c := range candidates {
		for _, letters := range slices.Concat(respelt[c.letters], respelt[c.Candidate.Candidate]) {
			if s := float64(len(letters) - 2*editdist.PRED(word, letters)); s > similarity {
				nearest, similarity = c.Candidate, s
			}
		}
	}
	return nearest, similarity
}
