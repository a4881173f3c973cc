package remote

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// The pause after a server has said only that it is busy. Between these bounds
// it is as long as the server has been so, and therefore doubles.
const minPause, maxPause = 100 * time.Millisecond, 5 * time.Second

// errBusy is a store's answer that a request should be made again later.
var errBusy = errors.New("the server is busy")

// isBusy covers S3's SlowDown, and what other servers and proxies say in its place.
func isBusy(status int) bool {
	return status == http.StatusServiceUnavailable || status == http.StatusTooManyRequests
}

// throttle holds back all of a line's requests while the server asks for that.
type throttle struct {
	// limit is how long the server may serve nothing at all.
	limit time.Duration

	mu sync.Mutex
	// since is when it began to, or zero; until is when it may be asked again.
	since, until time.Time
}

// pause returns how long no request may be made, or an error if that is past the limit.
func (t *throttle) pause() (time.Duration, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Until(t.until) > t.limit || !t.since.IsZero() && t.until.Sub(t.since) > t.limit {
		return 0, fmt.Errorf("the server is too busy to answer within %s", t.limit)
	}
	return time.Until(t.until), nil
}

func (t *throttle) wait(ctx context.Context) error {
	for {
		pause, err := t.pause()
		if pause <= 0 {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause + rand.N(minPause)): // so that not all come back at once
		}
	}
}

func (t *throttle) note(response *http.Response) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	if !isBusy(response.StatusCode) {
		t.since = time.Time{}
		return
	}
	if t.since.IsZero() {
		t.since = now
	}
	pause := max(min(now.Sub(t.since), maxPause), minPause, retryAfter(response.Header))
	if until := now.Add(pause); until.After(t.until) {
		t.until = until
	}
}

// retryAfter reads that header, which has seconds or a date (RFC 9110, 10.2.3).
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if date, err := http.ParseTime(value); err == nil {
		return time.Until(date)
	}
	seconds, _ := strconv.ParseUint(value, 10, 32) // anything else asks for no pause
	return time.Duration(seconds) * time.Second
}

// throttled is below minio, whose own retries would ignore the server's wishes.
type throttled struct {
	next     http.RoundTripper
	throttle *throttle
}

func (t throttled) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := t.throttle.wait(request.Context()); err != nil {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, err
	}
	response, err := t.next.RoundTrip(request)
	if err == nil {
		t.throttle.note(response)
	}
	return response, err
}
