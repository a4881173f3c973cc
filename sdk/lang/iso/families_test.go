package iso

import (
	"strings"
	"testing"
)

func TestFamily(t *testing.T) {
	for code, want := range map[string]string{"bel": "Slavic", "arz": "Semitic", "ckb": "Iranian", "xho": "Bantu", "eus": "", "be": "", "": "", "codes": ""} {
		if got := Family(code); got != want {
			t.Errorf("the family of %q is %q, want %q", code, got, want)
		}
	}
}

func TestEachMemberOfAFamilyIsListedOnceByItsUsualCode(t *testing.T) {
	_, rows, _ := strings.Cut(families, "\n")
	for row := range strings.Lines(rows) {
		family, codes, _ := strings.Cut(row, "\t")
		for code := range strings.FieldsSeq(codes) {
			if usual, _ := Code(code); usual != code || Family(code) != family {
				t.Errorf("%s of %s goes by %q, and is %s", code, family, usual, Family(code))
			}
		}
	}
}
