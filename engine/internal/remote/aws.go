package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	awsconfig "github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/aws/smithy-go/logging"
	"github.com/minio/minio-go/v7"
)

// maxRequestTries takes about a second and a half to give up on a server that is down.
const maxRequestTries = 4

// awsSettings is what Amazon's SDK makes of the AWS variables and files.
type awsSettings struct {
	aws.Config
	env     awsconfig.EnvConfig
	profile awsconfig.SharedConfig
	// text is the content of both files.
	text string
}

// loadAWSSettings makes no request. The client is for those that credentials need later.
func loadAWSSettings(ctx context.Context, client aws.HTTPClient) (s awsSettings, err error) {
	configFile := cmp.Or(os.Getenv("AWS_CONFIG_FILE"), awsconfig.DefaultSharedConfigFilename())
	keysFile := cmp.Or(os.Getenv("AWS_SHARED_CREDENTIALS_FILE"), awsconfig.DefaultSharedCredentialsFilename())
	for _, path := range []string{configFile, keysFile} {
		text, err := readAWSFile(path)
		if err != nil {
			return s, err
		}
		s.text += text + "\n"
	}
	s.Config, err = awsconfig.LoadDefaultConfig(ctx,
		awsconfig.WithSharedConfigFiles([]string{configFile}), awsconfig.WithSharedCredentialsFiles([]string{keysFile}),
		awsconfig.WithHTTPClient(client), awsconfig.WithLogger(logging.Nop{}),
		// The mode "auto" would ask the metadata service where this machine is.
		awsconfig.WithDefaultsMode(aws.DefaultsModeLegacy), awsconfig.WithEC2IMDSClientEnableState(imds.ClientDisabled),
	)
	if err != nil {
		return s, fmt.Errorf("the AWS settings cannot be used: %w", err)
	}
	for _, source := range s.ConfigSources {
		switch source := source.(type) {
		case awsconfig.EnvConfig:
			s.env = source
		case awsconfig.SharedConfig:
			s.profile = source
		}
	}
	return s, nil
}

// readAWSFile refuses what the SDK would pass over in silence, credentials and all:
// a file that it cannot open, or a line that it cannot parse. It quotes no line.
func readAWSFile(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("the AWS settings cannot be read: %w", err)
	}
	wellFormed := regexp.MustCompile(`^($|[\s#;]|\[.+\]|\w[\w .-]*\s*[=:])`)
	for i, line := range strings.Split(string(content), "\n") {
		if !wellFormed.MatchString(line) {
			return "", fmt.Errorf("%s:%d is neither a [section] nor NAME = VALUE, in plain UTF-8 without a byte order mark", path, i+1)
		}
	}
	return string(content), nil
}

// endpoint takes the variables before the profile, and in each S3's own setting first.
func (s awsSettings) endpoint(ctx context.Context) (*url.URL, error) {
	// Neither can fail.
	ofEnv, _, _ := s.env.GetServiceBaseEndpoint(ctx, "S3")
	ofProfile, _, _ := s.profile.GetServiceBaseEndpoint(ctx, "S3")
	endpoint, err := url.Parse(cmp.Or(ofEnv, s.env.BaseEndpoint, ofProfile, s.profile.BaseEndpoint, "https://s3.amazonaws.com"))
	if err != nil || (endpoint.Scheme != "https" && endpoint.Scheme != "http") || endpoint.Host == "" ||
		endpoint.User != nil || strings.Trim(endpoint.Path, "/") != "" || endpoint.RawQuery != "" {
		return nil, errors.New("the AWS endpoint must be like https://HOST or http://HOST:PORT, with no path or credentials")
	}
	return endpoint, nil
}

func newS3Client(ctx context.Context, pace *throttle) (*minio.Client, error) {
	settings, err := loadAWSSettings(ctx, awshttp.NewBuildableClient())
	if err != nil {
		return nil, err
	}
	endpoint, err := settings.endpoint(ctx)
	if err != nil {
		return nil, err
	}
	keys, err := settings.credentials(ctx)
	if err != nil {
		return nil, err
	}
	return minio.New(endpoint.Host, &minio.Options{
		Creds: keys, Secure: endpoint.Scheme == "https", Region: settings.Region,
		Transport: fencing{throttled{settings.transport(), pace}}, MaxRetries: maxRequestTries,
	})
}

// transport is the SDK's own, which trusts the CA bundle.
func (s awsSettings) transport() *http.Transport {
	transport := s.HTTPClient.(*awshttp.BuildableClient).GetTransport()
	transport.MaxIdleConnsPerHost, transport.DisableCompression = maxTransfers, true
	return transport
}
