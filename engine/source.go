package engine

import (
	"os"
	"runtime/debug"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/internal/identity"
)

// ownSource is the source of this program, and the file that it was started from.
type ownSource struct {
	tree       *identity.Tree
	executable string // as [cache.Input.Identity] gives it
}

func findSource(o Options) ownSource {
	executable, err := cache.Look(o.Executable)
	if o.Source == nil || err != nil || wasReplaced(o.Executable) {
		return ownSource{}
	}
	return ownSource{identity.New(o.Source, debug.ReadBuildInfo), executable.Identity()}
}

// wasReplaced reports whether another file has taken this program's place since it
// started. Only Linux can tell.
func wasReplaced(path string) bool {
	running, err := os.Stat("/proc/self/exe")
	if err != nil {
		return false
	}
	present, err := os.Stat(path)
	return err != nil || !os.SameFile(running, present)
}

// of returns the source of the executable that will run the stages. After a rebuild, that is not known.
func (s ownSource) of(executable cache.Input) *identity.Tree {
	if s.tree == nil || executable.Identity() != s.executable {
		return nil
	}
	return s.tree
}
