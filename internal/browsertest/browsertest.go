// Package browsertest drives Chromium, for the tests of pages.
package browsertest

import (
	"context"
	"encoding/base64"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// The widths of a desk's screen and of a phone's, in CSS pixels.
const Desk, Phone = 1280, 390

// Tab is a page that is open in Chromium.
type Tab struct {
	testing.TB
	ctx context.Context
}

// OpenFile opens a document from the disk.
func OpenFile(t testing.TB, document string) Tab {
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, []byte(document), 0o666); err != nil {
		t.Fatal(err)
	}
	return Open(t, "file://"+filepath.ToSlash(path))
}

// Open starts a browser, or skips the test if there is none.
func Open(t testing.TB, url string) Tab {
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("there is no chromium in PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // it refuses to start as root otherwise
	}
	ctx, stopWaiting := context.WithTimeout(context.Background(), 8*time.Minute)
	t.Cleanup(stopWaiting)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stopBrowser)
	return Tab{t, ctx}.Another(url)
}

// Another opens a further tab.
func (b Tab) Another(url string) Tab {
	ctx, closeTab := chromedp.NewContext(b.ctx)
	b.Cleanup(closeTab)
	tab := Tab{b.TB, ctx}
	tab.Resize(Desk)
	tab.Do(chromedp.Navigate(url))
	return tab
}

// Front brings the tab before the others.
func (b Tab) Front() {
	b.Helper()
	if _, err := chromedp.Call(b.ctx, page.BringToFront, cdp.Empty{}); err != nil {
		b.Fatal(err)
	}
}

// Do takes steps, and ends the test if one fails.
func (b Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// Value returns that of an expression, as a string.
func (b Tab) Value(expression string) string {
	b.Helper()
	got, err := b.evaluate(expression)
	if err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
	return got
}

func (b Tab) evaluate(expression string) (string, error) {
	return chromedp.Run(b.ctx, chromedp.Evaluate[string]("(async () => String(await ("+expression+")))()", chromedp.EvalAwaitPromise))
}

// Expect waits for an expression to have a value.
func (b Tab) Expect(expression, want string) {
	b.Helper()
	const patience, pause = 20 * time.Second, 20 * time.Millisecond
	for start := time.Now(); ; time.Sleep(pause) {
		got, err := b.evaluate(expression)
		if err == nil && got == want {
			return
		}
		if time.Since(start) > patience {
			b.Fatalf("%s\n got %q (%v)\nwant %q", expression, got, err, want)
		}
	}
}

// Shows waits for the elements of a selector to have these texts, parted by "|".
func (b Tab) Shows(selector, want string) {
	b.Helper()
	b.Expect("[...document.querySelectorAll(`"+selector+"`)].map(e => e.textContent.trim()).join('|')", want)
}

// Click clicks the first element of a selector.
func (b Tab) Click(selector string) {
	b.Helper()
	b.Do(chromedp.Click(chromedp.CSS(selector)))
}

// Press types keys, such as "n\r". Each brings its text with it, as on a real keyboard:
// chromedp sends that apart, where a page cannot prevent it.
func (b Tab) Press(keys string) {
	b.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			if _, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, *event); err != nil {
				b.Fatal(err)
			}
		}
	}
}

// TabTo presses Tab, or Shift and Tab, until an element of a selector has the focus.
func (b Tab) TabTo(selector string) {
	b.Helper()
	const most = 60
	for range most {
		if b.Value("document.activeElement.matches(`"+selector+"`)") == "true" {
			return
		}
		var modifiers []chromedp.KeyOption
		if b.Value("document.activeElement.compareDocumentPosition(document.querySelector(`"+selector+"`)) === Node.DOCUMENT_POSITION_PRECEDING") == "true" {
			modifiers = append(modifiers, chromedp.KeyModifiers(chromedp.ModifierShift))
		}
		b.Do(chromedp.KeyEvent("\t", modifiers...))
	}
	b.Fatalf("the keyboard does not reach %s", selector)
}

// Resize gives the window a width.
func (b Tab) Resize(width int64) {
	b.Helper()
	b.Do(chromedp.EmulateViewport(width, 900))
}

// Fits checks that the page as a whole needs no scrolling sideways.
func (b Tab) Fits() {
	b.Helper()
	b.Expect("document.documentElement.scrollWidth <= innerWidth", "true")
}

// Darken asks for the dark theme, and checks that the text is then light on dark.
func (b Tab) Darken() {
	b.Helper()
	dark := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, dark); err != nil {
		b.Fatal(err)
	}
	b.Expect(`["color", "backgroundColor"].map(name => getComputedStyle(document.body)[name].match(/\d+/)[0] > 128)`, "true,false")
}

// Saved presses the button with that text, and returns the file that the page offers.
func (b Tab) Saved(button string) []byte {
	b.Helper()
	content, err := base64.StdEncoding.DecodeString(b.Value(`new Promise(done => {
		HTMLAnchorElement.prototype.click = () => {};
		URL.createObjectURL = (blob) => Object.assign(new FileReader(), {onload() { done(this.result.split(",")[1]) }}).readAsDataURL(blob);
		[...document.querySelectorAll("button")].find(b => b.textContent === "` + button + `" && b.offsetParent).click();
		delete HTMLAnchorElement.prototype.click;
	})`))
	if err != nil {
		b.Fatal(err)
	}
	return content
}
