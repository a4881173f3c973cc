package history

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
)

// Diff is what differs between two runs: first the causes, and then the effects.
type Diff struct {
	// A and B are the runs' ids.
	A string `json:"a"`
	B string `json:"b"`
	// Run has the changes of workflow, status, targets, release and machine.
	Run       []Change `json:"run,omitempty"`
	Variables []Change `json:"variables,omitempty"`
	// Inputs has the files, language packs and plugins that the runs read.
	Inputs []Change `json:"inputs,omitempty"`
	// Added and Removed are addresses of stages.
	Added   []string `json:"added,omitempty"`
	Removed []string `json:"removed,omitempty"`
	// Settings has what changed in a stage itself, and not only in its inputs' content.
	Settings []StageChange `json:"settings,omitempty"`
	// Affected counts the other stages whose inputs or plugin changed.
	Affected int `json:"affected,omitempty"`

	Scores []Change `json:"scores,omitempty"`
	// Values has the outputs that are neither numbers nor files.
	Values []Change   `json:"values,omitempty"`
	Files  []FileDiff `json:"files,omitempty"`
}

// StageChange is a change that instances of one block share.
type StageChange struct {
	Block  string   `json:"block"`
	Stages []string `json:"stages"`
	Change
}

// Same reports whether nothing differs.
func (d *Diff) Same() bool { return reflect.DeepEqual(*d, Diff{A: d.A, B: d.B}) }

// Compare says how run b differs from run a.
func Compare(c *cache.Cache, a, b *Record) *Diff {
	was, is := resultsOf(c, a), resultsOf(c, b)
	d := &Diff{
		A: a.ID, B: b.ID,
		Variables: CompareValues("variable", byEntry(a.Variables), byEntry(b.Variables)),
		Inputs:    compareSources(a, b),
		Scores:    CompareScores(was.numbers, is.numbers),
		Values:    CompareValues("output", was.others, is.others),
	}
	for _, change := range []Change{
		{What: "workflow", Old: a.Workflow, New: b.Workflow},
		{What: "status", Old: string(a.Status), New: string(b.Status)},
		{What: "targets", Old: strings.Join(a.Targets, " "), New: strings.Join(b.Targets, " ")},
		{What: "release", Old: a.Etymon, New: b.Etymon},
		{What: "machine", Old: a.Machine, New: b.Machine},
	} {
		if change.Old != change.New {
			d.Run = append(d.Run, change)
		}
	}
	d.compareStages(c, a, b)
	d.compareFiles(c, a, b)
	return d
}

// byEntry gives each entry of a map the name that --var knows it by.
func byEntry(variables map[string]json.RawMessage) map[string]json.RawMessage {
	flat := map[string]json.RawMessage{}
	for name, value := range variables {
		var entries map[string]json.RawMessage
		if json.Unmarshal(value, &entries) != nil || entries == nil {
			flat[name] = value
		}
		for key, entry := range entries {
			flat[name+"."+key] = entry
		}
	}
	return flat
}

// place is where a run got some content: a site, a pack, a plugin, a file of
// the workflow, or a stage's slot.
type place struct{ what, name string }

func (r *Record) sourcesByPlace() map[place]Source {
	sources := map[place]Source{}
	for site, source := range r.Sources {
		sources[place{"input", site}] = source
	}
	for code, source := range r.Packs {
		sources[place{"language pack", code}] = source
	}
	for name, plugin := range r.Plugins {
		sources[place{"plugin", name}] = Source{Name: cmp.Or(name, "etymon"), Digest: plugin.Digest}
	}
	for _, files := range r.Modules {
		for _, source := range files {
			sources[place{"workflow file", source.Name}] = source
		}
	}
	return sources
}

// compareSources names each changed file once, however many stages read it. A
// file that was only renamed has not changed.
func compareSources(a, b *Record) (changes []Change) {
	old, now := a.sourcesByPlace(), b.sourcesByPlace()
	for at, was := range old {
		switch is, kept := now[at]; {
		case !kept || was.Digest == is.Digest:
		case was.Name == is.Name:
			changes = append(changes, Change{at.what, is.Name, was.Digest.Short(), is.Digest.Short()})
		default:
			changes = append(changes, Change{What: at.what, Old: was.Name, New: is.Name})
		}
	}
	for at, source := range onlyIn(old, now) {
		changes = append(changes, Change{What: at.what, Name: source.Name, Old: source.Digest.Short()})
	}
	for at, source := range onlyIn(now, old) {
		changes = append(changes, Change{What: at.what, Name: source.Name, New: source.Digest.Short()})
	}
	slices.SortFunc(changes, func(x, y Change) int { return cmp.Compare(x.String(), y.String()) })
	return slices.Compact(changes)
}

// onlyIn returns the sources whose place and content the other run both lacks.
func onlyIn(sources, other map[place]Source) map[place]Source {
	known := map[cache.Digest]bool{}
	for _, source := range other {
		known[source.Digest] = true
	}
	sources = maps.Clone(sources)
	maps.DeleteFunc(sources, func(at place, source Source) bool { return other[at].Digest != "" || known[source.Digest] })
	return sources
}

// side is one of the two runs.
type side struct {
	stages  map[string]Stage
	content map[place]cache.Digest
	// names gives some content a name that the user knows it by.
	names map[cache.Digest]string
	made  map[cache.Digest]bool
	// builtIn has what stood for the code of the built-in parts.
	builtIn map[cache.Digest]bool
}

func newSide(r *Record) side {
	s := side{map[string]Stage{}, map[place]cache.Digest{}, map[cache.Digest]string{}, map[cache.Digest]bool{}, map[cache.Digest]bool{r.Plugins[""].Digest: true}}
	for _, code := range r.Parts {
		s.builtIn[code.Digest] = true
	}
	note := func(at place, digest cache.Digest, name string) {
		s.content[at], s.names[digest] = digest, min(name, cmp.Or(s.names[digest], name))
	}
	for at, source := range r.sourcesByPlace() {
		note(at, source.Digest, source.Name)
	}
	for _, stage := range r.Stages {
		s.stages[stage.Address] = stage
		for slot, digest := range stage.Files {
			note(place{stage.Address, slot}, digest, stage.Address+"."+slot)
			s.made[digest] = true
		}
	}
	return s
}

// lacks reports whether the run has no stage at an address.
func (s side) lacks(address string) bool { return s.stages[address].Address == "" }

// name replaces the digest in an input's description.
func (s side) name(description string, in cache.Ingredient) string {
	if in.Digest == "" || s.names[in.Digest] == "" || in.Language+in.Text != "" {
		return description
	}
	return strings.Replace(description, in.Digest.Short(), s.names[in.Digest], 1)
}

// stageComparer tells a stage's own changes from those that it inherits.
type stageComparer struct {
	cache    *cache.Cache
	old, now side
	// succession holds each pair of contents that one place had in the two runs.
	succession map[[2]cache.Digest]bool
}

func (d *Diff) compareStages(c *cache.Cache, a, b *Record) {
	comparer := stageComparer{c, newSide(a), newSide(b), map[[2]cache.Digest]bool{}}
	for at, was := range comparer.old.content {
		if is, kept := comparer.now.content[at]; kept {
			comparer.succession[[2]cache.Digest{was, is}] = true
		}
	}
	for _, was := range a.Stages {
		if comparer.now.lacks(was.Address) {
			d.Removed = append(d.Removed, was.Address)
		}
	}
	type group struct {
		block string
		Change
	}
	groups := map[group]int{}
	for _, is := range b.Stages {
		was, existed := comparer.old.stages[is.Address]
		if !existed {
			d.Added = append(d.Added, is.Address)
			continue
		}
		changes := comparer.ownChanges(was, is)
		if changes == nil && was.Key != is.Key {
			d.Affected++
		}
		for _, change := range changes {
			g := group{graph.WithoutKeys(is.Block), change}
			if _, begun := groups[g]; !begun {
				groups[g], d.Settings = len(d.Settings), append(d.Settings, StageChange{Block: g.block, Change: change})
			}
			d.Settings[groups[g]].Stages = append(d.Settings[groups[g]].Stages, is.Address)
		}
	}
}

func (s stageComparer) ownChanges(was, is Stage) (changes []Change) {
	if (was.Status == Failed) != (is.Status == Failed) {
		changes = []Change{{What: "status", Old: string(was.Status), New: string(is.Status)}}
	}
	if was.Key == is.Key || was.Key == "" || is.Key == "" { // without a key, it may have lacked settings too
		return changes
	}
	old, oldErr := s.cache.Manifest(was.Key)
	now, nowErr := s.cache.Manifest(is.Key)
	if oldErr != nil || nowErr != nil { // a stage that failed leaves only its record
		outline := func(stage Stage) cache.Manifest { return cache.Manifest{Stage: stage.Type, Settings: stage.Settings} }
		old, now = outline(was), outline(is)
	}
	// A stage that comes or goes shifts the lists of inputs that it feeds.
	regrouped := slices.ContainsFunc(was.Needs, s.now.lacks) || slices.ContainsFunc(is.Needs, s.old.lacks)
	for _, change := range CompareManifests(old, now) {
		if change.What == "input" {
			from, to := old.Inputs[change.Name], now.Inputs[change.Name]
			shifted := regrouped && (change.Old == "" || s.old.made[from.Digest]) && (change.New == "" || s.now.made[to.Digest])
			if shifted || s.inherited(from, to) {
				continue
			}
			change.Old, change.New = s.old.name(change.Old, from), s.now.name(change.New, to)
		}
		if change.What != "plugin" {
			changes = append(changes, change)
		}
	}
	return changes
}

// inherited reports whether an input is the same but for the content of its place.
func (s stageComparer) inherited(from, to cache.Ingredient) bool {
	follows := s.succession[[2]cache.Digest{from.Digest, to.Digest}] || (s.old.builtIn[from.Digest] && s.now.builtIn[to.Digest])
	from.Digest = to.Digest
	return follows && reflect.DeepEqual(from, to)
}
