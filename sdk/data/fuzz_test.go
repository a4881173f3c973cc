package data_test

import (
	"cmp"
	"errors"
	"os"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/etymon-nlp/etymon/sdk/data"
)

func second[T any](_ T, err error) error { return err }

// fuzzFile wants every fault to be reported as a fault of the file.
func fuzzFile(f *testing.F, seeds []string, wrap func(*testing.T, string) string, read func(data.File) []error) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	in := file(f, "")
	f.Fuzz(func(t *testing.T, content string) {
		check(t, os.WriteFile(in.Path, []byte(wrap(t, content)), 0o600))
		for _, err := range read(in) {
			if _, ok := errors.AsType[*data.Error](err); err != nil && !ok {
				t.Errorf("%v does not name the file", err)
			}
		}
	})
}

func plain(_ *testing.T, content string) string { return content }

func readTables(in data.File) []error {
	return []error{
		second(data.Collect(in.Rows())), second(data.Labels{File: in}.Read()), second(data.Pairs{File: in}.Read()),
		second(data.Words{File: in}.Read()), second(data.Lexicon{File: in}.Read()),
		second(data.Evidence{File: in}.Read()), second(data.Dictionary{File: in}.Read()),
	}
}

func readLabels(in data.File) []error { return []error{second(data.Labels{File: in}.Read())} }

func FuzzTables(f *testing.F) {
	fuzzFile(f, []string{
		"word,origin\n\"a\nb\",rus\n", "Title\n\nsource;target;score\na;b;0,5\n", "a 1\nb 2\n", "\"a\t1\nb\"\t2\n",
		"門 门 [men2] /door/\n", gzipped(f, "a\tb\n"), string(zstd.EncodeTo(nil, []byte("a,b\n"))), "\xff\xfea\x00\t\x00b\x00",
		"2\nbank/SM po:noun\n\tc\nkm\\/h\n", ";;;\nABOUT(2)  AH0 B AW1 T\n", "word\torigin\nbank¹ (n.), b2\tPort. (via Arabic?) < x\r\ty\rz\n", "the 1e-3\nA 13\n",
		"1\tbank 1\t1.500\n2\tsta7¹ n.\t0.5\n", "Swahili,English\na,b\n", "cat\t0.9\t0.1\t1.0\t1.0\tK AE1 T\n", "word,origin\na,Português\nb,Ar. x\nc,Eng C\n",
		"@a:b\n<dst>\n</dst>\nID\tDOCULECT\tFORM\n#\n1\ta\tb\n",
	}, plain, readTables)
}

// FuzzLIFT also wants a dictionary that has gained etymologies to open again.
func FuzzLIFT(f *testing.F) {
	out := data.LIFT{File: file(f, "")}
	fuzzFile(f, []string{lift}, plain, func(in data.File) []error {
		document, err := in.ReadLIFT()
		for i := range document.Entries {
			document.Entries[i].Add = &data.Etymology{Language: "<", Form: "&"}
		}
		if err == nil {
			if fault := cmp.Or(out.Write(document), second(out.ReadLIFT())); fault != nil {
				err = errors.New("written again: " + fault.Error())
			}
		}
		return append(readLabels(in), err)
	})
}

// worksheet returns the least workbook that has these rows.
func worksheet(t *testing.T, rows string) string {
	const relationships = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
		`<Relationship Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/`
	return zipped(t,
		"_rels/.rels", relationships+`officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/_rels/workbook.xml.rels", relationships+`worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
		"xl/workbook.xml", `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" `+
			`xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets><sheet name="A" sheetId="1" r:id="r"/></sheets></workbook>`,
		"xl/sharedStrings.xml", `<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><si><t>word</t></si><si><t>rus</t></si></sst>`,
		"xl/worksheets/sheet1.xml", `<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>`+rows+"</sheetData></worksheet>",
	)
}

const soundRows = `<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="inlineStr"><is><t>origin</t></is></c></row>` +
	`<row r="3"><c r="A3" t="str"><f>A1</f><v>su</v></c><c r="B3" t="s" s="1"><v>1</v></c><c t="b"><v>1</v></c></row>`

func TestEachKindOfCellIsRead(t *testing.T) {
	labels, err := data.Labels{File: file(t, worksheet(t, soundRows))}.Read()
	check(t, err)
	equal(t, labels, []data.Label{{Word: "su", Origin: "rus", Line: 3}})
}

// FuzzWorksheet varies a sheet inside a sound archive, whose checksums would stop any other change.
func FuzzWorksheet(f *testing.F) {
	fuzzFile(f, []string{
		soundRows, `<row r="-1"><c r="XFD1" t="s"><v>-1</v></c></row><row r="1048576"/>`, `<row r="1"><c t="s"><v>-1</v></c><c t="s"><v>9</v></c></row>`,
		soundRows + `<row><c t="d" s=""><f>1</f><v/></c></row></sheetData><mergeCells><mergeCell ref="B3:C9"/></mergeCells><sheetData>`,
	}, worksheet, readLabels)
}

func FuzzSentencesAndVectors(f *testing.F) {
	fuzzFile(f, []string{
		conllu, "token tag\n1 a B\n2 b i-x\n", "# a\nbig\tB-ENG\ndata X L-ENG\n\n#\tO\n", "s1\t1-1\t\",\"\tO\ns1\t1-2\tb\tB\n",
		binaryVectors, "1 2\na 1 2\n", "a\xd0 1e-3\n", `{"version":1,"confusion":{"labels":["a"],"counts":[[1]]}}`,
	}, plain, func(in data.File) []error {
		data.Tagged{File: in}.HasColumns()
		return []error{
			second(data.Treebank{File: in}.Read()), second(data.Tagged{File: in}.Read()), second(data.Collect(data.Tagged{File: in}.Untagged())),
			second(data.Vectors{File: in}.Read()), second(data.Scores{File: in}.Read()),
		}
	})
}
