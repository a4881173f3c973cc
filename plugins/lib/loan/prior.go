// Package loan tells which words of a language are borrowed, from which language
// and from which word.
//
// Package match finds each word's possible etymons in one donor. [Prior.Judge] weighs
// all the donors' matches with a model that was learned on many other languages, and
// [Judgement.Decide] corrects that by whatever labels there are. What those learn is a
// [Model], which judges new words one by one.
package loan

import (
	_ "embed"
	"encoding/json"
	"slices"
	"sync"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/classify"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/meaning"
	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
)

// A Prior is what has been learned across languages.
type Prior struct {
	Substitutions channel.Substitutions `json:"substitutions"`
	Borrowability meaning.Borrowability `json:"borrowability"`
	// First judges each word by itself. Second judges it again, once the first
	// judgement has shown what the words of each origin are like.
	First  classify.Forest `json:"first"`
	Second classify.Forest `json:"second"`
}

//go:embed prior.json
var storedPrior []byte

// World returns the embedded prior. NOTICE has its source, and bench/world makes it.
var World = sync.OnceValue(func() *Prior {
	p := &Prior{}
	if err := json.Unmarshal(storedPrior, p); err != nil {
		panic(err) // embedded, so only a broken build
	}
	return p
})

// A Study is a list whose origins are known.
type Study struct {
	Family string
	List   *match.List
	Donors []Donor
	// Origins holds, for each word, 0 for native, the number of its donor from 1, or
	// the next number for any other.
	Origins []int
	// Copy marks a further view of another study's words, such as one without glosses.
	Copy bool
	// Stride, if above 1, has the forests learn from only every so many words, so that a rare case counts as rare.
	Stride int
}

// Train learns a prior from studies that were matched under the substitutions.
func Train(studies []Study, substitutions channel.Substitutions) *Prior {
	p := &Prior{Substitutions: substitutions}
	// A study's meanings are judged as a new language's would be: by the other families.
	observed := map[string][][]meaning.Observation{}
	for _, s := range studies {
		if !s.Copy {
			observed[s.Family] = append(observed[s.Family], s.observations())
		}
	}
	var byOthers map[string]meaning.Borrowability
	p.Borrowability, byOthers = meaning.LearnBorrowability(observed)
	judgements, samples := make([]*Judgement, len(studies)), make([]classify.Sample, len(studies))
	for i, s := range studies {
		judgements[i] = &Judgement{list: s.List, donors: s.Donors}
		judgements[i].gather(byOthers[s.Family])
		samples[i] = judgements[i].sample(s)
	}
	p.First = classify.TrainForest(samples)
	for i, j := range judgements {
		j.reconsider(p.First)
		samples[i] = j.sample(studies[i])
	}
	p.Second = classify.TrainForest(samples)
	return p
}

// LearnSubstitutions learns what languages do with foreign sounds, from the studies'
// loans whose etymon is sure. Each donor of a study gives at most so many.
func LearnSubstitutions(studies []Study) (channel.Substitutions, error) {
	const sure, mostLoans = 0.9, 60
	var choices [][]loglinear.Candidate
	for _, s := range studies {
		for d, donor := range s.Donors {
			matches, loans := donor.Under(s.List, channel.PhoneticSubstitutions(), donor.Adaptation), 0
			for _, word := range s.List.Shuffled() {
				m := &matches.Words[word]
				if c := matches.Likeliest(m); s.Origins[word] == 1+d && loans < mostLoans && c != nil && c.Agreement > 0 && matches.Posterior(m) > sure {
					choices = append(choices, matches.Target(s.List, word).Choices(c.Forms[match.Speech])...)
					loans++
				}
			}
		}
	}
	return channel.LearnSubstitutions(choices)
}

func (s Study) observations() []meaning.Observation {
	list := make([]meaning.Observation, len(s.Origins))
	for i, origin := range s.Origins {
		list[i] = meaning.Observation{Meaning: s.List.Meanings[i], Borrowed: origin != 0}
	}
	return list
}

// sample leaves out the related donors and their loans, which [Judgement.weigh] treats apart.
func (j *Judgement) sample(study Study) (s classify.Sample) {
	places := make([]int, len(j.Evidence))
	for origin, table := range j.Evidence {
		places[origin] = -1
		if origin == 0 || origin > len(j.Contacts) || !j.Contacts[origin-1].Related {
			places[origin], s.Evidence = len(s.Evidence), append(s.Evidence, table)
		}
	}
	s.Origins = slices.Repeat([]int{-1}, len(study.Origins))
	for word := 0; word < len(s.Origins); word += max(1, study.Stride) {
		s.Origins[word] = places[study.Origins[word]]
	}
	return s
}
