package lang_test

import (
	"strings"
	"testing"
)

func TestADiacriticJoinsTheSoundBeforeIt(t *testing.T) {
	pack := must(load(files{"suffixes.tsv": "suffix\n", "examples.tsv": "word\n", "letters.tsv": "letter\tsound\na\ta\nk\tk|q\nh\t◌ʰ\n:\t◌ː\nn\t◌̃|n\n"}))
	for word, want := range map[string][]string{"kha": {"kʰ a", "qʰ a"}, "a::": {"aː"}, "a:n": {"ãː", "aː n"}, "ha": {"a"}, "h": nil} {
		var got []string
		for _, segments := range read(pack, word).Sounds {
			got = append(got, strings.Join(segments, " "))
		}
		if strings.Join(got, ", ") != strings.Join(want, ", ") {
			t.Errorf("%s is read %q, want %q", word, got, want)
		}
	}
	if _, err := load(files{"letters.tsv": "letter\tsound\na\t◌k\n"}); err == nil || !strings.Contains(err.Error(), "takes a diacritic") {
		t.Errorf("a letter on the dotted circle gives %v", err)
	}
}
