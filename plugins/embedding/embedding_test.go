package embedding

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/etymon-nlp/etymon/plugins/languages/languagetest"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
	"github.com/etymon-nlp/etymon/sdk/text"
)

var open = languagetest.Open

func TestMerge(t *testing.T) {
	if got, want := merge(nil, []int32{1, 2, 3, 4}, []int32{-1, -2}), []int32{1, -1, 2, 3, -2, 4}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	rapid.Check(t, func(t *rapid.T) {
		a, b := rapid.SliceOf(rapid.Int32Min(1)).Draw(t, "a"), rapid.SliceOf(rapid.Int32Max(-1)).Draw(t, "b")
		var gotA, gotB []int32
		for _, word := range merge(nil, a, b) {
			if word > 0 {
				gotA = append(gotA, word)
			} else {
				gotB = append(gotB, word)
			}
			if lead := len(gotA)*len(b) - len(gotB)*len(a); max(lead, -lead) > len(a)+len(b) {
				t.Fatalf("one side runs ahead: %d of %d against %d of %d", len(gotA), len(a), len(gotB), len(b))
			}
		}
		if !slices.Equal(gotA, a) || !slices.Equal(gotB, b) {
			t.Fatalf("the passage holds %v and %v", gotA, gotB)
		}
	})
}

// The two languages share the spelling ات: "horse" in one, and here "water".
var translations = [][2]string{
	{"ات", "اسب"}, {"سو", "ات"}, {"قلم", "مداد"}, {"باب", "در"}, {"شمس", "خورشید"}, {"قمر", "ماه"},
	{"كلب", "سگ"}, {"بحر", "دریا"}, {"جبل", "کوه"}, {"نار", "آتش"}, {"خبز", "نان"}, {"ليل", "شب"},
}

func bitexts(t *testing.T) []text.Bitext {
	rng, table := rand.New(rand.NewPCG(1, 1)), "ara\tfas\n"
	for range 300 {
		var first, second []string
		for _, i := range rng.Perm(len(translations))[:3] {
			first, second = append(first, translations[i][0]), append(second, translations[i][1])
		}
		slices.Reverse(second)
		table += strings.Join(first, " ") + "\t" + strings.Join(second, " ") + "\n"
	}
	return []text.Bitext{sdktest.File[text.Bitext](t, table), sdktest.File[text.Bitext](t, "ara\tfas\n")}
}

func asked(t *testing.T) []data.Words {
	table := "word\tfiltered\nسماء\t\nالقمر\ttagged X\n"
	for _, pair := range translations {
		table += pair[0] + "\t\n"
	}
	return []data.Words{sdktest.File[data.Words](t, table)}
}

func checkTranslations(t *testing.T, out candidatesOutputs) {
	t.Helper()
	rows, err := out.Candidates.Read()
	if err != nil {
		t.Fatal(err)
	}
	var best [][2]string
	for _, row := range rows {
		if row.Rank == 1 {
			best = append(best, [2]string{row.Word, row.Candidate})
		}
	}
	if !slices.Equal(best, translations) || out.Covered != 12 || out.Coverage != 12.0/13 {
		t.Errorf("covered %d (%v) with %q, want %q", out.Covered, out.Coverage, best, translations)
	}
}

func TestEmbeddingsFindTranslations(t *testing.T) {
	in := trainInputs{Recipient: open(t, "ara"), Donor: open(t, "fas"), Bitexts: bitexts(t)}
	one, err := sdktest.Run(t, Train, Train.Defaults(), in, sdktest.Threads(1))
	if err != nil {
		t.Fatal(err)
	}
	three, err := sdktest.Run(t, Train, Train.Defaults(), in, sdktest.Threads(3))
	if err != nil || sdktest.Content(t, one.Vectors) != sdktest.Content(t, three.Vectors) {
		t.Errorf("vectors differ between 1 and 3 threads; err = %v", err)
	}
	out, err := sdktest.Run(t, Candidates, Candidates.Defaults(), candidatesInputs{Recipient: in.Recipient, Vectors: one.Vectors, Words: asked(t)})
	if err != nil {
		t.Fatal(err)
	}
	checkTranslations(t, out)
}

func TestOneSentenceOverAndOver(t *testing.T) {
	line := strings.Repeat("قلم باب ", 2000) + "\t" + strings.Repeat("مداد در ", 2000)
	in := trainInputs{Recipient: open(t, "ara"), Donor: open(t, "fas"), Bitexts: []text.Bitext{sdktest.File[text.Bitext](t, "ara\tfas\n"+line)}}
	s := Train.Defaults()
	s.Epochs, s.Sample, s.Rate = 2, 0, 0.15
	if _, err := sdktest.Run(t, Train, s, in); err == nil || !strings.Contains(err.Error(), "set a rate below 0.15") {
		t.Errorf("a rate that the user set gave %v", err)
	}
	s.Rate = 0
	if _, err := sdktest.Run(t, Train, s, in); err != nil {
		t.Error(err)
	}
}

func TestCandidatesObeyKAndRho(t *testing.T) {
	in := candidatesInputs{
		Recipient: open(t, "uig"),
		Vectors:   sdktest.File[data.Vectors](t, "5 2\nuig:كىتاب 2 0\nuig:سۇ 1 0\nrus:том 3 4\nrus:книга 4 3\nrus:вода 0 1\n"),
		Words:     []data.Words{sdktest.File[data.Words](t, "كىتابلار\n")},
	}
	const header, first, second = "word\tcandidate\trank\tscore\n", "كىتابلار\tкнига\t1\t0.8\n", "كىتابلار\tтом\t2\t0.6\n"
	for s, want := range map[candidatesSettings]string{
		{K: 5, Rho: 0.5}: header + first + second,
		{K: 1, Rho: 0.5}: header + first,
		{K: 5, Rho: 0.7}: header + first,
		{K: 5, Rho: 0.9}: header,
	} {
		out, err := sdktest.Run(t, Candidates, s, in)
		if err != nil {
			t.Fatal(err)
		}
		if got := sdktest.Content(t, out.Candidates); got != want {
			t.Errorf("%+v: got %q, want %q", s, got, want)
		}
	}
}

func TestNoParallelTextWarns(t *testing.T) {
	var notes []string
	in := trainInputs{Recipient: open(t, "ara"), Donor: open(t, "fas"), Bitexts: bitexts(t)[1:]}
	trained, err := sdktest.Run(t, Train, Train.Defaults(), in, sdktest.Notes(&notes))
	if err != nil || !strings.Contains(strings.Join(notes, "\n"), "no parallel text for Persian") {
		t.Fatalf("notes = %q, err = %v", notes, err)
	}
	out, err := sdktest.Run(t, Candidates, Candidates.Defaults(), candidatesInputs{Recipient: in.Recipient, Vectors: trained.Vectors, Words: asked(t)})
	if err != nil || out.Covered != 0 {
		t.Errorf("cle_candidates covered %d, err = %v", out.Covered, err)
	}
	out, err = sdktest.Run(t, Align, Align.Defaults(), alignInputs{Recipient: in.Recipient, Donor: in.Donor, Bitexts: in.Bitexts})
	if err != nil || out.Covered != 0 {
		t.Errorf("word_align covered %d, err = %v", out.Covered, err)
	}
}

func TestAlignmentFindsTranslations(t *testing.T) {
	out, err := sdktest.Run(t, Align, Align.Defaults(), alignInputs{Recipient: open(t, "ara"), Donor: open(t, "fas"), Bitexts: bitexts(t), Words: asked(t)})
	if err != nil {
		t.Fatal(err)
	}
	checkTranslations(t, out)
}

func TestSampleIsEven(t *testing.T) {
	s := sample{limits: alignSettings{MaxLength: 2, MaxCells: 6}, stride: 1}
	for _, digit := range strings.Split("0123456789", "") {
		for _, pair := range [][2]string{{digit, "a b"}, {digit, "a b c"}} {
			if err := s.offer(pair); err != nil {
				t.Fatal(err)
			}
		}
	}
	if want := [][2]string{{"0", "a b"}, {"4", "a b"}, {"8", "a b"}}; !slices.Equal(s.pairs, want) {
		t.Errorf("kept %v, want %v", s.pairs, want)
	}
}
