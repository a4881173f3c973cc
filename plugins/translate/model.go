package translate

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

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

// A model is a line that gives the version, a line of JSON, and the network.
const (
	modelHeader  = "etymon translation model %d\n"
	modelVersion = 1
)

func (m Model) write(s *nmt.System) error {
	file := bytes.NewBuffer(fmt.Appendf(nil, modelHeader, modelVersion))
	network, err := s.Network.MarshalBinary()
	if err := errors.Join(err, json.NewEncoder(file).Encode(s)); err != nil {
		return err
	}
	return os.WriteFile(m.Path, append(file.Bytes(), network...), 0o666)
}

// read fails unless the model translates from that language.
func (m Model) read(from lang.Language) (*nmt.System, error) {
	file, err := m.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var version int
	if _, err := fmt.Fscanf(file, modelHeader, &version); err != nil {
		return nil, m.Errorf(0, "is not a translation model")
	}
	if version > modelVersion {
		return nil, m.Errorf(0, "has format %d, but this release reads up to format %d; upgrade etymon", version, modelVersion)
	}
	content, err := io.ReadAll(file)
	description, network, _ := bytes.Cut(content, []byte("\n"))
	s := &nmt.System{Network: new(seq2seq.Model)}
	if err := errors.Join(err, json.Unmarshal(description, s), s.Network.UnmarshalBinary(network)); err != nil {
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
