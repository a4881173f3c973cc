package lang

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
	"github.com/etymon-nlp/etymon/sdk/lang/rewrite"
)

// Pack is a language described by a folder of tables and rules, whose files are
// listed in docs/languages.md. A language written in Go embeds a *Pack and
// replaces some of its methods; see [Extend].
type Pack struct {
	info Info
	// self is the language that embeds the pack, or else the pack.
	self Language

	dotlessI, unspaced bool
	romanFromSounds    bool
	scripts            []script
	alphabet           alphabet
	notation           notation
	spelling, normal   ruleFile
	sounds, roman      ruleFile
	morphology         morphology
	exceptions         map[string]exception // by normal form
	examples           []example
	lexicons           []Lexicon
	learned            learned
	transcriber        func() *Pack
	scriptReaders      []scriptReader // of the generic reader

	stemModel derived[*stemModel]
	wordCosts derived[wordCosts]
}

type script struct {
	name    string
	letters *unicode.RangeTable
	respell ruleFile // into the first script
}

type ruleFile struct {
	*rewrite.Rules
	name string
}

// Info implements [Language].
func (p *Pack) Info() Info { return p.info }

const (
	manifestName = "language.hcl"
	packFormat   = 1
	// maxManifest keeps deeply nested input from the recursive HCL parser.
	maxManifest = 16 << 10
)

type manifest struct {
	Format          int      `hcl:"format,optional"`
	Code            string   `hcl:"code"`
	Name            string   `hcl:"name,optional"`
	Description     string   `hcl:"description,optional"`
	Family          string   `hcl:"family,optional"`
	Relatives       []string `hcl:"relatives,optional"`
	Lenders         []string `hcl:"lenders,optional"`
	Classical       bool     `hcl:"classical,optional"`
	Scripts         []string `hcl:"scripts,optional"`
	DotlessI        bool     `hcl:"dotless_i,optional"`
	Unspaced        bool     `hcl:"unspaced,optional"`
	RomanFromSounds bool     `hcl:"roman_from_sounds,optional"`
	ShortestStem    int      `hcl:"shortest_stem,optional"`

	Pronunciations string `hcl:"pronunciations,optional"`
	Model          string `hcl:"model,optional"`
}

// LoadPack reads the pack at the root of fsys. An error names the file and line.
func LoadPack(fsys fs.FS) (*Pack, error) {
	l, err := newLoader(fsys)
	if err != nil {
		return nil, err
	}
	for _, load := range []func() error{
		l.loadManifest, l.loadLetters, l.loadTranscription, l.loadRules, l.loadMorphology,
		l.loadExceptions, l.loadPronunciations, l.loadModel,
		l.loadCorrespondences, l.loadExamples, l.loadLexicons, l.refuseStrays,
	} {
		if err := load(); err != nil {
			return nil, err
		}
	}
	return l.Pack, nil
}

type loader struct {
	*Pack
	fsys   fs.FS
	unread []string
	sought []string
}

func newLoader(fsys fs.FS) (*loader, error) {
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil {
		return nil, err
	}
	l := &loader{fsys: fsys, Pack: &Pack{}}
	l.self = l.Pack
	for _, entry := range entries {
		// Office programs keep lock files beside an open table.
		if name := entry.Name(); !entry.IsDir() && !strings.ContainsAny(name[:1], ".~") {
			l.unread = append(l.unread, name)
		}
	}
	return l, nil
}

// take returns the file with a base name and one of the extensions, if any.
func (l *loader) take(base string, extensions ...string) (doc data.Document, found bool, err error) {
	l.sought = append(l.sought, base+extensions[0])
	for _, extension := range extensions {
		i := slices.IndexFunc(l.unread, func(name string) bool { return strings.EqualFold(name, base+extension) })
		if i < 0 {
			continue
		}
		if found {
			return doc, false, doc.Errorf(0, "the pack also has %s; keep one of them", l.unread[i])
		}
		doc, found = data.DocumentIn(l.fsys, l.unread[i]), true
		l.unread = slices.Delete(l.unread, i, i+1)
	}
	return doc, found, nil
}

// refuseStrays catches a misspelt file name, which would otherwise do nothing.
func (l *loader) refuseStrays() error {
	for _, name := range l.unread {
		base := strings.TrimSuffix(strings.ToLower(name), ".txt") // Notepad adds it
		if slices.Contains([]string{".rules", ".tsv", ".csv", ".xlsx"}, path.Ext(base)) {
			return fmt.Errorf("%s: a pack has no such file; rename it or move it to a sub-folder. This pack may have %s",
				name, strings.Join(l.sought, ", "))
		}
	}
	return nil
}

func (l *loader) loadManifest() error {
	doc, found, _ := l.take("language", ".hcl")
	if !found {
		return errors.New(manifestName + " is missing; `etymon new language` makes a pack to start from")
	}
	text, err := doc.Text()
	if err != nil {
		return err
	}
	if len(text) > maxManifest {
		return doc.Errorf(0, "is larger than the limit of %d bytes", maxManifest)
	}
	file, diags := hclsyntax.ParseConfig([]byte(text), manifestName, hcl.InitialPos)
	m := manifest{ShortestStem: 2}
	if !diags.HasErrors() {
		diags = hclsyntax.VisitAll(file.Body.(*hclsyntax.Body), onlyConstants)
	}
	if !diags.HasErrors() {
		diags = gohcl.DecodeBody(file.Body, nil, &m)
	}
	attributes := file.Body.(*hclsyntax.Body).Attributes
	fault := func(attribute, format string, args ...any) error {
		return doc.Errorf(attributes[attribute].SrcRange.Start.Line, format, args...)
	}
	switch {
	case m.Format > packFormat:
		return fault("format", "the pack has format %d, but this etymon reads up to %d; install a later release", m.Format, packFormat)
	case diags.HasErrors():
		first := slices.MinFunc(diags, func(a, b *hcl.Diagnostic) int { return a.Subject.Start.Byte - b.Subject.Start.Byte })
		return doc.Errorf(first.Subject.Start.Line, "%s: %s", first.Summary, first.Detail)
	case m.ShortestStem < 1:
		return fault("shortest_stem", "a stem has at least one letter")
	}
	return cmp.Or(l.describe(m, fault), l.nameData(m, fault))
}

// onlyConstants refuses what would have to be computed, which could take any time.
func onlyConstants(node hclsyntax.Node) hcl.Diagnostics {
	switch node := node.(type) {
	case *hclsyntax.LiteralValueExpr:
		if node.Val.Type() != cty.Number || !node.Val.AsBigFloat().IsInf() && node.Val.AsBigFloat().MantExp(nil)/64 == 0 {
			return nil
		}
	case *hclsyntax.ForExpr, *hclsyntax.BinaryOpExpr, *hclsyntax.UnaryOpExpr:
	default:
		return nil
	}
	return hcl.Diagnostics{{Severity: hcl.DiagError, Subject: node.Range().Ptr(), Summary: "Constant needed",
		Detail: "A value is text in quotes, a small number, true, false, or a list of those."}}
}

func (l *loader) describe(m manifest, fault func(attribute, format string, args ...any) error) error {
	code, ok := iso.Code(m.Code)
	if !ok {
		return fault("code", "%q is no ISO 639 code; a language without one may take any from qaa to qtz", m.Code)
	}
	l.info = Info{Code: code, Name: cmp.Or(m.Name, iso.Name(code)), Description: strings.TrimSpace(m.Description), Family: cmp.Or(m.Family, iso.Family(code)), Classical: m.Classical}
	l.dotlessI, l.unspaced, l.morphology.shortest = m.DotlessI, m.Unspaced, m.ShortestStem
	l.romanFromSounds = m.RomanFromSounds
	for _, list := range []struct {
		attribute string
		names     []string
		codes     *[]string
	}{{"relatives", m.Relatives, &l.info.Relatives}, {"lenders", m.Lenders, &l.info.Lenders}} {
		for _, name := range list.names {
			code, ok := iso.Code(name)
			if !ok {
				return fault(list.attribute, "%q is no ISO 639 code or English name of a language", name)
			}
			*list.codes = append(*list.codes, code)
		}
	}
	for _, name := range m.Scripts {
		if unicode.Scripts[name] == nil {
			return fault("scripts", "%q is not Unicode's name for a script, such as Arabic, Cyrillic, Devanagari, Han or Latin", name)
		}
		l.addScript(name)
	}
	return nil
}

func (l *loader) addScript(name string) {
	l.info.Scripts = append(l.info.Scripts, name)
	l.scripts = append(l.scripts, script{name: name, letters: unicode.Scripts[name]})
}

func (l *loader) loadRules() (err error) {
	for i := 1; i < len(l.scripts); i++ {
		l.scripts[i].respell, err = l.rules(strings.ToLower(l.scripts[i].name), l.splitLetters)
		if err != nil {
			return err
		}
	}
	l.spelling, err = l.rules("spelling", l.splitLetters)
	if err != nil {
		return err
	}
	l.normal, err = l.rules("normal", l.splitLetters)
	if err != nil {
		return err
	}
	l.roman, err = l.rules("roman", l.splitLetters)
	if err != nil {
		return err
	}
	l.sounds, err = l.rules("sounds", l.notation.split)
	return err
}

// splitLetters splits the text of a rule about spelling.
func (p *Pack) splitLetters(text string) ([]string, error) {
	if p.lower(text) != text {
		return nil, fmt.Errorf("%s is no class that is defined above, and rules see words in lower case", text)
	}
	return rewrite.Characters(strings.Map(plainPunctuation, norm.NFC.String(text)))
}

// rules reads base.rules, which need not exist.
func (l *loader) rules(base string, split rewrite.Splitter) (ruleFile, error) {
	doc, found, _ := l.take(base, ".rules")
	if !found {
		return ruleFile{}, nil
	}
	text, err := doc.Text()
	if err != nil {
		return ruleFile{}, err
	}
	rules, err := rewrite.Parse(text, split)
	if fault, ok := errors.AsType[*rewrite.Error](err); ok {
		err = doc.Errorf(fault.Line, "%w", fault.Err)
	}
	return ruleFile{rules, doc.Name}, err
}
