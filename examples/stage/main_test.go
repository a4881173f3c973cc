package main

import (
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func turkish(t *testing.T, words string) inputs {
	language, err := languages.Open("tur")
	if err != nil {
		t.Fatal(err)
	}
	return inputs{Language: language, Words: sdktest.File[data.Words](t, words)}
}

func TestMixedVowelsAreDisharmony(t *testing.T) {
	out, err := sdktest.Run(t, harmony, harmony.Defaults(), turkish(t, "balık\nkitap\nsinema\nev\n"))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := sdktest.Content(t, out.Evidence), "word\tdisharmony\nbalık\t0\nkitap\t1\nsinema\t0.5\nev\t\n"; got != want {
		t.Errorf("evidence = %q, want %q", got, want)
	}
}

func TestNeutralVowelsArePassedOver(t *testing.T) {
	out, err := sdktest.Run(t, harmony, settings{Neutral: []string{"i"}}, turkish(t, "kitap\nsinema\n"))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := sdktest.Content(t, out.Suspects), "word\nsinema\n"; got != want {
		t.Errorf("suspects = %q, want %q", got, want)
	}
}

func TestAConsonantCannotBeNeutral(t *testing.T) {
	_, err := sdktest.Run(t, harmony, settings{Neutral: []string{"k"}}, turkish(t, "kitap\n"))
	if err == nil || !strings.Contains(err.Error(), "not a vowel") {
		t.Errorf("error = %v, want one about k", err)
	}
}
