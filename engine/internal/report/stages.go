package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
)

// block is every instance of a stage block, in every instance of its modules,
// taken as one stage. Its Seconds are their sum.
type block struct {
	history.Stage
	Instances int
	counts    map[history.Status]int
}

func groupByBlock(stages []history.Stage) (blocks []*block) {
	byName, names := map[string]*block{}, make(map[string]string, len(stages))
	addBlocks := func(list, addresses []string) []string {
		for _, address := range addresses {
			name, ok := names[address]
			if !ok {
				name = graph.WithoutKeys(address)
			}
			if !slices.Contains(list, name) {
				list = append(list, name)
			}
		}
		return list
	}
	for _, s := range stages {
		name := graph.WithoutKeys(s.Block)
		names[s.Address] = name
		b := byName[name]
		if b == nil {
			b = &block{Stage: history.Stage{Address: name, Block: name, Type: s.Type}, counts: map[history.Status]int{}}
			byName[name], blocks = b, append(blocks, b)
		}
		b.Instances++
		b.counts[s.Status]++
		b.Seconds += s.Seconds
		b.Needs, b.After = addBlocks(b.Needs, s.Needs), addBlocks(b.After, s.After)
	}
	for _, b := range blocks {
		for _, status := range []history.Status{history.Cached, history.Ran, history.Skipped, history.Failed} {
			if b.counts[status] > 0 {
				b.Status = status // the one that matters most comes last
			}
		}
	}
	return blocks
}

// Name is the block's address without the words "module" and "stage".
func (b *block) Name() string {
	var names []string
	for pair := range slices.Chunk(strings.Split(b.Address, "."), 2) {
		names = append(names, pair[len(pair)-1])
	}
	return strings.Join(names, ".")
}

// Partly reports whether some instances ran and the rest were cached.
func (b *block) Partly() bool { return b.Status == history.Ran && b.counts[history.Cached] > 0 }

// Tally says how many instances ended in each way.
func (b *block) Tally() string { return tally(b.counts) }

type timing struct {
	*block
	// Percent is of the slowest block's time.
	Percent int
}

const maxTimings = 12

func timings(blocks []*block) limited[timing] {
	var all []timing
	for _, b := range slices.SortedStableFunc(slices.Values(blocks), func(a, b *block) int { return cmp.Compare(b.Seconds, a.Seconds) }) {
		all = append(all, timing{block: b})
		if b.Seconds > 0 {
			all[len(all)-1].Percent = max(1, int(100*b.Seconds/all[0].Seconds))
		}
	}
	return limit(all, maxTimings)
}

func instanceTable(stages []history.Stage) *dataTable {
	t := &dataTable{Name: "stages", Source: "run.json", content: tableContent{Header: []string{"stage", "type", "status", "seconds", "settings", "notes"}}}
	room := maxTableBytes
	shown := map[entry]string{} // the instances of a block share most settings
	for _, s := range stages {
		var settings, notes []string
		for _, name := range slices.Sorted(maps.Keys(s.Settings)) {
			setting := entry{name, string(s.Settings[name])}
			if shown[setting] == "" {
				shown[setting] = name + "=" + showValue(name, s.Settings[name])
			}
			settings = append(settings, shown[setting])
		}
		for _, note := range s.Notes {
			notes = append(notes, note.Text)
		}
		t.add(&room, []string{
			redact.Text(s.Address), s.Type, string(s.Status), fmt.Sprintf("%.2f", s.Seconds),
			strings.Join(settings, " "), redact.Text(strings.Join(notes, " ") + s.Error),
		})
	}
	return t
}

// message is something that the run, or some of its stages, had to say.
type message struct {
	// Level is "error", "warning" or "note".
	Level, Text string
	// Stage is the first stage to say it, and Others how many more did.
	Stage  string
	Others int
}

// messages returns the errors and then the warnings, and apart from them the notes.
func messages(r *history.Record) (problems, notes limited[message]) {
	byLevel, places := map[string][]message{}, map[message]int{}
	add := func(level, text, stage string) {
		m := message{Level: level, Text: text}
		if at, said := places[m]; said {
			byLevel[level][at].Others++
			return
		}
		places[m], m.Stage = len(byLevel[level]), stage
		byLevel[level] = append(byLevel[level], m)
	}
	for _, text := range r.Errors {
		add("error", text, "")
	}
	for _, text := range r.Warnings {
		add("warning", text, "")
	}
	for _, s := range r.Stages {
		if s.Status == history.Failed {
			add("error", s.Error, s.Address)
		}
		for _, note := range s.Notes {
			if note.Warning {
				add("warning", note.Text, s.Address)
			} else {
				add("note", note.Text, s.Address)
			}
		}
	}
	return limit(slices.Concat(byLevel["error"], byLevel["warning"]), maxListed), limit(byLevel["note"], maxListed)
}
