package lang_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/lang"
)

func TestTextWithoutSpacesIsCutByItsVocabulary(t *testing.T) {
	for _, c := range []struct{ name, known, want string }{
		{"an unknown word stays whole", "ກິນ ຢູ່", "ກິນ ກາເຟ ຢູ່"},
		{"a vowel stays with its consonant", "ກ ຟ ກິນ", "ກິນ ກາເຟ"},
		{"a syllable keeps its last consonant", "က ကား", "ကား ဆိုက်"},
		{"a lone consonant ends the word before it", "มี คุ ณ ของ", "มี ของ คุณ"},
		{"a tone mark awaits its vowel", "วน ตัว", "ส่วน ตัว"},
		{"but not after one", "ไม่ มี", "ไม่ มี"},
		{"a silent ห leads its syllable", "ของ น้า", "ของ หน้า"},
		{"a silent letter leaves none before it alone", "เจ มี", "เจกต์ มี"},
		{"a number stays whole", "", "ກາເຟ ໒໐ ຈອກ"},
		{"punctuation starts no word", "", "ផឹក ។ កាហ្វេ"},
		{"no vocabulary", "", "ກິນກາເຟ"},
		{"kanji are parted from katakana", "毎日", "毎日 コーヒー を 飲"},
	} {
		known := &lang.Vocabulary{Counts: map[string]int{}}
		for word := range strings.FieldsSeq(c.known) {
			known.Counts[word] = 1
		}
		got := must(lang.Generic("qaa").Tokenise([]string{strings.ReplaceAll(c.want, " ", "")}, known))[0]
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s: got %q, want %s", c.name, got, c.want)
		}
	}
}

func TestChineseThatIsPartedIntoWordsStaysSo(t *testing.T) {
	known := &lang.Vocabulary{Counts: map[string]int{"小明": 1}}
	for line, want := range map[string]string{
		"我 吃 巧克力 。":   "我 吃 巧克力 。",
		"你好 我是小明 你呢":  "你 好 我 是 小明 你 呢",
		"他于 5 月 2 日生": "他 于 5 月 2 日 生",
	} {
		if got := must(lang.Generic("yue").Tokenise([]string{line}, known))[0]; strings.Join(got, " ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestMarkupIsOneToken(t *testing.T) {
	for _, want := range []string{
		`{\an8}|<font color="red" size=3>|a|</font>|&nbsp;|b|<|c|&|d|>|<br/>|&frac12;`,
		`<!DOCTYPE html>|<input disabled>|<a href = "x" ng-cloak>|<!-- a <b> c -->|d|<!-- e -->`,
		`<v Anna>|a|\N|b|\h|\N|Nina|\n|Oleg|.|da|\|net`,
		`<|<|Ivan|>|>|,|<|<|<i>|Ivan|</i>|>|>|<i>|>|>|a`,
		`<|Ivan| |laughs|>`,
	} {
		line := strings.ReplaceAll(want, "|", "")
		got := must(lang.Generic("qaa").Tokenise([]string{line}, nil))[0]
		if strings.Join(got, "|") != strings.ReplaceAll(want, "| |", "|") {
			t.Errorf("%s gives %q", line, got)
		}
		for _, token := range got {
			if markup := len(token) > 1 && strings.ContainsAny(token, `<&\`); lang.IsAddress(token) != markup {
				t.Errorf("IsAddress(%q) is %v", token, !markup)
			}
		}
	}
}
