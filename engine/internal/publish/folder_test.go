package publish

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
)

// tree is the content of files, by name.
type tree map[string]string

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openCache(t *testing.T) *cache.Cache {
	c, err := cache.Open(t.TempDir(), cache.Waiting{})
	check(t, err)
	t.Cleanup(func() { check(t, c.Close()) })
	return c
}

func readTree(t *testing.T, dir string) tree {
	found := tree{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == ledgerName {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(content)
		return err
	}))
	return found
}

func writeTree(t *testing.T, dir string, files tree) {
	for name, content := range files {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		check(t, os.WriteFile(path, []byte(content), 0o666))
	}
}

// publishTree gives each file its content as its kind.
func publishTree(c *cache.Cache, dir string, outputs tree, run Run) (Written, error) {
	var files []File
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		files = append(files, File{Name: name, Content: []byte(outputs[name]), Kind: outputs[name]})
	}
	return Write(c, dir, slices.Values([][]File{files}), run)
}

func TestSecondRunInAFolder(t *testing.T) {
	large := strings.Repeat("x", quickToRead)
	c := openCache(t)
	for name, test := range map[string]struct {
		first, edits, second, want tree
		inputs                     []string
		incomplete                 bool
		warning                    string
	}{
		"replaces its own file": {
			first: tree{"a.tsv": "1", "b.tsv": large + "1"}, second: tree{"a.tsv": "2", "b.tsv": large + "2"}, want: tree{"a.tsv": "2", "b.tsv": large + "2"},
		},
		"keeps an edited file": {
			first: tree{"a.tsv": "1"}, edits: tree{"a.tsv": "x"}, second: tree{"a.tsv": "2"},
			want: tree{"a.tsv": "x", "a.new.tsv": "2"}, warning: "was edited",
		},
		"keeps an edited large file": {
			first: tree{"a.tsv": large + "1"}, edits: tree{"a.tsv": large + "x"}, second: tree{"a.tsv": "2"},
			want: tree{"a.tsv": large + "x", "a.new.tsv": "2"}, warning: "was edited",
		},
		"keeps all of the user's alternatives": {
			edits: tree{"a.tsv": "x", "a.new.tsv": "y"}, second: tree{"a.tsv": "2"},
			want: tree{"a.tsv": "x", "a.new.tsv": "y", "a.new2.tsv": "2"}, warning: "a.new2.tsv",
		},
		"leaves a file of the user's that is right already": {
			edits: tree{"a.tsv": "2"}, second: tree{"a.tsv": "2"}, want: tree{"a.tsv": "2"},
		},
		"removes only its own earlier outputs": {
			first: tree{"a.tsv": "1", "b.tsv": "1", "d/c.tsv": "1"}, edits: tree{"b.tsv": "x", "notes.txt": "y"},
			want: tree{"b.tsv": "x", "notes.txt": "y"},
		},
		"removes nothing if it is incomplete": {
			first: tree{"a.tsv": "1"}, incomplete: true, want: tree{"a.tsv": "1"}, warning: "from an earlier run: a.tsv",
		},
		"keeps a model by its kind or its name": {
			first: tree{"tagger.bin": "tag_model", "model.zip": "1"}, want: tree{"tagger.bin": "tag_model", "model.zip": "1"}, warning: "model.zip, tagger.bin",
		},
		"neither replaces nor removes what it read": {
			first: tree{"a.tsv": "1", "d/b.tsv": "1"}, inputs: []string{"a.tsv", "d"}, second: tree{"a.tsv": "2"},
			want: tree{"a.tsv": "1", "a.new.tsv": "2", "d/b.tsv": "1"}, warning: "is an input of this run",
		},
		"knows an input by a name in another case": {
			first: tree{"a.tsv": "1"}, inputs: []string{"A.tsv"}, want: tree{"a.tsv": "1"},
		},
		"writes inside an input folder that holds the output folder": {
			first: tree{"a.tsv": "1"}, inputs: []string{".."}, second: tree{"a.tsv": "2"}, want: tree{"a.tsv": "2"},
		},
		"turns a file into a folder, and back": {
			first: tree{"a": "1", "b/c": "1"}, second: tree{"a/c": "2", "b": "2"}, want: tree{"a/c": "2", "b": "2"},
		},
		"puts a folder beside a file of the user's": {
			first: tree{"a": "1"}, edits: tree{"a": "x"}, second: tree{"a/c": "2"}, want: tree{"a": "x", "a.new/c": "2"}, warning: "was edited",
		},
		"puts a folder beside a file that it read": {
			first: tree{"a": "1"}, inputs: []string{"a"}, second: tree{"a/c": "2"}, want: tree{"a": "1", "a.new/c": "2"}, warning: "is an input",
		},
		"leaves no two names that differ only in case": {
			first: tree{"S.tsv": "1"}, incomplete: true, second: tree{"s.tsv": "2"}, want: tree{"s.tsv": "2"},
		},
		"gives names that every system can hold": {
			second: tree{"S.tsv": "1", "s.tsv": "2", "con.tsv": "3", "etc./a": "4"}, want: tree{"S.tsv": "1", "s%2.tsv": "2", "con%.tsv": "3", "etc.%/a": "4"},
		},
		"takes every file for the user's if the ledger is damaged": {
			first: tree{"a.tsv": "1", "b.tsv": "1"}, edits: tree{ledgerName: "{"}, second: tree{"a.tsv": "2"},
			want: tree{"a.tsv": "1", "a.new.tsv": "2", "b.tsv": "1"}, warning: "is not etymon's",
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			_, err := publishTree(c, dir, test.first, Run{Complete: true})
			check(t, err)
			writeTree(t, dir, test.edits)
			run := Run{Complete: !test.incomplete}
			for _, input := range test.inputs {
				run.Inputs = append(run.Inputs, filepath.Join(dir, input))
			}
			written, err := publishTree(c, dir, test.second, run)
			check(t, err)
			if got := readTree(t, dir); !maps.Equal(got, test.want) {
				t.Errorf("the folder has %.20q, want %.20q", got, test.want)
			}
			for name, want := range test.second {
				if got, _ := os.ReadFile(written.Paths[name]); string(got) != want {
					t.Errorf("%s is not at %q", name, written.Paths[name])
				}
			}
			if got := strings.Join(written.Warnings, "\n"); !strings.Contains(got, test.warning) || test.warning == "" && got != "" {
				t.Errorf("it warned %q, want %q", got, test.warning)
			}
		})
	}
}

func TestFolderOfALaterReleaseIsRefused(t *testing.T) {
	dir := t.TempDir()
	writeTree(t, dir, tree{ledgerName: `{"version": 2}`})
	if _, err := publishTree(openCache(t), dir, tree{"a": "1"}, Run{}); err == nil || len(readTree(t, dir)) > 0 {
		t.Errorf("got %v, and the files %q", err, readTree(t, dir))
	}
}

func TestWriteNewOverwritesNothing(t *testing.T) {
	c, dir := openCache(t), t.TempDir()
	for _, content := range []string{"1", "2", "1", "2"} {
		_, err := WriteNew(c, filepath.Join(dir, "a.html"), []byte(content))
		check(t, err)
	}
	if got := readTree(t, dir); !maps.Equal(got, tree{"a.html": "1", "a.new.html": "2"}) {
		t.Errorf("the folder has %q", got)
	}
}

func TestEarlierVersionThatTheUserPutBackIsTheirs(t *testing.T) {
	c, dir := openCache(t), t.TempDir()
	for _, content := range []string{"1", "2"} {
		_, err := publishTree(c, dir, tree{"a": content}, Run{})
		check(t, err)
	}
	writeTree(t, dir, tree{"a": "1"})
	_, err := publishTree(c, dir, tree{"a": "3"}, Run{})
	if got := readTree(t, dir); err != nil || !maps.Equal(got, tree{"a": "1", "a.new": "3"}) {
		t.Errorf("the folder has %q (%v)", got, err)
	}
}

func TestLedgerReachesNothingOutsideTheFolder(t *testing.T) {
	dir := t.TempDir()
	writeTree(t, dir, tree{"mine": "1", "out/" + ledgerName: `{"version": 1, "files": {"../mine": ["` + string(cache.Sum([]byte("1"))) + `"]}}`})
	_, err := publishTree(openCache(t), filepath.Join(dir, "out"), nil, Run{Complete: true})
	check(t, err)
	if readTree(t, dir)["mine"] != "1" {
		t.Error("the file was removed")
	}
}

func TestUsersLinksSurvive(t *testing.T) {
	c, dir := openCache(t), t.TempDir()
	toFolder, toInput := filepath.Join(dir, "d"), filepath.Join(t.TempDir(), "input")
	if err := os.Symlink(t.TempDir(), toFolder); err != nil {
		t.Skip(err)
	}
	check(t, os.Symlink(filepath.Join(dir, "a"), toInput))
	_, err := publishTree(c, dir, tree{"a": "1", "d/b": "1"}, Run{})
	check(t, err)
	_, err = publishTree(c, dir, nil, Run{Complete: true, Inputs: []string{toInput}})
	check(t, err)
	for _, link := range []string{toFolder, toInput} {
		_, err := os.Stat(link)
		check(t, err)
	}
}

func TestLinkInPlaceOfAnOutputIsTheUsers(t *testing.T) {
	c, dir, moved := openCache(t), t.TempDir(), filepath.Join(t.TempDir(), "a")
	_, err := publishTree(c, dir, tree{"a": "1"}, Run{})
	check(t, errors.Join(err, os.Rename(filepath.Join(dir, "a"), moved)))
	if err := os.Symlink(moved, filepath.Join(dir, "a")); err != nil {
		t.Skip(err)
	}
	_, err = publishTree(c, dir, tree{"a": "2"}, Run{})
	if got := readTree(t, dir); err != nil || !maps.Equal(got, tree{"a": "1", "a.new": "2"}) {
		t.Errorf("the folder has %q (%v)", got, err)
	}
}
