package review

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func openTable(t testing.TB, content string) *Table {
	path := filepath.Join(t.TempDir(), "decisions.tsv")
	if content != "" {
		write(t, path, content)
	}
	table, err := OpenTable(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { table.Close() })
	return table
}

func write(t testing.TB, path, content string) {
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func (t *Table) text() string {
	content, _ := os.ReadFile(t.path)
	return string(content)
}

func first(d decision) change { return change{Word: d.Word, Gloss: d.Gloss, To: &d} }

func TestWhatTheUserTypesInTheFileIsKept(t *testing.T) {
	table := openTable(t, "word\torigin\tnote\nduka\tArabic\task Juma\n")
	write(t, table.path, table.text()+"meza\tPortuguese\t\n")
	was, now := decision{Word: "duka", Origin: "ara"}, decision{Word: "duka", Origin: "fas", Etymon: "دکان"}
	if err := table.apply([]change{{"duka", "", &was, &now}, first(decision{Word: "paa", Origin: "native", Gloss: "roof"})}); err != nil {
		t.Fatal(err)
	}
	want := "word\torigin\tnote\tetymon\tgloss\tsample\nduka\tfas\task Juma\tدکان\t\t\nmeza\tPortuguese\t\npaa\tnative\t\t\troof\t\n"
	if table.text() != want {
		t.Errorf("got %q\nwant %q", table.text(), want)
	}
}

func TestRefusedChangesLeaveTheFileAlone(t *testing.T) {
	const content = "word\torigin\nduka\tara\n"
	table, good := openTable(t, content), first(decision{Word: "paa", Origin: "native"})
	for want, bad := range map[string]change{
		"decided elsewhere": first(decision{Word: "duka", Origin: "native"}),
		"no language":       first(decision{Word: "meza", Origin: "Elvish"}),
		"needs the word":    first(decision{Origin: "ara"}),
		"one line":          first(decision{Word: "meza", Origin: "por", Etymon: "a\nb"}),
		"longer than":       first(decision{Word: "meza", Origin: "por", Etymon: strings.Repeat("a", 5000)}),
	} {
		if err := table.apply([]change{good, bad}); err == nil || !strings.Contains(err.Error(), want) || table.text() != content {
			t.Errorf("got %v and %q, want %q", err, table.text(), want)
		}
	}
	const broken = "word\torigin\nduka\tyes\n"
	write(t, table.path, broken)
	if err := table.apply([]change{good}); err == nil || !strings.Contains(err.Error(), "decisions.tsv:2") || table.text() != broken {
		t.Errorf("got %v and %q", err, table.text())
	}
	if _, err := OpenTable(table.path); err == nil || !strings.Contains(err.Error(), "another `etymon review`") {
		t.Errorf("a second review got %v", err)
	}
}

// Two tabs each know the table only as it was after their own last request.
func TestNoTabOverwritesWhatItHasNotSeen(t *testing.T) {
	table := openTable(t, "")
	rapid.Check(t, func(t *rapid.T) {
		_ = os.Remove(table.path)
		truth, tabs := map[key]decision{}, [2]map[key]decision{}
		for range 4 {
			tab := rapid.IntRange(0, 1).Draw(t, "tab")
			k := rapid.SampledFrom([]key{{"paa", "roof"}, {"paa", `"deer", small`}, {"-benki", ""}}).Draw(t, "stem")
			ch := change{Word: k.word, Gloss: k.gloss}
			if known, ok := tabs[tab][k]; ok {
				ch.From = &known
			}
			if origin := rapid.SampledFrom([]string{"", "ara", "native"}).Draw(t, "origin"); origin != "" {
				ch.To = &decision{Word: k.word, Gloss: k.gloss, Origin: origin}
			}
			stale := tabs[tab][k] != truth[k]
			if err := table.apply([]change{ch}); errors.Is(err, errConflict) != stale || !stale && err != nil {
				t.Fatalf("got %v, and the tab is stale: %v", err, stale)
			}
			if !stale {
				delete(truth, k)
			}
			if !stale && ch.To != nil {
				truth[k] = *ch.To
			}
			tabs[tab] = map[key]decision{}
			for _, r := range table.rows {
				tabs[tab][key{r.Word, r.Gloss}] = r.decision
			}
			if len(table.rows) != len(truth) || tabs[tab][k] != truth[k] {
				t.Fatalf("the table has %v, want %v", tabs[tab], truth)
			}
		}
	})
}

func TestAccuracyCountsOnlyRandomWords(t *testing.T) {
	table := openTable(t, "word\torigin\tsample\nchosen\tara\t\nwrong\tara\tnative\nskipped\t\tara\n"+strings.Repeat("right\tArabic\tara\n", 8))
	// Wilson's interval for 8 of 10 begins at 0.490, and that for 9 of 10 ends at 0.982.
	if a := table.accuracy(); a.Right != 8 || a.Wrong != 1 || a.Skipped != 1 || math.Abs(a.Low-0.490) > 0.001 || math.Abs(a.High-0.982) > 0.001 {
		t.Errorf("got %+v", a)
	}
}
