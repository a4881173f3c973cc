package text

import (
	"errors"
	"iter"
	"slices"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// A Cutter does what [Tokeniser.Tokenise] does, for the lines of one text in order.
type Cutter func(lines []string) ([]Line, error)

// Precut has use read a text through a Cutter. That takes its answers from the
// text's tokens if they are given, unless the text is a folder.
func (t *Tokeniser) Precut(text data.Text, tokens Tokens, use func(Cutter) error) error {
	if !tokens.Given() || !text.Given() || text.Folder {
		return use(t.Tokenise)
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
	defer stop()
	var ahead []Line
	err := use(func(lines []string) ([]Line, error) {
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
	})
	for more := true; more && err == nil; ahead, err, more = next() {
		if slices.ContainsFunc(ahead, func(line Line) bool { return len(line.Tokens) > 0 }) {
			return tokens.Errorf(0, "has more lines than the text, so it was not made from it")
		}
	}
	return err
}
