package lang_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/lang"
)

// backwards replaces Read.
type backwards struct{ *lang.Pack }

func (b backwards) Read(words []string) ([]lang.Reading, error) {
	readings, err := b.Pack.Read(words)
	for _, r := range readings {
		slices.Reverse(r.Sounds[0])
	}
	return readings, err
}

// unrounded replaces Normalise.
type unrounded struct{ *lang.Pack }

func (u unrounded) Normalise(words []string) ([]string, error) {
	normal, err := u.Pack.Normalise(words)
	for i := range normal {
		normal[i] = strings.ReplaceAll(normal[i], "o", "a")
	}
	return normal, err
}

type mute struct{ *lang.Pack }

func (mute) Read([]string) ([]lang.Reading, error) { return nil, nil }

func TestReplacedReadIsCheckedAndTraced(t *testing.T) {
	pack := must(load(files{"examples.tsv": "word\tsound\nkin\tn i k"}))
	if pack.Check() == nil {
		t.Fatal("the example passes without the replacement")
	}
	l := lang.Extend(lang.Extend(backwards{pack}))
	if err := l.(interface{ Check() error }).Check(); err != nil {
		t.Error(err)
	}
	steps := must(l.(lang.Tracer).Trace("kin"))
	if got, want := steps[len(steps)-1], (lang.Step{Stage: "sounds", Rule: "Read, in Go", Result: "n i k"}); got != want {
		t.Errorf("the last step is %q, want %q", got, want)
	}
}

func TestReplacedNormaliseHoldsForReadAndStem(t *testing.T) {
	l := lang.Extend(unrounded{must(load(nil))})
	if normal, stem := read(l, "Kitoblor").Normal, must(l.Stem([]string{"Kitoblor"}, nil))[0]; normal != "kitablar" || stem != "kitab" {
		t.Errorf("got %s and %s", normal, stem)
	}
}

func TestMissingAnswersAreAnError(t *testing.T) {
	if _, err := lang.Extend(mute{must(load(nil))}).Read([]string{"a"}); err == nil || !strings.Contains(err.Error(), "0 answers to 1") {
		t.Errorf("got %v", err)
	}
}
