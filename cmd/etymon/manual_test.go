package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"
)

// page is a Markdown file of the repository.
type page struct{ path, text string }

// block is a fenced block of a page, with the words after its opening fence.
type block struct{ language, mark, body string }

var fence = regexp.MustCompile("(?ms)^```(\\w*) ?([^\n]*)\n(.*?)^```$")

func manual(t *testing.T) (pages []page) {
	for _, pattern := range []string{"../../*.md", "../../docs/*.md", "../../examples/*/*.md"} {
		paths, _ := filepath.Glob(pattern) // the pattern is well formed
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			pages = append(pages, page{path, string(text)})
		}
	}
	return pages
}

func (p page) blocks() (blocks []block) {
	for _, match := range fence.FindAllStringSubmatch(p.text, -1) {
		blocks = append(blocks, block{match[1], match[2], match[3]})
	}
	return blocks
}

// commands returns the lines of a shell block, with continued lines joined.
func (b block) commands() []string {
	return strings.Split(strings.TrimSpace(strings.ReplaceAll(b.body, "\\\n", "")), "\n")
}

// script turns the marked blocks of a page into a test script. CONTRIBUTING.md
// describes the marks.
func (p page) script() *txtar.Archive {
	var script txtar.Archive
	say := func(format string, args ...any) { script.Comment = fmt.Appendf(script.Comment, format+"\n", args...) }
	written := map[string]string{}
	for i, b := range p.blocks() {
		switch mark, path, _ := strings.Cut(b.mark, "="); mark {
		case "run":
			for _, command := range b.commands() {
				program, _, _ := strings.Cut(command, " ")
				if program == "python3" || program == "Rscript" {
					say("[!exec:%s] skip 'needs %[1]s'", program)
				}
				if program != "cd" {
					command = "exec " + command
				}
				say("%s", command)
			}
		case "file":
			written[path] += b.body
			name := fmt.Sprintf(".blocks/%d", i)
			script.Files = append(script.Files, txtar.File{Name: name, Data: []byte(written[path])})
			say("mkdir %s\ncp $WORK/%s %s", filepath.Dir(path), name, path)
		case "from":
			for line := range strings.Lines(b.body) {
				cells := regexp.MustCompile(`  +`).Split(regexp.QuoteMeta(strings.TrimSpace(line)), -1)
				say(`grep '(^|\t)%s(\t|$)' %s`, strings.ReplaceAll(strings.Join(cells, `\t(.*\t)?`), "'", "''"), path)
			}
		case "", "online":
		default:
			say("unknown-mark %s", mark)
		}
	}
	return &script
}

// TestManual follows each page as a reader would, in a folder that holds a copy of examples.
func TestManual(t *testing.T) {
	dir := t.TempDir()
	for _, p := range manual(t) {
		if script := p.script(); len(script.Comment) > 0 {
			name := strings.TrimSuffix(filepath.Base(p.path), ".md") + ".txtar"
			if err := os.WriteFile(filepath.Join(dir, name), txtar.Format(script), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
	testscript.Run(t, testscript.Params{Dir: dir, Setup: func(env *testscript.Env) error {
		env.Setenv("ETYMON_CACHE", filepath.Join(env.WorkDir, ".cache"))
		env.Setenv("LANG", "C.UTF-8") // for R
		return os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS("../../examples"))
	}})
}

// Commands that need the reader's own files or a cluster are not run, but must exist with their flags.
func TestManualNamesRealCommands(t *testing.T) {
	word := regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"])+`)
	for _, p := range manual(t) {
		for _, b := range p.blocks() {
			for _, line := range b.commands() {
				command, _, _ := strings.Cut(line, " #")
				words := word.FindAllString(command, -1)
				if b.language != "sh" || len(words) == 0 || words[0] != "etymon" {
					continue
				}
				cmd, flags, err := new(app).command().Find(words[1:])
				if err == nil {
					err = cmd.ParseFlags(flags)
				}
				if err != nil {
					t.Errorf("%s: %s: %v", p.path, line, err)
				}
			}
		}
	}
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	for _, p := range manual(t) {
		for _, match := range link.FindAllStringSubmatch(fence.ReplaceAllString(p.text, ""), -1) {
			target, anchor := p.path, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(p.path), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", p.path, err)
			} else if anchor != "" && !hasHeading(target, anchor) {
				t.Errorf("%s: %s has no heading #%s", p.path, target, anchor)
			}
		}
	}
}

// Each figure of the README must stand on a page that its line links to.
func TestReadmeFiguresAreTheManuals(t *testing.T) {
	figure, link := regexp.MustCompile(`\d+\.\d+`), regexp.MustCompile(`\]\((docs/\w+\.md)`)
	texts := map[string]string{}
	for _, p := range manual(t) {
		texts[strings.TrimPrefix(filepath.ToSlash(p.path), "../../")] = p.text
	}
	claims, _, _ := strings.Cut(texts["README.md"], "\n## Manual\n")
	if !figure.MatchString(claims) {
		t.Fatal("the README gives no figure")
	}
	for line := range strings.Lines(claims) {
		var given []string
		for _, match := range link.FindAllStringSubmatch(line, -1) {
			given = append(given, figure.FindAllString(texts[match[1]], -1)...)
		}
		for _, claimed := range figure.FindAllString(line, -1) {
			if !slices.Contains(given, claimed) {
				t.Errorf("%s is on no page that this line links to: %s", claimed, line)
			}
		}
	}
}

// hasHeading reports whether a page has a heading to which GitHub gives that anchor.
func hasHeading(path, anchor string) bool {
	text, _ := os.ReadFile(path) // what cannot be read has none
	dropped := regexp.MustCompile(`^#+ |[^\pL\pN _-]`)
	for line := range strings.Lines(strings.ToLower(string(text))) {
		if strings.HasPrefix(line, "#") && strings.ReplaceAll(dropped.ReplaceAllString(line, ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}
