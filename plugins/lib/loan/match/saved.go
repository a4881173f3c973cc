package match

import (
	"context"
	"slices"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
)

// An Applier matches one list after another under a saved adaptation, as [Find]
// would, but prepares the lexicon only once. It is for one goroutine.
type Applier struct {
	in      Input
	lexicon *lexicon
	opened  Donor
}

// NewApplier takes an input whose Saved is set, and the adaptation that [Donor.Under] will be given.
func NewApplier(r Recipient, in Input, adapted Adaptation, prior channel.Substitutions) *Applier {
	none := r.List(nil)
	a := &Applier{in: in, lexicon: newLexicon(none, in, &in.Saved.Alphabets), opened: Donor{Adaptation: *in.Saved, under: &Donor{Adaptation: adapted}}}
	a.opened.under.open(none, prior)
	a.opened.open(none, prior)
	return a
}

// Find matches a list from [Recipient.List].
func (a *Applier) Find(ctx context.Context, l *List) (*Donor, error) {
	if slices.ContainsFunc(l.Words, func(w Word) bool { return w.Gloss != "" }) && a.lexicon.meanings == nil {
		a.lexicon.indexMeanings(a.in.GlossLanguage)
	}
	f := finder{Donor: new(a.opened), list: l, in: a.in, lexicon: a.lexicon, threads: 1}
	f.Words = make([]Matches, len(l.Words))
	if err := f.search(ctx, l.All(), second); err != nil {
		return nil, err
	}
	f.finish()
	return f.Donor, nil
}
