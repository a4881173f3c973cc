package lang

import "fmt"

// Extend makes the methods of a language that embeds a [*Pack] work together,
// which embedding alone does not: a replaced Normalise then also holds for Read,
// Stem and Tokenise, Check runs the examples through the replaced methods, and
// Trace shows what they changed. Any other language is returned as it is.
//
// sdk.Language calls Extend. The pack must belong to l alone.
func Extend(l Language) Language {
	base, ok := l.(packBased)
	if !ok || l == Language(base.pack()) {
		return l
	}
	e := &extended{base}
	base.pack().self = e
	return e
}

type packBased interface {
	Language
	Tracer
	Checker
	pack() *Pack
}

func (p *Pack) pack() *Pack { return p }

// extended is not itself packBased, so extending it again changes nothing.
type extended struct{ outer packBased }

func (e *extended) Info() Info   { return e.outer.Info() }
func (e *extended) Check() error { return e.outer.Check() }

func (e *extended) Tokenise(lines []string, known *Vocabulary) ([][]string, error) {
	return answered("Tokenise", lines, func() ([][]string, error) { return e.outer.Tokenise(lines, known) })
}

func (e *extended) Normalise(words []string) ([]string, error) {
	return answered("Normalise", words, func() ([]string, error) { return e.outer.Normalise(words) })
}

func (e *extended) Stem(words []string, known *Vocabulary) ([]string, error) {
	return answered("Stem", words, func() ([]string, error) { return e.outer.Stem(words, known) })
}

func (e *extended) Read(words []string) ([]Reading, error) {
	readings, err := answered("Read", words, func() ([]Reading, error) { return e.outer.Read(words) })
	if err != nil {
		return nil, err
	}
	normal, err := e.Normalise(words)
	for i := range normal {
		readings[i].Normal = normal[i]
	}
	return readings, err
}

func answered[T any](method string, asked []string, call func() ([]T, error)) ([]T, error) {
	answers, err := call()
	if err == nil && len(answers) != len(asked) {
		err = fmt.Errorf("the language's %s gave %d answers to %d questions", method, len(answers), len(asked))
	}
	if err != nil {
		return nil, err
	}
	return answers, nil
}

// Trace adds a step wherever the outer language's answer is not the last one shown.
func (e *extended) Trace(word string) ([]Step, error) {
	steps, err := e.outer.Trace(word)
	if err != nil {
		return nil, err
	}
	readings, err := e.Read([]string{word})
	if err != nil {
		return nil, err
	}
	stems, err := e.Stem([]string{word}, nil)
	if err != nil {
		return nil, err
	}
	pack, got := e.outer.pack(), readings[0]
	unextended, err := pack.Read([]string{word})
	if err != nil {
		return nil, err
	}
	own := unextended[0]
	for _, part := range []struct{ stage, method, own, got string }{
		{stageSpelling, "Read", own.Standard, got.Standard},
		{stageNormal, "Normalise", own.Normal, got.Normal},
		{stageSounds, "Read", formatSounds(own.Sounds), formatSounds(got.Sounds)},
		{stageRoman, "Read", own.Roman, got.Roman},
		{stageStem, "Stem", pack.stem(got.Normal, nil), stems[0]},
	} {
		if part.got != part.own && part.got != lastResult(steps, part.stage) {
			steps = append(steps, Step{Stage: part.stage, Rule: part.method + ", in Go", Result: part.got})
		}
	}
	return steps, nil
}

func lastResult(steps []Step, stage string) (result string) {
	for _, step := range steps {
		if step.Stage == stage {
			result = step.Result
		}
	}
	return result
}
