// Package early paces the collector as it is imported. Packages are initialised in
// the order of their paths, so that comes before the libraries whose tables would set
// off a collection, which costs a run from the cache a tenth of its time.
package early

import "github.com/etymon-nlp/etymon/internal/heap"

func init() { heap.Pace() } //nolint:gochecknoinits // it saves work
