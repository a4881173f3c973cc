package supply

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
)

const content = "hello\n"

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func get(ctx context.Context, t *testing.T, url string, options Options) error {
	t.Helper()
	c, err := cache.Open(t.TempDir(), cache.Waiting{})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	s, origin := New(c, options), &graph.Source{Site: "data.words", URL: url, SHA256: cache.Sum([]byte(content)).Hex()}
	source, err := s.File(origin, false)
	if err != nil {
		t.Fatal(err)
	}
	_, err = s.Path(ctx, source, origin)
	return err
}

func TestARedirectIsNotToldTheFirstURL(t *testing.T) {
	second := serve(t, func(w http.ResponseWriter, r *http.Request) {
		for name, values := range r.Header {
			if strings.Contains(strings.Join(values, ""), "s3cret") {
				t.Errorf("the next host was sent %s: %s", name, values)
			}
		}
		if r.UserAgent() != "etymon/v1.2.3" {
			t.Errorf("the User-Agent is %q", r.UserAgent())
		}
		_, _ = io.WriteString(w, content)
	})
	first := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, second, http.StatusFound) })
	if err := get(t.Context(), t, first+"/words?token=s3cret", Options{Version: "v1.2.3"}); err != nil {
		t.Error(err)
	}
}

func TestOnlyABusyServerIsAskedAgain(t *testing.T) {
	for _, c := range []struct {
		answers    []int // before the file
		retryAfter string
		requests   int32
		failure    string
	}{
		{[]int{429, 503, 500}, "0", 4, ""},
		{[]int{502, 502, 502, 502, 502}, "0", 5, "502 Bad Gateway"},
		{[]int{404}, "0", 1, "404 Not Found"},
		{[]int{429}, "3600", 1, "asks to be left for 1h"},
	} {
		var requests atomic.Int32
		url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			if n := int(requests.Add(1)); n <= len(c.answers) {
				w.Header().Set("Retry-After", c.retryAfter)
				w.WriteHeader(c.answers[n-1])
			}
			_, _ = io.WriteString(w, content)
		})
		err := get(t.Context(), t, url, Options{})
		if requests.Load() != c.requests || (err == nil) != (c.failure == "") || err != nil && !strings.Contains(err.Error(), c.failure) {
			t.Errorf("%v: %d requests, and %v", c.answers, requests.Load(), err)
		}
	}
}

func TestAWaitIsAnnouncedAndCanBeInterrupted(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "120")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var said string
	err := get(ctx, t, url, Options{Say: func(line string) { said = line; cancel() }})
	if !errors.Is(err, context.Canceled) || !strings.Contains(said, "2m0s") {
		t.Errorf("it said %q, and gave %v", said, err)
	}
}

func TestRetryAfterIsSecondsOrADate(t *testing.T) {
	for header, want := range map[string]time.Duration{"7": 7 * time.Second, "Sun, 06 Nov 1994 08:49:37 GMT": 0, "": 4 * time.Second, "-1": 4 * time.Second} {
		if got := (busyError{retryAfter: header}).wait(3); got != want {
			t.Errorf("%q gives %s, want %s", header, got, want)
		}
	}
	if got := (busyError{retryAfter: "Fri, 01 Jan 2100 00:00:00 GMT"}).wait(1); got < longestWait {
		t.Errorf("a far date gives %s", got)
	}
}
