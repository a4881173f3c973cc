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

// A lender is a donor with its words.
type lender struct {
	name    string
	entries []match.Entry
	// spelt has the words of a donor of the list by their spelling.
	spelt map[string][]int
}

func (d *detector) lenders() (all []lender) {
	for language, words := range d.byLanguage {
		if !d.lends[language] {
			continue
		}
		l := lender{name: d.name(language), spelt: map[string][]int{}}
		for _, i := range words {
			w := d.words[i]
			l.spelt[w.Spelling] = append(l.spelt[w.Spelling], i)
			l.entries = append(l.entries, match.Entry{Word: w.Spelling, Sounds: [][]string{w.sounds()}, Headword: true, Gloss: w.Gloss})
		}
		all = append(all, l)
	}
	for _, code := range slices.Sorted(maps.Keys(d.Lexicons)) {
		all = append(all, lender{name: code, entries: d.Lexicons[code]})
	}
	return all
}

func (d *detector) hasDonors() bool { return len(d.Donors)+len(d.Lexicons) > 0 }

// A verdict is what package loan makes of a word, without any label.
type verdict struct {
	// loan is the probability of a loan from anywhere, and lent of one from the donors.
	loan, lent float64
	Source
	// evidence is that on the word's language, and on its likeliest donor. The word is at place.
	evidence [2]evidence.Table
	place    int
}

// verdicts holds one for each word, against two sets of donors. A likeness to a
// relative is no sign of a loan, until labels show what it is worth.
type verdicts struct{ unrelated, all []verdict }

// consult prepares each recipient, and has it judged if any answer draws on that.
func (d *detector) consult(ctx context.Context) (verdicts, error) {
	v, lenders := verdicts{make([]verdict, len(d.words)), make([]verdict, len(d.words))}, d.lenders()
	return v, d.each(ctx, len(d.byLanguage), func(language int) error {
		if d.lends[language] {
			return nil
		}
		d.prepareRecipient(language)
		if !d.hasDonors() && d.labelled() && !d.wants(Prior) {
			return nil
		}
		all, err := d.match(ctx, language, lenders)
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
	lender
	found loan.Donor
}

func (d *detector) match(ctx context.Context, language int, lenders []lender) (all []matched, err error) {
	recipient := d.recipients[language]
	for _, l := range lenders {
		// The list says which words mean the same, whatever language names its concepts.
		in := match.Input{Entries: l.entries, GlossLanguage: l.spelt == nil && l.name == "eng", Translations: map[string][]match.Translation{}}
		for k, i := range d.byLanguage[language] {
			spelling := recipient.Words[k].Spelling
			for _, j := range d.sameConcept(i) {
				if d.words[j].Language == l.name {
					in.Translations[spelling] = append(in.Translations[spelling], match.Translation{Word: d.words[j].Spelling, Confidence: 1})
				}
			}
		}
		m := matched{l, loan.Donor{Code: l.name}}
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

// judge fills in the verdicts on the words of one language.
func (d *detector) judge(language int, donors []matched, verdicts []verdict) error {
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
		v := verdict{loan: 1 - p[0], lent: floats.Sum(p[1 : 1+len(donors)]), place: k}
		if len(donors) > 0 {
			best := floats.MaxIdx(p[1 : 1+len(donors)])
			v.Source = d.locate(donors[best].lender, decision.Etymons(k, best), i)
			v.evidence = [2]evidence.Table{judgement.Evidence[0], judgement.Evidence[1+best]}
		}
		verdicts[i] = v
	}
	return nil
}

// locate finds a word's likeliest etymon in the list, under the word's own concept if it is there.
func (l *list) locate(donor lender, etymons []loan.Etymon, word int) Source {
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

// donorColumns is the evidence [Donor]: the verdicts with their own evidence, and
// how often the other languages seem to borrow the concept.
func (l *list) donorColumns(verdicts []verdict) (t evidence.Table) {
	n := len(verdicts)
	t = newTable(n, Donor, "lent", "loan", "lent_elsewhere")
	for i, v := range verdicts {
		if l.lends[l.language[i]] {
			continue
		}
		var elsewhere tally
		for _, j := range l.sameConcept(i) {
			if l.language[j] != l.language[i] && !l.lends[l.language[j]] {
				elsewhere.loans += verdicts[j].lent
				elsewhere.all++
			}
		}
		row{t, i}.set(0, logit(v.lent), logit(v.loan), logit(elsewhere.share(0, 1)))
	}
	columns := map[string][]float32{}
	for i, v := range verdicts {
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
