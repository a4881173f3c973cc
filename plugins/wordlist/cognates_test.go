package wordlist

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/plugins/languages/languagetest"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

// loansOf returns "id<etymon donor" for each word that is called borrowed.
func loansOf(t *testing.T, settings readSettings, content string, lexicons map[string]data.SoundedLexicon) (loans []string) {
	t.Helper()
	settings.Folds = "10"
	list, err := readList(t, settings, content)
	if err != nil {
		t.Fatal(err)
	}
	s := Detect.Defaults()
	s.Donors = list.Donors
	out, err := sdktest.Run(t, Detect, s, detectInputs{Forms: list.Forms, Lexicons: lexicons})
	if err != nil {
		t.Fatal(err)
	}
	for row, err := range out.Origins.Rows(data.Column{Name: "id"}, data.Column{Name: "borrowed"}, data.Column{Name: "etymon"}, data.Column{Name: "donor"}) {
		if err != nil {
			t.Fatal(err)
		}
		if row.Get("borrowed") == "true" {
			loans = append(loans, fmt.Sprintf("%s<%s %s", row.Get("id"), row.Get("etymon"), row.Get("donor")))
		}
	}
	return loans
}

func TestInheritedWordsAreNoLoans(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	coin := func() (word string) {
		for range 3 {
			word += string("ptkmnslr"[random.IntN(8)]) + string("aiu"[random.IntN(3)])
		}
		return word
	}
	// The second branch has h for p and t for s, and its own word for every third concept.
	shift := strings.NewReplacer("p", "h", "s", "t")
	var list strings.Builder
	list.WriteString("id,language,family,concept,form\n")
	add := func(concept string, forms ...string) {
		for k, language := range []string{"A1", "A2", "B1", "B2", "B3"} {
			fmt.Fprintf(&list, "%s-%s,%s,F,%s,%s\n", language, concept, language, concept, forms[k])
		}
	}
	for c := range 90 {
		old := coin()
		late := shift.Replace(old)
		if c%3 == 0 {
			late = shift.Replace(coin())
		}
		forms := []string{old, old, late, late, late}
		if c%6 == 1 { // B1 parted from the others first.
			forms[2] = shift.Replace(coin())
		}
		add(fmt.Sprint("c", c), forms...)
	}
	add("lent", "pasupasi", "pasupasi", "mulira", "pasupasi", "mulira")
	for _, donor := range []string{"A1", ""} {
		got := loansOf(t, readSettings{Donor: donor}, list.String(), nil)
		if !slices.Contains(got, "B2-lent<pasupasi A1") && !slices.Contains(got, "B2-lent<pasupasi A2") || donor != "" && len(got) > 5 { // of 364 words
			t.Errorf("with the donor %q, the loans are %q", donor, got)
		}
	}
	// In another family, the same likenesses can only be loans.
	if got := loansOf(t, readSettings{Donor: "A1"}, strings.ReplaceAll(list.String(), ",A1,F,", ",A1,G,"), nil); len(got) < 90 {
		t.Errorf("only %d loans", len(got))
	}
}

func TestSeveralDonorsInAndOutOfTheList(t *testing.T) {
	english := sdktest.File[data.SoundedLexicon](t, "")
	err := english.Write([]data.SoundedEntry{
		{Word: "football", Sounds: [][]string{strings.Fields("f ʊ t b ɔ l")}, Headword: true},
		{Word: "fire", Sounds: [][]string{strings.Fields("f a j ə")}, Headword: true},
	})
	if err != nil {
		t.Fatal(err)
	}
	content := unlabelled + "q6,Quechua,football,futbul\nq7,Quechua,gold,quriwayra\na1,Aymara,gold,quriwayra\na2,Aymara,water,ch'ixi\n"
	settings := readSettings{Donors: []string{"Spanish", "aym", "English"}, Folds: "10"}
	if list, _ := readList(t, settings, content); !slices.Equal(list.Donors, []string{"Aymara", "Spanish"}) || !slices.Equal(list.Outside, []string{"eng"}) {
		t.Errorf("the donors are %q and %q", list.Donors, list.Outside)
	}
	got := loansOf(t, settings, content, map[string]data.SoundedLexicon{"eng": english})
	for _, want := range []string{"q4<kamisa Spanish", "q6<football eng", "q7<quriwayra Aymara"} {
		if !slices.Contains(got, want) {
			t.Errorf("the loans %q lack %q", got, want)
		}
	}
}

func TestScoreCognatesWithinConcepts(t *testing.T) {
	// The set 1 of two concepts is two sets, and the last word is not judged.
	list, err := readList(t, Read.Defaults(), "language,concept,form,cogid\nA,x,a,1\nB,x,a,1\nA,y,a,1\nB,y,a,2\nC,y,a,0\n")
	if err != nil {
		t.Fatal(err)
	}
	const header = "id\tcogid\talignment\tlanguage\tconcept\n"
	sets := sdktest.File[Cognates](t, header+"1\t1\ta\tA\tx\n2\t1\ta\tB\tx\n3\t2\ta\tA\ty\n4\t2\ta\tB\ty\n5\t2\ta\tC\ty\n")
	out, err := sdktest.Run(t, ScoreCognates, struct{}{}, cognateScoreInputs{list.Forms, sets})
	if want := 2 * 0.75 / 1.75; err != nil || out.F != want {
		t.Errorf("F is %v, want %v; error %v", out.F, want, err)
	}
	ragged := sdktest.File[Cognates](t, header+"1\t1\ta\tA\tx\n2\t1\ta -\tB\tx\n")
	if _, err := sdktest.Run(t, ShowCognates, struct{}{}, showInputs{ragged}); err == nil || !strings.Contains(err.Error(), "has 2 columns") {
		t.Errorf("error is %v", err)
	}
}

func TestNexusNamesAreDistinctTokens(t *testing.T) {
	var got []string
	names := nexusNames{}
	for _, name := range []string{"Old Norse", "old_norse", "K'iche' [x];", "12", ""} {
		got = append(got, names.token(name))
	}
	if want := []string{"Old_Norse", "old_norse_2", "K_iche_x", "n12", "n"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAProgramsClustersAreNotTheExperts(t *testing.T) {
	dataset := folder(t, map[string]string{
		"forms.csv": "ID,Language_ID,Parameter_ID,Form\n1,A,x,a\n2,B,x,a\n3,C,x,a\n",
		"borrowings.csv": "ID,Target_Form_ID,Xenolog_Cluster_ID,Borrowing_Detection_Method\n" +
			"1,1,expert-1,\n2,2,expert-1,\n3,2,auto-1,\n4,3,auto-1,\n",
	})
	list, err := sdktest.Run(t, Read, Read.Defaults(), readInputs{[]data.File{dataset}})
	if err != nil {
		t.Fatal(err)
	}
	forms, err := list.Forms.read()
	var got []string
	for _, f := range forms {
		got = append(got, f.xenolog)
	}
	if want := []string{"expert-1", "expert-1", ""}; err != nil || !slices.Equal(got, want) {
		t.Errorf("the clusters are %q, want %q; error %v", got, want, err)
	}
}

func TestOneOddCellDoesNotKeepALanguageFromBeingRead(t *testing.T) {
	list, err := readList(t, Read.Defaults(), "language\tconcept\tform\tsegments\nukr\teye\tоко\tɔ k ɔ\nukr\twater\t?вода\nukr\tname\tім'я\nukr\tear\tвухо / ухо\n"+
		"pol\tfire\togień\npol\troof\tdach (m.)\npol\tdog\tPies, Sobaka\npol\tgrass\t(t)rawa\n")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	stage := sdk.Define("read_sounds", "Reads.", struct{}{}, func(ctx *sdk.Context, _ struct{}, _ struct{}, _ *struct{}) error {
		forms, err := list.Forms.read()
		if err == nil {
			err = transcribe(ctx, forms, map[string]lang.Language{"ukr": languagetest.Open(t, "ukr"), "pol": languagetest.Open(t, "pol")})
		}
		for _, f := range forms {
			got = append(got, strings.Join(f.Segments, ""))
		}
		return err
	})
	if _, err := sdktest.Run(t, stage, struct{}{}, struct{}{}); err != nil {
		t.Fatal(err)
	}
	if want := []string{"ɔkɔ", "wɔda", "imja", "wuxɔ", "uxɔ", "ɔɡjɛɲ", "dax", "pjɛs", "sɔbaka", "trava"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestIsolatesAreUnrelated(t *testing.T) {
	list, err := readList(t, Read.Defaults(), "language,family,concept,form\nA,Isolate,tea,chainik\nB,isolate,tea,chainik\n")
	if err != nil {
		t.Fatal(err)
	}
	out, err := sdktest.Run(t, FindCognates, FindCognates.Defaults(), findInputs{Forms: list.Forms})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := out.Cognates.read(); err != nil || got[0].set == got[1].set || got[0].xenolog != 1 || got[1].xenolog != 1 {
		t.Errorf("the words are %+v; error %v", got, err)
	}
}
