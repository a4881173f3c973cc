package answers

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/etymon-nlp/etymon/internal/browsertest"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

const markup = `</script><img src=x onerror=alert(1)>`

// sample has 12 words and then 60 that begin with w. Its answers are made up.
func sample() string {
	table := `word|origin|probability|etymon|stem|count|alignment|gloss|example|loan|donor_probability|etymon_probability|roman|reason|meaning
ئارمىيەچى|native|0.6|||||||0.4|||armiyechi|Built on ئارمىيە, ئارمىيەچى is native.|soldier
ئارمىيەدە|rus|0.95|армия|ئارمىيە|2|a r m i j a>ɛ|army||0.97|0.98|0.9|armiyede||army
ئارمىيە|rus|0.95|армия|ئارمىيە|3|a r m i j a>ɛ|army|بۇ ئارمىيە كەلدى.|0.97|0.98|0.9|armiye|Matches Russian армия 'army'.|army
ئاجىزلىق|native|0.7|||||||0.3|||ajizliq||weakness
ئاجىز|ara|0.92|عاجز|||ʕ>∅ a dʒ i z|weak||0.95|0.97|0.99|ajiz||weak
ئادەت|ara|0.91|عادة|||ʕ>∅ a d a>ɛ t|custom||0.95|0.96|0.99|adet||custom
سائەت|ara|0.85|ساعة|||s a ʕ>ʔ a>ɛ t|hour||0.9|0.94|0.99|saet||hour
ئات|native|0.99|||||||0.01|||at||horse
ئىت|native|0.99|||||||0.01|||it||dog
پىل|ara|0.58|فيل|||f>p i l|elephant||0.6|0.9|0.9|pil||elephant
-benki|rus|0.6|=1+1||||||0.6|||||bank
` + markup + `|rus|0.6|` + markup + `||||` + markup + "|" + markup + `|0.6||||` + markup + "|" + markup + "\n"
	for i := range 60 {
		table += fmt.Sprintf("w%d|native|0.9|||||||0.1|||||\n", i)
	}
	return strings.ReplaceAll(table, "|", "\t")
}

const sampleCandidates = `stem,meaning,donor,probability,etymon,etymon_probability,gloss,alignment
ئارمىيە,army,rus,0.95,армия,0.9,army,a r m i j a>ɛ
ئارمىيە,army,ara,0.04,رمية,0.5,throw,∅>a r m j a>ɛ
`

func document(t testing.TB, origins, candidates string) string {
	in := PageInputs{Recipient: lang.Generic("uig"), Origins: sdktest.File[data.Origins](t, origins), Candidates: sdktest.File[data.Table](t, candidates)}
	out, err := sdktest.Run(t, Page, pageSettings{Donors: []string{"ara", "fas", "rus"}}, in)
	if err != nil {
		t.Fatal(err)
	}
	return sdktest.Content(t, out.Page)
}

// leftToRight is true if the elements of a selector stand in that order on the screen.
func leftToRight(selector string) string {
	return "[...document.querySelectorAll(`" + selector + "`)].slice(0, 2).map(e => e.getBoundingClientRect().left).reduce((a, b) => a < b)"
}

func TestPageInBrowser(t *testing.T) {
	b := browsertest.OpenFile(t, document(t, sample(), sampleCandidates))
	search := func(query, words string) {
		t.Helper()
		b.Press(kb.ArrowDown + "/" + query) // the arrow leaves the box, where a slash is text
		b.Shows("td.word bdi", words)
	}

	// The make-up, by language name and by meaning.
	b.Shows(".lead", "Of 72 words, 8 (11%) seem to be borrowed, and Russian has lent the most.")
	b.Shows(".origins td:nth-child(-n+2)", "Russian|4|Arabic|4|Native|64|Persian|0")
	b.Expect(`[...document.querySelectorAll(".fields tr")].find(tr => tr.textContent.startsWith("Animals")).innerText.trim()`, "Animals\t3\t33%")

	// By the keyboard alone from here on. A kept sound is no change, and an etymon stands left of its loan.
	b.TabTo(`nav a[href$="sounds"]`)
	b.Press("\r")
	b.Shows("h3", "From Russian to Uyghurin 1 loan with a likely etymon")
	b.TabTo(".facet button:last-child")
	b.Press("\r")
	b.Shows("td.change", "ʕ is lost at the start|a becomes ɛ")
	b.Shows(".exceptions", "Otherwise ʔ in 1, as in ساعة → سائەت|Otherwise kept in 3, as in عاجز → ئاجىز")
	b.Expect(leftToRight(".borrowing bdi"), "true")
	b.TabTo("td.change a")
	b.Press("\r")
	b.Shows("td.word bdi", "ئاجىز|ئادەت")
	b.TabTo(`nav a[href$="words"]`)
	b.Press("\r")
	b.Shows("output", "72 words|Page 1 of 2")

	search("ئاجيز", "ئاجىز|ئاجىزلىق") // with the Arabic ي
	search("probability>0,91 origin=Arabic", "ئاجىز")
	search("probability > 0.95", "ئات|ئىت")
	search("*et", "ئادەت|سائەت")
	search("armiye", "ئارمىيە|ئارمىيەچى|ئارمىيەدە")
	b.Press("\r")
	b.Do(chromedp.Reload()) // the view is in the address
	b.Shows(".card h2, .verdict, .reason", "ئارمىيە|Russian армия ‘army’|Matches Russian армия 'army'.")
	b.Shows(".gauges dd", "97%|98%|90%")
	b.Shows(".card > .scroll td.changed", "a|ɛ")
	b.Shows(".candidates p", "Arabic رمية ‘throw’2%")
	b.Shows(".relatives a", "ئارمىيەدە|ئارمىيەچى")
	b.Shows("blockquote:dir(rtl) mark", "ئارمىيە")
	b.TabTo(".relatives a")
	b.Press(kb.Escape)
	b.Press(kb.ArrowDown + "\r")
	b.Shows(".card h2", "ئارمىيەچى")
	b.Expect(leftToRight(".reason bdi"), "true")

	// Users' text stays text, on the page and in a workbook.
	search("origin=rus", "ئارمىيەدە|ئارمىيە|-benki|"+markup)
	saved := sdktest.File[data.Table](t, string(b.Saved("Save as XLSX")))
	rows, err := data.Collect(saved.Rows(data.Column{Name: "word"}, data.Column{Name: "etymon"}))
	if err != nil || len(rows) != 4 || !slices.Equal([]string{rows[2].Get("word"), rows[2].Get("etymon"), rows[3].Get("word")}, []string{"-benki", "=1+1", markup}) {
		t.Errorf("the workbook has %v, %v", rows, err)
	}
	search("onerror", markup)
	b.Press("\r")
	b.Shows(".card h2, .reason", markup+"|"+markup)
	b.Expect(`document.images.length + performance.getEntriesByType("resource").length`, "0")

	// A selection is whole in a file and on paper.
	b.Press("/w*")
	b.Shows("output", "60 of 72 words|Page 1 of 2")
	if lines := strings.Count(string(b.Saved("Save as TSV")), "\n"); lines != 61 {
		t.Errorf("the table has %d lines, want a header and 60", lines)
	}
	b.Expect(`dispatchEvent(new Event("beforeprint")), document.querySelectorAll("td.word").length`, "60")

	b.Darken()
	b.Resize(browsertest.Phone)
	for view, landmark := range map[string]string{"overview": ".origins", "sounds&origin=ara": ".changes", "words": ".list", "words&word=ئارمىيە&meaning=army": ".card"} {
		b.Expect(`location.hash = "view=`+view+`", document.querySelector("`+landmark+`").offsetWidth > 300`, "true")
		b.Fits()
	}
}

// BenchmarkPage times a page of 100,000 words, up to the frame that shows the result.
func BenchmarkPage(b *testing.B) {
	tab := browsertest.OpenFile(b, document(b, browsertest.Origins(100_000), sampleCandidates))
	const drawn = `new Promise(done => requestAnimationFrame(() => setTimeout(done)))`
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			tab.Do(chromedp.Reload())
			tab.Value(drawn)
		}
	})
	tab.Press("/")
	tab.Expect("app.finder.texts.length", "100000")
	b.Run("search", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			tab.Value(`refine({q: "` + []string{"k", "ka", "meaning 77", "probability > 0.9"}[i%4] + `"}), ` + drawn)
		}
	})
}
