package dictionary

import (
	"archive/zip"
	"bytes"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func entry(id, word, rest string) string {
	return `<entry  id="` + id + `">` + "\r\n" + `<lexical-unit><form lang="seh"><text>` + word + "</text></form></lexical-unit>\r\n" +
		`<sense><gloss lang="en"><text>thing ` + id + "</text></gloss></sense>\r\n" + rest + "</entry>\r\n"
}

// export has an entry for each kind of answer, with what the arguments add to three of them.
func export(meza, bola, karu string) string {
	return "\ufeff<?xml version=\"1.0\" encoding=\"UTF-8\" ?>\r\n<!-- kept -->\r\n<lift version=\"0.13\">\r\n" +
		entry("a", "meza¹ (n.)", meza) + entry("b", "meza", "") + entry("c", "bola", bola) + entry("d", "Karu", karu) + entry("e", "buru", "") +
		entry("f", "bote", `<etymology type="borrowed" source="English"/>`) + "</lift>"
}

const liftAnswers = "word,origin,probability,etymon,id\nmeza,por,0.9,m<e>sa,a\nmeza,native,0.9,,b\nbola,por,1,bola,\nkaru,por,0.9,caro,\nburu,por,0.5,burro,\nbote,por,0.9,bote,f\n"

func TestLIFTGainsOnlyEtymologies(t *testing.T) {
	const (
		start    = "<etymology type=\"borrowed\" source=\"Portuguese\">\r\n"
		language = "<field type=\"languagenotes\">\r\n<form lang=\"en\"><text>Portuguese</text></form>\r\n</field>\r\n"
		note     = "<field type=\"note\">\r\n<form lang=\"en\"><text>Proposed by etymon with probability 0.90</text></form>\r\n</field>\r\n"
		end      = "</etymology>\r\n"
	)
	want := export(start+"<form lang=\"pt\"><text>m&lt;e&gt;sa</text></form>\r\n"+language+note+end,
		start+"<form lang=\"pt\"><text>bola</text></form>\r\n"+language+end, start+language+note+end)

	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	member, _ := archive.Create("Sena/Sena.lift")
	_, _ = member.Write([]byte(export("", "", "")))
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	for _, content := range []string{export("", "", ""), zipped.String(), want} {
		out, err := sdktest.Run(t, Lift, Lift.Defaults(), liftInputs{
			Files:   []data.File{sdktest.File[data.File](t, "word\nmeza\n"), sdktest.File[data.File](t, content)},
			Origins: sdktest.File[data.Origins](t, liftAnswers),
			Etymons: sdktest.File[data.Origins](t, strings.Replace(liftAnswers, "0.9,caro", "0.3,caro", 1)),
		})
		if err != nil {
			t.Fatal(err)
		}
		if got := sdktest.Content(t, out.Lift); got != want || !out.Found {
			t.Errorf("wrote\n%s", got)
		}
	}
}

func TestALIFTDictionaryIsAnnotatedAndNotRepeated(t *testing.T) {
	out, err := sdktest.Run(t, Extend, Extend.Defaults(), extendInputs{
		Origins:    sdktest.File[data.Origins](t, liftAnswers+"vinyu,por,0.9,vinho,\n"),
		Dictionary: sdktest.File[data.Dictionary](t, export("", "", "")),
	})
	if err != nil {
		t.Fatal(err)
	}
	const want = "word,gloss,origin,id,etymon,source,score\nmeza¹ (n.),thing a,por,a,m<e>sa,,0.9\nmeza,thing b,,b,,,\nbola,thing c,por,c,bola,,1\n" +
		"Karu,thing d,por,d,caro,,0.9\nburu,thing e,,e,,,\nbote,thing f,English,f,,,\nvinyu,,por,,vinho,etymon,0.9\n"
	if got := strings.ReplaceAll(sdktest.Content(t, out.Dictionary), "\t", ","); got != want {
		t.Errorf("wrote\n%s", got)
	}
}
