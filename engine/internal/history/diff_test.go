package history

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/sdk/data"
)

func TestRowsAreMatchedByKey(t *testing.T) {
	file := func(content string) data.File {
		path := filepath.Join(t.TempDir(), "table")
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		return data.File{Path: path}
	}
	for name, test := range map[string]struct{ old, now, want string }{
		"ranked": {
			"source,target,rank\na,x,1\na,y,2\n", "source,target,rank\na,y,1\na,x,2\n",
			"[source rank] [{[a 1] [{target x y}] 0} {[a 2] [{target y x}] 0}] +[] -[] []",
		},
		"two columns": {
			"word,translation,pos\na,x,N\na,y,N\n", "word,translation,pos\na,y,V\na,z,N\n",
			"[word translation] [{[a y] [{pos N V}] 0}] +[[a z N]] -[[a x N]] []",
		},
		"repeated rows": {
			"word,origin\na,rus\na,rus\n", "word,origin\na,ara\na,ara\na,ara\n",
			"[word] [{[a] [{origin rus ara}] 0} {[a] [{origin rus ara}] 0}] +[[a ara]] -[] []",
		},
		"renumbered": {
			"ID,form\n1,a\n2,c\n", "ID,form\n1,a\n2,b\n3,c\n",
			"[form] [] +[[2 b]] -[] []",
		},
		"0 and 1 are labels": {
			"id,borrowed,p\n1,0,0.25\n2,1,\n3,1,0.50\n", "id,p,borrowed\n3,0.5,1\n2,1,1\n1,0.75,1\n",
			"[id] [{[1] [{borrowed 0 1} {p 0.25 0.75}] 1}] +[] -[] [{p 1 1 0.5 0.5 [1]}]",
		},
	} {
		d, err := compareTables(file(test.old), file(test.now))
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%v %v +%v -%v %v", d.Key, d.Changed, d.Added, d.Removed, d.Drift); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestOnlyAStagesOwnChangesAreListed(t *testing.T) {
	c, err := cache.Open(t.TempDir(), cache.Waiting{})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	content := func(text string) cache.Digest { return cache.Sum([]byte(text)) }
	// stage makes "NAME VERSION" out of what other stages made.
	stage := func(name, version, rho string, needs ...Stage) Stage {
		m := cache.Manifest{Version: cache.FormatVersion, Stage: "t", Settings: map[string]json.RawMessage{"rho": json.RawMessage(rho)}, Inputs: map[string]cache.Ingredient{}}
		s := Stage{Address: "stage." + name, Block: "stage." + name, Files: map[string]cache.Digest{"out": content(name + " " + version)}}
		for i, need := range needs {
			m.Inputs[fmt.Sprintf("in[%d]", i)], s.Needs = cache.Ingredient{Digest: need.Files["out"]}, append(s.Needs, need.Address)
		}
		s.Key, err = c.PutBytes(m.Encode())
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	train, test, extra, retrained := stage("train", "1", "0.5"), stage("test", "1", "0"), stage("extra", "1", "0"), stage("train", "2", "0.7")
	d := Compare(c,
		&Record{Stages: []Stage{train, test, stage("below", "1", "0", train), stage("merge", "1", "0", test), stage("rewired", "1", "0", test)}},
		&Record{Stages: []Stage{retrained, test, extra, stage("below", "2", "0", retrained), stage("merge", "2", "0", extra, test), stage("rewired", "2", "0", retrained)}})
	var got []string
	for _, change := range d.Settings {
		got = append(got, change.Block+": "+change.String())
	}
	want := []string{"stage.train: setting rho changed: 0.5 -> 0.7", "stage.rewired: input in[0] changed: stage.test.out -> stage.train.out"}
	if !slices.Equal(got, want) || d.Affected != 2 || !slices.Equal(d.Added, []string{"stage.extra"}) {
		t.Errorf("got %q, %d affected and %q added; want %q, 2 and stage.extra", got, d.Affected, d.Added, want)
	}
}
