// The harmony plugin is an example of a stage written outside etymon.
package main

import (
	"math"

	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/lang/ipa"
)

type settings struct {
	Neutral []string `doc:"Vowels, in the IPA, that go with front and back ones alike, such as i and e in Uyghur or Finnish."`
}

type inputs struct {
	Language lang.Language `doc:"A language with front-back vowel harmony."`
	Words    data.Words    `doc:"The words to judge."`
}

type outputs struct {
	Evidence data.Evidence `doc:"For each word, disharmony: the share of its steps from vowel to vowel that go between front and back. It is empty with fewer than two vowels."`
	Suspects data.Words    `doc:"The words that break harmony."`
}

var harmony = sdk.Define("harmony", `Find the words that break vowel harmony.

In Turkic and Uralic languages, the vowels of a native word are mostly all front
or all back, so a word that mixes them is often a loan or a compound. Central
vowels and open a count as back.`, settings{}, run)

func run(ctx *sdk.Context, s settings, in inputs, out *outputs) error {
	neutral := map[string]bool{}
	for _, vowel := range s.Neutral {
		if features, _ := ipa.Describe(vowel); features.Type != ipa.Vowel {
			return sdk.ArgErrorf("neutral", "%q is not a vowel of the IPA", vowel)
		}
		neutral[ipa.Normalise(vowel)] = true
	}
	words, err := in.Words.Read()
	if err != nil {
		return err
	}
	spellings := make([]string, len(words))
	for i, word := range words {
		spellings[i] = word.Word
	}
	readings, err := in.Language.Read(spellings)
	if err != nil {
		return err
	}

	evidence := data.Features{Names: []string{"disharmony"}}
	var suspects []data.Word
	for i, reading := range readings {
		share := math.NaN()
		if len(reading.Sounds) > 0 {
			share = disharmony(reading.Sounds[0], neutral)
		}
		if share > 0 {
			suspects = append(suspects, words[i])
		}
		evidence.Rows = append(evidence.Rows, data.FeatureRow{Word: spellings[i], Values: []float64{share}})
	}
	ctx.Notef("%d of %d words break harmony", len(suspects), len(words))
	if err := out.Evidence.Write(evidence); err != nil {
		return err
	}
	return out.Suspects.Write(suspects)
}

// disharmony is NaN if there is no step from one vowel to another.
func disharmony(sounds []string, neutral map[string]bool) float64 {
	var vowels, changes float64
	var wasFront bool
	for _, sound := range sounds {
		features, _ := ipa.Describe(sound)
		if features.Type != ipa.Vowel || neutral[sound] || sound == ipa.OpenVowel {
			continue
		}
		front := features.Backness == ipa.Front && features.Height != ipa.Open
		if vowels > 0 && front != wasFront {
			changes++
		}
		vowels, wasFront = vowels+1, front
	}
	if vowels < 2 {
		return math.NaN()
	}
	return changes / (vowels - 1)
}

func main() { sdk.Serve(harmony) }
