package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials/processcreds"
	"github.com/aws/smithy-go"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

// loginTime is how long credentials may take to come, since a person may have to confirm them.
const loginTime = time.Minute

// credentials leaves requests unsigned only if none are configured, which serves
// for a public bucket.
func (s awsSettings) credentials(ctx context.Context) (*credentials.Credentials, error) {
	var sources []aws.CredentialSource
	if provider, ok := s.Credentials.(aws.CredentialProviderSource); ok {
		sources = provider.ProviderSources()
	}
	keys := signingKeys{ctx: ctx, provider: s.Credentials, profile: cmp.Or(s.profile.Profile, "default")}
	switch {
	case (os.Getenv("AWS_ACCESS_KEY_ID") == "") != (os.Getenv("AWS_SECRET_ACCESS_KEY") == ""):
		return nil, errors.New("only one of AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY is set")
	case slices.Equal(sources, []aws.CredentialSource{aws.CredentialSourceIMDS}): // the SDK's last resort
		return credentials.NewStatic("", "", "", credentials.SignatureAnonymous), nil
	case slices.ContainsFunc(sources, asksElsewhere):
		return nil, errors.New("the AWS credentials would come from a role or a metadata service, and etymon asks for neither; " +
			"put them in the environment with `aws configure export-credentials --format env`")
	case slices.Equal(sources, []aws.CredentialSource{aws.CredentialSourceProfileProcess, aws.CredentialSourceProcess}):
		keys.provider = aws.NewCredentialsCache(processcreds.NewProviderCommand(s.credentialProcess()))
	}
	_, err := keys.Retrieve()
	return credentials.New(keys), err
}

// asksElsewhere reports whether credentials would come from a host that the user has not
// named: a machine's or a container's metadata service, or Amazon's STS, where the SDK
// assumes a role even if AWS_ENDPOINT_URL names another server.
func asksElsewhere(source aws.CredentialSource) bool {
	return !slices.Contains([]aws.CredentialSource{
		aws.CredentialSourceEnvVars, aws.CredentialSourceProfile,
		aws.CredentialSourceProfileProcess, aws.CredentialSourceProcess,
		aws.CredentialSourceProfileSSO, aws.CredentialSourceSSO, aws.CredentialSourceProfileSSOLegacy, aws.CredentialSourceSSOLegacy,
		aws.CredentialSourceProfileLogin, aws.CredentialSourceLogin,
	}, source)
}

// credentialProcess mends two faults of the SDK with the quotes that AWS's manual asks for.
// It takes them off a line that begins and ends with one, and on Windows it escapes the rest.
func (s awsSettings) credentialProcess() processcreds.NewCommandBuilderFunc {
	line := s.profile.CredentialProcess
	for _, quote := range []string{`"`, `'`} {
		if strings.Contains(s.text, quote+line+quote) {
			line = quote + line + quote
		}
	}
	return func(ctx context.Context) (*exec.Cmd, error) {
		argv, err := splitCommand(line)
		if err != nil {
			return nil, err
		}
		cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
		cmd.Stdin, cmd.Stderr = os.Stdin, os.Stderr // it may ask for a code
		cmd.WaitDelay = time.Second
		return cmd, nil
	}
}

// signingKeys gives minio the credentials of one of the SDK's providers.
type signingKeys struct {
	ctx      context.Context
	provider aws.CredentialsProvider
	profile  string
}

// IsExpired leaves it to the provider, which keeps credentials until they expire.
func (signingKeys) IsExpired() bool { return true }

func (k signingKeys) RetrieveWithCredContext(*credentials.CredContext) (credentials.Value, error) {
	return k.Retrieve()
}

func (k signingKeys) Retrieve() (credentials.Value, error) {
	ctx, cancel := context.WithTimeout(k.ctx, loginTime)
	defer cancel()
	keys, err := k.provider.Retrieve(ctx)
	if err != nil {
		return credentials.Value{}, fmt.Errorf("the AWS profile %q gives no credentials: %s", k.profile, explainLogin(err))
	}
	return credentials.Value{
		AccessKeyID: keys.AccessKeyID, SecretAccessKey: keys.SecretAccessKey, SessionToken: keys.SessionToken, SignerType: credentials.SignatureV4,
	}, nil
}

// explainLogin passes on none of the SDK's words, which may quote a program's output, secret and all.
func explainLogin(err error) string {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "its credential_process ended with " + exit.String()
	}
	if _, ok := errors.AsType[*processcreds.ProviderError](err); ok {
		return "its credential_process did not run, or did not print them as JSON of version 1"
	}
	if refusal, ok := errors.AsType[smithy.APIError](err); ok {
		return "the server answered " + refusal.ErrorCode()
	}
	return "log in again, and see what `aws sts get-caller-identity` says"
}
