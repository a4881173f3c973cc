package translit

import (
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/chunkrule"
	"github.com/etymon-nlp/etymon/plugins/lib/graphone"
	"github.com/etymon-nlp/etymon/plugins/lib/phrase"
	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
)

// fits reports whether the parts of a file agree with each other and with the
// number of symbols, which converting takes on trust.
func (s stored) fits(symbols int) bool {
	switch {
	case len(s.Known) != symbols || s.Method == Phrase && s.Phrase == nil:
		return false
	case s.Ensemble != nil:
		return s.Ensemble.fits(symbols)
	case s.Neural != nil:
		return s.Neural.Inventory.Fits(symbols) && transducersFit(s.Neural.Transducers, s.Neural.Inventory)
	case s.Joint != nil:
		return s.Joint.Fits(symbols)
	case s.Compact != nil:
		return s.Compact.FitsCompact(symbols)
	case s.Rules != nil && s.Phrase == nil:
		return rulesFit(s.Rules.Rules, symbols)
	}
	return phrasesFit(s.Phrase, symbols)
}

func (e *ensemble) fits(symbols int) bool {
	return e.Joint.Fits(symbols) && e.Targets != nil && (e.Lexicon == nil || e.Lexicon.Model != nil) &&
		min(len(e.Roman[0]), len(e.Roman[1])) >= symbols && len(e.Ranker.Dense) == denseFeatures &&
		(e.Coarse == nil || e.Coarse.fits(e.Joint.Inventory)) &&
		(e.SecondPass == nil || e.SecondPass.fits(e, symbols)) &&
		(e.Format3 == nil || e.Format3.fits(e, symbols))
}

func (m *coarseModels) fits(v *graphone.Inventory) bool {
	return m.Actions != nil && m.Edits != nil && m.UnitBigrams != nil && m.TargetBigrams != nil &&
		!slices.ContainsFunc(v.Units, func(u graphone.Unit) bool { return len(v.Traits[u.Source]) == 0 })
}

// servesReranker reports whether there is a lexicon with all that a reranker reads.
func (l *lexicon) servesReranker() bool { return l != nil && l.Reversed != nil }

func transducersFit(all []*seq2seq.Transducer, v *graphone.Inventory) bool {
	return !slices.ContainsFunc(all, func(m *seq2seq.Transducer) bool { return !m.Fits(len(v.Traits), len(v.Units)) })
}

func rulesFit(rules []chunkrule.Rule, symbols int) bool {
	return !slices.ContainsFunc(rules, func(r chunkrule.Rule) bool { return !graphone.Below(symbols, r.To...) || r.Total <= 0 })
}

func phrasesFit(m *phrase.Model, symbols int) bool {
	return m != nil && m.Target != nil && len(m.Factors) <= phrase.MaxFactors && len(m.Weights) == phrase.Features+2*len(m.Factors) &&
		!slices.ContainsFunc(m.Entries, func(e phrase.Entry) bool {
			return !graphone.Below(symbols, e.Source...) || !graphone.Below(symbols, e.Target...)
		}) &&
		!slices.ContainsFunc(m.Factors, func(f phrase.Factor) bool {
			return f.Model == nil || len(f.Target) < symbols || len(f.Probs) < len(m.Entries)
		})
}
