package wordlist

import (
	"archive/zip"
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func folder(t *testing.T, files map[string]string) data.File {
	t.Helper()
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for name, content := range files {
		w, err := archive.Create(name)
		if err == nil {
			_, err = w.Write([]byte(content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	f := sdktest.File[data.File](t, b.String())
	f.Folder = true
	return f
}

const metadata = `{"tables": [
 {"url": "words.csv", "dc:conformsTo": "http://cldf.clld.org/v1.0/terms.rdf#FormTable", "tableSchema": {"columns": [
  {"name": "Lect", "propertyUrl": "http://cldf.clld.org/v1.0/terms.rdf#languageReference"},
  {"name": "Shape", "propertyUrl": "http://cldf.clld.org/v1.0/terms.rdf#form"}]}},
 {"url": "lects.csv", "dc:conformsTo": "http://cldf.clld.org/v1.0/terms.rdf#LanguageTable"},
 {"url": "concepts.csv", "dc:conformsTo": "http://cldf.clld.org/v1.0/terms.rdf#ParameterTable"}]}`

func TestReadTakesEachFormat(t *testing.T) {
	const want = "id\tlanguage\tconcept\tfield\tcategory\tform\tsegments\tborrowed\tfold\n" +
		"1\tes\tcow\tanimals\t\tvaca\tb a k a\t\t\n" +
		"2\tqu\tcow\tanimals\t\twaka\tw a k a\ttrue\t0\n" +
		"3\tqu\tdog\tanimals\t\tallqu\ta ʎ q u\tfalse\t0\n" +
		"4\tqu\tcat\tanimals\t\tmisi\tm i s i\t\t\n"
	for name, c := range map[string]struct {
		donor string
		file  data.File
	}{
		"table": {"ES", sdktest.File[data.File](t, "Language;Meaning;Field;Word;IPA;Loan\n"+
			"es;cow;animals;vaca;ˈbaka;\nqu;cow;animals;waka;waka;yes\nqu;dog;animals;allqu;aʎqu;no\nqu;cat;animals;misi;/misi/;\nqu;ox;animals;-;;\nqu;yak;animals;—;;\nqu;elk;animals;∅;;\n")},
		"LingPy": {"es", sdktest.File[data.File](t, "# Wordlist\n@author: me\n\nID\tDOCULECT\tCONCEPT\tFIELD\tFORM\tTOKENS\tBORROWED_SCORE\tDONOR_LANGUAGE\n"+
			"1\tes\tcow\tanimals\tvaca\tv/b a k a\n2\tqu\tcow\tanimals\twaka\tw a k a\t1.0\tes\n#\n"+
			"3\tqu\tdog\tanimals\tallqu\ta ʎ q u\t0.0\n4\tqu\tcat\tanimals\tmisi\tm i s i\n")},
		"CLDF": {"Spanish", folder(t, map[string]string{
			"cldf/Wordlist-metadata.json": metadata,
			"cldf/lects.csv":              "ID,Name,ISO639P3code\nes,Castellano,spa\nqu,Quechua,que\n",
			"cldf/concepts.csv":           "ID,Semantic_field\ncow,animals\ndog,animals\ncat,animals\n",
			"cldf/words.csv": "ID,Lect,Parameter_ID,Value,Shape,Segments,Borrowed,Borrowed_score\n1,es,cow,x,vaca,b a k a,,\n" +
				"2,qu,cow,x,waka,w a k a,1. clearly borrowed,1\n3,qu,dog,x,allqu,a ʎ q u,5. no evidence,0\n4,qu,cat,x,misi,m i s i,,\n",
		})},
	} {
		t.Run(name, func(t *testing.T) {
			out, err := sdktest.Run(t, Read, readSettings{Donor: c.donor, Folds: "files"}, readInputs{[]data.File{c.file}})
			if err != nil {
				t.Fatal(err)
			}
			if got := sdktest.Content(t, out.Forms); got != want || out.Donor != "es" || out.Labelled != 2 {
				t.Errorf("donor %q, %d labelled, forms\n%s", out.Donor, out.Labelled, got)
			}
		})
	}
}

func readList(t *testing.T, s readSettings, content string) (readOutputs, error) {
	t.Helper()
	return sdktest.Run(t, Read, s, readInputs{[]data.File{sdktest.File[data.File](t, content)}})
}

func TestReadRefusals(t *testing.T) {
	for _, c := range []struct{ content, donor, folds, want string }{
		{"id,form\n1,a\n1,b\n", "", "10", `input:3: the id "1"`},
		{"form,borrowed\na,maybe\n", "", "10", "input:2: borrowed is"},
		{"form,language\na,Quechua\n", "Spanish", "10", `its languages are ["Quechua"]`},
		{"form,borrowed\na,true\n", "", "part", `found no "part" column`},
		{"form,borrowed,part\na,true,\n", "", "part", "its part is empty"},
		{"form,borrowed_score\na,1\nb,5\n", "", "10", "input:3: the borrowed_score is 5"},
		{"<dst>\nID\tFORM\n", "", "10", "input:1: the block <dst> is never closed"},
		{"form\na\n", "", "2", "from 3 to 20"},
		{"waka,cow\nmisi,cat\n", "", "10", "no header"},
		{metadata, "", "10", "give the folder"},
	} {
		if _, err := readList(t, readSettings{Donor: c.donor, Folds: c.folds}, c.content); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("error is %v, want %q", err, c.want)
		}
	}
}

func TestTheZerosOfEDICTORAreNoJudgements(t *testing.T) {
	out, err := readList(t, Read.Defaults(), "form,cogid,cogids\nma+ta,0,0 0\nli+ma,0,0 4\n")
	if err != nil || out.Judged != 1 {
		t.Errorf("%d words are judged, with the error %v", out.Judged, err)
	}
}

func TestUnmarkedWordsAreNativeWhenOnlyLoansAreMarked(t *testing.T) {
	out, err := readList(t, Read.Defaults(), "form,donor\nwaka,Spanish\nallqu,\n")
	if err != nil || out.Labelled != 2 {
		t.Errorf("%d labelled, error %v", out.Labelled, err)
	}
}

func TestLabelsWithSeveralDonors(t *testing.T) {
	const list = "language,form,borrowed,donor\nSpanish,vaca,,\nQuechua,waka,,Spanish\nQuechua,chuqi,,Aymara\n" +
		"Quechua,allqu,,\nQuechua,misi,,unknown\nQuechua,atuq,true,unknown\n"
	for donor, want := range map[string]string{"Spanish": ",true,false,false,,", "": "false,true,true,false,,true"} {
		out, err := readList(t, readSettings{Donor: donor, Folds: "10"}, list)
		if err != nil {
			t.Fatal(err)
		}
		if got := labelsOf(t, out); got != want {
			t.Errorf("with the donor %q, the labels are %q, want %q", donor, got, want)
		}
	}
}

func TestOriginsAsPeopleWriteThem(t *testing.T) {
	const list = "language,form,borrowed,donor\nSpanish,vaca,,\nQuechua,waka,true,Spanish\nQuechua,misi,true,\n" +
		"Quechua,allqu,,Inherited\nQuechua,atuq,,quechua\nQuechua,puma,,-\nQuechua,kuchi,true,?\n"
	for want, settings := range map[string]readSettings{
		",true,,false,false,,":         {Donor: "Spanish", Folds: "10"},
		",true,false,false,false,,":    {Donor: "Spanish", Folds: "10", AllSourced: true},
		",true,true,false,false,,true": {Folds: "10"},
	} {
		out, err := readList(t, settings, list)
		if err != nil {
			t.Fatal(err)
		}
		if got := labelsOf(t, out); got != want {
			t.Errorf("with %+v, the labels are %q, want %q", settings, got, want)
		}
	}
}

func TestTheDonorMustShareAConceptInAnyCase(t *testing.T) {
	for concept, shared := range map[string]bool{"COW": true, "the cow": false} {
		list, err := readList(t, readSettings{Donor: "Spanish", Folds: "10"}, "language,concept,form\nSpanish,cow,vaca\nSPANISH,dog,perro\nQuechua,"+concept+",waka\n")
		if err != nil || len(list.Languages) != 2 {
			t.Fatal(list.Languages, err)
		}
		s := Detect.Defaults()
		s.Donor = list.Donor
		if _, err := sdktest.Run(t, Detect, s, detectInputs{Forms: list.Forms}); (err == nil) != shared || err != nil && !strings.Contains(err.Error(), "concept in common") {
			t.Errorf("%s: got %v", concept, err)
		}
	}
}

func TestADoubtedLoanIsNotALoan(t *testing.T) {
	out, err := readList(t, readSettings{Donor: "Spanish", Folds: "files"}, "language,form,borrowed,donor\nSpanish,papa,,\nQuechua,papa,false,Spanish\n")
	if err != nil {
		t.Fatal(err)
	}
	if got := sdktest.Content(t, out.Forms); !strings.Contains(got, "\tfalse\t0\t") {
		t.Errorf("forms are\n%s", got)
	}
}

const unlabelled = `id,language,concept,form
s1,Spanish,table,mesa
s2,Spanish,sugar,asukar
s3,Spanish,water,agwa
s4,Spanish,shirt,kamisa
q1,Quechua,table,misa
q2,Quechua,sugar,asukar
q3,Quechua,water,unu
q4,Quechua,shirt,kamisa
q5,Quechua,fire,nina
`

func TestADonorNeedsNoLabels(t *testing.T) {
	list, err := readList(t, Read.Defaults(), unlabelled)
	if err != nil {
		t.Fatal(err)
	}
	s := Detect.Defaults()
	s.Donor = "Spanish"
	out, err := sdktest.Run(t, Detect, s, detectInputs{Forms: list.Forms})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for row, err := range out.Borrowings.Rows(data.Column{Name: "Target_Form_ID"}, data.Column{Name: "Source_Form_ID"}) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, row.Get("Target_Form_ID")+"<"+row.Get("Source_Form_ID"))
	}
	if want := []string{"q1<s1", "q2<s2", "q4<s4"}; !slices.Equal(got, want) {
		t.Errorf("borrowings are %q, want %q", got, want)
	}
}

func TestScoreAverages(t *testing.T) {
	// By language and fold: A0 has a hit, A1 a hit and a miss, B0 a false loan.
	list, err := readList(t, readSettings{Folds: "fold"}, "language,form,borrowed,fold\nA,a,true,0\nA,b,true,1\nA,c,true,1\nB,d,false,0\n")
	if err != nil {
		t.Fatal(err)
	}
	in := scoreInputs{Forms: list.Forms, Origins: sdktest.File[data.Table](t, "id,borrowed\n1,true\n2,true\n3,false\n4,true\n")}
	for average, want := range map[string]float64{"words": 4.0 / 6, "folds": (2.0/3 + 2.0/3) / 2, "languages": (1 + 2.0/3) / 2 / 2} {
		out, err := sdktest.Run(t, Score, scoreSettings{Average: average}, in)
		if err != nil || math.Abs(out.F1-want) > 1e-12 {
			t.Errorf("F1 over %s is %v, want %v; error %v", average, out.F1, want, err)
		}
	}
	in.Origins = sdktest.File[data.Table](t, "id,borrowed\n1,true\n")
	if _, err := sdktest.Run(t, Score, Score.Defaults(), in); err == nil || !strings.Contains(err.Error(), `no answer for the word with the id "2"`) {
		t.Errorf("error is %v", err)
	}
}

func TestALanguagesCapitalsDoNotChangeItsFolds(t *testing.T) {
	forms := func(later string) string {
		out, err := readList(t, Read.Defaults(), "language,form,borrowed\nQuechua,waka,true\n"+later+",allqu,false\n"+later+",misi,true\n")
		if err != nil {
			t.Fatal(err)
		}
		return sdktest.Content(t, out.Forms)
	}
	if got, want := forms("QUECHUA"), forms("Quechua"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestLingPyBlocksSegmentsAndNegativeCognates(t *testing.T) {
	block := "<scorer id=\"bscorer\">\n" + strings.Repeat("1.A.C\t5.00\t-1.00\n", 300) + "</scorer>\n"
	out, err := readList(t, readSettings{Folds: "files"}, "# Wordlist\n@vowels:T V\n"+block+
		"ID\tDOCULECT\tCONCEPT\tTOKENS\tCOGID\n1\tYaqui\ttable\t( m ) e s.j a\t-1\n#\n2\tYaqui\thand\tm a ◦ m\t2\n"+block)
	if err != nil {
		t.Fatal(err)
	}
	const want = "1\tYaqui\ttable\t\t\tmesja\tm e s j a\ttrue\t0\t\t-1\t\t\t\tfalse\n2\tYaqui\thand\t\t\tmam\tm a + m\tfalse\t0\t\t2\t\t\t\tfalse\n"
	if _, got, _ := strings.Cut(sdktest.Content(t, out.Forms), "\n"); got != want {
		t.Errorf("read %q", got)
	}
}

func TestAColumnForEachLanguageReadsAsARowForEachForm(t *testing.T) {
	wide, wideErr := readList(t, Read.Defaults(), "No.,Gloss,Proto-Polynesian,Tongan,Samoan,Notes,Page\n1,eye,*mata,mata,mata,,3\n2,ear,*taliŋa,*,taliga,doubtful,4\n")
	long, longErr := readList(t, Read.Defaults(), "language,concept,form\nProto-Polynesian,eye,*mata\nTongan,eye,mata\nSamoan,eye,mata\nProto-Polynesian,ear,*taliŋa\nSamoan,ear,taliga\n")
	if wideErr != nil || longErr != nil {
		t.Fatal(wideErr, longErr)
	}
	if got, want := sdktest.Content(t, wide.Forms), sdktest.Content(t, long.Forms); got != want || len(wide.Spelt) != 3 {
		t.Errorf("got\n%swant\n%sand the spelt languages are %q", got, want, wide.Spelt)
	}
	for _, table := range []string{"gloss,lexeme,lat,lon\neye,mata,21,175\n", "language,concept,lexeme,English,French\nton,eye,mata,eye,œil\n"} {
		if _, err := readList(t, Read.Defaults(), table); err == nil || !strings.Contains(err.Error(), `"form"`) {
			t.Errorf("%q gives the error %v", table, err)
		}
	}
}
