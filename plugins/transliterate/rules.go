package transliterate

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/plugins/lib/translit"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/rewrite"
)

// Rules is a text file of rewrite rules in the notation of language packs.
type Rules struct{ data.File }

// Kind implements [data.Artefact].
func (Rules) Kind() data.Kind { return data.Kind{Name: "rules", Version: 1, Ext: ".txt"} }

// These comments in a file of learned rules say how its words are written.
const (
	spacedSources  = "// Sources have spaces between their symbols."
	spacedTargets  = "// Targets have spaces between their symbols."
	dotlessSources = "// In sources, the capital of ı is I."
	dotlessTargets = "// In targets, the capital of ı is I."
	keepsCapitals  = "// Capitals are letters of their own."
)

const learnedHeading = `// Learned rules. The candidate whose rules' weights (after the semicolon) sum
// highest wins, so order does not matter. A weight is the square of the rule's
// share times the length of its chunk. Edit, delete or add rules; one with a weight
// of 100 overrules the rest. The comments give each rule's count and an example.`

// writeLearned puts the rules that change something first.
func (r Rules) writeLearned(rules []translit.Rule, spelling translit.Spelling) error {
	lines := []string{learnedHeading}
	for _, line := range []struct {
		text  string
		holds bool
	}{
		{spacedSources, spelling.Source.Spaced}, {spacedTargets, spelling.Target.Spaced},
		{dotlessSources, spelling.Source.Dotless}, {dotlessTargets, spelling.Target.Dotless},
		{keepsCapitals, !spelling.Folds},
	} {
		if line.holds {
			lines = append(lines, line.text)
		}
	}
	edge := map[bool][]string{true: {rewrite.Edge}}
	var changes, copies []string
	for _, rule := range rules {
		line := fmt.Sprintf("%s ; %.4g  // %d of %d: %s → %s", rewrite.Format(rule.Source, rule.Target, edge[rule.AtStart], edge[rule.AtEnd]),
			rule.Weight(), rule.Count, rule.Total, rule.Shown.Source, rule.Shown.Target)
		if slices.Equal(rule.From, rule.To) {
			copies = append(copies, line)
		} else {
			changes = append(changes, line)
		}
	}
	lines = slices.Concat(lines, []string{""}, changes)
	if len(copies) > 0 {
		lines = slices.Concat(lines, []string{"", "// Chunks that stay as they are. They compete with the changes."}, copies)
	}
	return data.Text(r).Write(slices.Values(lines))
}

func (r Rules) text() (string, error) {
	var text strings.Builder
	for line, err := range r.Lines() {
		if err != nil {
			return "", err
		}
		text.WriteString(norm.NFC.String(line.Text) + "\n")
	}
	return text.String(), nil
}

// parse warns of a file without rules, unless it is blank: the SDK tells of that.
func (r Rules) parse(ctx *sdk.Context, argument, text string, spaced bool) (*rewrite.Rules, error) {
	split := rewrite.Characters
	if spaced {
		split = nil
	}
	rules, err := rewrite.Parse(text, split)
	if fault, ok := errors.AsType[*rewrite.Error](err); ok {
		return nil, r.Errorf(fault.Line, "%w", fault.Err)
	}
	if err == nil && rules.Len() == 0 && strings.TrimSpace(text) != "" {
		ctx.Warnf("the file given as %s has no rules, only comments or classes, so it changes nothing", argument)
	}
	return rules, err
}

// learnedRules are weighted rules, and how their words are written.
type learnedRules struct {
	*rewrite.Rules
	spelling    translit.Spelling
	writing     translit.Writing
	transcribes bool
}

// examplePattern matches the pair that a rule's comment shows.
var examplePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`// \d+ of \d+: (.+) → (.+)`) })

func (r Rules) readLearned(ctx *sdk.Context) (learnedRules, error) {
	text, err := r.text()
	if err != nil {
		return learnedRules{}, err
	}
	spelling := translit.Spelling{
		Source: translit.Script{Spaced: strings.Contains(text, spacedSources), Dotless: strings.Contains(text, dotlessSources)},
		Target: translit.Script{Spaced: strings.Contains(text, spacedTargets), Dotless: strings.Contains(text, dotlessTargets)},
		Folds:  !strings.Contains(text, keepsCapitals),
	}
	if strings.TrimSpace(text) == "" {
		return learnedRules{}, r.Errorf(0, "is empty")
	}
	var examples []translit.Pair
	var targets []string
	for _, match := range examplePattern().FindAllStringSubmatch(text, -1) {
		examples, targets = append(examples, translit.Pair{Source: match[1], Target: match[2]}), append(targets, match[2])
	}
	transcribes := spelling.Target.Transcribes(targets) || spelling.Target.Spaced && len(targets) == 0
	rules, err := r.parse(ctx, "learned", text, spelling.Source.Spaced || spelling.Target.Spaced)
	return learnedRules{rules, spelling, translit.DetectWriting(examples), transcribes}, err
}

// readOwn returns a function that applies ordered rules, if there are any, to a target.
func (r Rules) readOwn(ctx *sdk.Context, spelling translit.Spelling) (func(target string) string, error) {
	if !r.Given() {
		return func(target string) string { return target }, nil
	}
	text, err := r.text()
	if err != nil {
		return nil, err
	}
	rules, err := r.parse(ctx, "rules", text, spelling.Target.Spaced)
	return func(target string) string {
		folded, pattern := spelling.Fold(spelling.Target, translit.Clean(target))
		if result := spelling.Target.Join(rules.Apply(spelling.Target.Split(folded))); result != folded {
			return spelling.Target.Capitalise(result, pattern)
		}
		return target
	}, err
}
