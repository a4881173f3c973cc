package transliterate

import (
	"strings"
	"testing"

	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/sdktest"
)

func TestRunningText(t *testing.T) {
	const (
		toLatin    = "мама=mama,там=tam,том=tom,кот=kot,ко=ko"
		toCyrillic = "mama=мама,tam=там,tom=том,kot=кот,ko=ко"
	)
	for name, c := range map[string]struct{ pairs, text, want string }{
		"Arabic marks and digits":  {"باب=bab,تاب=tab,بات=bat", "باب، تاب؟ ٢٠١٩ ۴٫۵٪", "bab, tab? 2019 4.5%"},
		"marks for Arabic":         {"bab=باب,tab=تاب,bat=بات", "bab, tab? 1,500", "باب، تاب؟ 1,500"},
		"danda":                    {"नम=нам,मन=ман", "नम मन। १९", "нам ман. 19"},
		"one script":               {"नम=नन,मन=नन,नन=नन", "नम मन। १९", "नन नन। १९"},
		"scripts that share one":   {"नम=নম,मन=মন", "नम मन।", "নম মন।"},
		"full-width marks":         {"カマ=kama,マカ=maka", "「カマ」、マカ（カマ）マカ。カマ。", "“kama”, maka (kama) maka. kama."},
		"a mark inside a word":     {"նա=na,ան=an,նան=nan", "նա՞ն ան։", "nan? an."},
		"digits as letters":        {"ma1=mā,ma3=mǎ,na1=nā,na3=nǎ", "ma1na3, 31", "mānǎ, 31"},
		"a name that pairs keep":   {toLatin + ",Pop-кот=Pop-kot,тaм=tam,кoт=kot,мoт=mot", "кот iPhoneом Nato", "kot iPhoneom Nato"},
		"a name, and a lookalike":  {"мама=μαμα,там=ταμ,том=τομ,кoт=κοτ,кот=κοτ", "кoт Zoom", "κοτ Zoom"},
		"a letter in both scripts": {"θα=θa,τα=ta,ατα=ata,αθα=aθa", "θατα", "θata"},
		"a letter without a sound": {toLatin, "кот котъ", "kot kotъ"},
		"addresses":                {toCyrillic, "tam kot.com, tom.co.uk/mama. kot.tam", "там kot.com, tom.co.uk/mama. кот.там"},
		"markup":                   {toCyrillic, `<i>tam</i>&nbsp;<font color="kot">tom</font> {\an8}kot<ko`, `<i>там</i>&nbsp;<font color="kot">том</font> {\an8}кот<ко`},
		"more markup":              {toCyrillic, `<!-- kot --><<Tom>> tam\Nkot`, `<!-- kot --><<Том>> там\Nкот`},
		"a country's ending":       {toCyrillic, "tam.ko kot.ko/mama www.kot.ko kot.com.au gov.uk", "там.ко kot.ko/mama www.kot.ko kot.com.au gov.uk"},
		"Greek question mark":      {"μαμα=мама,ταμ=там,ματ=мат", "Hello; ταμ; world &amp;", "Hello; там? world &amp;"},
		"spaced letters":           {"mama=м а м а,tam=т а м,tom=т о м", "Mama TOM tam!", "Мама ТОМ там!"},
		"spaced sounds":            {"mama=m ɑ m ɑ,tam=t ɑ m,tom=t o m", "Mama TOM!", "mɑmɑ tom!"},
		"unspaced sounds":          {"mama=mɑmɑ,tam=tɑm,tom=tom", "Mama TOM!", "mɑmɑ tom!"},
	} {
		t.Run(name, func(t *testing.T) {
			pairs := "source\ttarget\n" + strings.NewReplacer("=", "\t", ",", "\n").Replace(c.pairs)
			model, text := trained(t, "joint", pairs), sdktest.File[data.Text](t, c.text)
			for by, in := range map[string]textInputs{"model": {Model: model, Text: text}, "rules": {Learned: learned(t, pairs), Text: text}} {
				if got := sdktest.Content(t, must(sdktest.Run(t, Text, Text.Defaults(), in))(t).Text); got != c.want+"\n" {
					t.Errorf("the %s gives %q, want %q", by, got, c.want)
				}
			}
			if got := must(must(model.Filter())(t)(t.Context(), []string{c.text}))(t)[0].Plain; got != c.want {
				t.Errorf("the filter gives %q, want %q", got, c.want)
			}
		})
	}
}

func TestEthiopicSyllablesThatNoPairHas(t *testing.T) {
	for pairs, words := range map[string][2]string{
		"ማሊ\tmali\nሊማ\tlima\nቶጎ\ttogo\nጋና\tgana\n": {"ሞቲ ላኒ", "moti lani"},
		"mali\tማሊ\nlima\tሊማ\ntogo\tቶጎ\ngana\tጋና\n": {"moti lani", "ሞቲ ላኒ"},
	} {
		convert := must(trained(t, "joint", "source\ttarget\n"+pairs).Filter())(t)
		if got := must(convert(t.Context(), words[:1]))(t)[0].Plain; got != words[1] {
			t.Errorf("%s becomes %s, want %s", words[0], got, words[1])
		}
	}
}
