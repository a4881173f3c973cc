package embedding

import (
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func TestPretrainedVectorsGiveCandidates(t *testing.T) {
	in := joinInputs{
		Recipient: open(t, "tur"), RecipientVectors: sdktest.File[data.Vectors](t, "Kitap 1 0\nkitap 0 1\ntren 0 1\n"),
		Donor: open(t, "rus"), DonorVectors: sdktest.File[data.Vectors](t, "2024 1 0\nbook 1 0\nкнига 4 3\nпоезд 0 1\n"),
	}
	joined, err := sdktest.Run(t, Join, Join.Defaults(), in)
	if err != nil {
		t.Fatal(err)
	}
	words := []data.Words{sdktest.File[data.Words](t, "kitap\n")}
	out, err := sdktest.Run(t, Candidates, Candidates.Defaults(), candidatesInputs{in.Recipient, joined.Vectors, words})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := sdktest.Content(t, out.Candidates), "word\tcandidate\trank\tscore\nkitap\tкнига\t1\t0.8\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	in.DonorVectors = sdktest.File[data.Vectors](t, "книга 4 3 1\n")
	if _, err := sdktest.Run(t, Join, Join.Defaults(), in); err == nil || !strings.Contains(err.Error(), "not in one space") {
		t.Errorf("vectors of another length gave %v", err)
	}
}
