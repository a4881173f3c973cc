package redact_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/engine/internal/redact"
)

func TestPathsAndSecretsAreRedacted(t *testing.T) {
	t.Setenv("HOME", "/Users/Ann Lee")
	t.Setenv("USERPROFILE", "/Users/Ann Lee")
	for text, want := range map[string]string{
		"open /home/ann/data/ru.txt: no such file":    "open …/ru.txt: no such file",
		"read /Users/Ann Lee/ru.txt and ../ann/a.tsv": "read …/ru.txt and …/a.tsv",
		`stage.x["/srv/ann/a.txt"]`:                   `stage.x["…/a.txt"]`,
		`--model=C:\Users\ann\m.bin -I/home/ann/lib`:  "--model=…/m.bin -I…/lib",
		"https://ann:pw@example.org/a/b.gz?key=1 x":   "https://example.org/a/b.gz x",
		`s3://id:key@bucket/a, api_key = "abcdefg"`:   `s3://bucket/a, api_key = "removed"`,
		"b -> p / _ # in /kitab/, 3/4 of data/a.tsv":  "b -> p / _ # in /kitab/, 3/4 of data/a.tsv",
	} {
		if got := redact.Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
	if got, want := redact.JSON("", `{"rus":["/mnt/Bo Ek/my list.txt"],"w":"C:\\Bo Ek\\a"}`), `{"rus":["…/my list.txt"],"w":"…/a"}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := redact.JSON("access_token", `"abcdefg"`); got != `"removed"` {
		t.Errorf("a token is shown as %s", got)
	}
}

func TestCredentialsAreToldFromWords(t *testing.T) {
	const secret = "hunter22"
	for text, want := range map[string]bool{
		`env={"OPENAI_KEY":"hunter22"}`:             true,
		`deepl_key = "hunter22"`:                    true,
		`["curl", "--api-key", "hunter22"]`:         true,
		`tool --token hunter22 --top 3`:             true,
		`tool --password=hunter22`:                  true,
		`HF_TOKEN='hunter22' python3 a.py`:          true,
		`"curl -H \"X-Api-Key: hunter22\""`:         true,
		`Authorization: DeepL-Auth-Key hunter22`:    true,
		`{ Authorization = "Bearer hunter22" }`:     true,
		`curl -u ann:hunter22 example.org`:          true,
		`https://example.org/?a=1&token=hunter22&b`: true,
		`sort --key=hunter22`:                       false,
		`unk_token = "hunter22"`:                    false,
		`tokeniser = "hunter22"`:                    false,
		`password_file = "hunter22"`:                false,
		`the token hunter22 is unknown`:             false,
	} {
		var set redact.Set
		set.Find(text)
		if got := set.Text("it is "+secret) == "it is removed"; got != want {
			t.Errorf("%s: withheld is %v", text, got)
		}
	}
	if found := redact.Secrets(`sort_key = "concept", api_key=var.api_key`); found != nil {
		t.Errorf("found %v", found)
	}
}

func TestASetWithholdsEveryForm(t *testing.T) {
	var set redact.Set
	set.Withhold("42")
	set.Withhold(`a"b&cdef`)
	const document = `{"n":42,"pin":"42","f":"1425","d":"sha256:42","k":["x a\"b\u0026cdef"]}`
	if got, want := string(set.JSON([]byte(document))), `{"n":42,"pin":"removed","f":"1425","d":"sha256:42","k":["x removed"]}`; got != want {
		t.Errorf("got %s", got)
	}
	for padding := 64<<10 - 20; padding < 64<<10+40; padding++ { // across the end of a buffer
		if found, err := set.InFile(strings.NewReader(strings.Repeat(" ", padding) + `a"b&cdef`)); !found || err != nil {
			t.Fatalf("after %d bytes: got %v, %v", padding, found, err)
		}
	}
}

func TestStringsAreEditedAsJSONReadsThem(t *testing.T) {
	var got []string
	edited := redact.EditStrings([]byte(`["a[\"0\"]", "b\\", "\\\"", "\u002f\/", ""]`), func(text string) string {
		got = append(got, text)
		return strings.ReplaceAll(text, "0", "1")
	})
	if want := []string{`a["0"]`, `b\`, `\"`, "//", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if want := `["a[\"1\"]", "b\\", "\\\"", "\u002f\/", ""]`; string(edited) != want {
		t.Errorf("got %s, want %s", edited, want)
	}
}
