package detect

import (
	"encoding/json"
	"os"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// stored is a model that can tell whether its parts agree, as using it takes on trust.
type stored interface{ Fits() bool }

func readStored(f data.File, unmarshal func([]byte, any) error, into stored) error {
	content, err := os.ReadFile(f.Path)
	if err != nil {
		return err
	}
	if err := unmarshal(content, into); err != nil {
		return f.Errorf(0, "is not a model of this kind: %w", err)
	}
	if !into.Fits() {
		return f.Errorf(0, "is damaged: a part is missing, or does not fit the others")
	}
	return nil
}

func writeJSON(f data.File, model stored) error {
	content, err := json.Marshal(model)
	if err != nil {
		return err
	}
	return os.WriteFile(f.Path, content, 0o666)
}
