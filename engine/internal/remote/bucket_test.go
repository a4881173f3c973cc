package remote

import (
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
)

// breakFiles puts a proxy before the lab's server. It passes on the first 64 KiB
// of each file's transfer, and goes on only if fault returns nil.
func breakFiles(t *testing.T, fault func() error) {
	server, err := url.Parse(os.Getenv("AWS_ENDPOINT_URL"))
	check(t, err)
	broken := func(r *http.Request, body io.ReadCloser) io.ReadCloser {
		if body == nil || !strings.Contains(r.URL.Path, filesFolder) {
			return body
		}
		return &breaking{body, 64 << 10, fault}
	}
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(server)
			r.Out.Host, r.Out.Body = r.In.Host, broken(r.In, r.Out.Body) // the host is signed
		},
		ModifyResponse: func(r *http.Response) error {
			r.Body = broken(r.Request, r.Body)
			return nil
		},
		FlushInterval: -1,
		ErrorLog:      log.New(io.Discard, "", 0),
	})
	t.Cleanup(proxy.Close)
	t.Setenv("AWS_ENDPOINT_URL", proxy.URL)
}

type breaking struct {
	io.ReadCloser
	left  int
	fault func() error
}

func (b *breaking) Read(p []byte) (int, error) {
	if b.left == 0 {
		if err := b.fault(); err != nil {
			return 0, err
		}
		b.left = -1
	}
	if b.left > 0 {
		p = p[:min(len(p), b.left)]
	}
	n, err := b.ReadCloser.Read(p)
	b.left -= n
	return n, err
}

var errBroken = errors.New("broken on purpose")

// stops has the ways in which a server can stop in mid-transfer.
var stops = map[string]func(*testing.T) error{
	"hangs up": func(*testing.T) error { return errBroken },
	"stalls":   func(t *testing.T) error { <-t.Context().Done(); return errBroken },
}

func largeText() string { return strings.Repeat("kitab qelem ", 100_000) }

func TestLabDownloadStops(t *testing.T) {
	for name, stop := range stops {
		t.Run(name, func(t *testing.T) {
			at := labBucket(t)
			writer := newMember(t, at)
			writer.push(writer.run("stage", largeText()))
			breakFiles(t, func() error { return stop(t) })
			at.patience = 2 * time.Second
			reader := newMember(t, at)
			if got, err := reader.read("stage"); !cache.IsMissing(err) {
				t.Fatalf("got %d bytes, %v", len(got), err)
			}
			if _, err := reader.read("stage"); !errors.Is(err, errMiss) {
				t.Fatalf("it is still a hit: %v", err)
			}
			if warnings := reader.Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0], "cannot be read") {
				t.Fatal(warnings)
			}
		})
	}
}

func TestLabDownloadResumes(t *testing.T) {
	at := labBucket(t)
	writer := newMember(t, at)
	writer.push(writer.run("stage", largeText()))
	var transfers atomic.Int32
	breakFiles(t, func() error {
		if transfers.Add(1) <= 2 {
			return errBroken
		}
		return nil
	})
	newMember(t, at).expect("stage", largeText())
	if transfers.Load() != 3 {
		t.Errorf("%d transfers, want 3", transfers.Load())
	}
}

func TestLabUploadStops(t *testing.T) {
	for name, stop := range stops {
		t.Run(name, func(t *testing.T) {
			at, direct := labBucket(t), os.Getenv("AWS_ENDPOINT_URL")
			breakFiles(t, func() error { return stop(t) })
			impatient := at
			impatient.patience = time.Second
			writer := newMember(t, impatient)
			stage := writer.run("stage", largeText())
			if _, err := writer.Pusher().PushResults([]history.Stage{stage}); err == nil {
				t.Fatal("the push succeeded")
			}

			t.Setenv("AWS_ENDPOINT_URL", direct)
			reader := newMember(t, at)
			for _, name := range []string{objectName(resultsFolder, stage.Key), fileName(largeText())} {
				if size, err := reader.reads.size(name); !errors.Is(err, errAbsent) {
					t.Fatalf("%s has %d bytes, %v", name, size, err)
				}
			}
			writer.location = at
			writer.push(stage)
			reader.expect("stage", largeText())
		})
	}
}

// fakeServer clears the AWS settings, and serves on loopback what the lab's server cannot be made to say.
func fakeServer(t *testing.T, handle http.HandlerFunc) string {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") {
			t.Setenv(name, "")
		}
	}
	t.Setenv("HOME", t.TempDir())
	t.Setenv("USERPROFILE", os.Getenv("HOME"))
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	// The SDK's other clients too, so that not even a fault reaches another host.
	for _, name := range []string{"ENDPOINT_URL", "ENDPOINT_URL_STS", "ENDPOINT_URL_SSO", "ENDPOINT_URL_SSO_OIDC", "EC2_METADATA_SERVICE_ENDPOINT"} {
		t.Setenv("AWS_"+name, server.URL)
	}
	return server.URL
}

// S3 answers 409 to a conditional write that overlaps another, which may then
// fail itself; servers without such writes answer 501.
func TestRefusedConditionalWrite(t *testing.T) {
	for _, refusal := range []int{http.StatusConflict, http.StatusNotImplemented} {
		var refused, stored atomic.Bool
		fakeServer(t, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			switch conditional := r.Header.Get("If-None-Match") == "*"; {
			case r.Method != http.MethodPut:
				w.WriteHeader(http.StatusNotFound)
			case conditional && (!refused.Swap(true) || refusal == http.StatusNotImplemented):
				w.WriteHeader(refusal)
			case strings.Contains(r.URL.Path, resultsFolder):
				stored.Store(strings.HasPrefix(string(body), `{"digest":`))
			}
		})
		t.Setenv("AWS_REGION", "us-east-1")
		m := newMember(t, parse(t, "s3://lab"))
		m.push(m.run("stage", "kitab"))
		if !refused.Load() || !stored.Load() {
			t.Errorf("after %d: refused %v, stored %v", refusal, refused.Load(), stored.Load())
		}
	}
}
