package engine

import (
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/redact"
)

// What differs between two runs, and its parts.
type (
	Diff        = history.Diff
	StageChange = history.StageChange
	FileDiff    = history.FileDiff
	TableDiff   = history.TableDiff
	RowChange   = history.RowChange
	CellChange  = history.CellChange
	Drift       = history.Drift
)

// Diff says how the recorded run b differs from a.
func (e *Engine) Diff(a, b string) (*Diff, error) {
	c, _, old, err := e.recorded(a)
	if err != nil {
		return nil, err
	}
	_, _, now, err := e.recorded(b)
	if err != nil {
		return nil, err
	}
	return redact.Copy(history.Withheld(old, now), history.Compare(c, old, now))
}
