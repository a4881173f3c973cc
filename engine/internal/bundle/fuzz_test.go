package bundle

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/internal/fuzzjson"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// FuzzImport damages the body of a released export, and mends the digest that would give it away.
func FuzzImport(f *testing.F) {
	released := must(zip.OpenReader("../../../cmd/etymon/testdata/released/export-1.zip"))
	defer released.Close()
	var head index
	if err := json.Unmarshal(must(fs.ReadFile(released, IndexName)), &head); err != nil {
		f.Fatal(err)
	}
	sound := must(fs.ReadFile(released, entryName(head.Digest)))
	c, path := must(cache.Open(f.TempDir(), cache.Waiting{})), filepath.Join(f.TempDir(), "export")
	defer c.Close()
	for part := range byte(6) {
		f.Add([]byte{part, part, part}, part)
	}
	f.Fuzz(func(t *testing.T, place []byte, choice uint8) {
		var b bytes.Buffer
		archive, damaged := zip.NewWriter(&b), fuzzjson.Replace(sound, place, choice)
		for name, content := range map[string][]byte{
			IndexName: must(json.Marshal(index{formatVersion, cache.Sum(damaged)})), entryName(cache.Sum(damaged)): damaged,
		} {
			must(must(archive.CreateHeader(&zip.FileHeader{Name: name})).Write(content))
		}
		for _, entry := range released.File {
			if entry.Name != IndexName && entry.Name != entryName(head.Digest) && archive.Copy(entry) != nil {
				t.Fatal("cannot copy", entry.Name)
			}
		}
		if archive.Close() != nil || os.WriteFile(path, b.Bytes(), 0o600) != nil {
			t.Fatal("cannot write the export")
		}
		if contents, err := Import(c, path, "project"); err == nil && contents.Run == "" {
			t.Error("a run without an id was imported")
		}
	})
}
