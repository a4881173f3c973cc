package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/channel"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/meaning"
)

// training remembers what several priors and tasks share.
type training struct {
	phonetic map[*list]loan.Study
	priors   map[int]*loan.Prior
	judged   []*trial
}

func each(n int, do func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}

// groups is the number of parts that the families are dealt into. Each is judged by a prior of the rest.
const groups = 4

// groupOf deals the families out, the largest first, to the group with the fewest lists.
func (b *benchmark) groupOf(family string) int {
	sizes := map[string]int{}
	for _, l := range b.lists {
		sizes[l.family]++
	}
	families := slices.Sorted(maps.Keys(sizes))
	slices.SortStableFunc(families, func(a, b string) int { return sizes[b] - sizes[a] })
	totals := make([]int, groups)
	for _, name := range families {
		group := slices.Index(totals, slices.Min(totals))
		if name == family {
			return group
		}
		totals[group] += sizes[name]
	}
	return -1
}

// priorFor returns a prior that has learned nothing from a family.
func (b *benchmark) priorFor(family string) (_ *loan.Prior, err error) {
	group := b.groupOf(family)
	if group < 0 {
		return loan.World(), nil
	}
	if b.priors == nil {
		b.priors = map[int]*loan.Prior{}
	}
	if b.priors[group] == nil {
		b.priors[group], err = b.train(func(family string) bool { return b.groupOf(family) == group })
	}
	return b.priors[group], err
}

func (b *benchmark) train(without func(family string) bool) (*loan.Prior, error) {
	lists := slices.DeleteFunc(slices.Clone(b.lists), func(l *list) bool { return without(l.family) })
	substitutions, err := b.substitutions(lists)
	if err != nil {
		return nil, err
	}
	var views []*list
	for _, l := range lists {
		views = append(views, l.views(b.languages)...)
	}
	studies := make([]loan.Study, len(views))
	err = each(len(views), func(i int) (err error) {
		studies[i], err = b.study(views[i], substitutions)
		studies[i].Copy = !slices.Contains(lists, views[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	return loan.Train(studies, substitutions), nil
}

// substitutions learns from the known loans, as phonetics alone matches them with their etymons.
func (b *benchmark) substitutions(lists []*list) (_ channel.Substitutions, err error) {
	if b.phonetic == nil {
		b.phonetic = map[*list]loan.Study{}
	}
	var studies []loan.Study
	for _, l := range lists {
		if _, ok := b.phonetic[l]; !ok {
			if b.phonetic[l], err = b.study(l, channel.PhoneticSubstitutions()); err != nil {
				return channel.Substitutions{}, err
			}
		}
		studies = append(studies, b.phonetic[l])
	}
	return loan.LearnSubstitutions(studies)
}

func (b *benchmark) study(l *list, substitutions channel.Substitutions) (loan.Study, error) {
	donors, err := b.match(l, l.donors, substitutions)
	for d := range donors {
		donors[d].Borrower = false // Few recipients are in a pack's lenders, so the prior must learn to do without.
	}
	s := loan.Study{Family: l.family, List: l.List, Donors: donors, Stride: l.stride}
	for _, label := range l.gold {
		origin := 1 + slices.IndexFunc(donors, func(d loan.Donor) bool { return d.Code == label.Origin })
		if origin == 0 && label.Origin != loan.Native {
			origin = 1 + len(donors)
		}
		s.Origins = append(s.Origins, origin)
	}
	return s, err
}

func (b *benchmark) writePrior(path string, without []string) error {
	for _, family := range without {
		if b.groupOf(family) < 0 {
			return fmt.Errorf("no list is of the family %q", family)
		}
	}
	prior, err := b.train(func(family string) bool { return slices.Contains(without, family) })
	if err != nil {
		return err
	}
	return writeJSON(path, prior)
}

func (b *benchmark) writeSpace(path string) error {
	var dictionaries [][]string
	for _, code := range b.codes() {
		x, err := b.catalogue[code]()
		if err != nil {
			return err
		}
		var glosses []string
		for _, e := range x.entries {
			if e.Headword && !e.Name && e.Gloss != "" {
				glosses = append(glosses, e.Gloss)
			}
		}
		dictionaries = append(dictionaries, glosses)
	}
	store, err := os.CreateTemp(b.scratch, "glosses")
	if err != nil {
		return err
	}
	defer store.Close()
	space, err := meaning.LearnSpace(b.ctx, dictionaries, store, runtime.GOMAXPROCS(0))
	if err != nil {
		return err
	}
	return writeJSON(path, space)
}

func writeJSON[T any](path string, value T) error {
	content, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o666)
}
