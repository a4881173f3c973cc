package supply

import (
	"runtime"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/internal/identity"
)

// Code returns what stands in a key for one of a plugin's stages or languages:
// what a built-in one is built from, or else the whole executable.
func (s *Supply) Code(p *host.Plugin, part identity.Part) (history.Code, error) {
	executable, err := s.Plugin(p)
	if err != nil || p.Source == nil {
		return history.Code{Digest: executable}, err
	}
	return s.parts.Get(part, func() (history.Code, error) {
		id, err := s.identify(p.Source, executable, part)
		if err != nil || id.Sum == "" {
			return history.Code{Digest: executable}, err
		}
		// One executable takes other paths on other processors, and their last bits differ.
		machine := host.Machine()
		if id.Contract {
			machine = runtime.GOOS + "/" + runtime.GOARCH // for which conda chooses packages
		}
		code := history.Code{Digest: cache.Sum([]byte(id.Sum + " " + machine)), Contract: id.Contract}
		note(s, s.used.Parts, part.String(), code)
		return code, nil
	})
}

// identify reads the source only once for each executable.
func (s *Supply) identify(source *identity.Tree, executable cache.Digest, part identity.Part) (identity.Identity, error) {
	name := string(executable) + " " + part.String()
	id, found, err := cache.Recall[identity.Identity](s.cache, name)
	if found || err != nil {
		return id, err
	}
	id, _ = source.Identify(part) // one that cannot be traced is left empty
	return id, cache.Remember(s.cache, name, id)
}
