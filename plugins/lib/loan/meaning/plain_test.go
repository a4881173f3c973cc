package meaning

import (
	"fmt"
	"testing"
)

func TestWordClassesArticlesAndStressAreNoSenses(t *testing.T) {
	for written, plain := range map[string]string{
		"s. la vaca": "vaca", "n.m. l'école; v. tr. voir": "école; voir", "1. n. cow 2. adj. big": "cow; big", "заво́д": "завод",
		"ox. A bull": "ox; bull", "die out": "die out", "lamp, last": "lamp, last", "la": "la",
	} {
		if got, want := English().Meaning(written).Senses, Senses(plain); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%q is read as %q, want the senses of %q", written, Plain(written), plain)
		}
	}
}
