package remote

import (
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
)

func writeAWSFile(t *testing.T, variable, content string) {
	path := filepath.Join(t.TempDir(), "aws")
	check(t, os.WriteFile(path, []byte(content), 0o600))
	t.Setenv(variable, path)
}

func TestAWSSettings(t *testing.T) {
	var signature atomic.Value
	server := fakeServer(t, func(w http.ResponseWriter, r *http.Request) {
		signature.Store(r.Header.Get("Authorization") + " " + r.Header.Get("X-Amz-Security-Token"))
		w.WriteHeader(http.StatusNotFound)
	})
	expect := func(parts ...string) {
		t.Helper()
		if _, err := newMember(t, parse(t, "s3://lab")).reads.size("x"); !errors.Is(err, errAbsent) {
			t.Fatal(err)
		}
		for _, part := range parts {
			if got := signature.Load().(string); !strings.Contains(got, part) || (part == "" && got != " ") {
				t.Errorf("the request was signed %q, want %q", got, part)
			}
		}
	}
	t.Setenv("AWS_DEFAULT_REGION", "eu-north-1")
	expect("")

	t.Setenv("AWS_DEFAULT_REGION", "")
	t.Setenv("AWS_ENDPOINT_URL", "")
	writeAWSFile(t, "AWS_CONFIG_FILE", fmt.Sprintf(`[default]
region = eu-west-1
endpoint_url = %[1]s
[profile lab]
region = eu-central-1
endpoint_url = not-this
services = campus
[services campus]
s3 =
  endpoint_url = %[1]s
`, server))
	writeAWSFile(t, "AWS_SHARED_CREDENTIALS_FILE", "[default]\naws_access_key_id=OWN\naws_secret_access_key=s\n[lab]\naws_access_key_id=LAB\naws_secret_access_key=s\n")
	expect("=OWN/", "/eu-west-1/")
	t.Setenv("AWS_PROFILE", "lab")
	expect("=LAB/", "/eu-central-1/")

	for name, value := range map[string]string{"ACCESS_KEY_ID": "ENV", "SECRET_ACCESS_KEY": "s", "SESSION_TOKEN": "token", "REGION": "ap-east-1", "ENDPOINT_URL": "not-this", "ENDPOINT_URL_S3": server} {
		t.Setenv("AWS_"+name, value)
	}
	expect("=ENV/", "/ap-east-1/", " token")
}

func TestMistakesQuoteNoCredential(t *testing.T) {
	for want, mistake := range map[string]func(t *testing.T, server string){
		"aws:2 is neither": func(t *testing.T, _ string) {
			writeAWSFile(t, "AWS_CONFIG_FILE", "[default]\naws_secret_access_key hunter2\n")
		},
		"byte order mark": func(t *testing.T, _ string) {
			writeAWSFile(t, "AWS_SHARED_CREDENTIALS_FILE", "\ufeff[default]\naws_access_key_id = a\naws_secret_access_key = hunter2\n")
		},
		"partial credentials": func(t *testing.T, _ string) {
			writeAWSFile(t, "AWS_SHARED_CREDENTIALS_FILE", "[default]\naws_secret_access_key = hunter2\n")
		},
		"settings cannot be read": func(t *testing.T, _ string) { t.Setenv("AWS_CONFIG_FILE", t.TempDir()) },
		"misspelt":                func(t *testing.T, _ string) { t.Setenv("AWS_PROFILE", "misspelt") },
		"ended with exit status 3": func(t *testing.T, _ string) {
			writeAWSFile(t, "AWS_CONFIG_FILE", "[default]\ncredential_process = '"+writeProgram(t, "echo hunter2; exit 3")+"'\n")
		},
		"did not print them as JSON": func(t *testing.T, _ string) {
			writeAWSFile(t, "AWS_CONFIG_FILE", "[default]\ncredential_process = echo hunter2\n")
		},
		"log in again": func(t *testing.T, _ string) {
			writeAWSFile(t, "AWS_CONFIG_FILE", "[default]\nsso_start_url = x\nsso_region = eu-west-1\nsso_account_id = 1\nsso_role_name = r\n")
		},
		"only one of": func(t *testing.T, _ string) { t.Setenv("AWS_SECRET_ACCESS_KEY", "hunter2") },
		"no path or credentials": func(t *testing.T, server string) {
			t.Setenv("AWS_ENDPOINT_URL", strings.Replace(server, "//", "//me:hunter2@", 1))
		},
		"answered InvalidAccessKeyId": func(t *testing.T, _ string) {
			t.Setenv("AWS_ACCESS_KEY_ID", "hunter2")
			t.Setenv("AWS_SECRET_ACCESS_KEY", "hunter2")
		},
	} {
		t.Run(want, func(t *testing.T) {
			mistake(t, fakeServer(t, func(w http.ResponseWriter, r *http.Request) {
				w.WriteHeader(http.StatusForbidden)
				fmt.Fprintf(w, "<Error><Code>InvalidAccessKeyId</Code><Message>%s</Message></Error>", r.Header.Get("Authorization"))
			}))
			m := newMember(t, parse(t, "s3://lab"))
			_, err := m.read("stage")
			if got := m.Warnings(); !errors.Is(err, errMiss) || len(got) != 1 || !strings.Contains(got[0], want) || strings.Contains(got[0], "hunter2") {
				t.Errorf("got %v, %q", err, got)
			}
		})
	}
}

// signatures starts a server that has no object, and returns a function that asks it for one.
func signatures(t *testing.T) (ask func(member) string) {
	var signature atomic.Value
	fakeServer(t, func(w http.ResponseWriter, r *http.Request) {
		signature.Store(r.Header.Get("Authorization"))
		w.WriteHeader(http.StatusNotFound)
	})
	t.Setenv("AWS_REGION", "eu-north-1")
	return func(m member) string {
		t.Helper()
		if _, err := m.reads.size("x"); !errors.Is(err, errAbsent) {
			t.Fatal(err)
		}
		_, key, _ := strings.Cut(signature.Load().(string), "Credential=")
		key, _, _ = strings.Cut(key, "/")
		return key
	}
}

func TestKeysInFiles(t *testing.T) {
	for config, want := range map[string]string{
		"[profile lab]\naws_access_key_id = LAB\naws_secret_access_key = s\n":              "",
		"[default]\naws_access_key_id = A#B;C # mine\naws_secret_access_key = s\n":         "A#B;C",
		"; mine\r\n\r\n[default]\r\naws_access_key_id=CRLF\r\naws_secret_access_key=s\r\n": "CRLF",
	} {
		ask := signatures(t)
		writeAWSFile(t, "AWS_CONFIG_FILE", config)
		if got := ask(newMember(t, parse(t, "s3://lab"))); got != want {
			t.Errorf("signed with %q, want %q, by\n%s", got, want, config)
		}
	}
}

// writeProgram makes a shell script at a path that has a space.
func writeProgram(t *testing.T, script string) string {
	if runtime.GOOS == "windows" {
		t.Skip("the program is a shell script")
	}
	path := filepath.Join(t.TempDir(), "get keys")
	check(t, os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o700))
	return path
}

func TestCredentialProcess(t *testing.T) {
	program := writeProgram(t, `echo '{"Version": 1, "SecretAccessKey": "s", "AccessKeyId": "'"$#+$1+$2"'"}'`)
	bare := filepath.Join(filepath.Dir(program), "keys")
	check(t, os.Link(program, bare))
	for line, want := range map[string]string{
		bare:                            "0++",
		bare + " one":                   "1+one+",
		`"` + program + `"`:             "0++",
		`"` + program + `" one`:         "1+one+",
		`"` + program + `" one "t w o"`: "2+one+t w o", // as in AWS's manual
		`'` + program + `' 'o n e'`:     "1+o n e+",
	} {
		for _, file := range []string{"AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE"} {
			ask := signatures(t)
			writeAWSFile(t, file, "[default]\ncredential_process = "+line+"\n")
			if got := ask(newMember(t, parse(t, "s3://lab"))); got != want {
				t.Errorf("%s in %s: signed with %q, want %q", line, file, got, want)
			}
		}
	}
}

func TestCredentialsAreKeptUntilTheyExpire(t *testing.T) {
	// The first two have expired when they come.
	program := writeProgram(t, `printf x >> "$0.calls"; calls=$(cat "$0.calls"); year=2000; [ "$calls" = xxx ] && year=2999
echo '{"Version": 1, "SecretAccessKey": "s", "AccessKeyId": "'$calls'", "Expiration": "'$year'-01-01T00:00:00Z"}'`)
	ask := signatures(t)
	writeAWSFile(t, "AWS_CONFIG_FILE", "[default]\ncredential_process = \""+program+"\"\n")
	m := newMember(t, parse(t, "s3://lab"))
	ask(m)
	if second, third := ask(m), ask(m); second != "xxx" || third != "xxx" {
		t.Errorf("signed with %q and %q", second, third)
	}
}

// counting is a transport that reaches nothing.
type counting struct{ requests *atomic.Int32 }

func (c counting) RoundTrip(*http.Request) (*http.Response, error) {
	c.requests.Add(1)
	return nil, errBroken
}

func TestNoMetadataServiceOrRoleIsAsked(t *testing.T) {
	const role = "role_arn = arn:aws:iam::123456789012:role/r\n"
	for _, c := range []struct {
		profile            string
		container, refused bool
	}{
		{profile: ""},
		{profile: "defaults_mode = auto\n"},
		{profile: role, refused: true},
		{profile: role + "credential_source = Ec2InstanceMetadata\n", refused: true},
		{profile: role + "credential_source = EcsContainer\n", container: true, refused: true},
		{profile: role + "source_profile = a\n[profile a]\naws_access_key_id = a\naws_secret_access_key = s\n", refused: true},
		{profile: role + "web_identity_token_file = aws_test.go\n", refused: true},
		{container: true, refused: true},
	} {
		// The SDK has clients that take no transport, so the services' addresses are this server's too.
		var requests atomic.Int32
		server := fakeServer(t, func(http.ResponseWriter, *http.Request) { requests.Add(1) })
		t.Setenv("AWS_REGION", "eu-north-1")
		if c.container {
			t.Setenv("AWS_CONTAINER_CREDENTIALS_FULL_URI", server)
		}
		writeAWSFile(t, "AWS_CONFIG_FILE", "[default]\n"+c.profile)
		settings, err := loadAWSSettings(t.Context(), &http.Client{Transport: counting{&requests}})
		check(t, err)
		_, err = settings.credentials(t.Context())
		if (err != nil) != c.refused || c.refused && !strings.Contains(err.Error(), "asks for neither") || requests.Load() != 0 {
			t.Errorf("%+v: got %v, after %d requests", c, err, requests.Load())
		}
	}
}

func TestCABundle(t *testing.T) {
	fakeServer(t, nil)
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()
	t.Setenv("AWS_ENDPOINT_URL", server.URL)
	t.Setenv("AWS_REGION", "eu-north-1")
	writeAWSFile(t, "AWS_CA_BUNDLE", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	if _, err := newMember(t, parse(t, "s3://lab")).reads.size("x"); !errors.Is(err, errAbsent) {
		t.Error(err)
	}
}
