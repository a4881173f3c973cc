package data

import "io"

// POSModel is a part-of-speech tagger from the stage pos_train.
type POSModel struct{ File }

// Kind implements [Artefact].
func (POSModel) Kind() Kind { return Kind{Name: "pos_model", Version: 1, Ext: ".crf"} }

// Decode reads a file whose format another package knows, and names the file
// in any error.
func Decode[T any](f File, read func(io.Reader) (T, error)) (value T, err error) {
	content, err := f.Open()
	if err != nil {
		return value, err
	}
	defer content.Close()
	if value, err = read(content); err != nil {
		err = f.Errorf(0, "%w", err)
	}
	return value, err
}
