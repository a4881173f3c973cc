package rewrite_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/etymon-nlp/etymon/sdk/lang/rewrite"
)

const classes = "V = a e i o u // vowels\r\nC = {p, t, k, b, d, g, s, r}\n"

func TestRules(t *testing.T) {
	for _, c := range []struct{ rules, in, want string }{
		{"b -> p / _ #", "bab bab-bab", "bap bap-bap"},
		{"{p t k} → {b d g} / V _ V", "patakap", "padagap"},
		{"0 -> e / # _ s C", "skasa", "eskasa"},
		{"0 -> a / C _ {C #}", "ktb", "kataba"},
		{"C h -> C C", "athakh", "attakk"},
		{"h -> ∅", "hжh", "ж"},
		{"sh -> x\nx -> ks", "asha", "aksa"},
		{"i -> u / u !V* _", "kultiri", "kulturi"},
		{"i -> u / u !V* _ ; rightward", "kultiri-ri", "kulturu-ri"},
		{"a -> 0 / V C _ C V", "pataraka", "patrka"},
		{"a -> 0 / V C _ C V ; leftward", "pataraka", "patarka"},
		{"{p t} r -> r {b d} ; leftward", "atrapr", "ardarb"},
		{"a -> e / _ (C) i", "ai ati atti", "ei eti atti"},
		{"a -> e / _ C* #", "atakt", "atekt"},
		{`\u200C -> \# / \V _ \0`, "V\u200C0", "V#0"},
	} {
		rules, err := rewrite.Parse(classes+c.rules, rewrite.Characters)
		if err != nil {
			t.Fatalf("%s: %v", c.rules, err)
		}
		printed, err := rewrite.Parse(rules.String(), rewrite.Characters)
		if err != nil {
			t.Fatalf("%s: %v", rules, err)
		}
		bySegment := strings.Join(printed.Apply(strings.Split(c.in, "")), "")
		if got := rules.ApplyString(c.in); got != c.want || bySegment != c.want {
			t.Errorf("%s: %q became %q and %q, want %q", c.rules, c.in, got, bySegment, c.want)
		}
	}
}

func TestTraceNamesTheRulesThatChangeTheWord(t *testing.T) {
	rules, err := rewrite.Parse("tʃ -> ʃ\nt -> d\na -> a\nʃ -> s / _ a // later", nil)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	rules.Trace([]string{"tʃ", "a", "kʷ"}, func(rule rewrite.Rule, result []string) {
		got = append(got, rule.Text+": "+strings.Join(result, "."))
	})
	if want := []string{"tʃ -> ʃ: ʃ.a.kʷ", "ʃ -> s / _ a: s.a.kʷ"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for rule, want := range map[string]string{
		"b p":               "expected a rule",
		"# a comment":       "comment after //",
		"b -> p / #":        "needs _",
		"b -> p / _ Vowl":   "no class Vowl is defined above this line (defined: C, V)",
		"b ->":              "write 0 for nothing",
		"0 -> a":            "needs a context",
		"{a e} -> {i o u}":  "same size",
		"a -> {i o}":        "same size",
		"b # -> p":          "belong in the context",
		"a -> e / _ {i":     "not closed",
		"a -> e / _ (i o)":  "one segment",
		"a -> e / _ i _":    "unexpected _",
		"a -> e ; backward": "leftward",
		"V = y":             "twice",
		"vowel = a":         "capital",
		"S = sh":            "2 segments",
		`\u20 -> a`:         "four hexadecimal",
	} {
		_, err := rewrite.Parse(classes+rule, rewrite.Characters)
		var fault *rewrite.Error
		if !errors.As(err, &fault) || fault.Line != 3 || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want line 3 and %q", rule, err, want)
		}
	}
}

func TestFormatIsReadBack(t *testing.T) {
	segment := rapid.OneOf(rapid.StringN(1, 3, -1), rapid.SampledFrom([]string{"0", "#", "->", "//", "Ab", "Uv", `\`, "V"}))
	rapid.Check(t, func(t *rapid.T) {
		from, to := segment.Draw(t, "from"), rapid.SliceOfN(segment, 0, 2).Draw(t, "to")
		right := segment.Filter(func(s string) bool { return s != from }).Draw(t, "right")
		rules, err := rewrite.Parse(rewrite.Format([]string{from}, to, []string{rewrite.Edge}, []string{right}), nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := rules.Apply([]string{from, right}); !slices.Equal(got, append(to, right)) {
			t.Fatalf("%s gave %q", rules, got)
		}
	})
}

func TestContextsAgreeWithRegularExpressions(t *testing.T) {
	notation := map[string]string{"a": "a", "b*": "b*", "(a)": "a?", "{a b}": "[ab]", "!a": "[^a]", "!b*": "[^b]*"}
	element := rapid.SampledFrom([]string{"a", "b*", "(a)", "{a b}", "!a", "!b*"})
	rapid.Check(t, func(t *rapid.T) {
		context, pattern := rapid.SliceOfN(element, 0, 4).Draw(t, "context"), "^"
		for _, e := range context {
			pattern += notation[e]
		}
		if rapid.Bool().Draw(t, "edge") {
			context, pattern = append(context, "#"), pattern+"$"
		}
		rules, err := rewrite.Parse("x -> y / _ "+strings.Join(context, " "), nil)
		if err != nil {
			t.Fatal(err)
		}
		rest := rapid.StringMatching("[abc]{0,6}").Draw(t, "rest")
		if got := rules.ApplyString("x" + rest); (got[0] == 'y') != regexp.MustCompile(pattern).MatchString(rest) {
			t.Fatalf("%s gave %s", rules, got)
		}
	})
}
