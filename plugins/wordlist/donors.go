package wordlist

import (
	"encoding/json"
	"io"
	"maps"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"github.com/etymon-nlp/etymon/plugins/lib/borrowing"
	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

// A judge puts a word list to the loanword detector, one language at a time.
type judge struct {
	ctx    *sdk.Context
	in     detectInputs
	forms  []form
	heard  []form   // the same, with spellings read as sounds
	listed []string // the donors that are in the list
	donors []donor  // those of the list, and then the others
}

type donor struct {
	name    string
	entries []match.Entry
	// A donor of the list has its forms by concept and by spelling.
	forms, spelt map[string][]int
}

// A source is a donor's word. It has an id if it is in the list.
type source struct{ donor, etymon, etymonID string }

func (f form) asSource() source { return source{f.Language, f.Spelling, f.id} }

// A verdict is what the detector makes of a word, without any label.
type verdict struct {
	// loan is the probability of a loan from anywhere, and lent of one from the donors.
	loan, lent float64
	source
	columns map[string]float32 // its evidence
}

func (j *judge) gatherDonors() error {
	for _, name := range j.listed {
		d := donor{name: name, forms: map[string][]int{}, spelt: map[string][]int{}}
		for i, f := range j.heard {
			if sounds := soundsOf(f.Segments); f.Language == name && len(sounds) > 0 {
				d.forms[f.Concept], d.spelt[f.Spelling] = append(d.forms[f.Concept], i), append(d.spelt[f.Spelling], i)
				d.entries = append(d.entries, match.Entry{Word: f.Spelling, Sounds: [][]string{sounds}, Headword: true, Gloss: f.meaning()})
			}
		}
		if d.entries == nil {
			return sdk.ArgErrorf("donor", "the word list has no words of %q", name)
		}
		j.donors = append(j.donors, d)
	}
	for _, code := range slices.Sorted(maps.Keys(j.in.Lexicons)) {
		words, err := j.in.Lexicons[code].Read()
		if err != nil {
			return err
		}
		if len(words) == 0 {
			return sdk.ArgErrorf("lexicons", "that of %s has no words", code)
		}
		d := donor{name: code}
		for _, word := range words {
			d.entries = append(d.entries, match.Entry(word))
		}
		j.donors = append(j.donors, d)
	}
	return nil
}

// soundsOf leaves out the boundaries and the tones, which lexicons seldom mark.
func soundsOf(segments []string) []string {
	return slices.DeleteFunc(slices.Clone(segments), func(segment string) bool {
		f, _ := ipa.Describe(segment)
		return segment == boundary || f.Type == ipa.Tone
	})
}

// checkConcepts refuses a list whose words can be matched with a donor's neither by meaning nor by labels.
func (j *judge) checkConcepts(learns bool) error {
	for _, d := range j.donors[:len(j.listed)] {
		switch {
		case slices.ContainsFunc(j.forms, func(f form) bool { return f.Language != d.name && f.Concept != "" && d.forms[f.Concept] != nil }):
		case learns:
			j.ctx.Warnf("No word has a concept in common with the donor's, which is the best evidence of a loan.")
		case !slices.ContainsFunc(j.forms, func(f form) bool { return f.Concept != "" }):
			return sdk.ArgErrorf("forms", "the list has too few labels and no concept column, so its words cannot be matched with the donor's")
		default:
			return sdk.ArgErrorf("forms", "the list has too few labels, and no word has a concept in common with the donor's; write each concept alike in every language")
		}
	}
	return nil
}

func (j *judge) prior() (*loan.Prior, error) {
	if !j.in.Prior.Given() {
		return loan.World(), nil
	}
	p, err := data.Decode(j.in.Prior, func(r io.Reader) (p loan.Prior, err error) {
		err = json.NewDecoder(r).Decode(&p)
		return p, err
	})
	if err == nil && (!p.First.Fits() || !p.Second.Fits()) {
		err = j.in.Prior.Errorf(0, "is not a prior of the loanword detector")
	}
	return &p, err
}

// recipients lists the forms of each language that is no donor.
func (j *judge) recipients() [][]int {
	languages := groupBy(len(j.forms), func(i int) string { return j.forms[i].Language })
	return slices.DeleteFunc(languages, func(words []int) bool { return slices.Contains(j.listed, j.forms[words[0]].Language) })
}

// consult returns a verdict on each form, against the donors that are not skipped for its language.
func (j *judge) consult(skip func(language, donor string) bool) ([]verdict, error) {
	prior, err := j.prior()
	if err != nil {
		return nil, err
	}
	verdicts, recipients := make([]verdict, len(j.forms)), j.recipients()
	var group errgroup.Group
	group.SetLimit(j.ctx.Threads())
	for _, words := range recipients {
		language := j.forms[words[0]].Language
		donors := slices.DeleteFunc(slices.Clone(j.donors), func(d donor) bool { return skip(language, d.name) })
		words = slices.DeleteFunc(words, func(i int) bool { return len(soundsOf(j.heard[i].Segments)) == 0 })
		if len(words) > 0 {
			group.Go(func() error {
				return j.consultOn(prior, words, donors, verdicts, max(j.ctx.Threads()/len(recipients), 1))
			})
		}
	}
	return verdicts, group.Wait()
}

// consultOn fills in the verdicts on the words of one language.
func (j *judge) consultOn(prior *loan.Prior, words []int, donors []donor, verdicts []verdict, threads int) error {
	targets := make([]match.Word, len(words))
	for k, i := range words {
		f := j.heard[i]
		targets[k] = match.Word{Spelling: normaliseSpelling(f.Spelling), Sounds: soundsOf(f.Segments), Gloss: f.meaning()}
	}
	list, matched := match.NewList(targets, nil), make([]loan.Donor, len(donors))
	for d, lender := range donors {
		// The list says which words mean the same, whatever language names its concepts.
		input := match.Input{Entries: lender.entries, GlossLanguage: lender.name == "eng", Translations: map[string][]match.Translation{}}
		for k, i := range words {
			for _, source := range lender.forms[j.forms[i].Concept] {
				if j.forms[i].Concept != "" {
					spelling := targets[k].Spelling
					input.Translations[spelling] = append(input.Translations[spelling], match.Translation{Word: j.forms[source].Spelling, Confidence: 1})
				}
			}
		}
		found, err := match.Find(j.ctx, list, input, prior.Substitutions, threads)
		if err != nil {
			return err
		}
		matched[d] = loan.Donor{Code: lender.name, Donor: found}
	}
	judgement := prior.Judge(list, matched)
	decision, err := judgement.Decide(nil, loan.Given{})
	if err != nil {
		return err
	}
	for k, i := range words {
		p := decision.Probabilities[k]
		v := verdict{loan: 1 - p[0], lent: floats.Sum(p[1 : 1+len(donors)])}
		if len(donors) > 0 {
			d := floats.MaxIdx(p[1 : 1+len(donors)])
			v.source, v.columns = j.sourceOf(donors[d], decision.Etymons(k, d), j.forms[i].Concept), map[string]float32{}
			for _, column := range slices.Concat(judgement.Evidence[0], judgement.Evidence[1+d]) {
				v.columns[column.Name] = column.Values[k]
			}
		}
		verdicts[i] = v
	}
	return nil
}

// sourceOf finds the likeliest etymon in the list, under the loan's own concept if it is there.
func (j *judge) sourceOf(d donor, etymons []loan.Etymon, concept string) source {
	if len(etymons) == 0 {
		return source{donor: d.name}
	}
	s := source{donor: d.name, etymon: etymons[0].Word}
	for _, i := range d.spelt[s.etymon] {
		if s.etymonID == "" || j.forms[i].Concept == concept {
			s.etymonID = j.forms[i].id
		}
	}
	return s
}

// answerFromLabels has the labels weigh the detector's evidence with the list's own.
func (j *judge) answerFromLabels(task borrowing.Task) ([][]answer, error) {
	verdicts := make([]verdict, len(j.forms))
	if j.donors != nil {
		var err error
		if verdicts, err = j.consult(func(string, string) bool { return false }); err != nil {
			return nil, err
		}
		task.Matches = j.evidence(verdicts)
	}
	judged, err := borrowing.Detect(j.ctx, task)
	trials := make([][]answer, len(judged))
	for t, answers := range judged {
		for i, a := range answers {
			trials[t] = append(trials[t], answer{j.forms[i], a.Borrowed, a.Probability, verdicts[i].source})
		}
	}
	return trials, err
}

// evidence sets the verdicts in rows, with how often the other languages seem to borrow the concept.
func (j *judge) evidence(verdicts []verdict) [][]float32 {
	type tally struct{ lent, words float64 }
	present, concepts := map[string]bool{}, map[string]tally{}
	for i, v := range verdicts {
		for name := range v.columns {
			present[name] = true
		}
		if t := concepts[j.forms[i].Concept]; v.columns != nil {
			concepts[j.forms[i].Concept] = tally{t.lent + v.lent, t.words + 1}
		}
	}
	logit := func(p float64) float32 { return float32(math.Log((p + 1e-4) / (1 - p + 1e-4))) }
	names, rows := slices.Sorted(maps.Keys(present)), make([][]float32, len(verdicts))
	for i, v := range verdicts {
		t := concepts[j.forms[i].Concept]
		rows[i] = []float32{logit(v.lent), logit(v.loan), logit(max(t.lent-v.lent, 0) / max(t.words, 1))}
		for _, name := range names {
			value, ok := v.columns[name]
			if !ok {
				value = float32(math.NaN())
			}
			rows[i] = append(rows[i], value)
		}
	}
	return rows
}
