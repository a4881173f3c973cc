package translit

import "testing"

func TestMendGivesEachSignItsPlace(t *testing.T) {
	for word, want := range map[string]string{
		"ोलेग": "ओलेग", "इान": "इआन", "বরিেন": "বরিএন", "क्ि": "कि", "ो'ो": "ओ'ओ", "ंक": "क", "ෝන්": "ඕන්",
		"ิตาลี": "อิตาลี", "េមម៉ា": "អេមម៉ា", "\u1107리엔": "브리엔", "\u1161나": "아나",
		"हिंदी": "हिंदी", "অ্যানা": "অ্যানা", "a \u0303": "a \u0303",
	} {
		if got := mend(word); got != want {
			t.Errorf("%s gives %s, want %s", word, got, want)
		}
	}
}
