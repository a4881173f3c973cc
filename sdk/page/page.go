// Package page makes HTML pages that are one file: they work from a disk, can be
// mailed, and load nothing. It holds the style and the script that etymon's own
// pages share, and report.html leads to every [File] among a run's outputs.
//
// A page's data travels as JSON, and its script puts users' text into the document
// only as text nodes. The page's policy allows no other script or style.
package page

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"io"
	"maps"
	"slices"

	"github.com/etymon-nlp/etymon/sdk/data"
)

var (
	//go:embed page.css
	style string
	//go:embed text.js
	textScript string
	//go:embed save.js
	saveScript string
)

// File is a page as an artefact.
type File struct{ data.File }

// Kind implements [data.Artefact].
func (File) Kind() data.Kind { return data.Kind{Name: "page", Version: 1, Ext: ".html"} }

// Write writes the page.
func (f File) Write(p Page) error { return data.Encode(f.File, p.Render) }

// Page is a document that its script fills.
type Page struct {
	Title string
	// Style and Script follow the shared ones: page.css, text.js and save.js.
	Style, Script string
	// Data holds JSON by name, which the script gets from embedded(name). A value may
	// also be several lines of JSON.
	Data map[string][]byte
	// Served lets the script call the server that the page came from.
	Served bool
}

// Assets are a page's whole style and script, and the policy that allows only them.
type Assets struct{ Style, Script, Policy string }

// Assets is for a page whose markup comes from a template of its own.
func (p Page) Assets() Assets {
	a := Assets{Style: style + p.Style, Script: "\"use strict\";\n" + textScript + saveScript + p.Script}
	a.Policy = fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; style-src %s; script-src %s", allow(a.Style), allow(a.Script))
	if p.Served {
		a.Policy += "; connect-src 'self'"
	}
	return a
}

// allow names an inline style or script in a content security policy.
func allow(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

const head = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="%s">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>%s</style>
</head>
<body>
<noscript><p class="notice">This page needs JavaScript. Save it, and open it in a browser.</p></noscript>
`

const dataStart, dataEnd = `<script type="application/json" id="data-%s">`, "</script>\n"

// Render writes the document.
func (p Page) Render(w io.Writer) error {
	a := p.Assets()
	parts := [][]byte{fmt.Appendf(nil, head, a.Policy, html.EscapeString(p.Title), a.Style)}
	for _, name := range slices.Sorted(maps.Keys(p.Data)) {
		// In JSON a "<" can stand only inside a string, where its escape means the same.
		content := bytes.ReplaceAll(p.Data[name], []byte("<"), []byte(`\u003c`))
		parts = append(parts, fmt.Appendf(nil, dataStart, html.EscapeString(name)), content, []byte(dataEnd))
	}
	for _, part := range append(parts, []byte("<script>"+a.Script+"</script>\n</body>\n</html>\n")) {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// Embedded returns the data of that name in a document that [Page.Render] wrote, or nil.
func Embedded(document []byte, name string) []byte {
	_, rest, _ := bytes.Cut(document, fmt.Appendf(nil, dataStart, html.EscapeString(name)))
	content, _, _ := bytes.Cut(rest, []byte(dataEnd))
	return content
}
