package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func TestReviewOutlivesAKillAndAPlainRunAgrees(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../examples/tutorial")); err != nil {
		t.Fatal(err)
	}
	etymon := func(command string, flags ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "etymon", append([]string{command, "builtin/loanwords", "--cache", ".cache",
			"--var", "recipient=Swahili", "--var", "words=words.xlsx", "--var", "lexicons.ara=arabic.tsv", "--var", "labels=reviewed.xlsx"}, flags...)...)
		cmd.Dir, cmd.Stderr = dir, t.Output()
		return cmd
	}
	start := func() (url string, kill func()) {
		server := etymon("review")
		out, err := server.StdoutPipe()
		if err != nil || server.Start() != nil {
			t.Fatal("etymon did not start", err)
		}
		kill = func() { _, _ = server.Process.Kill(), server.Wait() }
		t.Cleanup(kill)
		for lines := bufio.NewScanner(out); lines.Scan(); {
			if address, ok := strings.CutPrefix(lines.Text(), "review: http://"); ok {
				return "http://" + address, kill
			}
		}
		t.Fatal("etymon printed no address")
		return "", nil
	}
	body := func(response *http.Response, err error) string {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		content, err := io.ReadAll(response.Body)
		if err != nil || response.StatusCode != http.StatusOK {
			t.Fatalf("%s: %s, %v", response.Status, content, err)
		}
		return string(content)
	}
	decide := func(url, word, etymon string) {
		body(http.Post(url+"decisions", "application/json", strings.NewReader(`[{"word": "`+word+`", "to": {"word": "`+word+`", "origin": "ara", "etymon": "`+etymon+`"}}]`)))
	}
	written := func(name string) string {
		content, _ := os.ReadFile(filepath.Join(dir, name))
		return string(content)
	}

	// The decisions are wrong, so only they can put two words in the dictionary and take one out.
	url, kill := start()
	if !strings.Contains(body(http.Get(url+"dictionary.tsv")), "\nsamaki\t") {
		t.Error("the dictionary lacks samaki")
	}
	decide(url, "samaki", data.NoEtymon)
	decide(url, "mlango", "باب")
	kill()
	url, kill = start()
	decide(url, "maji", "ماء")
	dictionary := body(http.Get(url + "dictionary.tsv"))
	for format, content := range map[string]string{"tsv": dictionary, "xlsx": body(http.Get(url + "dictionary.xlsx")), "lift": body(http.Get(url + "dictionary.lift"))} {
		pairs := map[string]bool{}
		for row, err := range sdktest.File[data.Table](t, content).Rows() {
			if err != nil {
				t.Fatal(format, err)
			}
			pairs[row.Cell(0)] = true
		}
		if !pairs["mlango"] || !pairs["maji"] || !pairs["kitabu"] || format != "lift" && pairs["samaki"] {
			t.Errorf("the dictionary as %s has only %v", format, pairs)
		}
	}
	kill()

	if err := etymon("run", "--out", "plain").Run(); err != nil {
		t.Fatal(err)
	}
	if written("plain/dictionary.tsv") != dictionary || written("plain/origins.tsv") != written("results/loanwords/origins.tsv") {
		t.Error("a plain run gives other answers")
	}
	if !strings.Contains(written("plain/report.html"), `href="answers.html"`) {
		t.Error("the report does not lead to the answers")
	}
}
