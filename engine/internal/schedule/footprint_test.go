package schedule_test

import (
	"os"
	"testing"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/internal/wire"
)

// opened writes a file, and describes it as a stage that opens it would.
func (p *project) opened(name string) wire.Read {
	p.write(name, "1")
	info, err := os.Stat(p.path(name))
	p.check(err)
	return wire.Read{Path: wire.RawPath(p.path(name)), Use: wire.Opened, Stamp: wire.Stamp(info)}
}

// report has every stage say that it read something.
func (p *project) report(reads ...wire.Read) {
	p.during = func(_ wire.Task, ended *host.Ended) error {
		ended.Reads = append(ended.Reads, reads...)
		return nil
	}
}

func TestFileEditedAfterItWasReadLeavesNoResult(t *testing.T) {
	p := newProject(t, single)
	p.report(p.opened("helper.py"))
	p.write("helper.py", "edited")
	p.expect("a")
	p.expect("a")
}

func TestOnlyANewModuleChangesAFolderOfModules(t *testing.T) {
	p := newProject(t, single)
	p.report(p.opened("lib/helper.py"), wire.Read{Path: wire.RawPath(p.path("lib")), Use: wire.Searched}, p.opened("lib/__pycache__/helper.pyc"))
	p.expect("a")
	p.write("lib/notes.txt", "2")
	p.write("lib/__pycache__/helper.pyc", "2")
	p.expect()
	p.write("lib/json.py", "2")
	p.expect("a")
}

func TestResultWhoseFootprintIsUnknownIsNoHit(t *testing.T) {
	p := newProject(t, single)
	key := p.expect("a").Key
	later, err := p.cache.PutBytes([]byte(`{"version": 2}`))
	p.check(err)
	for _, footprint := range []cache.Footprint{{Private: true}, {Reads: cache.Sum([]byte("lost"))}, {Reads: later}} {
		result, _, err := p.cache.Result(key)
		p.check(err)
		result.Footprint = footprint
		p.check(p.cache.PutResult(key, result, p.dir))
		p.expect("a")
	}
}

func TestProjectThatIsInThePathIsNotInstalledSoftware(t *testing.T) {
	p := newProject(t, single)
	t.Setenv("PATH", p.path("bin"))
	p.report(p.opened("lib/helper.py"))
	if !p.expect("a").Private {
		t.Error("the result would be shared")
	}
}
