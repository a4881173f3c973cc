package wordlist

import (
	"maps"
	"math"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/boost"
	"github.com/etymon-nlp/etymon/plugins/lib/borrowing"
	"github.com/etymon-nlp/etymon/plugins/lib/cognate"
)

// answerAlone needs no labels. Those would show which likenesses are inherited;
// without them, the list's cognate sets must.
func (j *judge) answerAlone(task borrowing.Task) ([][]answer, error) {
	found, err := j.analyse()
	if err != nil {
		return nil, err
	}
	related := j.relatives(found)
	verdicts, err := j.consult(func(language, donor string) bool { return related[[2]string{language, donor}] })
	if err != nil {
		return nil, err
	}
	foreign := foreignness(found, verdicts)
	answers := make([]answer, len(j.forms))
	for i, f := range j.forms {
		a := answer{form: f, probability: verdicts[i].lent, source: verdicts[i].source}
		if j.donors == nil {
			a.probability = foreign[i]
			if found != nil && found.Loans[i].Probability >= likelyLoan {
				loan := found.Loans[i]
				a.probability = either(foreign[i], loan.Probability)
				if loan.Source >= 0 {
					a.source = j.forms[loan.Source].asSource()
				}
			}
		}
		// A relative's word is a loan if it is the same word, and is foreign to the family or else not inherited.
		for _, d := range j.donors {
			for _, word := range d.forms[f.Concept] {
				if related[[2]string{f.Language, d.name}] {
					same, inherited := found.Compare(i, word)
					if p := same * either(foreign[i], 1-inherited); p > a.probability {
						a.probability, a.source = p, j.forms[word].asSource()
					}
				}
			}
		}
		answers[i] = a
	}
	for _, words := range j.recipients() {
		probabilities := make([]float64, len(words))
		for k, i := range words {
			probabilities[k] = answers[i].probability
		}
		threshold := borrowing.BestThreshold(probabilities)
		for _, i := range words {
			answers[i].borrowed = answers[i].probability >= threshold
		}
	}
	return slices.Repeat([][]answer{answers}, len(task.Trials)), nil
}

// either is the probability of at least one of two independent events.
func either(p, q float64) float64 { return 1 - (1-p)*(1-q) }

// analyse returns nil where cognates can say nothing: no two languages share a
// concept, or the list puts each donor in a family of its own.
func (j *judge) analyse() (*cognate.Analysis, error) {
	list := cognateTask(j.ctx, j.heard, j.in.Languages)
	mayInherit := func(donor string) bool {
		return slices.ContainsFunc(list.Words, func(w cognate.Word) bool {
			family := list.Families[w.Language]
			return w.Language != donor && (family == "" || list.Families[donor] == "" || family == list.Families[donor])
		})
	}
	if !sharesConcept(list.Words) || j.donors != nil && !slices.ContainsFunc(j.listed, mayInherit) {
		if j.donors == nil {
			j.ctx.Warnf("With no labels, no donor and no other language, words are judged only by their look and meaning. That is a rough guess.")
		}
		return nil, nil
	}
	prior, err := cognate.Embedded()
	if err != nil {
		return nil, err
	}
	found, err := prior.Analyse(j.ctx, list)
	if err == nil && j.donors == nil {
		noteFamilies(j.ctx, found)
	}
	return found, err
}

// relatives returns the pairs of a language and a donor that share inherited words.
// Without basic concepts a relative cannot be told from a heavy borrower, so an
// estimate then counts for nothing.
func (j *judge) relatives(found *cognate.Analysis) map[[2]string]bool {
	related, packs := map[[2]string]bool{}, j.in.Languages
	for k := 0; found != nil && k < len(j.listed); k++ {
		donor := j.listed[k]
		var names, doubtful []string
		for _, name := range slices.Sorted(maps.Keys(found.Families)) {
			given := !slices.Contains(found.Estimated, name) && !slices.Contains(found.Estimated, donor)
			packed := packs[name] != nil && packs[donor] != nil
			switch {
			case slices.Contains(j.listed, name) || !found.Related(name, donor):
			case given, found.FromBasic, packed && packs[name].Info().Related(packs[donor].Info()):
				related[[2]string{name, donor}], names = true, append(names, name)
			case !packed:
				doubtful = append(doubtful, name)
			}
		}
		if names != nil {
			j.ctx.Notef("Words that %s may have inherited along with %s do not count as loans. A column family says which languages are related.", some(names, 5, ", "), donor)
		}
		if doubtful != nil {
			j.ctx.Warnf("The list does not show whether %s is related to %s. If it is, inherited words may be taken for loans; add a column family.", donor, some(doubtful, 5, ", "))
		}
	}
	return related
}

// foreignness is how much each word's cognate set looks borrowed: the mean of the
// detector's log-odds over its words. A loan that has spread through a family
// breaks no pattern, but looks foreign wherever it is.
func foreignness(found *cognate.Analysis, verdicts []verdict) []float64 {
	foreign := make([]float64, len(verdicts))
	sets := groupBy(len(verdicts), func(i int) int {
		if found == nil {
			return i
		}
		return found.Sets[i]
	})
	for _, set := range sets {
		judged := slices.DeleteFunc(set, func(i int) bool { return verdicts[i].loan == 0 })
		sum := 0.0
		for _, i := range judged {
			sum += math.Log(verdicts[i].loan / (1 - verdicts[i].loan))
		}
		for _, i := range judged {
			foreign[i] = boost.Sigmoid(sum / float64(len(judged)))
		}
	}
	return foreign
}
