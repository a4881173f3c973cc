package remote

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"

	"github.com/etymon-nlp/etymon/engine/internal/cache"
	"github.com/etymon-nlp/etymon/engine/internal/history"
	"github.com/etymon-nlp/etymon/internal/wire"
)

// storeTests must hold for every kind of store.
var storeTests = map[string]func(*testing.T, Location){
	"files of any size":       testSizes,
	"the first put wins":      testFirstPutWins,
	"writers at once":         testWritersAtOnce,
	"damaged file":            testDamagedFile,
	"damaged record":          testDamagedRecord,
	"unusable first result":   testUnusableFirstResult,
	"more than a page listed": testLongListing,
}

func TestFolder(t *testing.T) {
	for name, test := range storeTests {
		t.Run(name, func(t *testing.T) { test(t, parse(t, t.TempDir())) })
	}
}

func TestLabBucket(t *testing.T) {
	for name, test := range storeTests {
		t.Run(name, func(t *testing.T) { test(t, labBucket(t)) })
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func parse(t *testing.T, text string) Location {
	t.Helper()
	at, err := Parse(text)
	check(t, err)
	return at
}

// labBucket returns a new prefix, with characters that a URL must escape.
func labBucket(t *testing.T) Location {
	bucket := os.Getenv("ETYMON_TEST_S3")
	if bucket == "" {
		t.Skip("needs the S3 server of .ci/lab")
	}
	return parse(t, bucket+"/"+rand.Text()+"/söz a+b")
}

// member is someone in the lab, with a cache of their own.
type member struct {
	*Remote
	t *testing.T
}

func newMember(t *testing.T, at Location) member {
	c, err := cache.Open(t.TempDir(), cache.Waiting{})
	check(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return member{Open(t.Context(), at, c, "project"), t}
}

func manifest(stage string) cache.Manifest {
	return cache.Manifest{Version: cache.FormatVersion, Plugin: cache.Sum(nil), Stage: stage}
}

// run stores content as the result of a stage.
func (m member) run(stage, content string) history.Stage {
	draft, err := m.cache.Draft(strings.NewReader(content))
	check(m.t, err)
	key := manifest(stage).Key()
	check(m.t, m.cache.PutResult(key, cache.Result{
		Version: cache.FormatVersion, Files: map[string]cache.Digest{"out": draft.Digest}, Values: map[string]json.RawMessage{"f1": []byte("0.75")},
		Notes: []wire.Note{{Text: "/home/gulnar/words.txt has 3 words"}}, Log: cache.Sum([]byte("a log")), Machine: "amd64",
	}, "project", draft))
	return history.Stage{Address: stage, Status: history.Ran, Key: key}
}

func (m member) push(stages ...history.Stage) {
	m.t.Helper()
	if warnings, err := m.Pusher().PushResults(stages); err != nil || warnings != nil {
		m.t.Fatal(warnings, err)
	}
}

var errMiss = errors.New("no hit")

// read returns the file of a stage's result on the remote.
func (m member) read(stage string) (string, error) {
	result, found, err := m.Result(manifest(stage))
	check(m.t, err)
	if !found {
		return "", errMiss
	}
	content, err := m.Behind(m.cache).Read(result.Files["out"])
	return string(content), err
}

func (m member) expect(stage, want string) {
	m.t.Helper()
	if got, err := m.read(stage); got != want || err != nil || m.Warnings() != nil {
		m.t.Fatalf("%s gave %.20q (%d bytes), %v, %q; want %.20q", stage, got, len(got), err, m.Warnings(), want)
	}
}

func (m member) overwrite(name, content string) {
	check(m.t, m.reads.put(name, strings.NewReader(content), int64(len(content)), true))
}

func (m member) object(name string) string {
	content, err := io.ReadAll(m.reads.open(name))
	check(m.t, err)
	return string(content)
}

func fileName(content string) string { return objectName(filesFolder, cache.Sum([]byte(content))) }

func testSizes(t *testing.T, at Location) {
	writer, reader := newMember(t, at), newMember(t, at)
	for _, size := range []int{0, 1, 9 << 10, 17 << 20} { // the last goes to S3 in two parts
		content := make([]byte, size)
		_, _ = rand.Read(content)
		writer.push(writer.run(fmt.Sprint(size), string(content)))
		reader.expect(fmt.Sprint(size), string(content))
	}
	want := Amount{Results: 4, Files: 4, Bytes: 1 + 9<<10 + 17<<20}
	if pushed, fetched := writer.Traffic().Pushed, reader.Traffic().Fetched; pushed != want || fetched != want {
		t.Errorf("pushed %v and fetched %v, want %v", pushed, fetched, want)
	}
}

func testFirstPutWins(t *testing.T, at Location) {
	m := newMember(t, at)
	errs := make([]error, 16)
	var writers sync.WaitGroup
	for i := range errs {
		writers.Go(func() { errs[i] = m.reads.put("contested", bytes.NewReader([]byte{byte(i)}), 1, false) })
	}
	writers.Wait()
	winner := int(m.object("contested")[0])
	for i, err := range errs {
		if (i == winner && err != nil) || (i != winner && !errors.Is(err, errTaken)) {
			t.Errorf("writer %d got %v, and %d won", i, err, winner)
		}
	}
}

// Two writers have different results for the same keys. For each key, just one is told that it lost.
func testWritersAtOnce(t *testing.T, at Location) {
	const keys = 20
	var warnings [2][]string
	var errs [2]error
	var writers sync.WaitGroup
	start := make(chan struct{})
	for i := range warnings {
		m, stages := newMember(t, at), []history.Stage{}
		for key := range keys {
			stages = append(stages, m.run(fmt.Sprint("s", key), fmt.Sprint(key, " by ", i)))
		}
		writers.Go(func() {
			<-start
			warnings[i], errs[i] = m.Pusher().PushResults(stages)
		})
	}
	close(start)
	writers.Wait()
	check(t, errors.Join(errs[:]...))
	if len(warnings[0])+len(warnings[1]) != keys {
		t.Fatalf("warnings %q, want %d", warnings, keys)
	}
	reader := newMember(t, at)
	for key := range keys {
		winner := 0
		if slices.Contains(warnings[0], fmt.Sprintf("The remote has another result for s%d, and keeps it.", key)) {
			winner = 1
		}
		reader.expect(fmt.Sprint("s", key), fmt.Sprint(key, " by ", winner))
	}
}

func testDamagedFile(t *testing.T, at Location) {
	for i, damage := range []string{"", "kit", "kitob0", "kitab3 and more"} {
		stage, content := fmt.Sprint(i), fmt.Sprint("kitab", i)
		writer, reader := newMember(t, at), newMember(t, at)
		writer.push(writer.run(stage, content))
		writer.overwrite(fileName(content), damage)
		if got, err := reader.read(stage); !cache.IsMissing(err) || len(reader.Warnings()) != 1 {
			t.Fatalf("%q gave %q, %v, %q", damage, got, err, reader.Warnings())
		}
		if _, err := reader.read(stage); !errors.Is(err, errMiss) {
			t.Fatalf("%q is still a hit: %v", damage, err)
		}
		reader.push(reader.run(stage, content))
		newMember(t, at).expect(stage, content)
	}
}

func testDamagedRecord(t *testing.T, at Location) {
	writer := newMember(t, at)
	stage, other := writer.run("stage", "kitab"), writer.run("other", "qelem")
	writer.push(stage, other)
	name := objectName(resultsFolder, stage.Key)
	sound := writer.object(name)
	for _, damage := range []string{"", sound[:len(sound)/2], strings.Replace(sound, "0.75", "0.95", 1), writer.object(objectName(resultsFolder, other.Key))} {
		writer.overwrite(name, damage)
		reader := newMember(t, at)
		if got, err := reader.read("stage"); !errors.Is(err, errMiss) || len(reader.Warnings()) != 1 {
			t.Fatalf("%q gave %q, %v, %q", damage, got, err, reader.Warnings())
		}
		writer.push(stage)
		if writer.object(name) != sound {
			t.Fatalf("%q was not repaired", damage)
		}
	}
}

// A stage that never gives the same bytes twice cannot repair a file, so its new result takes over.
func testUnusableFirstResult(t *testing.T, at Location) {
	first, second := newMember(t, at), newMember(t, at)
	first.push(first.run("clock", "12:00"))
	first.overwrite(fileName("12:00"), "12:0X")
	if _, err := second.read("clock"); !cache.IsMissing(err) {
		t.Fatal(err)
	}
	second.push(second.run("clock", "12:05"))
	newMember(t, at).expect("clock", "12:05")
}

func testLongListing(t *testing.T, at Location) {
	m := newMember(t, at)
	if _, err := m.findRun("latest"); !errors.Is(err, ErrNoRun) {
		t.Fatalf("an empty remote gave %v", err)
	}
	ids := make([]string, 1010)
	for i := range ids {
		ids[i] = uuid.Must(uuid.NewV7()).String()
	}
	check(t, inParallel(ids, func(id *string) error { return m.reads.put(runsFolder+*id, strings.NewReader(""), 0, true) }))
	m.overwrite(runsFolder+"notes.txt", "no run")
	for name, want := range map[string]string{"latest": ids[1009], "latest~1009": ids[0], history.ShortID(ids[1000]): ids[1000]} {
		if got, err := m.findRun(name); got != want {
			t.Errorf("%s is %s, %v; want %s", name, got, err, want)
		}
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{"s3://lab": "s3://lab", "s3://lab//a/b/": "s3://lab/a/b"} {
		if got := parse(t, text).String(); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
	for _, text := range []string{
		"s3://", "s3://a", "s3:lab", "S3://lab", "s3://lab/a/../b", "s3://localhost:9000/lab", "me@host:folder",
		"s3://key:hunter2@lab", "s3://key:hun/hunter2@lab", "s3://lab/x?X-Amz-Signature=hunter2", "https://key:hunter2@localhost/lab",
	} {
		if _, err := Parse(text); !errors.Is(err, ErrLocation) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v", text, err)
		}
	}
}
