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
