package borrowing

import (
	"context"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
)

// A donorLexicon is a donor with its words.
type donorLexicon struct {
	name    string
	entries []match.Entry
	// spelt has the words of a donor of the list by their spelling.
	spelt map[string][]int
}

func (d *detector) donorLexicons() (all []donorLexicon) {
	for language, words := range d.byLanguage {
		if !d.lends[language] {
			continue
		}
		l := donorLexicon{name: d.name(language), spelt: map[string][]int{}}
		for _, i := range words {
			w := d.words[i]
			l.spelt[w.Spelling] = append(l.spelt[w.Spelling], i)
			l.entries = append(l.entries, match.Entry{Word: w.Spelling, Sounds: [][]string{w.sounds()}, Headword: true, Gloss: w.Gloss})
		}
		all = append(all, l)
	}
	for _, code := range slices.Sorted(maps.Keys(d.Lexicons)) {
		all = append(all, donorLexicon{name: code, entries: d.Lexicons[code]})
	}
	return all
}

func (d *detector) hasDonors() bool { return len(d.Donors)+len(d.Lexicons) > 0 }

// A prediction is the loanword detector's answer for a word, without any label.
type prediction struct {
	// loan is the probability of a loan from anywhere, and lent that of a loan from one of the
	// donors.
	loan, lent float64
	Source
	// evidence holds the detector's features for all words of this word's language: those that
	// involve no donor, and those of its likeliest donor. place is the word's row in both.
	evidence [2]evidence.Table
	place    int
}

// predictions holds two for each word: against the unrelated donors, and against all. A word
// that resembles a related donor's may be inherited, so the second serves only as a feature,
// whose weight is learned from labels.
type predictions struct{ unrelated, all []prediction }

// predictAll prepares each recipient, and runs the loanword detector on it unless no trial
// needs that.
func (d *detector) predictAll(ctx context.Context) (predictions, error) {
	v, donorLexicons := predictions{make([]prediction, len(d.words)), make([]prediction, len(d.words))}, d.donorLexicons()
	return v, d.each(ctx, len(d.byLanguage), func(language int) error {
		if d.lends[language] {
			return nil
		}
		d.prepareRecipient(language)
		if !d.hasDonors() && d.labelled() && !d.wants(Prior) {
			return nil
		}
		all, err := d.match(ctx, language, donorLexicons)
		if err != nil {
			return err
		}
		unrelated := slices.DeleteFunc(slices.Clone(all), func(m matched) bool {
			return slices.Contains(d.result.Related[m.name], d.name(language))
		})
		if err := d.judge(language, unrelated, v.unrelated); err != nil {
			return err
		}
		if len(unrelated) < len(all) && d.labelled() {
			return d.judge(language, all, v.all)
		}
		for _, i := range d.byLanguage[language] {
			v.all[i] = v.unrelated[i]
		}
		return nil
	})
}

func (l *list) prepareRecipient(language int) {
	var words []match.Word
	for _, w := range pick(l.words, l.byLanguage[language]) {
		words = append(words, match.Word{Spelling: strings.ToLower(w.Spelling), Sounds: w.sounds(), Gloss: w.Gloss})
	}
	l.recipients[language] = match.NewList(words, nil)
}

// matched is a donor with its matches in one recipient.
type matched struct {
	donorLexicon
	found loan.Donor
}

func (d *detector) match(ctx context.Context, language int, donorLexicons []donorLexicon) (all []matched, err error) {
	recipient := d.recipients[language]
	for _, l := range donorLexicons {
		// The list says which words mean the same, whatever language names its concepts.
		in := match.Input{Lexicon: match.NewLexicon(recipient.Recipient, l.entries), GlossLanguage: l.spelt == nil && l.name == "eng", Translations: map[string][]match.Translation{}}
		for k, i := range d.byLanguage[language] {
			spelling := recipient.Words[k].Spelling
			for _, j := range d.sameConcept(i) {
				if d.words[j].Language == l.name {
					in.Translations[spelling] = append(in.Translations[spelling], match.Translation{Word: d.words[j].Spelling, Confidence: 1})
				}
			}
		}
		m := matched{l, loan.Donor{Code: l.name, Borrower: d.Borrower(d.name(language), l.name)}}
		if l.spelt == nil { // No cognate sets can speak for a donor outside the list.
			m.found.Related, _ = d.Related(d.name(language), l.name)
		}
		threads := max(d.Threads/(len(d.byLanguage)-len(d.Donors)), 1)
		m.found.Donor, err = match.Find(ctx, recipient, in, d.Prior.Substitutions, threads)
		if err != nil {
			return nil, err
		}
		all = append(all, m)
	}
	return all, nil
}

// judge fills in the predictions on the words of one language.
func (d *detector) judge(language int, donors []matched, predictions []prediction) error {
	found := make([]loan.Donor, len(donors))
	for k, m := range donors {
		found[k] = m.found
	}
	judgement := d.Prior.Judge(d.recipients[language], found)
	decision, err := judgement.Decide(nil, loan.Given{})
	if err != nil {
		return err
	}
	for k, i := range d.byLanguage[language] {
		p := decision.Probabilities[k]
		v := prediction{loan: 1 - p[0], lent: floats.Sum(p[1 : 1+len(donors)]), place: k}
		if len(donors) > 0 {
			best := floats.MaxIdx(p[1 : 1+len(donors)])
			v.Source = d.locate(donors[best].donorLexicon, decision.Etymons(k, best), i)
			v.evidence = [2]evidence.Table{judgement.Evidence[0], judgement.Evidence[1+best]}
		}
		predictions[i] = v
	}
	return nil
}

// locate finds a word's likeliest etymon in the list, under the word's own concept if it is there.
func (l *list) locate(donor donorLexicon, etymons []loan.Etymon, word int) Source {
	if len(etymons) == 0 {
		return Source{Donor: donor.name}
	}
	s := Source{Donor: donor.name, Etymon: etymons[0].Word}
	for _, i := range donor.spelt[s.Etymon] {
		if !s.Listed || l.concept[i] == l.concept[word] {
			s.Listed, s.Word = true, i
		}
	}
	return s
}

// donorColumns is the evidence [Donor]: the predictions with their own evidence, and
// how often the other languages seem to borrow the concept.
func (l *list) donorColumns(predictions []prediction) (t evidence.Table) {
	n := len(predictions)
	t = newTable(n, Donor, "lent", "loan", "lent_elsewhere")
	for i, v := range predictions {
		if l.lends[l.language[i]] {
			continue
		}
		var elsewhere tally
		for _, j := range l.sameConcept(i) {
			if l.language[j] != l.language[i] && !l.lends[l.language[j]] {
				elsewhere.loans += predictions[j].lent
				elsewhere.all++
			}
		}
		row{t, i}.set(0, logit(v.lent), logit(v.loan), logit(elsewhere.share(0, 1)))
	}
	columns := map[string][]float32{}
	for i, v := range predictions {
		for _, table := range v.evidence {
			for _, c := range table {
				if columns[c.Name] == nil {
					t = append(t, newTable(n, Donor, c.Name)...)
					columns[c.Name] = t[len(t)-1].Values
				}
				columns[c.Name][i] = c.Values[v.place]
			}
		}
	}
	return t
}
