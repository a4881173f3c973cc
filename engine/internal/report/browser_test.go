package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/sheet"
	"github.com/etymon-nlp/etymon/internal/browsertest"
	"github.com/etymon-nlp/etymon/internal/wire"
)

// tab is a report that is open in Chromium.
type tab struct{ browsertest.Tab }

func openTab(t testing.TB, page string) tab { return tab{browsertest.OpenFile(t, page)} }

// search enters a query in the first table of words, and checks the first word found.
func (b tab) search(query, word, status string) {
	b.Helper()
	encoded, _ := json.Marshal(query)
	b.Expect(`Object.assign(document.querySelector("#tables input"), {value: `+string(encoded)+`}).dispatchEvent(new Event("input"))`, "true")
	b.shows(word, status)
}

func (b tab) shows(word, status string) {
	b.Helper()
	b.Expect(`document.querySelector("#tables td")?.textContent ?? ""`, word)
	b.Expect(`document.querySelector("#tables output").value`, status)
}

func TestInBrowser(t *testing.T) {
	const markup = `</script><!--<img src=x onerror=document.title=1></style></svg>&amp;{{.ID}}`
	quotedMarkup, _ := json.Marshal(markup)
	words := strings.Replace(origins(99_998), "\n", "\n"+markup+"\tara\t0.5\t"+markup+"\tfalse\nكىتاب!\tara\t0.99999\tكتاب\tfalse\n", 1)
	c := openCache(t)
	b := openTab(t, build(t, c, &history.Record{
		Workflow: markup, ID: "0123456789", Status: history.Failed, Warnings: []string{markup},
		Stages: []history.Stage{{Address: "stage." + markup, Block: "stage." + markup, Type: markup, Status: history.Failed, Error: markup, Notes: []wire.Note{{Text: markup}}}},
		Outputs: []history.Output{
			output(t, c, "dictionary.tsv", "dictionary", "word\t"+markup+"\nkitab\tbook\n"),
			output(t, c, "origins.tsv", "origins", words),
			output(t, c, "scores.json", "scores", fmt.Sprintf(`{"version": 1, "scores": {"f1": 0.78}, "intervals": {"f1": [0.75, 0.81]},
				"confusion": {"labels": [%s, "ara"], "counts": [[1200, 3], [0, 7]]}}`, quotedMarkup)),
			{Name: markup, Value: quotedMarkup},
			{Description: markup, Tables: []history.Table{{Name: markup, Table: &sheet.Table{
				Axes: []string{markup, "n"}, Columns: []string{markup}, Rows: []sheet.Row{point(0.1, markup, "1"), point(0.2, markup, "2")},
			}}}},
		},
	}))

	// Users' text stays text, and the policy would stop it if it did not.
	b.shows(markup, "Rows 1 to 20 of 100,000")
	b.Expect(`document.title`, markup+", run 23456789")
	b.Expect(`document.querySelector(".confusion bdi").textContent`, markup)
	b.Expect(`document.querySelector("#sweeps td").textContent`, markup)
	b.Expect(`document.querySelectorAll("img").length + performance.getEntriesByType("resource").length`, "0")
	b.Expect(`(document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = true"})), window.ran)`, "undefined")
	b.Expect(`getComputedStyle(document.querySelector("nav")).position`, "sticky")

	b.Expect(`document.querySelector(".scores tbody tr").innerText.trim()`, "f1\t0.780\t0.750 to 0.810")
	b.Expect(`[...document.querySelectorAll(".confusion td")].map(td => td.innerText).join(" ")`, "1,200 3 1,203 0 7 7")

	// A column's numbers get the same decimals, and all origins but the commonest a colour.
	b.Expect(`document.querySelector("#tables td.number").textContent`, "0.500")
	b.Expect(`[...document.querySelector("#tables .facet").querySelectorAll("button")].map(b => b.className).join()`, ",toned t0,toned t1")

	// Right to left, the "!" that ends the word stands left of its first letter.
	b.Expect(`(() => {
		const text = document.querySelector("#tables tbody tr:nth-child(2) bdi").firstChild;
		const left = (i) => { const r = new Range(); r.setStart(text, i); r.setEnd(text, i + 1); return r.getBoundingClientRect().left };
		return left(5) < left(0);
	})()`, "true")

	b.search("ﻛﺘﺎﺏ", "كىتاب!", "Rows 1 to 1 of 1 that match, among 100,000") // in presentation forms
	b.search("W9999 origin=rus", "w99992", "Rows 1 to 2 of 2 that match, among 100,000")
	b.search("probability>0.999985", "كىتاب!", "Rows 1 to 1 of 1 that match, among 100,000")
	b.search("nowhere", "", "No rows that match, among 100,000")
	b.search("", markup, "Rows 1 to 20 of 100,000")
	b.Click("#tables th:nth-child(3) button")
	b.shows("كىتاب!", "Rows 1 to 20 of 100,000")
	b.Click("#tables th:nth-child(3) button")
	b.shows("w0", "Rows 1 to 20 of 100,000")
	b.Click("#tables th:nth-child(3) button")
	b.Click("#tables .facet button:last-child")
	b.Click("#tables output ~ button:last-child")
	b.shows("w80", "Rows 21 to 40 of 25,000 that match, among 100,000")
	b.Expect(`document.querySelectorAll("*").length < 1000`, "true")

	b.Click("#tables details:not([open]) summary")
	b.Do(chromedp.WaitVisible(chromedp.CSS("#tables details + details td")))
	b.Expect(`document.querySelector("#tables details + details th + th").textContent`, markup)
}

// experiment is a failed run with a page, a comparison, a sweep of two axes, and words and notes in Arabic script.
func experiment(t *testing.T, c *cache.Cache) *history.Record {
	old, improved := cache.Sum([]byte("old")), cache.Sum([]byte("new"))
	scores := output(t, c, "scores.json", "scores", fmt.Sprintf(`{"version": 1,
		"scores": {"baseline": 0.5, "system": 0.6, "difference": 0.1, "p_value": 0.2}, "intervals": {"difference": [-0.05, 0.25]},
		"comparison": {"metric": "macro_f1", "size": 40, "unit": "words", "baseline_files": [%q], "system_files": [%q]}}`, old[len("sha256:"):], improved[len("sha256:"):]))
	trial := func(method string, status history.Status, made cache.Digest) history.Stage {
		address := `module.test["` + method + `"].stage.train`
		return history.Stage{
			Address: address, Block: address, Type: "train", Status: status, Files: map[string]cache.Digest{"answers": made},
			Settings: map[string]json.RawMessage{"method": json.RawMessage(`"` + method + `"`), "order": json.RawMessage("3")},
		}
	}
	baseline, system := trial("phrase", history.Cached, old), trial("joint", history.Ran, improved)
	return &history.Record{
		Workflow: "study", ID: "0123456789", Status: history.Failed,
		Stages: []history.Stage{baseline, system,
			{Address: "stage.gain", Block: "stage.gain", Type: "compare", Status: history.Ran, Needs: []string{baseline.Address, system.Address}, Files: map[string]cache.Digest{"scores": scores.Files[0].Digest}},
			{Address: "stage.bad", Block: "stage.bad", Type: "command", Status: history.Failed, Error: "كتاب → كىتاب has no rule"},
		},
		Outputs: []history.Output{
			scores, output(t, c, "my answers#1.html", "page", ""),
			output(t, c, "tagged.conll", "tagged", "بۇ\tO\nكىتاب\tB-ara\n\nياخشى\tO\n"),
			output(t, c, "origins.tsv", "origins", strings.Replace(origins(200), "\n", "\nئاجىزلىق\tnative\t0.5\t\tfalse\nئاجىز\tara\t0.5\tعاجز\tfalse\n", 1)),
			{Tables: []history.Table{{Name: "dev", Table: &sheet.Table{Axes: []string{"method", "order"}, Columns: []string{"cer"}, Rows: []sheet.Row{
				point(0.3, "phrase", "2"), point(0.2, "phrase", "3"), point(0.1, "joint", "2"), point(0.4, "joint", "3"),
			}}}}},
		},
	}
}

func TestExperimentInBrowser(t *testing.T) {
	c := openCache(t)
	b := openTab(t, build(t, c, experiment(t, c)))
	b.Expect(`document.querySelector("main a").getAttribute("href")`, "my%20answers%231.html")
	b.Shows("h1 .badge, #problems .text", "failed|كتاب → كىتاب has no rule")
	b.Expect(`[...document.querySelectorAll("#problems bdi")].map(e => e.getBoundingClientRect().left).reduce((a, b) => a < b)`, "true")
	b.Shows(".verdict", "The system is ahead of the baseline by 0.100 (95% interval -0.050 to 0.250), but the difference is not significant (p = 0.2): chance could explain it.")
	b.Shows(".sides .number, .sides code", `Macro F1 on 40 words|module.test["phrase"], method = "phrase"|0.500|module.test["joint"], method = "joint"|0.600`)
	b.Shows(".winner, .best", "0.600|CER is lowest for method = joint, order = 2 (0.100).|0.100")
	b.Shows("#sweeps .legend li", "Method = phrase|Method = joint")
	b.Shows(".dag .partly .detail", "train ×2, 1 cached")

	// By the keyboard alone.
	b.TabTo(".tagged input")
	b.Press(" ")
	b.Expect(`[...document.querySelectorAll(".sentences p:dir(rtl)")].map(p => p.offsetHeight > 0)`, "true,false")
	b.TabTo("#tables input")
	b.Press("ئاجيز") // with the Arabic ي
	b.shows("ئاجىز", "Rows 1 to 2 of 2 that match, among 202")

	// The probabilities of w0 to w199 are 0 to 199 in 201 parts, so 39 are above 0.8.
	for _, query := range []string{"probability > 0.8", "probability>0,8", "probability ≥ 80%"} {
		b.search(query, "w5", "Rows 1 to 20 of 39 that match, among 202")
	}
	b.Do(chromedp.Reload())
	b.shows("w5", "Rows 1 to 20 of 39 that match, among 202")
	if lines := strings.Count(string(b.Saved("Save as TSV")), "\n"); lines != 40 {
		t.Errorf("the saved table has %d lines, want a header and 39", lines)
	}
	b.Expect(`dispatchEvent(new Event("beforeprint")), document.querySelectorAll("#tables tbody tr").length`, "39")

	b.Darken()
	b.Resize(browsertest.Phone)
	b.Fits()
	b.Expect(`getComputedStyle(document.querySelector("#tables td")).position`, "static")
	b.Resize(browsertest.Desk)
	b.Expect(`getComputedStyle(document.querySelector("#tables td")).position`, "sticky")
}

// BenchmarkInBrowser times each action from a fresh table of 100,000 rows.
func BenchmarkInBrowser(b *testing.B) {
	c := openCache(b)
	page := build(b, c, &history.Record{Outputs: []history.Output{output(b, c, "origins.tsv", "origins", origins(100_000))}})
	browser := openTab(b, page)
	for _, action := range []struct{ name, script string }{
		{"load", ``},
		{"search", `Object.assign(document.querySelector("input"), {value: "w12"}).oninput()`},
		{"sort_numbers", `document.querySelector("th:nth-child(3) button").click()`},
		{"sort_text", `document.querySelector("th:nth-child(4) button").click()`},
	} {
		b.Run(action.name, func(b *testing.B) {
			browser.TB = b
			for range b.N {
				if action.script != "" {
					b.StopTimer()
				}
				browser.Do(chromedp.Reload())
				b.StartTimer()
				browser.Expect(`(`+cmp.Or(action.script, "0")+`, document.querySelector("#tables tbody").offsetHeight > 0)`, "true")
			}
		})
	}
}
