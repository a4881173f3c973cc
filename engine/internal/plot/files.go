package plot

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/gofont/goregular"
)

// SVG returns the plot as a file of its own.
func (p Plot) SVG() []byte {
	f := p.figure()
	var b bytes.Buffer
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%gpt" height="%gpt" viewBox="0 0 %[1]g %g" font-family="sans-serif">`+"\n", width, f.height)
	b.WriteString(`<rect width="100%" height="100%" fill="white"/>` + "\n")
	for _, s := range f.strokes {
		if len(s.Path) == 0 {
			continue
		}
		fmt.Fprintf(&b, `<path d="%s" fill="none" stroke="%s" stroke-width="%g" stroke-linecap="round" stroke-linejoin="round"`, s.Path, s.colour, s.width)
		if s.dashes != nil {
			fmt.Fprintf(&b, ` stroke-dasharray="%s"`, strings.Trim(fmt.Sprint(s.dashes), "[]"))
		}
		b.WriteString("/>\n")
	}
	for _, t := range f.texts {
		fmt.Fprintf(&b, `<text x="%.1f" y="%.1f" font-size="%g" text-anchor="%s"`, t.X, t.Y, t.size, []string{"start", "middle", "end"}[int(2*t.anchor)])
		if t.upright {
			fmt.Fprintf(&b, ` transform="rotate(-90 %.1f %.1f)"`, t.X, t.Y)
		}
		b.WriteString(">")
		_ = xml.EscapeText(&b, []byte(t.content)) // a buffer does not fail
		b.WriteString("</text>\n")
	}
	b.WriteString("</svg>\n")
	return b.Bytes()
}

// PDF returns the plot as one page of its own size. The font is embedded, as publishers ask.
func (p Plot) PDF() ([]byte, error) {
	f := p.figure()
	pdf := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width, Ht: f.height}})
	// The same table gives the same bytes.
	pdf.SetCatalogSort(true)
	pdf.SetCreationDate(time.Unix(0, 0).UTC())
	pdf.SetModificationDate(time.Unix(0, 0).UTC())
	pdf.AddUTF8FontFromBytes("Go", "", bytes.Clone(goregular.TTF)) // fpdf writes to the slice
	pdf.AddPage()
	pdf.SetLineCapStyle("round")
	pdf.SetLineJoinStyle("round")
	for _, s := range f.strokes {
		s.drawOn(pdf)
	}
	for _, t := range f.texts {
		t.drawOn(pdf)
	}
	var b bytes.Buffer
	err := pdf.Output(&b)
	return b.Bytes(), err
}

func (s stroke) drawOn(pdf *fpdf.Fpdf) {
	pdf.SetDashPattern(s.dashes, 0)
	pdf.SetDrawColor(s.colour.red, s.colour.green, s.colour.blue)
	pdf.SetLineWidth(s.width)
	for _, line := range s.Path {
		pdf.MoveTo(line[0].X, line[0].Y)
		for _, to := range line[1:] {
			pdf.LineTo(to.X, to.Y)
		}
		pdf.DrawPath("D")
	}
}

func (t text) drawOn(pdf *fpdf.Fpdf) {
	// fpdf knows only the Basic Multilingual Plane.
	content := strings.Map(func(r rune) rune { return min(r, '\uFFFD') }, t.content)
	pdf.SetFont("Go", "", t.size)
	pdf.TransformBegin()
	if t.upright {
		pdf.TransformRotate(90, t.X, t.Y)
	}
	pdf.Text(t.X-t.anchor*pdf.GetStringWidth(content), t.Y, content)
	pdf.TransformEnd()
}
