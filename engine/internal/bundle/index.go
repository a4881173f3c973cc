package bundle

import (
	"cmp"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
)

// Index is an export without its files, for a shared cache, which keeps them
// apart. It encodes as JSON.
type Index struct{ body }

// Pack describes a run as [Export] would, but reads none of its large files, so
// the items have no sizes yet. Unless withInputs, it leaves out the user's own
// files, but not what was made from them.
func Pack(c *cache.Cache, run cache.Run, record *history.Record, omit []string, withInputs bool) (*Index, error) {
	e, err := describe(c, run, record, omit)
	if err != nil {
		return nil, err
	}
	made := map[cache.Digest]bool{} // an output or artefact may be the same bytes as an input
	for _, out := range record.Outputs {
		for _, file := range out.Files {
			made[file.Digest] = true
		}
	}
	for _, result := range e.Results {
		for _, digest := range result.Files {
			made[digest] = true
		}
	}
	for i, item := range e.Items {
		if item.Role == "input" && !withInputs && !made[item.Digest] {
			e.Items[i].LeftOut = cmp.Or(item.LeftOut, "inputs are pushed only with --inputs")
		}
	}
	return &Index{e.body}, nil
}

// Contents lists what the index holds.
func (x *Index) Contents() *Contents { return x.contents() }

// Check refuses an index that etymon would not have written.
func (x *Index) Check() error {
	if err := x.checkRecord(); err != nil {
		return err
	}
	return x.checkResults()
}

// Unpack adds the run to a cache that has its files, as a run of project.
func (x *Index) Unpack(c *cache.Cache, project string) (*Contents, error) {
	return (&importer{cache: c, body: x.body}).store(project)
}
