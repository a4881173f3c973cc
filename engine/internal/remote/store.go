package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/minio/minio-go/v7/pkg/s3utils"

	"github.com/etymon-nlp/etymon/engine/internal/config"
)

// These concern one object. Any other error of a store but errBusy means that it is out of order.
var (
	errAbsent  = errors.New("the remote does not have it")
	errDamaged = errors.New("the remote's copy is damaged")
	errTaken   = errors.New("another writer came first")
)

// store holds objects, whose names have slashes. A method that needs an object
// returns errAbsent if there is none.
type store interface {
	// prepare makes the store ready for writing.
	prepare() error
	size(ctx context.Context, name string) (int64, error)
	get(ctx context.Context, name string, offset int64) (io.ReadCloser, error)
	// put shows an object to readers only when it is whole. Unless replace is
	// set, it leaves one that is there, and returns errTaken.
	put(ctx context.Context, name string, content *io.SectionReader, replace bool) error
	// list visits the names in a folder, without the folder.
	list(ctx context.Context, folder string, visit func(name string)) error
}

// Location is where a remote is. It holds no credential.
type Location struct {
	// bucket is empty for a folder. Path is the folder, or the prefix in the bucket.
	bucket, path string
	// patience is how long the remote may be silent.
	patience time.Duration
}

// ErrLocation is wrapped by the error for text that names no remote.
var ErrLocation = errors.New("a remote is s3://BUCKET/PREFIX or a folder")

// Parse reads the name of a remote. Its errors do not quote it, as it may hold a secret.
func Parse(text string) (Location, error) {
	at := Location{patience: 10 * time.Second}
	rest, isS3 := strings.CutPrefix(text, "s3://")
	switch {
	case !isS3 && regexp.MustCompile(`^\w[\w+.@-]+:`).MatchString(text):
		return at, fmt.Errorf("%w; the address of an S3 server goes in AWS_ENDPOINT_URL", ErrLocation)
	case !isS3:
		at.path = config.Resolve("", text)
		return at, nil
	case strings.ContainsAny(rest, "@?"):
		return at, fmt.Errorf("%w, with no credentials or options; those go in the AWS variables or files", ErrLocation)
	}
	steps := strings.FieldsFunc(rest, func(r rune) bool { return r == '/' })
	if len(steps) == 0 || strings.Contains(steps[0], ":") || s3utils.CheckValidBucketName(steps[0]) != nil {
		return at, fmt.Errorf("%w, and that is no bucket's name; the address of an S3 server goes in AWS_ENDPOINT_URL", ErrLocation)
	}
	at.bucket = steps[0]
	for _, step := range steps[1:] {
		if step == "." || step == ".." { // some servers resolve them, and some do not
			return at, fmt.Errorf("%w, with no %q in the prefix", ErrLocation, step)
		}
		at.path += step + "/"
	}
	return at, nil
}

func (at Location) String() string {
	if at.bucket == "" {
		return at.path
	}
	return strings.TrimSuffix("s3://"+at.bucket+"/"+at.path, "/")
}

func (at Location) connect(ctx context.Context, pace *throttle) (store, error) {
	if at.bucket == "" {
		return &folder{root: at.path}, nil
	}
	client, err := newS3Client(ctx, pace)
	return &bucket{client: client, name: at.bucket, prefix: at.path}, err
}
