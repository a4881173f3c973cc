package data_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
)

func TestReadersTellOfAnEmptyFile(t *testing.T) {
	table := func(f data.File) { _, _ = data.Pairs{File: f}.Read() }
	text := func(f data.File) { _, _ = data.Collect(f.Lines()) }
	for _, c := range []struct {
		read    func(data.File)
		content string
		empty   bool
	}{
		{table, "Source;Target\r\n;\r\n", true},
		{table, "My pairs\n\nsource\ttarget\n", true},
		{table, workbook(t, map[string][][]any{"Sheet1": {{"source", "target"}}}), true},
		{table, "source\ttarget\na\tb\n", false},
		{table, "a\tb\n", false},
		{text, "", true},
		{text, "\xef\xbb\xbf \r\n", true},
		{text, "\xff\xfe\r\x00\n\x00", true},
		{text, "a\n", false},
	} {
		path, told := filepath.Join(t.TempDir(), "file"), false
		check(t, os.WriteFile(path, []byte(c.content), 0o666))
		c.read(data.File{Path: path}.OnWarning(func(string) { told = true }))
		if told != c.empty {
			t.Errorf("%.40q: told = %t", c.content, told)
		}
	}
}
