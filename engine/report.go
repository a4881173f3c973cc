package engine

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/publish"
	"github.com/etymon-nlp/etymon/engine/internal/report"
)

// Report is a page that was written.
type Report struct {
	Run      string   `json:"run"`
	Path     string   `json:"path"`
	Warnings []string `json:"warnings,omitempty"`
}

// Report writes the page of a recorded run. Out is a file ending in .html, or
// a folder for report.html; it defaults to report-ID.html. No file is overwritten.
func (e *Engine) Report(run, out string) (*Report, error) {
	c, _, record, err := e.recorded(run)
	if err != nil {
		return nil, err
	}
	page, err := report.Build(c, record, history.Withheld(record))
	if err != nil {
		return nil, fmt.Errorf("%w; `etymon rerun %s` makes it again", err, ShortID(record.ID))
	}
	switch ext := strings.ToLower(filepath.Ext(out)); {
	case out == "":
		out = "report-" + ShortID(record.ID) + ".html"
	case ext != ".html" && ext != ".htm":
		out = filepath.Join(out, reportName)
	}
	written := &Report{Run: record.ID}
	written.Path, err = publish.WriteNew(c, out, page)
	if err != nil {
		return nil, err
	}
	if written.Path != filepath.Clean(out) {
		written.Warnings = []string{fmt.Sprintf("%s exists, so it was left as it is. The report is %s.", out, written.Path)}
	}
	return written, nil
}

// report returns a run's page, as a file to publish. A page that cannot be made costs
// only a warning, unless the cause is a lost file that another pass can make.
func (p *pass) report(r *Record) ([]publish.File, error) {
	page, err := report.Build(p.cache, r, p.secrets)
	if err == nil {
		return []publish.File{{Name: reportName, Content: page}}, nil
	}
	if cache.IsMissing(err) {
		return nil, err
	}
	r.Warnings = append(r.Warnings, fmt.Sprintf("There is no %s: %v.", reportName, err))
	return nil, nil
}

// errorsOutsideStages lists the errors that no stage's record holds.
func (p *pass) errorsOutsideStages(stages []StageRecord) (texts []string) {
	if !p.diags.HasErrors() {
		return nil
	}
	recorded := map[string]bool{}
	for _, s := range stages {
		recorded[s.Address+" failed"] = true
	}
	for _, diag := range p.diags {
		if text := diag.Summary + ": " + diag.Detail; !recorded[diag.Summary] && len(texts) < maxPrinted && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}
