package page

import (
	"bytes"
	"encoding/json"
	"testing"
)

func TestDataCannotEndItsElement(t *testing.T) {
	const text = `</script><!--<script>`
	var document bytes.Buffer
	if err := (Page{Title: "</title>", Data: map[string][]byte{"a": []byte(`"` + text + `"`), "b": []byte("1")}}).Render(&document); err != nil {
		t.Fatal(err)
	}
	var got string
	if err := json.Unmarshal(Embedded(document.Bytes(), "a"), &got); err != nil || got != text {
		t.Errorf("got %q, %v", got, err)
	}
	if bytes.Count(document.Bytes(), []byte("</script>")) != 3 || bytes.Count(document.Bytes(), []byte("</title>")) != 1 {
		t.Errorf("a text became markup: %s", &document)
	}
	if missing := Embedded(document.Bytes(), "c"); missing != nil {
		t.Errorf("got %q for data that is not there", missing)
	}
}
