package remote

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func slowDown(w http.ResponseWriter, status int, retryAfter string) {
	w.Header().Set("Retry-After", retryAfter)
	w.WriteHeader(status)
	fmt.Fprint(w, "<Error><Code>SlowDown</Code><Message>Please reduce your request rate.</Message></Error>")
}

// The download breaks off, and then meets more refusals than minio would put up with.
func TestReadingGoesOnAfterSlowDown(t *testing.T) {
	var requests atomic.Int32
	fakeServer(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Last-Modified", time.Now().UTC().Format(http.TimeFormat))
		switch n := requests.Add(1); {
		case n == 1:
			w.Header().Set("Content-Length", "5")
			fmt.Fprint(w, "ki")
		case n <= 1+maxRequestTries:
			slowDown(w, http.StatusServiceUnavailable, "")
		default:
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader("kitab"))
		}
	})
	t.Setenv("AWS_REGION", "us-east-1")
	m := newMember(t, parse(t, "s3://lab"))
	if got, err := io.ReadAll(m.reads.open("x")); string(got) != "kitab" || err != nil || m.Warnings() != nil {
		t.Errorf("got %q, %v, %q", got, err, m.Warnings())
	}
}

func TestRetryAfterIsObeyed(t *testing.T) {
	var first atomic.Pointer[time.Time]
	fakeServer(t, func(w http.ResponseWriter, _ *http.Request) {
		if first.CompareAndSwap(nil, new(time.Now())) {
			slowDown(w, http.StatusTooManyRequests, "2")
			return
		}
		if waited := time.Since(*first.Load()); waited < 2*time.Second {
			t.Errorf("asked again after %s", waited)
		}
		w.WriteHeader(http.StatusNotFound)
	})
	t.Setenv("AWS_REGION", "us-east-1")
	at := parse(t, "s3://lab")
	at.patience = 1500 * time.Millisecond // the pause is no silence
	if _, err := newMember(t, at).reads.size("x"); !errors.Is(err, errAbsent) {
		t.Error(err)
	}
}

func TestServerThatStaysBusyIsGivenUp(t *testing.T) {
	for _, retryAfter := range []string{"", "3600", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)} {
		var requests atomic.Int32
		fakeServer(t, func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			slowDown(w, http.StatusServiceUnavailable, retryAfter)
		})
		m := newMember(t, parse(t, "s3://lab"))
		m.reads.throttle.limit = time.Second
		_, err := m.read("stage")
		if got := m.Warnings(); !errors.Is(err, errMiss) || len(got) != 1 || !strings.Contains(got[0], "too busy") || retryAfter != "" && requests.Load() != 1 {
			t.Errorf("Retry-After %q: got %v and %q, after %d requests", retryAfter, err, got, requests.Load())
		}
	}
}
