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
	"github.com/etymon-nlp/etymon/plugins/lib/loan/evidence"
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
	// Copy marks a further view of the study before it, such as one without glosses.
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
		samples[i] = classify.Sample{Contest: judgements[i].Contest, Origins: judgements[i].taught(s)}
		if s.Copy {
			samples[i].OnlyDonors = samples[i-1].OnlyDonors
		} else {
			samples[i].OnlyDonors = judgements[i].disownsMatches(s)
		}
	}
	p.First = classify.TrainForest(samples)
	for i, j := range judgements {
		j.reconsider(p.First)
		samples[i].Contest = j.Contest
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

// taught returns the origins to learn from. It leaves out the loans from relatives, which [Judgement.weigh] treats apart.
func (j *Judgement) taught(s Study) []int {
	origins := slices.Repeat([]int{-1}, len(s.Origins))
	for word := 0; word < len(origins); word += max(1, s.Stride) {
		if origin := s.Origins[word]; origin == 0 || origin > len(j.Contacts) || !j.Contacts[origin-1].Related {
			origins[word] = origin
		}
	}
	return origins
}

// disownsMatches reports whether a study calls many of its surest matches native. Those are cognates, or loans
// that its author left unmarked. Either would teach a forest to doubt a sure match in every language.
func (j *Judgement) disownsMatches(s Study) bool {
	const doubt, most, weight = 0.01, 0.15, 5 // the last is in matches, so that a few decide nothing
	var matches, native float64
	for word, origin := range s.Origins {
		if evidence.Unmatched(j.compared, j.Contacts, word, -1) < doubt {
			matches++
			if origin == 0 {
				native++
			}
		}
	}
	return native/(matches+weight) > most
}
