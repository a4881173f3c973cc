package detect

import "testing"

func TestCapitalsThatMarkAName(t *testing.T) {
	for sentence, want := range map[string]bool{
		"Men Alim bilen keldim.": true, "Biz «Alim» déduq.": true, "Dostum (Alim) keldi.": true, "Alim we Alim keldi.": true,
		"Alim keldi.": false, `"Alim keldi" dédi.`: false, "U dédi: «Alim keldi».": false, "— Alim keldi.": false, "Bu AbduAlim.": false, "Bu alim.": false,
	} {
		if got := standsWithin("Alim", sentence); got != want {
			t.Errorf("%s: got %v", sentence, got)
		}
	}
}

func TestANameIsOneAtTheStartOfASentenceToo(t *testing.T) {
	readings := []reading{{word: "Moskwagha", normal: "moskwagha", stem: "moskwa"}, {word: "Moskwa", normal: "moskwa", stem: "moskwa"}, {word: "Su", normal: "su", stem: "su"}}
	named, _ := capitalised(readings, map[string]string{"moskwagha": "Men Moskwagha bardim.", "moskwa": "Moskwa chong.", "su": "Su bar."})
	if !named["moskwa"] || named["su"] {
		t.Errorf("got %v", named)
	}
}

func TestAfterAColonAWordIsANameUnlessItAlsoComesSmall(t *testing.T) {
	readings := []reading{{word: "Tursun", normal: "tursun", stem: "tursun"}, {word: "Mashina", normal: "mashina", stem: "mashina"}, {word: "mashinilar", stem: "mashina"}}
	named, _ := capitalised(readings, map[string]string{"tursun": "Dostlar: Tursun we biz.", "mashina": "U dédi: Mashina keldi."})
	if !named["tursun"] || named["mashina"] {
		t.Errorf("got %v", named)
	}
}

func TestOneTitleDoesNotMakeANameOfAWordThatAlsoComesSmall(t *testing.T) {
	readings := []reading{{word: "Polisi", normal: "polisi", stem: "polis"}, {word: "Polis", normal: "polis", stem: "polis"}, {word: "polis", normal: "polis", stem: "polis"}}
	named, _ := capitalised(readings, map[string]string{"polisi": "Eyalet Polisi geldi.", "polis": "Polis geldi."})
	if !named["polisi"] || named["polis"] {
		t.Errorf("got %v", named)
	}
}
