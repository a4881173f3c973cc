package match

import (
	"context"

	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
)

// An Applier matches one list after another under a saved adaptation, as [Find]
// would, but opens the channels and indexes the glosses only once. It is for one goroutine.
type Applier struct {
	finder finder
	opened Donor
}

// NewApplier takes an input whose Saved is set, and the adaptation that [Donor.Under] will be given.
func NewApplier(r Recipient, in Input, adapted Adaptation, prior channel.Substitutions) *Applier {
	a := &Applier{finder: finder{in: in, threads: 1}, opened: Donor{Adaptation: *in.Saved}}
	a.opened.open(r.List(nil), prior)
	a.opened.under = &Donor{Adaptation: adapted, channels: a.opened.channels}
	a.opened.under.model()
	return a
}

// Find matches a list from [Recipient.List].
func (a *Applier) Find(ctx context.Context, l *List) (*Donor, error) {
	f := &a.finder
	f.Donor, f.list = new(a.opened), l
	f.indexMeanings()
	f.Words = make([]Matches, len(l.Words))
	return f.apply(ctx)
}
