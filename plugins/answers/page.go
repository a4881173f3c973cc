package answers

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"io"
	"strings"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/page"
)

//go:embed web
var web embed.FS

type pageSettings struct {
	Donors []string `doc:"The codes of the donors, so that one without a loan is shown too."`
}

// PageInputs are those of [Page].
type PageInputs struct {
	Recipient  lang.Language `doc:"The language of the words."`
	Origins    data.Origins  `doc:"Answers from loan_detect or loan_classify."`
	Candidates data.Table    `etymon:",optional" doc:"Each stem's likely etymons, from loan_detect."`
}

type pageOutputs struct {
	Page page.File `doc:"The page. It is one file that loads nothing."`
}

// Page is the stage "loan_page".
var Page = sdk.Define("loan_page", `Explain the answers on a page for a browser.

It shows the make-up of the vocabulary, each donor's sound changes, and a card for
each word. "etymon review" serves the same page, and takes decisions on it.`,
	pageSettings{}, writePage)

func writePage(_ *sdk.Context, s pageSettings, in PageInputs, out *pageOutputs) error {
	v, err := readVocabulary(in.Origins)
	if err != nil {
		return err
	}
	candidates, err := readCandidates(in.Candidates)
	if err != nil {
		return err
	}
	info := in.Recipient.Info()
	var content Content
	content.Index, err = json.Marshal(newIndex(v, cmp.Or(info.Name, info.Code), s.Donors))
	if err != nil {
		return err
	}
	var cards bytes.Buffer
	encoder := json.NewEncoder(&cards)
	for row := range v.answers {
		if err := encoder.Encode(v.card(row, candidates)); err != nil {
			return err
		}
	}
	content.Cards = cards.Bytes()
	p := content.page()
	p.Script += "start();\n"
	return out.Page.Write(p)
}

// Content is the data of a page.
type Content struct {
	// Index is JSON with what lists and searches need. Cards has a line of JSON for
	// each word, which the page reads only when it shows that word.
	Index, Cards []byte
}

// ContentOf returns the data of a document that [Page] wrote.
func ContentOf(document []byte) Content {
	return Content{page.Embedded(document, "index"), page.Embedded(document, "cards")}
}

// RenderForReview writes the page with editing switched on. The state is the server's, as JSON.
func (c Content) RenderForReview(w io.Writer, state []byte) error {
	p := c.page()
	p.Style += asset("review.css")
	p.Script += asset("session.js", "review.js") + "startReview();\n"
	p.Data["state"], p.Served = state, true
	return p.Render(w)
}

func (c Content) page() page.Page {
	return page.Page{
		Title:  "Loanwords",
		Style:  asset("answers.css"),
		Script: asset("vocabulary.js", "search.js", "frame.js", "overview.js", "sounds.js", "card.js", "words.js"),
		Data:   map[string][]byte{"index": c.Index, "cards": c.Cards},
	}
}

func asset(names ...string) string {
	var joined strings.Builder
	for _, name := range names {
		content, err := web.ReadFile("web/" + name)
		if err != nil {
			panic(err) // embedded, so only a broken build
		}
		joined.Write(content)
	}
	return joined.String()
}
