package publish

import (
	"archive/zip"
	"bytes"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/etymon-nlp/etymon/engine/internal/funcs"
	"github.com/etymon-nlp/etymon/engine/internal/graph"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/engine/internal/sheet"
)

func flatten(value cty.Value) (history.Output, error) {
	return Flatten(nil, graph.Output{File: "out", Value: value}, func(a *graph.Artefact) (history.Source, error) {
		return history.Source{Name: a.Source.Path}, nil
	})
}

func TestNestedOutputsBecomeFolders(t *testing.T) {
	file := graph.FileValue(&graph.Source{Path: "words.csv"})
	out, err := flatten(cty.ObjectVal(map[string]cty.Value{
		"../up": file, "f1": cty.NumberFloatVal(0.5), "folds": cty.TupleVal([]cty.Value{file, file}), "named.csv": file,
	}))
	check(t, err)
	var names []string
	for _, file := range out.Files {
		names = append(names, file.Name)
	}
	if want := []string{"out/%2E.%2Fup.csv", "out/folds/0.csv", "out/folds/1.csv", "out/named.csv"}; !slices.Equal(names, want) {
		t.Errorf("the files are %q, want %q", names, want)
	}
	const want = `{"../up":"out/%2E.%2Fup.csv","f1":0.5,"folds":["out/folds/0.csv","out/folds/1.csv"],"named.csv":"out/named.csv"}`
	if string(out.Value) != want {
		t.Errorf("the value is %s", out.Value)
	}
}

func TestOutputWithAnUnknownPartIsUnfinished(t *testing.T) {
	if _, err := flatten(cty.TupleVal([]cty.Value{cty.True, cty.DynamicVal})); !errors.Is(err, ErrUnfinished) {
		t.Errorf("got %v", err)
	}
}

func TestFolderInTheCacheIsWrittenAsItsFiles(t *testing.T) {
	want := tree{"a.txt": "1", "sub/b.txt": "2"}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, content := range want {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		check(t, err)
		_, err = w.Write([]byte(content))
		check(t, err)
	}
	check(t, archive.Close())
	c, dir := openCache(t), t.TempDir()
	digest, err := c.PutBytes(packed.Bytes())
	check(t, err)

	out, err := Flatten(c, graph.Output{File: "out", Value: graph.FileValue(&graph.Source{Path: "folder"})}, func(*graph.Artefact) (history.Source, error) {
		return history.Source{Digest: digest, Folder: true}, nil
	})
	check(t, err)
	var files []File
	for _, file := range out.Files {
		files = append(files, File{Name: file.Name, Digest: file.Digest})
	}
	_, err = Write(c, dir, slices.Values([][]File{files}), Run{})
	check(t, err)
	if got := readTree(t, dir+"/out"); !maps.Equal(got, want) {
		t.Errorf("the folder has %q, want %q", got, want)
	}
}

func TestInfiniteOutputNamesItsLikelyCause(t *testing.T) {
	if _, err := flatten(cty.PositiveInfinity); err == nil || !strings.Contains(err.Error(), "divided by zero") {
		t.Errorf("got %v", err)
	}
}

func TestColumnsOfOneNameEachKeepTheirPlot(t *testing.T) {
	table := &sheet.Table{Axes: []string{"k"}, Columns: []string{"values.loan.f1", "values.loan_f1"}}
	for _, k := range []string{"1", "2"} {
		table.Rows = append(table.Rows, sheet.Row{Axes: []string{k}, Cells: []sheet.Cell{{Number: new(0.1)}, {Number: new(0.9)}}})
	}
	out, err := Flatten(openCache(t), graph.Output{File: "t", Value: cty.CapsuleVal(funcs.TableType, table)}, nil)
	check(t, err)
	var plots []string
	for _, file := range out.Files {
		if strings.HasSuffix(file.Name, ".svg") {
			plots = append(plots, file.Name)
		}
	}
	if want := []string{"t-loan_f1.svg", "t-loan_f1_.svg"}; !slices.Equal(plots, want) {
		t.Errorf("the plots are %q, want %q", plots, want)
	}
}
