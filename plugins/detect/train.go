package detect

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/lib/loglinear"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

// Classifier is a model that weighs columns of evidence.
type Classifier struct{ data.File }

// Kind implements [data.Artefact].
func (Classifier) Kind() data.Kind { return data.Kind{Name: "classifier", Version: 1, Ext: ".json"} }

type classifier struct {
	Origins []string `json:"origins"`
	// Shares is how common the model takes each origin to be: as among the labels.
	Shares  []float64        `json:"shares"`
	Columns []string         `json:"columns"`
	Weights *loglinear.Model `json:"weights"`
	// Knee is the size beyond which evidence is compressed.
	Knee float64 `json:"knee"`
	// Units holds what each column is divided by first, if any is.
	Units []float64 `json:"units,omitempty"`
}

func (c *classifier) Fits() bool {
	return len(c.Shares) == len(c.Origins) && c.Weights.Fits(len(c.Origins), len(c.Columns)) && c.Knee > 0 && (c.Units == nil || len(c.Units) == len(c.Columns))
}

// features returns the model's view of a word. Ratios of probabilities have long
// tails, in which more says little more, so each value is compressed.
func (c *classifier) features(e wordColumns, word string) loglinear.Features {
	dense := make([]float64, len(c.Columns))
	for i, column := range c.Columns {
		x := e[column][word]
		if c.Units != nil {
			x /= c.Units[i]
		}
		dense[i] = c.Knee * math.Asinh(x/c.Knee)
	}
	return loglinear.Features{Dense: dense}
}

// unitOf brings a column of very small or large numbers to the size of a similarity or a log-ratio.
func unitOf(column map[string]float64) float64 {
	const smallest, largest = 0.5, 100
	size := 0.0
	for _, x := range column {
		size = max(size, math.Abs(x))
	}
	if size == 0 || size >= smallest && size <= largest {
		return 1
	}
	return size / math.Sqrt(smallest*largest)
}

type trainSettings struct {
	L2     float64  `min:"0.001" doc:"How strongly the weights are held to zero, for 5,000 labels. It is scaled by the square root of their number."`
	Tie    bool     `doc:"Whether like columns of different origins share part of their weight, so that an origin with few labels learns from the rest."`
	Ignore []string `doc:"Families of columns to leave out. The family of rus.spelling_pred is spelling."`
	Only   []string `doc:"Use only the columns with these names, whatever their donor. Empty means all."`
	Method string   `choices:"loglinear,perceptron" doc:"How the weights are learned. The perceptron's probabilities are not calibrated."`
	Seed   sdk.Seed
}

type trainInputs struct {
	Forms     Forms           `doc:"The words, with those that are labelled."`
	Evidence  []data.Evidence `doc:"Tables of evidence on them. Any table of words and numbers will do, if 0 means that nothing was found."`
	Dev       []data.Labels   `etymon:",optional" doc:"Some of the labels, which are held out to choose l2 among values around the setting."`
	Recipient lang.Language   `etymon:",optional" doc:"The borrowing language; needed with dev, and for tables whose words are not normalised."`
}

type trainOutputs struct {
	Classifier Classifier `doc:"The weights of the evidence."`
}

// Train is the stage "loan_train".
var Train = sdk.Define("loan_train", `Learn how much each piece of evidence counts.

The model is log-linear, with a class for each origin of the labels.`,
	trainSettings{L2: 100, Tie: true, Method: "loglinear"}, train)

func train(ctx *sdk.Context, s trainSettings, in trainInputs, out *trainOutputs) error {
	forms, err := in.Forms.read()
	if err != nil {
		return err
	}
	labelled := labelledOnly(forms)
	e, err := readEvidence(in.Recipient, in.Evidence)
	if err != nil {
		return err
	}
	if len(labelled) == 0 {
		return sdk.ArgErrorf("forms", "no word has a label to learn from")
	}
	c := classifier{Origins: sortedSet(each(labelled, func(f form) string { return f.origin })), Knee: 8}
	if len(c.Origins) == 1 {
		ctx.Warnf("every label is %s, so every answer will be", c.Origins[0])
	}
	for _, column := range e.names() {
		if !slices.ContainsFunc(forms, func(f form) bool { _, ok := e[column][f.word]; return ok }) && len(e[column]) > 0 {
			ctx.Warnf("the column %q has none of the words; give recipient, or spell them as the forms of loan_forms do", column)
		}
	}
	c.Columns, err = s.choose(ctx, e.names())
	if err != nil {
		return err
	}
	c.Shares = make([]float64, len(c.Origins))
	c.Units = each(c.Columns, func(column string) float64 { return unitOf(e[column]) })
	examples := each(labelled, func(f form) loglinear.Example {
		class := slices.Index(c.Origins, f.origin)
		c.Shares[class] += 1 / float64(len(labelled))
		return loglinear.Example{Features: c.features(e, f.word), Class: class}
	})
	if s.Method == "perceptron" {
		const epochs = 20
		c.Weights = loglinear.Perceptron(evened(examples, c.Shares), len(c.Origins), epochs, s.Seed.Rand(0))
		return writeJSON(out.Classifier.File, &c)
	}
	l2 := s.L2 * math.Sqrt(float64(len(examples))/5000)
	fit := s.fitter(c)
	if len(in.Dev) > 0 {
		l2, err = in.chooseL2(ctx, l2, labelled, examples, fit)
		if err != nil {
			return err
		}
	}
	c.Weights, err = fit(examples, l2)
	if err != nil {
		return err
	}
	ctx.Logf("%d labels of %s; %d columns; l2 %.3g", len(labelled), strings.Join(c.Origins, ", "), len(c.Columns), l2)
	return writeJSON(out.Classifier.File, &c)
}

func (s trainSettings) choose(ctx *sdk.Context, columns []string) ([]string, error) {
	for _, family := range s.Ignore {
		if !slices.Contains(each(columns, familyOf), family) {
			ctx.Warnf("there is no evidence of the family %q to ignore", family)
		}
	}
	names := sortedSet(each(columns, nameOf))
	for _, name := range s.Only {
		if !slices.Contains(names, name) {
			return nil, sdk.ArgErrorf("only", "no column is named %q; there are %s", name, strings.Join(names, ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(columns), func(column string) bool {
		return slices.Contains(s.Ignore, familyOf(column)) || len(s.Only) > 0 && !slices.Contains(s.Only, nameOf(column))
	}), nil
}

// evened oversamples the rare classes, which a perceptron would otherwise never predict.
func evened(examples []loglinear.Example, shares []float64) (all []loglinear.Example) {
	for _, e := range examples {
		for range int(math.Round(math.Pow(slices.Max(shares)/shares[e.Class], 0.7))) {
			all = append(all, e)
		}
	}
	return all
}

// A fitter learns weights with the given regularisation.
type fitter func(examples []loglinear.Example, l2 float64) (*loglinear.Model, error)

func (s trainSettings) fitter(c classifier) fitter {
	byName := map[string]loglinear.Tie{}
	for i, column := range c.Columns {
		subject, name, _ := strings.Cut(column, ".")
		if class := slices.Index(c.Origins, subject); class >= 0 && s.Tie {
			byName[name] = append(byName[name], loglinear.Cell{Feature: i, Class: class})
		}
	}
	ties := each(slices.Sorted(maps.Keys(byName)), func(name string) loglinear.Tie { return byName[name] })
	return func(examples []loglinear.Example, l2 float64) (*loglinear.Model, error) {
		return loglinear.Train(examples, len(c.Origins), loglinear.Options{L2: l2, Ties: ties, TieL2: l2 / 3, LeastSpread: 1})
	}
}

// chooseL2 returns the value under which the dev words are likeliest.
func (in trainInputs) chooseL2(ctx *sdk.Context, around float64, labelled []form, examples []loglinear.Example, fit fitter) (float64, error) {
	if in.Recipient == nil {
		return 0, sdk.ArgErrorf("recipient", "it is needed to read dev")
	}
	dev, err := readLabels(ctx, in.Recipient, in.Dev, each(labelled, func(f form) key { return f.key }), nil)
	if err != nil {
		return 0, err
	}
	var learn, check []loglinear.Example
	for i, f := range labelled {
		if dev[f.key].origin != "" {
			check = append(check, examples[i])
		} else {
			learn = append(learn, examples[i])
		}
	}
	if len(learn) == 0 || len(check) == 0 {
		return 0, sdk.ArgErrorf("dev", "%d of the %d labelled words are in it; some must be, but not all", len(check), len(labelled))
	}
	best, least := around, math.Inf(1)
	for _, l2 := range []float64{around / 3, around, around * 3} {
		model, err := fit(learn, l2)
		if err != nil {
			return 0, err
		}
		loss := 0.0
		for _, example := range check {
			loss -= math.Log(model.Probabilities(example.Features)[example.Class])
		}
		if loss < least {
			best, least = l2, loss
		}
	}
	return best, nil
}
