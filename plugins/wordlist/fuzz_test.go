package wordlist

import (
	"testing"
	"testing/fstest"

	"github.com/etymon-nlp/etymon/sdk/data"
)

// FuzzCLDF wants each form that is read to have an id and a spelling.
func FuzzCLDF(f *testing.F) {
	f.Add(metadata, "ID,Lect,Shape,Segments,Borrowed\n1,es,vaca,v/b a + k a,true\n", "ID,Name\nes,Spanish\n")
	f.Add(`{"tables": [{"url": "words.csv", "dc:conformsTo": "`+cldfTerms+`FormTable"}, {"url": "lects.csv", "dc:conformsTo": "`+cldfTerms+`BorrowingTable"}]}`,
		"ID,Form\n1,vaca\n2,waka\n", "Target_Form_ID,Source_Form_ID\n2,1\n")
	f.Add(`{"null": "NA", "dialect": {"delimiter": "||", "quoteChar": "'", "doubleQuote": false, "skipRows": 0, "skipColumns": 0, "headerRowCount": 1},
		"tables": [{"url": "words.csv", "dc:conformsTo": "`+cldfTerms+`FormTable", "tableSchema": {"columns": [{"name": "ID"}, {"name": "Form", "titles": {"de": "Wort"}},
		{"name": "Segments", "separator": ";", "datatype": {"base": "boolean", "format": "a|b"}}, {"name": "Language_ID", "virtual": true, "valueUrl": "x/{ID}"}]}},
		{"url": "lects.csv", "dc:conformsTo": "`+cldfTerms+`CognateTable"}]}`, "ID||Wort||Segments\n1||'a'||(;a.b\n", "Form_ID||Segment_Slice\n1||1:2\n")
	f.Fuzz(func(t *testing.T, description, forms, other string) {
		r := newReader(Read.Defaults())
		_ = r.readCLDF(data.File{}, fstest.MapFS{
			"metadata.json": {Data: []byte(description)}, "words.csv": {Data: []byte(forms)},
			"lects.csv": {Data: []byte(other)}, "concepts.csv": {Data: []byte(other)},
		}, "0")
		for _, row := range r.rows {
			if row.id == "" || row.Spelling == "" {
				t.Errorf("read %+v", row)
			}
		}
	})
}
