//go:build unix

package langproxy_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/etymon-nlp/etymon/internal/langproxy"
	"github.com/etymon-nlp/etymon/internal/wire"
	"github.com/etymon-nlp/etymon/plugins/languages"
	"github.com/etymon-nlp/etymon/sdk"
)

func TestMain(m *testing.M) {
	if sdk.IsPlugin() {
		sdk.Serve(languages.All()...)
	}
	m.Run()
}

// BenchmarkPlugin reads distinct words through a language in another process.
// Its rate is by the CPU time of both processes, the plugin's start included.
func BenchmarkPlugin(b *testing.B) {
	self, err := os.Executable()
	if err != nil {
		b.Fatal(err)
	}
	for _, language := range []struct{ code, syllables string }{
		{"uig", "كى تاب لار نىڭ با لا مەك تەپ يۇر قى زىل ئۆي دە گۈل چە شە ھەر غا دىن سۇ"},
		{"fas", "ک تا ب خا نه دا نش گا ه می رو ند شه ر زی با ست گل فر د"},
		{"rus", "кни га ми пе ре ход ство ль ный за во да тель ско го я щий ра бо ть"},
	} {
		b.Run(language.code, func(b *testing.B) {
			words := distinctWords(strings.Fields(language.syllables), 100_000)
			before := cpuTime(b)
			for b.Loop() {
				var opener langproxy.Opener
				remote, err := opener.Open(b.Context(), wire.LanguageRef{Code: language.code, Executable: self})
				if err == nil {
					_, err = remote.Read(words)
				}
				opener.Close() // a child's time counts once it has ended
				if err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*len(words))/(cpuTime(b)-before).Seconds(), "words/cpu-s")
		})
	}
}

// distinctWords makes words of three to five syllables.
func distinctWords(syllables []string, n int) (words []string) {
	random, seen := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for len(words) < n {
		word := ""
		for range 3 + random.IntN(3) {
			word += syllables[random.IntN(len(syllables))]
		}
		if !seen[word] {
			seen[word], words = true, append(words, word)
		}
	}
	return words
}

func cpuTime(b *testing.B) (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		if err := syscall.Getrusage(who, &usage); err != nil {
			b.Fatal(err)
		}
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}
