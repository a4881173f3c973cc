package history

import (
	"path"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/sdk/data"
)

// IsScores reports whether the file holds an evaluation.
func (f File) IsScores() bool { return f.Kind == (data.Scores{}).Kind().Name }

// IsTable reports whether the file is a table that a stage made or the user gave.
func (f File) IsTable() bool {
	ext := strings.ToLower(path.Ext(f.Name))
	return f.Kind != TableKind && (ext == ".tsv" || ext == ".csv")
}

// AnswersFirst orders files so that a detector's or transliterator's answers
// come before the tables that are made from them.
func AnswersFirst(a, b File) int {
	answers := []string{data.Predictions{}.Kind().Name, data.Origins{}.Kind().Name}
	return slices.Index(answers, b.Kind) - slices.Index(answers, a.Kind)
}

// In returns the cache's copy of the file.
func (f File) In(c *cache.Cache) (data.File, error) {
	kept, err := c.Path(f.Digest)
	return data.File{Path: kept, Name: f.Name}, err
}
