package languages

import (
	"context"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// ReadModel is the [lang.ModelReader] for the models of builtin/transliterate.
func ReadModel(file data.Document) (lang.Model, error) {
	text, err := file.Text()
	if err != nil {
		return nil, err
	}
	model, err := translit.Read(strings.NewReader(text))
	if err != nil {
		return nil, file.Errorf(0, "%w", err)
	}
	return func(words []string) ([]string, error) {
		results, err := model.Convert(context.Background(), words, 1, 1, nil)
		transcriptions := make([]string, len(words))
		for i, result := range results {
			// The rules know more of a letter than a model that never saw it.
			if !result.Kept && result.Unseen == nil {
				transcriptions[i] = result.Candidates[0].Target
			}
		}
		return transcriptions, err
	}, nil
}
