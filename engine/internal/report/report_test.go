package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/sheet"
	"github.com/etymon-nlp/etymon/sdk/data"
)

func openCache(t testing.TB) *cache.Cache {
	c, err := cache.Open(t.TempDir(), cache.Waiting{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close() })
	return c
}

func output(t testing.TB, c *cache.Cache, name, kind, content string) history.Output {
	digest, err := c.PutBytes([]byte(content))
	if err != nil {
		t.Fatal(err)
	}
	return history.Output{Name: name, Files: []history.File{{Name: name, Digest: digest, Kind: kind}}}
}

func build(t testing.TB, c *cache.Cache, r *history.Record) string {
	page, err := Build(c, r, nil)
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

// origins has the words w0, w1, ..., of which every fourth is from Russian.
func origins(rows int) string {
	var b strings.Builder
	b.WriteString("word\torigin\tprobability\tetymon\tname\n")
	for i := range rows {
		fmt.Fprintf(&b, "w%d\t%s\t%v\tслово%d\tfalse\n", i, []string{"rus", "native", "native", "ara"}[i%4], float64(i*7919%rows)/float64(rows+1), i*31%rows)
	}
	return b.String()
}

// sweepStages has a module of two stages at each point, and one stage after them all.
func sweepStages(points int) (stages []history.Stage) {
	last := history.Stage{Address: "stage.best", Block: "stage.best", Type: "command", Status: history.Ran}
	for i := range points {
		train, score := fmt.Sprintf(`module.trial["n=%d"].stage.train`, i), fmt.Sprintf(`module.trial["n=%d"].stage.score`, i)
		stages = append(stages,
			history.Stage{Address: train, Block: train, Type: "train", Status: history.Cached, Seconds: 0.002},
			history.Stage{Address: score, Block: score, Type: "score", Status: history.Ran, Needs: []string{train}})
		last.After = append(last.After, score)
	}
	return append(stages, last)
}

func TestPathsAreRedacted(t *testing.T) {
	const path = "/home/bo/corpus.txt"
	encoded, address := json.RawMessage(`"`+path+`"`), `stage.x["`+path+`"]`
	c := openCache(t)
	page := build(t, c, &history.Record{
		Warnings: []string{path}, Errors: []string{path}, Targets: []string{address},
		Stages: []history.Stage{{Address: address, Block: "stage.x", Status: history.Failed, Error: path, Settings: map[string]json.RawMessage{"argv": encoded}}},
		Outputs: []history.Output{
			{Name: "where", Value: encoded},
			output(t, c, "by/%2Fhome%2Fbo%2Fcorpus.txt.tsv", "", "word\na\n"),
			{Tables: []history.Table{{Table: &sheet.Table{Axes: []string{"file", "n"}, Columns: []string{"f1"}, Rows: []sheet.Row{point(0.1, path, "1"), point(0.2, path, "2")}}}}},
		},
		Snapshot: history.Snapshot{Variables: map[string]json.RawMessage{"corpus": encoded}, Sources: map[string]history.Source{"var.corpus": {Name: path, Digest: cache.Sum(nil)}}},
	})
	if at := strings.Index(page, "home"); at >= 0 || !strings.Contains(page, "…/corpus.txt") {
		t.Errorf("the page has a path, or lacks the file's name: %s", page[max(0, at-80):at+80])
	}
}

func TestOnlyLongFractionsAreShortened(t *testing.T) {
	for cell, want := range map[string]string{
		"0.12345678901234567": "0.12345678", "-0.000012345678901234": "-0.000012345678", "123456789.123456789": "123456789.1234",
		"1.2345678901234e-10": "", "12345678901234567890": "", "10.20.30.40.50.60": "", "0.25": "", "1234567890123.25": "",
	} {
		if want == "" {
			want = cell
		}
		if got := shorten(cell); got != want {
			t.Errorf("shorten(%s) = %s, want %s", cell, got, want)
		}
	}
}

func point(value float64, axes ...string) sheet.Row {
	return sheet.Row{Axes: axes, Cells: []sheet.Cell{{Number: &value}}}
}
func TestSweepIsDrawnByBlock(t *testing.T) {
	d := draw(groupByBlock(sweepStages(5000)))
	var got []string
	for _, b := range d.Boxes {
		got = append(got, fmt.Sprintf("%s: %s, %.0f s, layer %d", b.Name(), b.Detail, b.Seconds, b.Y/layerPitch))
	}
	want := []string{"trial.train: train ×5,000, 10 s, layer 0", "trial.score: score ×5,000, 0 s, layer 1", "best: command, 0 s, layer 2"}
	if !slices.Equal(got, want) || len(d.Arrows) != 2 || d.Arrows[0].ValueOnly || !d.Arrows[1].ValueOnly {
		t.Errorf("got %q and %v, want %q, a solid arrow and a dashed one", got, d.Arrows, want)
	}
}

func TestDrawingKeepsEveryDependencyAndBoxesApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		stages := make([]history.Stage, rapid.IntRange(1, 14).Draw(t, "blocks"))
		for i := range stages {
			name := "stage." + strings.Repeat("x", i+1)
			stages[i] = history.Stage{Address: name, Block: name}
			for _, earlier := range stages[:i] {
				if rapid.IntRange(0, 3).Draw(t, "edge") == 0 {
					stages[i].Needs = append(stages[i].Needs, earlier.Address)
				}
			}
		}
		kept, _ := reduce(len(stages), history.Edges(stages))
		var leads func(from, to int) bool
		leads = func(from, to int) bool {
			return from == to || slices.ContainsFunc(kept, func(e history.Edge) bool { return e.From == from && leads(e.To, to) })
		}
		d := draw(groupByBlock(stages))
		for _, edge := range history.Edges(stages) {
			if !leads(edge.From, edge.To) || d.Boxes[edge.From].Y >= d.Boxes[edge.To].Y {
				t.Fatalf("no path leads down from %d to %d", edge.From, edge.To)
			}
		}
		for i, a := range d.Boxes {
			overlaps := func(b box) bool { return a.Y == b.Y && a.X < b.X+b.Width && b.X < a.X+a.Width }
			if slices.ContainsFunc(d.Boxes[:i], overlaps) || a.X < 0 || a.X+a.Width > d.Width {
				t.Fatalf("box %d overlaps another or the edge", i)
			}
		}
	})
}

func BenchmarkBuild(b *testing.B) {
	for _, size := range []struct{ rows, points int }{{2000, 40}, {100_000, 40}, {2000, 5000}} {
		b.Run(fmt.Sprintf("rows=%d/stages=%d", size.rows, 2*size.points+1), func(b *testing.B) {
			c := openCache(b)
			r := &history.Record{Stages: sweepStages(size.points), Outputs: []history.Output{output(b, c, "origins.tsv", "origins", origins(size.rows))}}
			for b.Loop() {
				build(b, c, r)
			}
		})
	}
}

func TestVerdictNamesTheWinner(t *testing.T) {
	for difference, want := range map[float64]string{
		-0.2: "The baseline is ahead of the system by 0.200 (95% interval 0.100 to 0.300). The difference is significant (p = 0.01).",
		0:    "The system and the baseline score the same.",
	} {
		c := compared(&history.Record{}, "", data.Evaluation{
			Scores:    map[string]float64{"difference": difference, "p_value": 0.01},
			Intervals: map[string][2]float64{"difference": {difference - 0.1, difference + 0.1}}, Comparison: &data.Comparison{},
		})
		if c.Verdict != want || c.Sides[0].Ahead != (difference < 0) || c.Sides[1].Ahead {
			t.Errorf("got %+v, want %q", c, want)
		}
	}
}
