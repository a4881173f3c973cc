package detect

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/etymon-nlp/etymon/plugins/lib/crf"
	"github.com/etymon-nlp/etymon/plugins/lib/filter"
	"github.com/etymon-nlp/etymon/plugins/lib/loan"
	"github.com/etymon-nlp/etymon/plugins/lib/loan/match"
	"github.com/etymon-nlp/etymon/plugins/lib/postag"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// IsModel reports whether a file is a saved detector, of any version.
func IsModel(path string) bool { return modelFormat.Holds(path) }

// A savedDetector is a model that is ready to answer outside a workflow.
type savedDetector struct {
	recipient lang.Language
	tokeniser *text.Tokeniser
	segments  bool // whether the tokeniser has a word list
	model     *loan.Model
	// donors has no matches yet. The applier with the same index finds them.
	donors   []loan.Donor
	appliers []*match.Applier
	pos      *crf.Model        // nil if it has no tagger
	glosses  map[string]string // only the oldest format has any
	bridge   *bridge           // nil unless its words were glossed in a donor
	memo     filter.Memo[filter.Span]
}

// Filter judges each word of a line. It gets the model's languages by their codes from language.
func (m Model) Filter(ctx context.Context, language func(code string) (lang.Language, error)) (filter.Filter, error) {
	about, err := m.manifest()
	if err != nil {
		return nil, err
	}
	if len(about.Needs) > 0 {
		return nil, m.Errorf(0, "was trained with your own columns %s, which a line of text lacks; give it to builtin/loanwords as model, with evidence", strings.Join(about.Needs, ", "))
	}
	in := unpackInputs{Model: m, Languages: map[string]lang.Language{}}
	in.Language, err = language(currentCode(about.Recipient))
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "etymon")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	part := func(name string) data.File { return data.File{Path: filepath.Join(dir, name), Name: m.Name} }
	p := parts{Learned{part("learned")}, map[string]Index{}, part("tagger"), data.Candidates{File: part("glosses")}, map[string]data.Candidates{}, data.Words{File: part("vocabulary")}}
	for i, code := range each(about.Donors, currentCode) {
		p.Indexes[code] = Index{part("index" + strconv.Itoa(i))}
		p.Translations[code] = data.Candidates{File: part("translations" + strconv.Itoa(i))}
		in.Languages[code], err = language(code)
		if err != nil {
			return nil, err
		}
	}
	if err := in.extract(ctx, about, &p, dir, runtime.GOMAXPROCS(0)); err != nil {
		return nil, err
	}
	d := &savedDetector{recipient: in.Language, glosses: map[string]string{}, memo: filter.Memo[filter.Span]{}}
	return d.answer, d.open(in, about, p)
}

func (d *savedDetector) open(in unpackInputs, about manifest, p parts) (err error) {
	// The large parts are read side by side.
	lexicons := map[string]func() (*match.Lexicon, error){}
	for code, index := range p.Indexes {
		lexicons[code] = aside(index.read)
	}
	tagger := aside(func() (*crf.Model, error) {
		if !about.Tagger {
			return nil, nil
		}
		return data.Decode(p.Tagger, postag.Read)
	})
	d.tokeniser, err = text.NewTokeniser(d.recipient, text.Lexicons(p.Vocabulary, about.Segments), 1)
	if err != nil {
		return err
	}
	d.segments = about.Segments
	d.model, err = p.Learned.read()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(d.model.Donors, func(saved loan.SavedDonor) bool { return lexicons[saved.Code] == nil }) {
		return in.Model.Errorf(0, "is damaged: it lacks a donor's lexicon")
	}
	var opening errgroup.Group
	d.appliers = make([]*match.Applier, len(d.model.Donors))
	for i, saved := range d.model.Donors {
		d.donors = append(d.donors, Donor(d.recipient.Info(), in.Languages[saved.Code].Info()))
		input := Known(d.recipient, saved.Code, cmp.Or(about.GlossLanguage, "eng"))
		input.Saved = &saved.Found
		opening.Go(func() (err error) {
			input.Translations, err = readTranslations(d.recipient, []data.Candidates{p.Glosses, p.Translations[saved.Code]})
			if err != nil {
				return err
			}
			input.Lexicon, err = lexicons[saved.Code]()
			if err != nil {
				return err
			}
			if !saved.Found.Uses(input.Lexicon.Alphabets) {
				return in.Model.Errorf(0, "is damaged: a donor's lexicon is another model's")
			}
			if saved.Code == about.GlossedIn {
				d.bridge, input.Headwords = newBridge(saved.Code, input.Lexicon.Entries()), headwordsOf
			}
			d.appliers[i] = match.NewApplier(d.model.Recipient, input, saved.Adapted, d.model.Prior.Substitutions)
			return nil
		})
	}
	d.pos, err = tagger()
	glosses, glossesErr := p.Glosses.Read()
	for _, g := range glosses {
		d.glosses[g.Word] = strings.TrimPrefix(d.glosses[g.Word]+"; "+g.Candidate, "; ")
	}
	return cmp.Or(opening.Wait(), err, glossesErr)
}
