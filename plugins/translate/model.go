package translate

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/etymon-nlp/etymon/plugins/lib/modelzip"
	"github.com/etymon-nlp/etymon/plugins/lib/nmt"
	"github.com/etymon-nlp/etymon/plugins/lib/seq2seq"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Model is a trained translation system.
type Model struct{ data.File }

// Kind implements [data.Artefact].
func (Model) Kind() data.Kind {
	return data.Kind{Name: "translation model", Version: 1, Ext: ".etymon"}
}

var modelFormat = modelzip.Format{Title: "a translation model", Manifest: "etymon-translation.json", Version: 2}

type manifest struct {
	Version int `json:"version"`
}

// The parts of a model: its vocabularies, and its weights.
const systemPart, networkPart = "system.json", "network"

func partsIn(dir string) modelzip.Parts {
	return modelzip.Parts{systemPart: filepath.Join(dir, systemPart), networkPart: filepath.Join(dir, networkPart)}
}

func (m Model) write(s *nmt.System, scratch string) error {
	parts := partsIn(scratch)
	description, descriptionErr := json.Marshal(s)
	network, networkErr := s.Network.MarshalBinary()
	return errors.Join(
		descriptionErr, os.WriteFile(parts[systemPart], description, 0o666),
		networkErr, os.WriteFile(parts[networkPart], network, 0o666),
		modelFormat.Write(m.Path, manifest{modelFormat.Version}, parts),
	)
}

func (m Model) readParts(scratch string) (description, network []byte, err error) {
	if !modelFormat.Holds(m.Path) {
		return m.readVersion1()
	}
	parts := partsIn(scratch)
	if err := modelFormat.ReadManifest(m.Path, &manifest{}); err != nil {
		return nil, nil, m.Errorf(0, "%w", err)
	}
	if err := modelFormat.Extract(m.Path, parts, 1); err != nil {
		return nil, nil, m.Errorf(0, "%w", err)
	}
	description, descriptionErr := os.ReadFile(parts[systemPart])
	network, err = os.ReadFile(parts[networkPart])
	return description, network, errors.Join(descriptionErr, err)
}

// Version 1 is no archive: its parts follow a line that gives the version.
func (m Model) readVersion1() (description, network []byte, err error) {
	content, err := data.Decode(m.File, io.ReadAll)
	if err != nil {
		return nil, nil, err
	}
	content, found := bytes.CutPrefix(content, []byte("etymon translation model 1\n"))
	if !found {
		return nil, nil, m.Errorf(0, "is not a translation model")
	}
	description, network, _ = bytes.Cut(content, []byte("\n"))
	return description, network, nil
}

// read fails unless the model translates from that language.
func (m Model) read(from lang.Language, scratch string) (*nmt.System, error) {
	description, network, err := m.readParts(scratch)
	if err != nil {
		return nil, err
	}
	s := &nmt.System{Network: new(seq2seq.Model)}
	if err := errors.Join(json.Unmarshal(description, s), s.Network.UnmarshalBinary(network)); err != nil {
		return nil, m.Errorf(0, "cannot be read: %w", err)
	}
	if !s.Prepare() {
		return nil, m.Errorf(0, "is damaged: its vocabulary does not fit its network")
	}
	if code := from.Info().Code; code != s.From {
		return nil, m.Errorf(0, "translates from %s, not from %s", s.From, code)
	}
	return s, nil
}
