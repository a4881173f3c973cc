// Package catalog knows which stages and languages a workflow can name, and
// where each one lives.
package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/dustin/go-humanize/english"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/host"
	"github.com/etymon-nlp/etymon/engine/internal/memo"
	"github.com/etymon-nlp/etymon/engine/internal/suggest"
	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

// PackFile marks a folder as a language pack.
const PackFile = "language.hcl"

// Catalog is filled first, and may then be read concurrently.
type Catalog struct {
	// Models opens the models that packs name.
	Models    lang.ModelReader
	Plugins   []*host.Plugin // the built-in one first
	Stages    map[string]*wire.Stage
	Owners    map[string]*host.Plugin // by stage type
	Languages map[string]Language     // by code

	// Folders has the built-in languages' folders, by code. They name their lexicons.
	Folders fs.FS
	// RecordedLexicons is what [Catalog.AskedLexicons] gave in the run that is being replayed.
	RecordedLexicons map[string][]cache.Digest

	resolved sync.Map // name → code
	lexicons memo.Map[string, []lang.Lexicon]
	mu       sync.Mutex
	asked    map[string][]cache.Digest
}

// Language is where a language lives: in a plugin, or in a user's pack.
type Language struct {
	Plugin *host.Plugin
	Pack   *lang.Pack
	// Dir is the pack's folder; empty in a replay.
	Dir string
}

// New returns a catalog without plugins or packs.
func New(folders fs.FS) *Catalog {
	return &Catalog{
		Stages: map[string]*wire.Stage{}, Owners: map[string]*host.Plugin{}, Languages: map[string]Language{},
		Folders: folders, asked: map[string][]cache.Digest{},
	}
}

// AddPlugin adds a described plugin. Its languages replace built-in ones.
func (c *Catalog) AddPlugin(p *host.Plugin) error {
	c.Plugins = append(c.Plugins, p)
	for i, stage := range p.Schema.Stages {
		if owner := c.Owners[stage.Name]; owner != nil {
			return fmt.Errorf("%s has a stage type %q, and so has %s; rename it", p, stage.Name, owner)
		}
		c.Stages[stage.Name], c.Owners[stage.Name] = &p.Schema.Stages[i], p
	}
	for _, code := range p.Schema.Languages {
		if err := c.addLanguage(code, Language{Plugin: p}); err != nil {
			return err
		}
	}
	return nil
}

// AddPack loads a pack, which replaces a built-in language.
func (c *Catalog) AddPack(files fs.FS, dir string) error {
	pack, err := lang.LoadPack(files)
	if err != nil {
		return err
	}
	language := Language{Pack: pack, Dir: dir}
	if pack.HasModel() {
		pack.UseModels(c.Models)
		language.Plugin = c.Plugins[0]
	}
	return c.addLanguage(pack.Info().Code, language)
}

func (c *Catalog) addLanguage(code string, l Language) error {
	if earlier, ok := c.Languages[code]; ok && (earlier.Pack != nil || earlier.Plugin.Name != "") {
		return fmt.Errorf("another pack or plugin also has the language %s; keep one of them", code)
	}
	c.Languages[code] = l
	return nil
}

// Code returns the code of the language with a name. The language may have no
// pack, as long as it exists.
func (c *Catalog) Code(name string) (string, error) {
	if code, ok := c.resolved.Load(name); ok {
		return code.(string), nil
	}
	code, err := c.lookUp(strings.TrimSpace(name))
	if errors.Is(err, iso.ErrUnknown) {
		var names []string
		for code := range c.Languages {
			names = append(names, code, c.Name(code))
		}
		hint := ""
		if _, ok := suggest.Closest(name, names); ok {
			hint = suggest.Hint(name, names)
		}
		return "", fmt.Errorf("%q is not the ISO 639 code or English name of a language, or the code of a pack in languages/.%s "+
			"Give its ISO 639-3 code, such as yor; iso639-3.sil.org lists them. A language that has none may take any from qaa to qtz", name, hint)
	}
	if err != nil {
		return "", err
	}
	c.resolved.Store(name, code)
	return code, nil
}

// lookUp prefers the codes and names of packs and plugins, which need not be ISO's.
func (c *Catalog) lookUp(name string) (string, error) {
	if _, ok := c.Languages[name]; ok {
		return name, nil
	}
	codes := slices.Sorted(maps.Keys(c.Languages))
	for _, code := range codes {
		if pack := c.Languages[code].Pack; pack != nil && strings.EqualFold(name, pack.Info().Name) {
			return code, nil
		}
	}
	code, err := iso.Resolve(name)
	if lower := strings.ToLower(name); errors.Is(err, iso.ErrUnknown) && slices.Contains(codes, lower) {
		return lower, nil
	}
	return code, err
}

// Keep makes a code stand for itself, though it may now be one with another's, as swh is with swa.
// A recorded run knows its files and packs by the codes of its own day.
func (c *Catalog) Keep(code string) {
	now := iso.Macrolanguage(code)
	if now == "" || slices.Contains([]string{"arb", "pes", "zho"}, code) { // Those never stood for themselves.
		return
	}
	c.resolved.Store(code, code)
	if language := c.Languages[now]; language.Pack != nil {
		c.Languages[code] = language
	}
}

// Name returns a language's English name.
func (c *Catalog) Name(code string) string {
	if pack := c.Languages[code].Pack; pack != nil {
		return pack.Info().Name
	}
	return iso.Name(code)
}

// Warning says, once for all of some languages, what those without a pack lose. It is empty if all have one.
func (c *Catalog) Warning(codes ...string) string {
	var names []string
	example := ""
	for _, code := range codes {
		if _, ok := c.Languages[code]; !ok {
			names, example = append(names, iso.Name(code)), cmp.Or(example, code)
		}
	}
	if names == nil {
		return ""
	}
	subject, their := names[0]+" has", "its"
	if len(names) > 1 {
		subject, their = english.WordSeries(names, "and")+" have", "their"
	}
	return fmt.Sprintf("%s no pack, so %s %s To write a pack, run `etymon new language %s`.", subject, their, lang.GenericLosses, example)
}

// Close stops the plugins' processes.
func (c *Catalog) Close() {
	for _, p := range c.Plugins {
		p.Close()
	}
}
