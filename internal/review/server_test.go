package review

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/etymon-nlp/etymon/internal/browsertest"
	"github.com/etymon-nlp/etymon/plugins/answers"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

// edition makes the page of some origins. Its dictionary is the text given.
func edition(t testing.TB, origins, dictionary string) Edition {
	settings := answers.Page.Defaults()
	settings.Donors = []string{"ara", "eng"}
	out, err := sdktest.Run(t, answers.Page, settings, answers.PageInputs{
		Recipient: lang.Generic("swa"), Origins: sdktest.File[data.Origins](t, origins),
		Candidates: sdktest.File[data.Table](t, "stem,meaning,donor,probability,etymon,etymon_probability,gloss,alignment\nbasi,,ara,0.4,بس,0.9,enough,b a s ∅>i\n"),
	})
	if err != nil {
		t.Fatal(err)
	}
	return Edition{answers.ContentOf([]byte(sdktest.Content(t, out.Page))), func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(dictionary)), nil
	}}
}

// serve starts a server whose runs end when the test sends their result. An empty edition is a failure.
func serve(t testing.TB, table *Table, origins string) (url string, runs chan<- Edition, stop func()) {
	server, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	results := make(chan Edition)
	session := NewSession(table, edition(t, origins, "first"), func(ctx context.Context) (Edition, error) {
		select {
		case e := <-results:
			if e.Index != nil {
				return e, nil
			}
		case <-ctx.Done():
		}
		return Edition{}, errors.New("the disk is full")
	})
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- server.Serve(ctx, session) }()
	t.Cleanup(func() {
		stop()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return server.URL(), results, stop
}

func request(t *testing.T, method, url, body string, headers ...string) (status int, answer string) {
	r, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = r.Header.Get("Host")
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	content, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(content)
}

const (
	oneWord     = "word,origin,probability\nduka,ara,0.5\n"
	oneDecision = `[{"word": "duka", "to": {"word": "duka", "origin": "native"}}]`
)

func TestOnlyThePageItselfIsServed(t *testing.T) {
	table := openTable(t, "")
	url, _, _ := serve(t, table, oneWord)
	parts := strings.Split(url, "/")
	site, port := "http://"+parts[2], strings.TrimPrefix(parts[2], "127.0.0.1")
	if !strings.HasPrefix(port, ":") {
		t.Fatalf("%s is not on loopback", url)
	}
	for _, refused := range [][]string{
		{site + "/"}, {site + "/" + strings.ToLower(parts[3]) + "/"}, {site + "/" + parts[3][1:] + "/"},
		{url, "Host", "other.example" + port}, {url, "Origin", "http://other.example"}, {url, "Origin", "null"}, {url, "Origin", site + "0"},
	} {
		for path, method := range map[string]string{"": "GET", "state": "GET", "answers": "GET", "dictionary.tsv": "GET", "decisions": "POST"} {
			if status, answer := request(t, method, refused[0]+path, oneDecision, refused[1:]...); status != http.StatusForbidden || strings.Contains(answer, parts[3]) {
				t.Errorf("%s of %q: got %d, %q", path, refused, status, answer)
			}
		}
	}
	if status, _ := request(t, "POST", url+"decisions", "{", "Origin", site); status != http.StatusBadRequest || table.text() != "" {
		t.Errorf("got %d, and the table %q", status, table.text())
	}
	if status, _ := request(t, "POST", url+"decisions", oneDecision, "Host", "localhost"+port, "Origin", "http://localhost"+port); status != http.StatusOK {
		t.Errorf("the page's own request got %d", status)
	}
}

func TestDictionaryHasEveryDecision(t *testing.T) {
	url, runs, _ := serve(t, openTable(t, ""), oneWord)
	second := edition(t, oneWord, "second")
	request(t, "POST", url+"decisions", oneDecision)
	go func() { runs <- second; runs <- Edition{} }()
	if _, got := request(t, "GET", url+"dictionary.tsv", ""); got != "second" {
		t.Errorf("got the %s dictionary", got)
	}
	request(t, "POST", url+"decisions", strings.ReplaceAll(oneDecision, "duka", "paa"))
	if status, got := request(t, "GET", url+"dictionary.tsv", ""); status != http.StatusServiceUnavailable || !strings.Contains(got, "the disk is full") {
		t.Errorf("after a failed run: got %d, %q", status, got)
	}
}

func TestReviewInBrowser(t *testing.T) {
	origins := `word,origin,probability,etymon,name,alignment,etymon_probability
Musa,ara,0.4,موسى,true,,1
kitabu,ara,0.5,كتاب,false,k i t a b ∅>u,1
basi,eng,0.55,bus,false,b ʌ>a s ∅>i,1
<b>,eng,0.6,,false,,
mlango,eng,0.65,,false,,
vikitabu,native,0.9,,false,,
sababu,ara,0.91,سبب,false,s a b a b ∅>u,1
`
	for i := range 30 {
		origins += fmt.Sprintf("w%02d,native,0.95,,false,,\n", i)
	}
	table := openTable(t, "")
	url, runs, stop := serve(t, table, origins)
	b := browsertest.Open(t, url)
	press := func(keys, next, stored string) {
		t.Helper()
		b.Press(keys)
		b.Shows(".question h2", next)
		if _, rows, _ := strings.Cut(table.text(), "\n"); strings.Join(strings.Fields(rows), " ") != stored {
			t.Fatalf("after %q the file has %q, want %q", keys, rows, stored)
		}
	}

	// By the keyboard alone. A name waits, however doubtful.
	b.Shows(".question h2, .fellows b", "kitabu|vikitabu|sababu")
	press("ta", "basi", "kitabu ara كتاب vikitabu ara كتاب sababu ara سبب")
	press("u", "kitabu", "")
	press("\r", "basi", "kitabu ara كتاب")
	press("2", "<b>", "kitabu ara كتاب basi ara ∅")
	press("u", "basi", "kitabu ara كتاب")
	press("1", "<b>", "kitabu ara كتاب basi ara بس")
	press("s", "mlango", "kitabu ara كتاب basi ara بس")
	press("u", "<b>", "kitabu ara كتاب basi ara بس")
	b.Press("oElvish\r")
	b.Shows(".message.failed", `Not saved. The origin "Elvish" is no language that etymon knows.`)
	press("\b\b\b\b\b\bPortuguese\tum\r", "mlango", "kitabu ara كتاب basi ara بس <b> Portuguese um")

	// Relearning changes neither the question nor what its keys mean.
	runs <- edition(t, strings.NewReplacer("mlango,eng", "mlango,native", "<b>,eng,0.6", "<b>,por,1", "w00,native", "w00,eng").Replace(origins), "")
	b.Shows(".learning a", "2 answers changed")
	b.Shows(".question h2, .verdict", "mlango|English")

	// Undo asks the question as it was, though the model has since learned its answer.
	b.Press("u")
	b.Shows(".question h2, .verdict", "<b>|English")
	press("o\tun\r", "mlango", "kitabu ara كتاب basi ara بس <b> eng un")
	b.Shows(".verdict", "Native")

	// A second tab decides the word first, and its decision stands.
	other := b.Another(url + "#view=review&word=mlango")
	other.Shows(".question h2", "mlango")
	other.Press("n")
	other.Shows(".message", "Saved: mlango — Native")
	b.Front()
	b.Press("a")
	b.Shows(".message.failed, .verdict", "Native|Not saved. A word was decided elsewhere meanwhile, and that decision stands. Look again.")

	// The fifth word is random, and is stored with what the model proposed.
	// The draw is fixed, since a word of the selection below would count as judged.
	b.Value("Math.random = () => 0.5")
	b.Press("a")
	b.Shows(".tag, .question h2", "Drawn at random|w14")
	b.Press("s")
	b.Shows(".message", "Skipped: w14")
	if !strings.HasSuffix(table.text(), "w14\t\t\t\tnative\n") {
		t.Errorf("the skipped sample is not in %q", table.text())
	}

	// A selection is settled at once, and a new tab knows it.
	b.Press("/w2*")
	b.TabTo(".together button")
	b.Press("\r")
	b.Shows(".message", "Saved: 10 stems. U takes it back.")
	b.Do(chromedp.Reload())
	b.Expect(`document.querySelectorAll("td .reviewed").length`, "10")

	// Rows that are typed into the file count too, and a failed run loses nothing.
	write(t, table.path, table.text()+"x\tara\t\t\tnative\n"+strings.Repeat("y\tara\t\t\tara\n", 8))
	b.Click("nav a:last-of-type")
	b.Shows(".accuracy", "About 89% of the unreviewed origins are right, and with 95% confidence 49% to 98%. The model was right on 8 of 9 random words, and the range allows for 1 that you skipped.")
	runs <- Edition{}
	b.Shows(".message.failed", "The decisions are saved, but relearning failed: the disk is full")

	b.Darken()
	b.Resize(browsertest.Phone)
	b.Expect(`location.hash = "view=review&word=basi", document.querySelector(".question h2").textContent`, "basi")
	b.Fits()

	// Without the server nothing is confirmed.
	stop()
	b.Shows(".learning span", "Not connected")
	b.Press("n")
	b.Expect(`document.querySelector(".message.failed").textContent.startsWith("Not saved.")`, "true")
	b.Shows(".question h2", "basi")
}

// BenchmarkDecision times a key among 100,000 words, up to the frame with the next word.
func BenchmarkDecision(b *testing.B) {
	url, _, _ := serve(b, openTable(b, ""), browsertest.Origins(100_000))
	tab := browsertest.Open(b, url)
	tab.Expect("app.finder.texts.length", "100000")
	for b.Loop() {
		tab.Value(`app.editor.question.actions.get("a")().then(() => new Promise(done => requestAnimationFrame(() => setTimeout(done))))`)
	}
}
