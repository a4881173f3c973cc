package translit

import (
	"slices"
	"testing"
	"unicode"
)

func TestCleanKeepsOnlyTheNonJoinerThatSpells(t *testing.T) {
	for word, want := range map[string]string{"e\u0301\u200b": "é", " a \u00a0b": "a b", "क्\u200cष": "क्ष", "می\u200cروم": "می\u200cروم"} {
		if got := Clean(word); got != want {
			t.Errorf("Clean(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestDetectScript(t *testing.T) {
	if !DetectScript([]string{"t͡ʃ aː j", "a", "kʰ a t"}).Spaced || DetectScript([]string{"li bo", "du fu", "new york"}).Spaced {
		t.Error("transcriptions are spaced, and names of several words are not")
	}
	if DetectScript([]string{"Ivan", "Irina", "Mississippi", "Virginia", "Philippine", "Yıldiz"}).Dotless {
		t.Error("one Turkish name made the list Turkish")
	}
}

func TestCapitalsAreLearned(t *testing.T) {
	if s := detectSpelling([]Pair{{"علي", "Ali"}, {"عمر", "Omar"}}); s.Cases[AsWritten] != Title {
		t.Errorf("names from a script without case: %+v", s)
	}
	if s := detectSpelling([]Pair{{"Anna", "Анна"}, {"Ivan", "Иван"}, {"李", "Ли"}}); s.Cases[AsWritten] != AsWritten {
		t.Errorf("one source without case: %+v", s)
	}
	for target, folds := range map[string]bool{"m a S a": false, "m a_T5 s a": false, "M a s a": true, "A n _ M a r i": true} {
		if s := detectSpelling([]Pair{{"masa", target}}); s.Folds != folds {
			t.Errorf("with the target %q, Folds is %t", target, s.Folds)
		}
	}
	if s := detectSpelling([]Pair{{"kRSNa", "कृष्ण"}, {"rAma", "राम"}}); s.Folds {
		t.Errorf("Harvard-Kyoto: %+v", s)
	}
}

func TestEachPartOfANameKeepsItsCapital(t *testing.T) {
	if s := detectSpelling([]Pair{{"علي", "Ali"}, {"عمر", "Omar"}, {"ابو بكر", "Abu Bakr"}}); s.Cases[AsWritten] != Titles {
		t.Errorf("names from a script without case: %+v", s)
	}
	s := detectSpelling([]Pair{{"Anna", "Анна"}})
	if got := s.recase("фон дер шуленбург", "von der Schulenburg", AsWritten); got != "фон дер Шуленбург" {
		t.Errorf("got %s", got)
	}
	if got := s.recase("о'нил", "O'Neil", AsWritten); got != "О'Нил" {
		t.Errorf("got %s", got)
	}
}

func TestEveryEthiopicLetterSplitsAndJoins(t *testing.T) {
	for r := 'ሀ'; r <= 'ፚ'; r++ {
		if word := string(r) + "ን"; unicode.IsLetter(r) && JoinSyllables(SplitSyllables(word)) != word {
			t.Errorf("%s becomes %s", word, JoinSyllables(SplitSyllables(word)))
		}
	}
	if got := carryVowels("\u0366ማን"); got != "ኦማን" {
		t.Errorf("a vowel without a consonant is written %s", got)
	}
}

func TestQuotas(t *testing.T) {
	// Of 60 targets all have 7 twice, 55 have 8 once, and half have 9.
	var targets [][]int32
	for i := range 60 {
		target := []int32{7, 7}
		if i < 55 {
			target = append(target, 8)
		}
		targets = append(targets, append(target, int32(9+i%2)))
	}
	if got := findQuotas(targets); !slices.Equal(got, []quota{{7, 2}, {8, 1}}) {
		t.Errorf("got %v", got)
	}
	if got := findQuotas(targets[:5]); got != nil {
		t.Errorf("five targets show %v", got)
	}
}
