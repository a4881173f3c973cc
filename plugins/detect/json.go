package detect

import (
	"encoding/json"
	"os"

	"github.com/etymon-nlp/etymon/sdk/data"
)

func readJSON(f data.File, into any) error {
	content, err := os.ReadFile(f.Path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(content, into); err != nil {
		return f.Errorf(0, "is not a model of this kind: %w", err)
	}
	return nil
}

func writeJSON(f data.File, value any) error {
	content, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(f.Path, append(content, '\n'), 0o666)
}
