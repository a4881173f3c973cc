package wordlist

import (
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

// release is a dataset as it is published: zipped, under a folder, with its forms zipped again.
func release(t *testing.T, borrowings string) data.File {
	t.Helper()
	forms := folder(t, map[string]string{"forms.csv": "ID,Language_ID,Form\n1,es,vaca\n2,ay,chuqi\n3,qu,waka\n4,qu,chuqi\n5,qu,misi\n6,qu,allqu\n7,qu,?\n"})
	zipped := folder(t, map[string]string{
		"list-1.0/metadata.json":             `{"title": "A list"}`,
		"__MACOSX/cldf/._cldf-metadata.json": "\x00",
		"list-1.0/cldf/cldf-metadata.json": `{"tables": [{"url": "forms.csv", "dc:conformsTo": "` + cldfTerms + `FormTable"},
			{"url": "loans.csv", "dc:conformsTo": "` + cldfTerms + `BorrowingTable",
			 "tableSchema": {"columns": [{"name": "Loan", "propertyUrl": "` + cldfTerms + `targetFormReference"}]}}]}`,
		"list-1.0/cldf/forms.csv.zip": sdktest.Content(t, forms),
		"list-1.0/cldf/loans.csv":     "ID,Loan,Source_Form_ID\n" + borrowings,
	})
	zipped.Folder = false
	return zipped
}

func TestABorrowingTableGivesLabels(t *testing.T) {
	list := release(t, "a,3,2\nb,3,1\nc,4,2\nd,5,\ne,7,1\n")
	for donor, want := range map[string]string{"es": ",false,true,false,,false", "": "false,false,true,true,true,false"} {
		out, err := sdktest.Run(t, Read, readSettings{Donor: donor, Folds: "10"}, readInputs{[]data.File{list}})
		if err != nil {
			t.Fatal(err)
		}
		if got := labelsOf(t, out); got != want {
			t.Errorf("with the donor %q, the labels are %q, want %q", donor, got, want)
		}
	}
}

func labelsOf(t *testing.T, out readOutputs) string {
	t.Helper()
	forms, err := out.Forms.read()
	if err != nil {
		t.Fatal(err)
	}
	var labels []string
	for _, f := range forms {
		labels = append(labels, formatLabel(f.label))
	}
	return strings.Join(labels, ",")
}

func TestCLDFRefusals(t *testing.T) {
	for want, list := range map[string]data.File{
		`loans.csv:2: no form has the id "9"`: release(t, "a,9,1\n"),
		"holds two word lists":                folder(t, map[string]string{"a/forms.csv": "Form\na\n", "b/forms.csv": "Form\nb\n"}),
	} {
		if _, err := sdktest.Run(t, Read, Read.Defaults(), readInputs{[]data.File{list}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error is %v, want %q", err, want)
		}
	}
}

// described is a dataset whose FormTable has these further properties and columns.
func described(t *testing.T, properties, columns, forms string) data.File {
	t.Helper()
	return folder(t, map[string]string{"list.csv": forms, "list.json": `{"null": ["NA"], "tables": [{"url": "list.csv", ` + properties +
		`"dc:conformsTo": "http://` + cldfTerms + `FormTable", "tableSchema": {"columns": [{"name": "ID"},
		{"name": "Shape", "titles": {"de": ["Wort"]}, "propertyUrl": "http://` + cldfTerms + `form"}, {"name": "Segments", "separator": "."}, ` + columns + `]}}]}`})
}

func TestCLDFMetadataIsHonoured(t *testing.T) {
	const (
		language = `{"name": "Language_ID", "default": "yaq"}`
		virtual  = `{"name": "Language_ID", "virtual": true, "valueUrl": "https://example.org/languoid/yaq"}`
	)
	for name, list := range map[string]data.File{
		"titles, null and default": described(t, "", language, "Wort,ID,Segments,Language_ID\n\"m,é\"\"\",1,m.e,\nNA,2,NA,yaq\n"),
		"by place":                 described(t, "", language, "a,b,c,d\n1,\"m,é\"\"\",m.e,yaq\n"),
		"no header or quotes":      described(t, `"dialect": {"header": false, "delimiter": "||", "quoteChar": null},`, virtual, "1||m,é\"||m.e\n"),
		"other quotes": described(t, `"dialect": {"quoteChar": "'", "encoding": "latin1", "commentPrefix": "%"},`, virtual,
			"ID,Shape,Segments\n% 1,2,3,4\n1,'m,\xe9\"',m.e\n"),
		"skips and escapes": described(t, `"dialect": {"skipRows": 1, "skipColumns": 1, "headerRowCount": 2, "doubleQuote": false},`, virtual,
			"A list\nn,ID,Shape,Segments\nn,a,b,c\n9,1,\"m,é\\\"\",m.e\n"),
	} {
		out, err := sdktest.Run(t, Read, Read.Defaults(), readInputs{[]data.File{list}})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if _, got, _ := strings.Cut(sdktest.Content(t, out.Forms), "\n"); got != "1\tyaq\t\t\t\t\"m,é\"\"\"\tm e\t\t\n" {
			t.Errorf("%s: read %q", name, got)
		}
	}
}

func TestBorrowingsBesideTheFormsOwnLabels(t *testing.T) {
	const sources = "Target_Form_ID,Source_relation,Source_languoid\n2,immediate,Spanish (Mexican)\n3,earlier,Spanish\n3,immediate,English\n4,immediate,Spanish\n"
	for _, c := range []struct{ loan, borrowings, want string }{
		{"true", sources, ",true,false,false,false"},
		{"false", sources, ",true,false,true,false"}, // The column was left at its default.
		{"", "Target_Form_ID,Xenolog_Cluster_ID\n1,x\n2,x\n", ",,,false,false"},
	} {
		list := folder(t, map[string]string{
			"forms.csv":      "ID,Language_ID,Form,Loan\n1,spa,mesa,\n2,yaq,mesa," + c.loan + "\n3,yaq,troke," + c.loan + "\n4,yaq,misi,false\n5,yaq,mama,false\n",
			"borrowings.csv": c.borrowings,
		})
		out, err := sdktest.Run(t, Read, readSettings{Donor: "Spanish", Folds: "10"}, readInputs{[]data.File{list}})
		if err != nil {
			t.Fatal(err)
		}
		if got := labelsOf(t, out); got != c.want {
			t.Errorf("with Loan %q, the labels are %q, want %q", c.loan, got, c.want)
		}
	}
}

func TestFamiliesAndExpertsCognatesAreKept(t *testing.T) {
	out, err := sdktest.Run(t, Read, Read.Defaults(), readInputs{[]data.File{folder(t, map[string]string{
		"forms.csv":     "ID,Language_ID,Form\n1,yaq,mama\n",
		"languages.csv": "ID,Family\nyaq,Uto-Aztecan\n",
		"cognates.csv":  "Form_ID,Cognateset_ID,Segment_Slice,Cognate_Detection_Method\n1,a,,lexstat\n1,b,,expert\n1,d,3:4,expert\n1,c,1:2,expert\n",
	})}})
	if err != nil {
		t.Fatal(err)
	}
	if forms, err := out.Forms.read(); err != nil || forms[0].family != "Uto-Aztecan" || forms[0].cogid != "b" || forms[0].cogids != "c d" {
		t.Errorf("read %+v, %v", forms, err)
	}
}

func TestALanguageIsOneHoweverItIsTyped(t *testing.T) {
	list := sdktest.File[data.File](t, "language,form\nOtomí,a\nOtomi\u0301,b\nOTOMÍ.,c\n")
	out, err := sdktest.Run(t, Read, Read.Defaults(), readInputs{[]data.File{list}})
	if err != nil || len(out.Languages) != 1 {
		t.Errorf("the languages are %q, %v", out.Languages, err)
	}
}
