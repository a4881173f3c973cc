package supply

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
)

const (
	// stallTime is how long a download may send nothing.
	stallTime = time.Minute
	// maxAttempts is how often a busy server is asked.
	maxAttempts = 5
	// firstWait is the pause before the second attempt, unless the server names one. It then doubles.
	firstWait = time.Second
	// longestWait is the longest Retry-After that is worth sitting through.
	longestWait = 5 * time.Minute
	// maxRedirects is net/http's own limit, which a CheckRedirect replaces.
	maxRedirects = 10
)

// busyError is an answer that a later attempt may better: 429 or 5xx.
type busyError struct{ status, retryAfter string }

func (e busyError) Error() string { return "the server answered " + e.status }

// wait returns how long to pause after an attempt, counted from 1. Retry-After is in seconds, or a date.
func (e busyError) wait(attempt int) time.Duration {
	if seconds, err := strconv.ParseUint(e.retryAfter, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(e.retryAfter); err == nil {
		return max(0, time.Until(date))
	}
	return firstWait << (attempt - 1)
}

// download fetches a file into the cache, and asks again while the server is busy.
func (s *Supply) download(ctx context.Context, source history.Source, origin *graph.Source) error {
	for attempt := 1; ; attempt++ {
		err := s.attempt(ctx, source, origin)
		busy, isBusy := errors.AsType[busyError](err)
		if !isBusy || attempt == maxAttempts {
			return err
		}
		wait := busy.wait(attempt)
		if wait > longestWait {
			return failed(origin, fmt.Errorf("%w, and asks to be left for %s", busy, wait.Round(time.Second)))
		}
		if s.options.Say != nil {
			s.options.Say(fmt.Sprintf("waiting  %s for %s: %v", wait.Round(time.Second), origin.Site, busy))
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return failed(origin, context.Cause(ctx))
		}
	}
}

func failed(origin *graph.Source, err error) error {
	if inner, ok := errors.AsType[*url.Error](err); ok {
		err = inner.Err // without the URL, which may hold a credential
	}
	return fmt.Errorf("the download of %s failed: %w; if you have the file, name its folder with --mirror", origin.Site, err)
}

// withoutReferer keeps a redirect from telling the next host the last URL, whose query may hold a token.
func withoutReferer(next *http.Request, earlier []*http.Request) error {
	if len(earlier) >= maxRedirects {
		return fmt.Errorf("stopped after %d redirects", maxRedirects)
	}
	next.Header.Del("Referer")
	return nil
}

func (s *Supply) attempt(ctx context.Context, source history.Source, origin *graph.Source) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stalled := time.AfterFunc(stallTime, func() { cancel(fmt.Errorf("the server sent nothing for %s", stallTime)) })
	defer stalled.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, origin.URL, nil)
	if err != nil {
		return failed(origin, err)
	}
	request.Header.Set("Accept-Encoding", "identity") // or a .gz file might arrive unpacked
	request.Header.Set("User-Agent", "etymon/"+cmp.Or(s.options.Version, "devel"))
	response, err := (&http.Client{CheckRedirect: withoutReferer}).Do(request)
	if err != nil {
		return failed(origin, err)
	}
	defer response.Body.Close()
	switch code := response.StatusCode; {
	case code == http.StatusTooManyRequests || code >= http.StatusInternalServerError:
		return failed(origin, busyError{response.Status, response.Header.Get("Retry-After")})
	case code != http.StatusOK:
		return failed(origin, errors.New("the server answered "+response.Status))
	}

	done, total := 0, cmp.Or(int(max(0, response.ContentLength)), origin.Bytes)
	label := label(source, origin)
	report := func(finished bool) {
		if s.options.Fetching != nil {
			s.options.Fetching(label, done, total, finished)
		}
	}
	report(false)
	defer report(true)
	draft, err := s.cache.Draft(io.TeeReader(response.Body, counter(func(n int) {
		stalled.Reset(stallTime)
		done += n
		report(false)
	})))
	if err != nil {
		return failed(origin, err)
	}
	if draft.Digest != source.Digest {
		return fmt.Errorf("the url of %s gave a file with the digest %s, not %s; if it has changed for good reason, update sha256", origin.Site, draft.Digest, source.Digest)
	}
	return s.cache.Put(draft)
}

// label names a download to the user: by its site, or by its name if there is a size or a licence to tell.
func label(source history.Source, origin *graph.Source) string {
	var facts []string
	if origin.Bytes > 0 {
		facts = append(facts, humanize.Bytes(uint64(origin.Bytes)))
	}
	if origin.Licence != "" {
		facts = append(facts, origin.Licence)
	}
	if facts == nil {
		return origin.Site
	}
	return source.Name + " (" + strings.Join(facts, ", ") + ")"
}

type counter func(n int)

func (c counter) Write(p []byte) (int, error) {
	c(len(p))
	return len(p), nil
}
