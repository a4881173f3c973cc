// Package report makes one self-contained HTML page of a run, to be sent to a
// colleague. The page depends only on the run's record and output files.
package report

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"maps"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
	web "github.com/etymon-nlp/etymon/sdk/page"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"redact": redact.Text, "number": number, "seconds": seconds, "count": count, "shortID": history.ShortID,
	}).Parse(pageSource))
})

// Prepare does the part of [Build] that needs no run.
func Prepare() {
	_ = pageTemplate().Execute(io.Discard, page{Record: &history.Record{}}) // the first execution compiles it
}

// page is what the template shows.
type page struct {
	*history.Record
	Style  template.CSS
	Script template.JS
	// Policy lets the page use its own style and script, and nothing else.
	Policy string

	Pages           limited[link]
	Problems, Notes limited[message]
	Evaluations     limited[evaluation]
	Sweeps          limited[sweep]
	Tables          limited[*dataTable]
	Texts           limited[taggedText]
	Values          []entry
	Graph           *drawing
	Timings         limited[timing]
	Instances       *dataTable
	Given           []entry
	Inputs, Files   limited[entry]
}

// limited is the start of a list, and how much of it the page leaves out.
type limited[T any] struct {
	Shown []T
	More  int
}

func limit[T any](all []T, most int) limited[T] {
	n := min(len(all), most)
	return limited[T]{all[:n], len(all) - n}
}

// entry is a row of a list of named things.
type entry struct{ Name, Value string }

const (
	maxListed = 100 // messages, inputs or files
	maxPanels = 24  // files of scores, sweeps or tables of words
)

// Build returns the page. A [*cache.MissingError] means that one of the run's
// output files must be made again.
func Build(c *cache.Cache, r *history.Record, secrets *redact.Set) ([]byte, error) {
	r, err := r.Without(secrets)
	if err != nil {
		return nil, err
	}
	blocks := groupByBlock(r.Stages)
	assets := web.Page{Style: style, Script: script}.Assets()
	p := page{
		Record: r, Style: template.CSS(assets.Style), Script: template.JS(assets.Script), Policy: assets.Policy, Pages: pages(r.Outputs),
		Graph: draw(blocks), Timings: timings(blocks), Instances: instanceTable(r.Stages), Sweeps: sweeps(r.Outputs),
	}
	p.Problems, p.Notes = messages(r)
	p.listOutputs()
	p.listInputs()
	p.Evaluations, err = evaluations(c, r)
	if err != nil {
		return nil, err
	}
	p.Tables, err = outputTables(c, r.Outputs, secrets)
	if err != nil {
		return nil, err
	}
	p.Texts, err = taggedTexts(c, r.Outputs, secrets)
	if err != nil {
		return nil, err
	}
	// Room for all of it at once, since the page is made on every run.
	size := 256 << 10
	for _, table := range p.Tables.Shown {
		size += table.size + table.size/8
	}
	b := bytes.NewBuffer(make([]byte, 0, size))
	err = pageTemplate().Execute(b, p)
	return b.Bytes(), err
}

// link leads to a page that a stage made, which lies beside the report.
type link struct{ Name, Description, Href string }

func pages(outputs []history.Output) limited[link] {
	var all []link
	for _, file := range filesWhere(outputs, func(f history.File) bool { return f.Kind == web.File{}.Kind().Name }) {
		name := redact.FileName(file.Name)
		all = append(all, link{name, file.description, (&url.URL{Path: name}).String()})
	}
	return limit(all, maxPanels)
}

// Tally says how many stages ended in each way.
func (p page) Tally() string {
	counts := map[history.Status]int{}
	for _, s := range p.Stages {
		counts[s.Status]++
	}
	return tally(counts)
}

func (p *page) listOutputs() {
	var files []entry
	for _, out := range p.Outputs {
		for _, file := range out.Files {
			files = append(files, entry{redact.FileName(file.Name), file.Digest.Short()})
		}
		if len(out.Files) == 0 {
			p.Values = append(p.Values, entry{out.Name, showValue(out.Name, out.Value)})
		}
	}
	p.Files = limit(files, maxListed)
}

func (p *page) listInputs() {
	for _, name := range slices.Sorted(maps.Keys(p.Variables)) {
		if value := showValue(name, p.Variables[name]); !slices.Contains([]string{"null", "[]", "{}"}, value) {
			p.Given = append(p.Given, entry{name, value})
		}
	}
	var inputs []entry
	listed := map[history.Source]bool{} // thousands of stages may name one program
	for _, source := range p.AllSources() {
		if !listed[source] {
			listed[source], inputs = true, append(inputs, entry{redact.Path(source.Name), source.Digest.Short()})
		}
	}
	slices.SortFunc(inputs, func(a, b entry) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Value, b.Value)) })
	p.Inputs = limit(slices.Compact(inputs), maxListed)
}

// maxValueRunes keeps a long list from filling the page; run.json has it whole.
const maxValueRunes = 600

func showValue(name string, value json.RawMessage) string {
	var b bytes.Buffer
	_ = json.Compact(&b, value) // a record holds only valid JSON
	text := redact.JSON(name, b.String())
	if runes := []rune(text); len(runes) > maxValueRunes {
		return string(runes[:maxValueRunes]) + "…"
	}
	return text
}

func count(n int) string { return humanize.Comma(int64(n)) }

// number writes a count whole, and a score with three decimals or figures.
func number(x float64) string {
	switch size := math.Abs(x); {
	case size > 1 && size < 1e15 && x == math.Round(x):
		return humanize.Comma(int64(x))
	case size != 0 && (size < 0.001 || size >= 1e15):
		return strconv.FormatFloat(x, 'g', 3, 64)
	}
	return strconv.FormatFloat(x, 'f', 3, 64)
}

func seconds(s float64) string {
	if s < 60 {
		return fmt.Sprintf("%.2f s", s)
	}
	return (time.Duration(s) * time.Second).String()
}

func tally(counts map[history.Status]int) string {
	var parts []string
	for _, status := range []history.Status{history.Ran, history.Cached, history.Failed, history.Skipped} {
		if counts[status] > 0 {
			parts = append(parts, count(counts[status])+" "+string(status))
		}
	}
	return strings.Join(parts, ", ")
}
