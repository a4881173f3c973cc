package lang

import (
	"errors"
	"fmt"
	"strings"

	"github.com/etymon-nlp/etymon/sdk/lang/rewrite"
)

// Read implements [Language].
func (p *Pack) Read(words []string) ([]Reading, error) { return p.readAll(words, p.learned.listed) }

func (p *Pack) readAll(words []string, listed map[string][][]string) ([]Reading, error) {
	readings := make([]Reading, len(words))
	scratch := make([]string, 0, 64)
	for i, word := range words {
		r := p.read(word, scratch, nil)
		length := max(len(r.Normal), len(r.Roman))
		if len(r.Sounds) > 0 {
			length = max(length, len(r.Sounds[0]))
		}
		if err := p.checkGrowth(word, length); err != nil {
			return nil, err
		}
		readings[i] = r
	}
	err := p.applyData(readings, listed, nil)
	for i := 0; i < len(readings) && err == nil; i++ {
		err = p.transcribe(&readings[i], nil)
	}
	return readings, err
}

// checkGrowth catches rules that feed each other until they no longer apply.
func (p *Pack) checkGrowth(word string, length int) error {
	if length > rewrite.MaxLength && length > 20*len(word) {
		return fmt.Errorf("the rules of %s make %.40q longer than the limit of %d segments; look for rules that repeat what they replace", p.info.Name, word, rewrite.MaxLength)
	}
	return nil
}

func (p *Pack) read(word string, scratch []string, t *trail) Reading {
	s := p.respell(word, t)
	r := Reading{Standard: p.printed(s), Script: s.script, Normal: p.normal.onLetters(s.standard, stageNormal, t)}
	var sounds []string
	sounds, r.Roman, r.Unknown = p.alphabet.spell(s.standard, scratch)
	listed, script := p.exceptions[r.Normal], p.scriptReaderOf(s.standard)

	if listed.sounds != nil {
		sounds = listed.sounds
		t.addSounds("listed as an exception", sounds)
	} else {
		t.addSounds(p.alphabet.file, sounds)
		if script != nil {
			sounds = script.sounds.onSounds(sounds, t)
		}
		sounds = p.sounds.onSounds(sounds, t)
	}
	r.Sounds = p.notation.expand(sounds)

	roman := p.roman
	if r.Sounds != nil && r.Unknown == nil {
		if p.romanFromSounds {
			r.Roman = strings.Join(r.Sounds[0], "")
		} else if script != nil {
			r.Roman, roman = strings.ReplaceAll(strings.Join(r.Sounds[0], ""), OpenVowel, ""), script.roman
		}
	}
	if listed.roman != "" {
		r.Roman = listed.roman
		t.add(stageRoman, "listed as an exception", r.Roman)
	} else {
		t.add(stageRoman, p.alphabet.file, r.Roman)
		r.Roman = roman.onLetters(r.Roman, stageRoman, t)
	}
	return r
}

// Trace implements [Tracer]. The stem is that found without a vocabulary.
func (p *Pack) Trace(word string) ([]Step, error) {
	var t trail
	r := []Reading{p.read(word, nil, &t)}
	err := errors.Join(p.applyData(r, p.learned.listed, &t), p.transcribe(&r[0], &t))
	p.traceStem(r[0].Normal, &t)
	return t.steps, err
}

const (
	stageSpelling = "spelling"
	stageNormal   = "normal"
	stageSounds   = "sounds"
	stageRoman    = "roman"
	stageStem     = "stem"
)

// trail records the steps of a reading. A nil trail records nothing.
type trail struct{ steps []Step }

func (t *trail) add(stage, rule, result string) {
	if t != nil {
		t.steps = append(t.steps, Step{Stage: stage, Rule: rule, Result: result})
	}
}

func (t *trail) addSounds(rule string, sounds []string) {
	if t != nil {
		t.add(stageSounds, rule, strings.ReplaceAll(strings.Join(sounds, " "), " "+wordBreak+" ", " # "))
	}
}

func (f ruleFile) cite(rule rewrite.Rule) string {
	return fmt.Sprintf("%s:%d: %s", f.name, rule.Line, strings.Join(strings.Fields(rule.Text), " "))
}

func (f ruleFile) onLetters(word, stage string, t *trail) string {
	if t == nil {
		return f.ApplyString(word)
	}
	return f.TraceString(word, func(rule rewrite.Rule, result string) { t.add(stage, f.cite(rule), result) })
}

func (f ruleFile) onSounds(sounds []string, t *trail) []string {
	if t == nil {
		return f.Apply(sounds)
	}
	return f.Trace(sounds, func(rule rewrite.Rule, result []string) { t.addSounds(f.cite(rule), result) })
}
