package text

import (
	"errors"
	"iter"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// A Cutter does what [Tokeniser.Tokenise] does, for the lines of one text in order.
type Cutter func(lines []string) ([]Line, error)

// Precut returns a Cutter that takes its answers from the tokens of that text, if
// they are given. Call stop when it is no longer needed.
func (t *Tokeniser) Precut(tokens Tokens) (cut Cutter, stop func()) {
	if !tokens.Given() {
		return t.Tokenise, func() {}
	}
	next, stop := iter.Pull2(func(yield func([]Line, error) bool) {
		replayed, err := t.replay(data.Text(tokens), func(batch []Line) error {
			if !yield(batch, nil) {
				return errStopped
			}
			return nil
		})
		if !replayed && err == nil {
			err = tokens.Errorf(0, "holds no tokens")
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(nil, err)
		}
	})
	var ahead []Line
	return func(lines []string) ([]Line, error) {
		for len(ahead) < len(lines) {
			batch, err, ok := next()
			if !ok {
				err = tokens.Errorf(0, "has fewer lines than the text, so it was not made from it")
			}
			if err != nil {
				return nil, err
			}
			ahead = append(ahead, batch...)
		}
		batch := ahead[:len(lines)]
		for i, line := range lines {
			batch[i].Text = line
		}
		ahead = ahead[len(lines):]
		return batch, nil
	}, stop
}
