package wire

import (
	"encoding/json"
	"path/filepath"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// Task is all that a plugin needs to run one stage. It holds only values and
// paths, so it can be written down and run on another machine.
type Task struct {
	Stage    string                     `json:"stage"`
	Settings map[string]json.RawMessage `json:"settings"`
	Seed     uint64                     `json:"seed"`
	Inputs   []Binding                  `json:"inputs"`
	Outputs  []Binding                  `json:"outputs"`
	Threads  int                        `json:"threads"`
	// Cores is how many of the threads may run at once, until [Client.Share]
	// says otherwise. Zero sets no bound.
	Cores int `json:"cores,omitempty"`
	// GPUs has the devices that are reserved for the stage.
	GPUs []string `json:"gpus,omitempty"`
	// Dir exists, and is deleted after the stage.
	Dir string `json:"dir"`
	// Checkpoints may not exist yet, and is kept until the stage succeeds.
	Checkpoints string `json:"checkpoints"`
}

// LogPath is where the plugin writes the stage's log.
func (t Task) LogPath() string { return filepath.Join(t.Dir, "log") }

// TempDir is where the stage may keep files of its own. It need not exist yet.
func (t Task) TempDir() string { return filepath.Join(t.Dir, "tmp") }

// Binding fills one slot with a file, a language or a word of a command line.
// The elements of a list come in order.
type Binding struct {
	Slot     Slot         `json:"slot"`
	File     *data.File   `json:"file,omitempty"`
	Language *LanguageRef `json:"language,omitempty"`
	Text     string       `json:"text,omitempty"`
	// Own is set when File is the user's own, and no stage's output.
	Own bool `json:"own,omitempty"`
}

// LanguageRef says where a language is found. With only Code set, it is in
// the plugin that receives the reference.
type LanguageRef struct {
	Code       string `json:"code"`
	Pack       string `json:"pack,omitempty"`       // a zip archive
	Executable string `json:"executable,omitempty"` // another plugin, which then opens Pack if that is set
	Generic    bool   `json:"generic,omitempty"`
}

// Progress says how far a running stage has come.
type Progress struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

// Note is a line that a stage wants its user to read.
type Note struct {
	Text    string `json:"text"`
	Warning bool   `json:"warning,omitempty"`
}

// Outcome is how a stage ended.
type Outcome struct {
	Values map[string]json.RawMessage `json:"values,omitempty"`
	Notes  []Note                     `json:"notes,omitempty"`
	Reads  []Read                     `json:"reads,omitempty"`
	Fault  *Fault                     `json:"fault,omitempty"`
}

// Fault is a stage's own account of why it failed.
type Fault struct {
	Message string `json:"message"`
	// Argument is the setting or input at fault, if the stage knows.
	Argument string `json:"argument,omitempty"`
	// Bug is set when the plugin is at fault, not the workflow or its data.
	Bug bool `json:"bug,omitempty"`
}

func (f *Fault) Error() string { return f.Message }
