package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/mattn/go-runewidth"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/etymon-nlp/etymon/engine"
	"github.com/etymon-nlp/etymon/internal/printable"
)

const (
	// barSteps is the length of every stage's bar, whatever the stage counts.
	barSteps = 1000
	// barDelay spares short stages, and runs from the cache, a flash of bars.
	barDelay = 150 * time.Millisecond
	// A row has a label and a bar of at most maxColumn each, and then a count or time.
	maxColumn, countWidth = 44, 10
	// margin is for the gaps in a row, and for the ^C that would make a full one wrap.
	margin = 5

	overallLabel = "all stages"
)

// progress is an engine.Observer: a line for each stage that ends and, on a
// terminal, live bars for those that run.
type progress struct {
	terminal bool
	column   int // the width of a label, and of a bar

	mu           sync.Mutex
	file         *os.File
	out          io.Writer
	running      map[string]*runningStage
	total, ended int
	bars         *mpb.Progress // nil until a stage has run for a while
	overall      *mpb.Bar
}

type runningStage struct {
	timer *time.Timer
	bar   *mpb.Bar
}

func newProgress(out *os.File) *progress {
	p := &progress{file: out, out: printable.Writer{To: out}, terminal: isTerminal(out), column: maxColumn, running: map[string]*runningStage{}}
	if width, _, err := term.GetSize(int(out.Fd())); err == nil && width > 0 {
		p.column = min(maxColumn, (width-countWidth-margin)/2)
	}
	p.terminal = p.terminal && p.column >= len(overallLabel)
	return p
}

func (p *progress) Begin(stages int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.total, p.ended = stages, 0
}

func (p *progress) Started(address string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	stage, delay := &runningStage{}, barDelay
	if !p.terminal {
		delay = 2 * time.Second
	}
	stage.timer = time.AfterFunc(delay, func() { p.show(address, stage) })
	p.running[address] = stage
}

func (p *progress) show(address string, stage *runningStage) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.running[address] != stage {
		return
	}
	if !p.terminal {
		fmt.Fprintf(p.out, "running  %s\n", address)
		return
	}
	if p.bars == nil {
		p.bars = mpb.New(mpb.WithOutput(p.file), mpb.WithWidth(p.column), mpb.WithRefreshRate(100*time.Millisecond))
		p.overall = p.bars.AddBar(0, mpb.BarPriority(1<<30), mpb.BarRemoveOnComplete(),
			mpb.PrependDecorators(p.label(overallLabel)), mpb.AppendDecorators(decor.CountersNoUnit("%d/%d", decor.WC{W: countWidth})))
		p.out = printable.Writer{To: p.bars}
		p.advance()
	}
	stage.bar = p.bars.AddBar(barSteps+1, mpb.PrependDecorators(p.label(printable.Text(address))), mpb.AppendDecorators(decor.Elapsed(decor.ET_STYLE_GO, decor.WC{W: countWidth})))
}

func (p *progress) label(text string) decor.Decorator {
	if excess := runewidth.StringWidth(text) - p.column; excess > 0 {
		text = runewidth.TruncateLeft(text, excess+3, "...")
	}
	return decor.Name(runewidth.FillRight(text, p.column))
}

func (p *progress) advance() {
	if p.overall != nil {
		p.overall.SetTotal(int64(max(p.total, p.ended+len(p.running))), false)
		p.overall.SetCurrent(int64(p.ended))
	}
}

func (p *progress) Progress(address string, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if stage := p.running[address]; stage != nil && stage.bar != nil && total > 0 {
		stage.bar.SetCurrent(int64(barSteps * min(1, max(0, float64(done)/float64(total)))))
	}
}

func (p *progress) stop(address string) {
	if stage := p.running[address]; stage != nil {
		stage.timer.Stop()
		if stage.bar != nil {
			stage.bar.Abort(true)
		}
		delete(p.running, address)
	}
}

func (p *progress) say(line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	fmt.Fprintln(p.out, line)
}

func (p *progress) Downloaded(address string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stop(address)
	fmt.Fprintf(p.out, "fetched  %s\n", address)
}

func (p *progress) Finished(s engine.StageRecord) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stop(s.Address)
	p.ended++
	p.advance()
	if s.Status == engine.Skipped || (s.Status == engine.Cached && len(s.Notes) == 0) {
		return // the summary counts them
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%-8s %s", s.Status, s.Address)
	if s.Status == engine.Ran {
		fmt.Fprintf(&b, " (%s)", seconds(s.Seconds))
	}
	for _, note := range s.Notes {
		b.WriteString("\n           ")
		if note.Warning {
			b.WriteString("warning: ")
		}
		b.WriteString(note.Text)
	}
	fmt.Fprintln(p.out, b.String())
}

func (p *progress) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for address := range p.running {
		p.stop(address)
	}
	if p.bars != nil {
		p.overall.Abort(true)
		p.bars.Wait()
	}
}
