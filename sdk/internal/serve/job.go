package serve

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/etymon-nlp/etymon/internal/langproxy"
	"github.com/etymon-nlp/etymon/internal/wire"
)

const (
	progressInterval = 50 * time.Millisecond
	// maxNotes keeps a stage that warns of every row from flooding the terminal.
	maxNotes = 20
)

// Job is one run of a stage.
type Job struct {
	Context   context.Context
	Task      wire.Task
	Languages langproxy.Opener
	Log       *os.File
	// Values is where the stage's small outputs go.
	Values map[string]json.RawMessage

	mu       sync.Mutex
	progress func(wire.Progress)
	reported time.Time
	notes    []wire.Note
	reads    []wire.Read
}

// Report passes progress on, a few times a second at most.
func (j *Job) Report(p wire.Progress) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if now := time.Now(); now.Sub(j.reported) >= progressInterval {
		j.reported = now
		j.progress(p)
	}
}

// warnOfInputs arranges one warning for each fault that a reader finds in one of
// the user's files. Notes are cached, so it names the argument and not the file.
// What a stage wrote needs no interpreting.
func (j *Job) warnOfInputs() {
	for _, in := range j.Task.Inputs {
		if !in.Own && in.File != nil {
			*in.File = in.File.Verbatim()
		}
		if in.Own && in.File != nil {
			var told sync.Map
			*in.File = in.File.OnWarning(func(fault string) {
				if _, again := told.LoadOrStore(fault, true); !again {
					j.Note(wire.Note{Text: fmt.Sprintf("a file given as %s %s", in.Slot[0], fault), Warning: true})
				}
			})
		}
	}
}

// Note logs a note and keeps it for the user.
func (j *Job) Note(note wire.Note) {
	j.mu.Lock()
	defer j.mu.Unlock()
	fmt.Fprintln(j.Log, note.Text)
	switch {
	case len(j.notes) < maxNotes:
		j.notes = append(j.notes, note)
	case len(j.notes) == maxNotes:
		j.notes = append(j.notes, wire.Note{Text: "more notes are in the stage's log"})
	}
}

// Read keeps a use of a file that is none of the inputs.
func (j *Job) Read(read wire.Read) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.reads = append(j.reads, read)
}
