package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/minio/minio-go/v7"
)

// bucket is a store on an S3 server.
type bucket struct {
	client *minio.Client
	// The prefix is empty, or ends in a slash.
	name, prefix string
}

// prepare makes no bucket, as that takes decisions on access and cost.
func (b *bucket) prepare() error { return nil }

func (b *bucket) size(ctx context.Context, name string) (int64, error) {
	info, err := b.client.StatObject(ctx, b.name, b.prefix+name, minio.StatObjectOptions{})
	return info.Size, explainS3(err)
}

func (b *bucket) get(ctx context.Context, name string, offset int64) (io.ReadCloser, error) {
	var options minio.GetObjectOptions
	if offset > 0 {
		options.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	content, _, _, err := minio.Core{Client: b.client}.GetObject(ctx, b.name, b.prefix+name, options)
	return content, explainS3(err)
}

func (b *bucket) put(ctx context.Context, name string, content *io.SectionReader, replace bool) error {
	var options minio.PutObjectOptions
	if !replace {
		options.SetMatchETagExcept("*")
	}
	_, err := b.client.PutObject(ctx, b.name, b.prefix+name, content, content.Size(), options)
	switch status := minio.ToErrorResponse(err).StatusCode; {
	case replace:
	case status == http.StatusPreconditionFailed, status == http.StatusConflict: // the second if the writes overlap
		return errTaken
	case status == http.StatusNotImplemented: // a server without conditional writes, where the last of two writers wins
		return b.put(ctx, name, io.NewSectionReader(content, 0, content.Size()), true)
	}
	return explainS3(err)
}

func (b *bucket) list(ctx context.Context, folder string, visit func(name string)) error {
	for object := range b.client.ListObjectsIter(ctx, b.name, minio.ListObjectsOptions{Prefix: b.prefix + folder}) {
		if object.Err != nil {
			return explainS3(object.Err)
		}
		visit(strings.TrimPrefix(object.Key, b.prefix+folder))
	}
	return ctx.Err() // which ends a listing in silence
}

// explainS3 keeps only the code of a server's refusal, since the rest may quote the access key.
func explainS3(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	refusal, ok := errors.AsType[minio.ErrorResponse](err)
	if !ok {
		return err
	}
	if isBusy(refusal.StatusCode) {
		return errBusy
	}
	remedy := ""
	switch refusal.Code {
	case minio.NoSuchKey, "InvalidObjectState": // the second is archived, so as good as gone
		return errAbsent
	case minio.NoSuchBucket:
		remedy = "; make the bucket, or check AWS_ENDPOINT_URL"
	case minio.AccessDenied, "InvalidAccessKeyId", "SignatureDoesNotMatch", "ExpiredToken":
		remedy = "; check the AWS credentials, and that they may also list the bucket"
	case "RequestTimeTooSkewed":
		remedy = "; set this machine's clock"
	default:
		if refusal.Region != "" && refusal.StatusCode < http.StatusInternalServerError {
			remedy = "; the bucket's AWS_REGION is " + refusal.Region
		}
	}
	return fmt.Errorf("the server answered %s%s", refusal.Code, remedy)
}

// fencing ends a request's hold on its body when the answer or an error has come.
// net/http may go on reading it, while minio rewinds it to try again.
type fencing struct{ http.RoundTripper }

func (f fencing) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Body != nil {
		body := &fencedBody{ReadCloser: request.Body}
		defer body.fence()
		request = request.Clone(request.Context())
		request.Body = body
	}
	return f.RoundTripper.RoundTrip(request)
}

type fencedBody struct {
	io.ReadCloser
	mu     sync.Mutex
	fenced bool
}

func (b *fencedBody) fence() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.fenced = true
}

func (b *fencedBody) Read(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.fenced {
		return 0, io.EOF
	}
	return b.ReadCloser.Read(p)
}
