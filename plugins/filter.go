package plugins

import (
	"context"
	"errors"

	"github.com/etymon-nlp/etymon/plugins/detect"
	"github.com/etymon-nlp/etymon/plugins/lib/filter"
	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/plugins/tagging"
	"github.com/etymon-nlp/etymon/plugins/transliterate"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// OpenFilter opens a saved model of any kind, to answer lines. If the model
// needs a language, it gets that by its code from language.
func OpenFilter(ctx context.Context, model data.File, language func(code string) (lang.Language, error)) (filter.Filter, error) {
	detector := func(model data.File) (filter.Filter, error) { return detect.Model{File: model}.Filter(ctx, language) }
	switch {
	case detect.IsModel(model.Path):
		return detector(model)
	case tagging.IsModel(model.Path):
		return tagging.Model{File: model}.Filter(language, detector)
	}
	answer, err := transliterate.Model{File: model}.Filter()
	if errors.Is(err, translit.ErrNoModel) {
		err = model.Errorf(0, "is not a detector, tagger or transliterator, or else it is damaged or cut short")
	}
	return answer, err
}
