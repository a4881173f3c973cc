package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
	"github.com/etymon-nlp/etymon/engine/internal/sheet"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// significance is the p-value below which a difference is called significant.
const significance = 0.05

// comparison puts a test of two systems into words.
type comparison struct {
	// Measure names the metric and what it was measured on.
	Measure, Verdict string
	Sides            [2]side
}

type side struct {
	Role, Source string
	Score        float64
	Ahead        bool
}

func compared(r *history.Record, scores cache.Digest, e data.Evaluation) *comparison {
	baseline, system, difference, p := e.Scores["baseline"], e.Scores["system"], e.Scores["difference"], e.Scores["p_value"]
	from, to := producers(r, scores, e.Comparison.Baseline), producers(r, scores, e.Comparison.System)
	c := &comparison{
		Measure: fmt.Sprintf("%s on %s %s", sheet.Readable(e.Comparison.Metric), count(e.Comparison.Size), e.Comparison.Unit),
		Sides: [2]side{
			{"Baseline", source(r, e.Comparison.Baseline, from, to), baseline, difference < 0},
			{"System", source(r, e.Comparison.System, to, from), system, difference > 0},
		},
	}
	winner, loser, low, high := "system", "baseline", e.Intervals["difference"][0], e.Intervals["difference"][1]
	if difference < 0 {
		winner, loser, low, high = loser, winner, 0-high, 0-low
	}
	lead := fmt.Sprintf("The %s is ahead of the %s by %s (95%% interval %s to %s)", winner, loser, number(math.Abs(difference)), number(low), number(high))
	switch {
	case difference == 0:
		c.Verdict = "The system and the baseline score the same."
	case p < significance:
		c.Verdict = fmt.Sprintf("%s. The difference is significant (p = %.2g).", lead, p)
	default:
		c.Verdict = fmt.Sprintf("%s, but the difference is not significant (p = %.2g): chance could explain it.", lead, p)
	}
	return c
}

// producers finds the stages whose files were compared. A result holds no names, so it knows them by content.
func producers(r *history.Record, scores cache.Digest, sums []string) (found []history.Stage) {
	made := func(s history.Stage, digest cache.Digest) bool {
		return slices.Contains(slices.Collect(maps.Values(s.Files)), digest)
	}
	at := slices.IndexFunc(r.Stages, func(s history.Stage) bool { return made(s, scores) })
	for _, s := range r.Stages {
		if at >= 0 && slices.Contains(r.Stages[at].Needs, s.Address) && slices.ContainsFunc(sums, func(sum string) bool { return made(s, cache.FromHex(sum)) }) {
			found = append(found, s)
		}
	}
	return found
}

// source names one side by its stages or files, with the settings in which it differs from the other.
func source(r *history.Record, sums []string, own, others []history.Stage) string {
	if len(own) > 1 {
		return fmt.Sprintf("%s, %d pooled", graph.WithoutKeys(own[0].Address), len(own))
	}
	if len(own) == 0 {
		var names []string
		for _, file := range r.Sources {
			if slices.ContainsFunc(sums, func(sum string) bool { return cache.FromHex(sum) == file.Digest }) {
				names = append(names, redact.Path(file.Name))
			}
		}
		return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
	}
	name := cmp.Or(strings.TrimSuffix(moduleOf(own[0]), "."), own[0].Address)
	if len(others) == 0 {
		return name
	}
	if moduleOf(own[0]) == moduleOf(others[0]) {
		return own[0].Address
	}
	const most = 3
	settings := differences(r, moduleOf(own[0]), moduleOf(others[0]))
	return strings.Join(append([]string{name}, settings[:min(len(settings), most)]...), ", ")
}

// moduleOf returns the start of a stage's address, up to its own block.
func moduleOf(s history.Stage) string { return s.Block[:max(0, strings.LastIndex(s.Block, "stage."))] }

// differences lists the settings of a module's stages that are otherwise in their namesakes of another.
func differences(r *history.Record, module, other string) (settings []string) {
	byAddress := map[string]history.Stage{}
	for _, s := range r.Stages {
		byAddress[s.Address] = s
	}
	for _, s := range r.Stages {
		rest, inside := strings.CutPrefix(s.Address, module)
		twin, ok := byAddress[other+rest]
		if !inside || !ok {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(s.Settings)) {
			if setting := name + " = " + showValue(name, s.Settings[name]); string(s.Settings[name]) != string(twin.Settings[name]) && !slices.Contains(settings, setting) {
				settings = append(settings, setting)
			}
		}
	}
	return settings
}
