package engine

import (
	"time"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
)

// What the cache holds, what is wrong with it, and what was collected from it.
type (
	CacheInfo   = cache.Info
	CacheHealth = cache.Health
	Collection  = cache.Collection
)

// CacheInfo counts what the cache holds.
func (e *Engine) CacheInfo() (CacheInfo, error) {
	c, err := e.cache()
	if err != nil {
		return CacheInfo{}, err
	}
	return c.Info()
}

// VerifyCache reads every cached file, and deletes those that are damaged. It rebuilds a
// damaged database from what is left of it, and from the runs' records.
func (e *Engine) VerifyCache() (CacheHealth, error) {
	c, err := e.cache()
	if err != nil {
		return CacheHealth{}, err
	}
	damage, err := c.Salvage()
	runs := 0
	if err == nil && damage != "" {
		runs, err = history.Recover(c)
	}
	if err != nil {
		return CacheHealth{}, err
	}
	health, err := c.Verify()
	health.Salvaged, health.Runs = damage, runs
	return health, err
}

// CollectOptions say which runs to forget. With none set, only what no run
// holds is deleted.
type CollectOptions struct {
	// OlderThan forgets the runs of at least that age.
	OlderThan *time.Duration
	// MaxSize forgets the oldest runs until the cache's files fit in so many bytes.
	MaxSize *int64
	// AllProjects extends these from the working directory's runs to every run.
	AllProjects bool
	DryRun      bool
}

// Collect frees disk space. It is safe while other processes run.
func (e *Engine) Collect(o CollectOptions) (Collection, error) {
	c, err := e.cache()
	if err != nil {
		return Collection{}, err
	}
	return c.Collect(cache.Policy{OlderThan: o.OlderThan, MaxSize: o.MaxSize, DryRun: o.DryRun, InScope: func(run cache.Run) bool {
		return o.AllProjects || history.BelongsTo(run, e.project)
	}})
}
