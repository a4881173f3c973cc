// Package bleu scores translations by BLEU (Papineni et al. 2002) and chrF
// (Popović 2015), as sacreBLEU 2 does by default (Post 2018).
//
// Each sentence gives a tally, and a corpus is scored from the sum of those, so
// that sentences can be resampled.
package bleu

import (
	"math"
	"slices"
	"strings"
)

const (
	wordOrder   = 4
	letterOrder = 6
	beta        = 2 // chrF weighs recall this many times as much as precision
)

// A tally has, for each order of words and then of letters, these three counts.
const (
	proposed = iota // n-grams of the translation
	wanted          // n-grams of the reference
	matched
	counts
)

// Tally counts what a translation shares with its references, of which there
// must be at least one.
func Tally(translation string, references []string, tokenise Tokeniser) []float64 {
	tokenised := make([][]string, len(references))
	for i, reference := range references {
		tokenised[i] = tokenise(reference)
	}
	return append(TallyTokens(tokenise(translation), tokenised...), tallyLetters(translation, references)...)
}

// Measure returns "bleu" and "chrf", from 0 to 100, for a sum of tallies.
func Measure(sum []float64) map[string]float64 {
	return map[string]float64{"bleu": BLEU(sum[:wordOrder*counts]), "chrf": chrF(sum[wordOrder*counts:])}
}

// ngrams counts the runs of n units.
func ngrams(units []string, n int, between string) map[string]int {
	found := make(map[string]int, len(units))
	for i := 0; i+n <= len(units); i++ {
		found[strings.Join(units[i:i+n], between)]++
	}
	return found
}

func overlap(a, b map[string]int) float64 {
	shared := 0
	for ngram, count := range a {
		shared += min(count, b[ngram])
	}
	return float64(shared)
}

func runs(length, n int) float64 { return float64(max(length-n+1, 0)) }

// TallyTokens is the tally for [BLEU] alone, of words or any other tokens. It clips
// each n-gram by the reference that has most of it. The length is that of the closest
// reference, and of two the shorter.
func TallyTokens(words []string, references ...[]string) (tally []float64) {
	distance := func(length int) int { return max(length-len(words), len(words)-length) }
	closest := math.MaxInt
	for _, reference := range references {
		if length := len(reference); distance(length) < distance(closest) || distance(length) == distance(closest) && length < closest {
			closest = length
		}
	}
	for n := 1; n <= wordOrder; n++ {
		most := map[string]int{}
		for _, reference := range references {
			for ngram, count := range ngrams(reference, n, " ") {
				most[ngram] = max(most[ngram], count)
			}
		}
		tally = append(tally, runs(len(words), n), runs(closest, n), overlap(ngrams(words, n, " "), most))
	}
	return tally
}

// BLEU scores a sum of tallies from 0 to 100. It smooths an order without matches as mteval-v13a does.
func BLEU(sum []float64) float64 {
	if sum[matched] == 0 {
		return 0
	}
	logs, smoothed := 0.0, 1.0
	for order := range slices.Chunk(sum, counts) {
		hits := order[matched]
		if order[proposed] == 0 {
			return 0
		} else if hits == 0 {
			smoothed /= 2
			hits = smoothed
		}
		logs += math.Log(hits / order[proposed])
	}
	brevity := min(0, 1-sum[wanted]/sum[proposed])
	return 100 * math.Exp(brevity+logs/wordOrder)
}

// tallyLetters takes the reference that scores best.
func tallyLetters(translation string, references []string) (best []float64) {
	letters := lettersOf(translation)
	for _, reference := range references {
		var tally []float64
		others := lettersOf(reference)
		for n := 1; n <= letterOrder; n++ {
			if len(others) < n {
				tally = append(tally, 0, 0, 0)
				continue
			}
			tally = append(tally, runs(len(letters), n), runs(len(others), n), overlap(ngrams(letters, n, ""), ngrams(others, n, "")))
		}
		if best == nil || chrF(tally) > chrF(best) {
			best = tally
		}
	}
	return best
}

func lettersOf(sentence string) []string {
	return strings.Split(strings.Join(strings.FieldsFunc(sentence, isSpace), ""), "")
}

func chrF(sum []float64) float64 {
	var precision, recall, orders float64
	for order := range slices.Chunk(sum, counts) {
		if order[proposed] > 0 && order[wanted] > 0 {
			precision += order[matched] / order[proposed]
			recall += order[matched] / order[wanted]
			orders++
		}
	}
	if precision == 0 {
		return 0
	}
	precision, recall = precision/orders, recall/orders
	return 100 * ((1 + beta*beta) * precision * recall / (beta*beta*precision + recall))
}
