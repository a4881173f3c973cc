package supply

import (
	"context"
	"io"
	"os"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/memo"
)

// Pipes remembers what each pipe gave. One can be read only once, while a run
// may make several passes, each with its own [Supply].
type Pipes struct {
	// Interrupt, once closed, ends the wait for a pipe's writer.
	Interrupt <-chan struct{}

	drained memo.Map[string, history.Source]
}

// read keeps a pipe's content in the cache, even for a plan.
func (p *Pipes) read(c *cache.Cache, path string) (history.Source, error) {
	return p.drained.Get(path, func() (history.Source, error) {
		// Neither opening nor reading a pipe can be interrupted, so they are left behind.
		content, sink := io.Pipe()
		done := make(chan struct{})
		defer close(done)
		go func() { sink.CloseWithError(copyPipe(sink, path)) }()
		go func() {
			select {
			case <-p.Interrupt:
				sink.CloseWithError(context.Canceled)
			case <-done:
			}
		}()
		defer content.Close()
		draft, err := c.Draft(content)
		if err != nil {
			return history.Source{}, err
		}
		return history.Source{Name: path, Digest: draft.Digest}, c.Put(draft)
	})
}

func copyPipe(to io.Writer, path string) (err error) {
	pipe := os.Stdin
	if path != graph.Stdin {
		pipe, err = os.Open(path)
		if err != nil {
			return err
		}
		defer pipe.Close()
	}
	_, err = io.Copy(to, pipe)
	return err
}
