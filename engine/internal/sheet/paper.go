package sheet

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// notation is how one format writes the parts of a cell.
type notation struct {
	escape func(string) string
	// bold and marks are formats with one %s.
	bold, marks      string
	minus, plusMinus string
	star             string
}

// Printed returns the names and rows as plain text: each column rounded alike,
// and a number with its spread, interval and marks.
func (t *Table) Printed() [][]string {
	plain := notation{escape: func(s string) string { return s }, bold: "%s", marks: "%s", minus: "-", plusMinus: "±", star: "*"}
	return append([][]string{slices.Concat(t.Axes, t.Columns)}, t.body(plain)...)
}

// Markdown writes a pipe table.
func (t *Table) Markdown() []byte {
	escape := strings.NewReplacer("|", `\|`, `\`, `\\`, "*", `\*`, "`", "\\`", "[", `\[`, "<", "&lt;", "&", "&amp;", "\n", " ")
	n := notation{escape: escape.Replace, bold: "**%s**", marks: "%s", minus: "-", plusMinus: "±", star: `\*`}
	var b bytes.Buffer
	fmt.Fprintf(&b, "| %s |\n|%s|\n", strings.Join(t.header(n), " | "), strings.Join(t.alignment("---", "--:"), "|"))
	for _, line := range t.body(n) {
		fmt.Fprintf(&b, "| %s |\n", strings.Join(line, " | "))
	}
	if t.tested() {
		fmt.Fprintf(&b, "\n%s\n", n.key("p < %g"))
	}
	return b.Bytes()
}

// LaTeX writes a tabular for the booktabs package.
func (t *Table) LaTeX() []byte {
	escape := strings.NewReplacer(`\`, `\textbackslash{}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`, "{", `\{`, "}", `\}`,
		"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
		"[", "{[}", "*", "{*}", "±", `$\pm$`, "\n", " ")
	n := notation{escape: func(s string) string { return mathGreek(escape.Replace(s)) }, bold: `\textbf{%s}`, marks: "$^{%s}$", minus: "$-$", plusMinus: `$\pm$`, star: "*"}
	var b bytes.Buffer
	alignment := t.alignment("l", "r")
	fmt.Fprintf(&b, "\\begin{tabular}{%s}\n\\toprule\n%s \\\\\n\\midrule\n", strings.Join(alignment, ""), strings.Join(t.header(n), " & "))
	for _, line := range t.body(n) {
		fmt.Fprintf(&b, "%s \\\\\n", strings.Join(line, " & "))
	}
	b.WriteString("\\bottomrule\n")
	if t.tested() {
		fmt.Fprintf(&b, "\\multicolumn{%d}{l}{\\footnotesize %s} \\\\\n", len(alignment), n.key("$p < %g$"))
	}
	b.WriteString("\\end{tabular}\n")
	return b.Bytes()
}

// mathGreek sets a lone Greek letter, which pdfLaTeX refuses in text, as the symbol that it is.
func mathGreek(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Greek, r) }) {
		return text
	}
	names := map[string]string{
		"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "η": "eta", "θ": "theta", "κ": "kappa", "λ": "lambda",
		"μ": "mu", "π": "pi", "ρ": "rho", "σ": "sigma", "τ": "tau", "φ": "phi", "χ": "chi", "ω": "omega", "Δ": "Delta", "Σ": "Sigma",
	}
	words := strings.Split(text, " ")
	for i, word := range words {
		if name, ok := names[word]; ok {
			words[i] = `$\` + name + "$"
		}
	}
	return strings.Join(words, " ")
}

func (t *Table) alignment(left, right string) []string {
	return slices.Concat(slices.Repeat([]string{left}, len(t.Axes)), slices.Repeat([]string{right}, len(t.Columns)))
}

func (t *Table) header(n notation) (cells []string) {
	for axis := range t.Axes {
		cells = append(cells, n.escape(t.AxisHeading(axis)))
	}
	for column := range t.Columns {
		cells = append(cells, n.escape(t.Heading(column)))
	}
	return cells
}

// AxisHeading returns what a paper calls an axis.
func (t *Table) AxisHeading(axis int) string {
	return cmp.Or(t.Headings[t.Axes[axis]], Readable(t.Axes[axis]))
}

// Heading returns what a paper calls a column.
func (t *Table) Heading(column int) string {
	return cmp.Or(t.style(column).Heading, t.Headings[t.Columns[column]], Readable(t.Columns[column]))
}

// ShortName returns the name of a column without the "values." that most begin with.
func ShortName(column string) string { return strings.TrimPrefix(column, "values.") }

// Readable turns values.macro_f1 into Macro F1.
func Readable(name string) string {
	words := strings.FieldsFunc(ShortName(name), func(r rune) bool { return r == '_' || r == '.' })
	for i, word := range words {
		switch first, size := utf8.DecodeRuneInString(word); {
		case slices.Contains([]string{"auc", "bleu", "cer", "f1", "map", "mrr", "oov", "wer"}, word):
			words[i] = strings.ToUpper(word)
		case word == "chrf":
			words[i] = "chrF"
		case i == 0 && size < len(word): // a lone letter, such as k, is a symbol
			words[i] = string(unicode.ToTitle(first)) + word[size:]
		}
	}
	return strings.Join(words, " ")
}

func (t *Table) body(n notation) [][]string {
	lines := make([][]string, len(t.Rows))
	for i, row := range t.Rows {
		for _, label := range row.Axes {
			lines[i] = append(lines[i], n.escape(label))
		}
	}
	for column := range t.Columns {
		digits := t.decimals(column)
		best := t.best(column, digits, t.style(column).Best)
		for i, row := range t.Rows {
			lines[i] = append(lines[i], n.cell(row.Cells[column], digits, best[i]))
		}
	}
	return lines
}

func (n notation) cell(c Cell, digits int, best bool) string {
	if c.Number == nil {
		return n.escape(c.Text)
	}
	number := func(x float64) string {
		return strings.Replace(strconv.FormatFloat(round(x, digits), 'f', digits, 64), "-", n.minus, 1)
	}
	text := number(*c.Number)
	if best {
		text = fmt.Sprintf(n.bold, text)
	}
	if c.P != nil && stars(*c.P) > 0 {
		text += fmt.Sprintf(n.marks, strings.Repeat(n.star, stars(*c.P)))
	}
	if c.Spread != nil {
		text += " " + n.plusMinus + " " + number(*c.Spread)
	}
	if c.Low != nil && c.High != nil {
		text += " [" + number(*c.Low) + ", " + number(*c.High) + "]"
	}
	return text
}

// round gives the number that is printed, which is never a negative zero.
func round(x float64, digits int) float64 {
	printed, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', digits, 64), 64)
	if printed == 0 {
		return 0
	}
	return printed
}

// levels has the p-values below which a number gets one, two and three stars.
var levels = [...]float64{0.05, 0.01, 0.001}

func stars(p float64) (n int) {
	for n < len(levels) && p < levels[n] {
		n++
	}
	return n
}

// key says what the stars mean.
func (n notation) key(format string) string {
	var parts []string
	for i, level := range levels {
		parts = append(parts, fmt.Sprintf(n.marks+" "+format, strings.Repeat(n.star, i+1), level))
	}
	return strings.Join(parts, ", ")
}

func (t *Table) tested() bool {
	return slices.ContainsFunc(t.Styles, func(s Style) bool { return s.Tested })
}

// Winners returns the rows that have a column's best number. If the table does not say
// which is best, the usual metrics are known by the last word of their names.
func (t *Table) Winners(column int) (rows []int, direction Direction) {
	name := strings.Fields(strings.ToLower(Readable(t.Columns[column])))
	isOneOf := func(metrics ...string) bool {
		return len(name) > 0 && slices.Contains(metrics, name[len(name)-1])
	}
	direction = t.style(column).Best
	switch {
	case direction != "":
	case isOneOf("accuracy", "auc", "bleu", "chrf", "f1", "map", "mrr", "precision", "recall"):
		direction = Highest
	case isOneOf("cer", "distance", "error", "loss", "perplexity", "wer"):
		direction = Lowest
	}
	for row, wins := range t.best(column, t.decimals(column), direction) {
		if wins && t.Rows[row].Cells[column].Number != nil {
			rows = append(rows, row)
		}
	}
	return rows, direction
}

// best says which rows have a column's best number. Numbers that print alike tie.
func (t *Table) best(column, digits int, direction Direction) []bool {
	winners := make([]bool, len(t.Rows))
	sign := map[Direction]float64{Highest: 1, Lowest: -1}[direction]
	if sign == 0 {
		return winners
	}
	by := slices.Index(t.Axes, t.By)
	standing := func(row Row) (group string, score float64) {
		if by >= 0 {
			group = row.Axes[by]
		}
		if row.Cells[column].Number == nil {
			return group, math.Inf(-1)
		}
		return group, sign * round(*row.Cells[column].Number, digits)
	}
	leads := map[string]float64{}
	for _, row := range t.Rows {
		group, score := standing(row)
		if lead, ok := leads[group]; !ok || score > lead {
			leads[group] = score
		}
	}
	for i, row := range t.Rows {
		group, score := standing(row)
		winners[i] = score == leads[group]
	}
	return winners
}

// decimals gives the digits that were asked for. Otherwise a column of counts
// has none, and others three figures or more.
func (t *Table) decimals(column int) int {
	if digits := t.style(column).Digits; digits != nil {
		return *digits
	}
	whole, largest := true, 0.0
	for _, row := range t.Rows {
		if cell := row.Cells[column]; cell.Number != nil {
			whole = whole && cell.Spread == nil && cell.Low == nil && *cell.Number == math.Round(*cell.Number)
			largest = max(largest, math.Abs(*cell.Number))
		}
	}
	switch {
	case whole:
		return 0
	case largest >= 10:
		return 2
	case largest == 0 || largest >= 0.1:
		return 3
	}
	return 2 - int(math.Floor(math.Log10(largest)))
}
