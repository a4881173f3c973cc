package augment

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func tagged(t *testing.T, content string) []data.Tagged {
	return []data.Tagged{sdktest.File[data.Tagged](t, content)}
}

func labels(t *testing.T, rows string) []data.Labels {
	return []data.Labels{sdktest.File[data.Labels](t, "word\torigin\n"+rows)}
}

func train(t *testing.T) []data.Tagged {
	var b strings.Builder
	for i := range 60 {
		fmt.Fprintf(&b, "w%d\tO\nsaw\t_\n%s\nv%d\tO\n\n", i%10, []string{"fake\tB-eng\nnews\tI-eng", "kino\tB-rus"}[i/30], i%7)
	}
	return tagged(t, b.String())
}

func quick() settings {
	s := Augment.Defaults()
	s.Dimensions, s.Hidden, s.Filters, s.Epochs, s.Steps, s.PerWord = 16, 16, 4, 3, 3, 10
	return s
}

func TestEverySentenceHoldsItsWord(t *testing.T) {
	for name, change := range map[string]func(*settings){
		"words":      func(*settings) {},
		"characters": func(s *settings) { s.Units, s.Layers = "characters", 2 },
		"substitute": func(s *settings) { s.Method = "substitute" },
	} {
		t.Run(name, func(t *testing.T) {
			s := quick()
			change(&s)
			in := inputs{Train: train(t), Loanwords: labels(t, "big data\teng\nщи\trus\nщи\trus\nsu\tnative\nx\tunknown\n")}
			out, err := sdktest.Run(t, Augment, s, in)
			if err != nil {
				t.Fatal(err)
			}
			content := sdktest.Content(t, out.Sentences)
			sentences := strings.Split(strings.TrimSpace(content), "\n\n")
			if len(sentences) != 20 || out.Donors["eng"].Sentences != 10 || out.Donors["rus"].Sentences != 10 || out.Overall.Copies != 0 {
				t.Fatalf("got %d sentences, and %+v", len(sentences), out.Donors)
			}
			for i, sentence := range sentences {
				want := []string{"\nbig\tB-eng\ndata\tI-eng", "\nщи\tB-rus"}[i%2]
				if !strings.HasPrefix(sentence, "# generated = true\n") || !strings.Contains(sentence, want) {
					t.Errorf("want the mark and %q in\n%s", want, sentence)
				}
			}
			if strings.Count(content, "\nsaw\t") != strings.Count(content, "\nsaw\t_") ||
				s.Units == "words" && strings.Count(content, "\nfake\t") != strings.Count(content, "\nfake\tB-eng\nnews\tI-eng") {
				t.Errorf("a word lost its tag in\n%s", content)
			}
			again, err := sdktest.Run(t, Augment, s, in, sdktest.Threads(3))
			if err != nil || sdktest.Content(t, again.Sentences) != content || sdktest.Content(t, again.Scores) != sdktest.Content(t, out.Scores) {
				t.Errorf("a second run differs: %v", err)
			}
		})
	}
}

func TestLearnsFromACorpus(t *testing.T) {
	var corpus strings.Builder
	for i := range 50 {
		fmt.Fprintf(&corpus, "they saw kino %d\n", i)
	}
	s := quick()
	s.CorpusSentences = 30
	out, err := sdktest.Run(t, Augment, s, inputs{
		Train: tagged(t, "kino\tB-rus\n"), Language: lang.Generic("eng"),
		Corpus: []data.Text{sdktest.File[data.Text](t, corpus.String())},
	})
	if err != nil {
		t.Fatal(err)
	}
	if content := sdktest.Content(t, out.Sentences); !strings.Contains(content, "\nthey\t_\n") || strings.Contains(content, "kino\t_") {
		t.Errorf("got\n%s", content)
	}
}

func TestNativeWordsAndNotes(t *testing.T) {
	s := quick()
	s.Method, s.Native, s.MaxTokens = "substitute", true, 4
	var notes []string
	out, err := sdktest.Run(t, Augment, s, inputs{
		Train: append(train(t), tagged(t, "# generated = true\nkitab\tB-ara\n")...), Loanwords: labels(t, "su\tnative\nqelem\tara\n"),
	}, sdktest.Notes(&notes))
	if err != nil {
		t.Fatal(err)
	}
	if got := slices.Sorted(maps.Keys(out.Donors)); !slices.Equal(got, []string{"ara", "native"}) || strings.Count(sdktest.Content(t, out.Sentences), "su\tO") != 10 {
		t.Errorf("got sentences for %v", got)
	}
	for _, want := range []string{"generated themselves", "train does not: ara", "30 of 60 sentences are longer"} {
		if !strings.Contains(strings.Join(notes, "\n"), want) {
			t.Errorf("want %q in %q", want, notes)
		}
	}
}

func TestRefusals(t *testing.T) {
	substitute, native, windows := quick(), quick(), quick()
	substitute.Method, native.Native, windows.Windows = "substitute", true, []int{0}
	plain := tagged(t, "su\tO\n")
	for want, c := range map[string]struct {
		settings
		inputs
	}{
		"no token is tagged":      {quick(), inputs{Train: plain}},
		"at least 20 different":   {quick(), inputs{Train: tagged(t, strings.Repeat("kino\tB-rus\n\n", 30))}},
		"no word of the list":     {quick(), inputs{Train: plain, Loanwords: labels(t, "su\tnative\n")}},
		"has a loanword to":       {substitute, inputs{Train: plain, Loanwords: labels(t, "kino\trus\n")}},
		"set language too":        {quick(), inputs{Train: train(t), Corpus: []data.Text{sdktest.File[data.Text](t, "su\n")}}},
		"the native words come":   {native, inputs{Train: train(t)}},
		"give at least one width": {windows, inputs{Train: train(t)}},
	} {
		if _, err := sdktest.Run(t, Augment, c.settings, c.inputs); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
