package detect

import (
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/lang"
)

func TestDoubledLettersAreLongIfASavedModelReadThemSo(t *testing.T) {
	saved := func(sounds string) []form { return []form{{sounds: strings.Fields(sounds)}} }
	for _, c := range []struct {
		saved      []form
		word, want string
	}{
		{nil, "meesa", "m eː s a"},
		{nil, "zakonnn", "z a k o nː"},
		{nil, "ššʕa", "ʃː ʕ a"},
		{nil, "taʔa", "t aː"},
		{saved("b uː r u"), "meesa", "m eː s a"},
		{saved("b u u r u"), "meesa", "m e e s a"},
		{saved("b u r u"), "meesa", "m e e s a"},
		{saved("b aː r r u"), "meesa", "m e e s a"},
	} {
		forms, err := sound(withLength(lang.Generic("yaq"), c.saved), []string{c.word})
		if err != nil || strings.Join(forms[0].sounds, " ") != c.want {
			t.Errorf("%s with %v: got %v, %v; want %s", c.word, c.saved, forms, err, c.want)
		}
	}
}
