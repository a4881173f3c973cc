package detect

import (
	"encoding/json"
	"os"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// stored is a model that can tell whether its parts agree, as using it takes on trust.
type stored interface{ fits() bool }

func (c *classifier) fits() bool {
	return len(c.Shares) == len(c.Origins) && c.Weights.Fits(len(c.Origins), len(c.Columns))
}

func (m *shapeModel) fits() bool {
	for _, v := range m.Views {
		if !v.fits(len(m.Origins)) {
			return false
		}
	}
	return m.view.fits(len(m.Origins))
}

func readJSON(f data.File, into stored) error {
	content, err := os.ReadFile(f.Path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(content, into); err != nil {
		return f.Errorf(0, "is not a model of this kind: %w", err)
	}
	if !into.fits() {
		return f.Errorf(0, "is damaged: a part is missing, or does not fit the others")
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
