package crf

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/etymon-nlp/etymon/plugins/lib/vec"
)

// A model file has a line that names the format and its version, a line of
// JSON, and then a row of little-endian float32, one for each label, for each
// label's transitions and for each feature.
const (
	firstLine = "etymon-crf %d\n"
	version   = 1
)

type header struct {
	Scheme   string   `json:"scheme"`
	Labels   []string `json:"labels"`
	Features []string `json:"features"`
}

// Write stores m. The names of its features must be valid UTF-8.
func (m *Model) Write(w io.Writer) error {
	out := bufio.NewWriterSize(w, 1<<18) // keeps its first error for Flush
	fmt.Fprintf(out, firstLine, version)
	if err := json.NewEncoder(out).Encode(header{m.Scheme, m.Labels, m.Features.names}); err != nil {
		return err
	}
	encoded := make([]byte, 4*len(m.Labels))
	for _, matrix := range []vec.Matrix{m.transitions, m.weights} {
		for row := range matrix.Rows {
			for label, v := range matrix.Values(row) {
				binary.LittleEndian.PutUint32(encoded[4*label:], math.Float32bits(v))
			}
			_, _ = out.Write(encoded)
		}
	}
	return out.Flush()
}

// Read loads a model that [Model.Write] stored.
func Read(r io.Reader) (*Model, error) {
	in := bufio.NewReader(r)
	var found int
	if _, err := fmt.Fscanf(in, firstLine, &found); err != nil {
		return nil, errors.New("not a CRF model")
	}
	if found != version {
		return nil, fmt.Errorf("the CRF model has version %d, and this release reads version %d", found, version)
	}
	damaged := errors.New("the CRF model is damaged")
	var h header
	if line, err := in.ReadBytes('\n'); err != nil || json.Unmarshal(line, &h) != nil {
		return nil, damaged
	}
	numbers, err := io.ReadAll(in)
	if err != nil {
		return nil, err
	}
	features := NewFeatures(len(h.Features))
	for _, name := range h.Features {
		features.Learn([]byte(name))
	}
	labels := len(h.Labels)
	if labels == 0 || len(features.names) == 0 || len(numbers) != 4*labels*(labels+len(features.names)) {
		return nil, damaged
	}
	m := newModel(h.Labels, features)
	m.Scheme = h.Scheme
	for _, matrix := range []vec.Matrix{m.transitions, m.weights} {
		for row := range matrix.Rows {
			for label := range labels {
				v := math.Float32frombits(binary.LittleEndian.Uint32(numbers))
				if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
					return nil, damaged
				}
				matrix.Row(row)[label], numbers = v, numbers[4:]
			}
		}
	}
	return m, nil
}
