package detect

import (
	"encoding/json"
	"io"
	"os"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// stored is a model that can tell whether its parts agree, as using it takes on trust.
type stored interface{ Fits() bool }

func readJSON(f data.File, into stored) error {
	content, err := os.ReadFile(f.Path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(content, into); err != nil {
		return f.Errorf(0, "is not a model of this kind: %w", err)
	}
	if !into.Fits() {
		return f.Errorf(0, "is damaged: a part is missing, or does not fit the others")
	}
	return nil
}

func writeJSON(f data.File, model stored) error {
	return data.Encode(f, func(w io.Writer) error { return json.NewEncoder(w).Encode(model) })
}
