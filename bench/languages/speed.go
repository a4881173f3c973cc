package main

import (
	"context"
	"maps"
	"math"
	"os"
	"slices"
	"time"

	"github.com/etymon-nlp/etymon/internal/langproxy"
	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// speed times each language on the distinct words of a real text or list, in
// this process and in a plugin. Each time is the best of three. For one core,
// run it under taskset.
func (b *bench) speed() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	var opener langproxy.Opener
	defer opener.Close()
	b.printf("Language\tWord types\tOpen, ms\tRead a second\tThrough a plugin\tStemmed a second")
	for _, source := range []struct{ code, file string }{
		{"uig", "uyghur/news.txt.gz"}, {"ara", "frequency/ar_50k.txt"}, {"fas", "frequency/fa_50k.txt"},
		{"rus", "frequency/ru_50k.txt"}, {"tur", "frequency/tr_50k.txt"}, {"cmn", "frequency/zh_cn_50k.txt"},
		{"hin", "bhojpuri/bhojpuri-tokens.txt"}, {"bho", "bhojpuri/bhojpuri-tokens.txt"},
		{"eng", "coalas/american-english"}, {"spa", "coalas/spanish"},
	} {
		// The generic reader splits at spaces, and leaves spellings as they are.
		known, err := b.vocabulary(lang.Generic(source.code), source.file)
		if err != nil {
			return err
		}
		maps.DeleteFunc(known.Counts, func(word string, _ int) bool { return word == "" || word[0] <= '9' })
		words := slices.Sorted(maps.Keys(known.Counts))
		remote, err := opener.Open(context.Background(), wire.LanguageRef{Code: source.code, Executable: self})
		if err != nil {
			return err
		}
		var language lang.Language
		steps := []func() error{
			func() (err error) { language, err = languages.Open(source.code); return err },
			func() error { _, err := language.Read(words); return err },
			func() error { _, err := remote.Read(words); return err },
			func() error { _, err := language.Stem(words, known); return err },
		}
		best := slices.Repeat([]float64{math.Inf(1)}, len(steps))
		for range 3 {
			for i, step := range steps {
				start := time.Now()
				if err := step(); err != nil {
					return err
				}
				best[i] = min(best[i], time.Since(start).Seconds())
			}
		}
		n := float64(len(words))
		b.printf("%s\t%d\t%.1f\t%.0f\t%.0f\t%.0f", source.code, len(words), 1000*best[0], n/best[1], n/best[2], n/best[3])
	}
	return nil
}
