package borrowing

import (
	"context"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
)

// compareLanguages finds the cognate sets and the donors' relatives, if any answer draws on them.
func (d *detector) compareLanguages(ctx context.Context) error {
	needed := !d.labelled() || d.wants(Prior) || d.wants(Neighbours)
	possible := cognate.SharesConcept(d.Descent.Words) && cognate.CheckSize(d.Descent.Words) == nil
	if !needed || !possible {
		return nil
	}
	prior, err := cognate.Embedded()
	if err != nil {
		return err
	}
	d.cognates, err = prior.Analyse(ctx, d.Descent)
	if err != nil {
		return err
	}
	d.result = Result{Cognates: d.cognates, Related: map[string][]string{}, Doubtful: map[string][]string{}}
	for _, donor := range d.Donors {
		for language := range d.byLanguage {
			if name := d.name(language); !d.lends[language] && d.cognates.Related(name, donor) {
				d.relate(name, donor)
			}
		}
	}
	return nil
}

// relate records a language that seems to be of a donor's family. Without basic concepts
// a relative cannot be told from a heavy borrower, so an estimate then counts for nothing.
func (d *detector) relate(language, donor string) {
	given := !slices.Contains(d.cognates.Estimated, language) && !slices.Contains(d.cognates.Estimated, donor)
	switch related, known := d.Related(language, donor); {
	case given, d.cognates.FromBasic, related:
		d.result.Related[donor] = append(d.result.Related[donor], language)
	case !known:
		d.result.Doubtful[donor] = append(d.result.Doubtful[donor], language)
	}
}

// answerUnsupervised judges every word without labels. It relies on the list's cognate sets to
// tell inherited resemblances from borrowed ones.
func (d *detector) answerUnsupervised(v predictions) []Answer {
	answers := make([]Answer, len(d.words))
	for language, words := range d.byLanguage {
		if d.lends[language] {
			continue
		}
		probabilities := make([]float64, len(words))
		for k, i := range words {
			if d.hasDonors() {
				answers[i] = d.fromDonors(i, v.unrelated[i])
			} else {
				answers[i] = d.fromAnywhere(i, v.unrelated[i].loan)
			}
			probabilities[k] = answers[i].Probability
		}
		threshold := bestThreshold(probabilities)
		for _, i := range words {
			answers[i].Borrowed = answers[i].Probability >= threshold
		}
	}
	return answers
}

// fromAnywhere takes a word for a loan if it looks foreign, or breaks the pattern of inheritance.
func (d *detector) fromAnywhere(word int, foreign float64) Answer {
	if d.cognates == nil || d.cognates.Loans[word].Probability < cognate.LikelyLoan {
		return Answer{Probability: foreign}
	}
	found := d.cognates.Loans[word]
	a := Answer{Probability: foreign + (1-foreign)*found.Probability}
	if found.Source >= 0 {
		a.Source = d.source(found.Source)
	}
	return a
}

// fromDonors returns the likelier of two sources: the unrelated donor that the detector
// predicts, and a related donor by the cognate sets.
func (d *detector) fromDonors(word int, v prediction) Answer {
	a := Answer{Probability: v.lent, Source: v.Source}
	for _, j := range d.sameConcept(word) {
		if !slices.Contains(d.result.Related[d.words[j].Language], d.words[word].Language) {
			continue
		}
		if p := d.cognates.Borrowed(word, j); p > a.Probability {
			a = Answer{Probability: p, Source: d.source(j)}
		}
	}
	return a
}

func (l *list) source(word int) Source {
	return Source{Donor: l.words[word].Language, Etymon: l.words[word].Spelling, Listed: true, Word: word}
}
