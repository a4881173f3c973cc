package wordlist

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/etymon-nlp/etymon/plugins/lib/borrowing"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/data"
	"github.com/etymon-nlp/etymon/sdk/lang/iso"
)

type readSettings struct {
	Donor      string   `doc:"A language of the list, by its ID, name or code. Only its loans then count as borrowed."`
	Donors     []string `doc:"Further donors, which need not be in the list."`
	Folds      string   `doc:"How to part the labelled words for cross-validation: a number of folds, in which a language's equal forms stay together; the heading of a column that names each word's fold; or \"files\", to make each file a fold."`
	AllSourced bool     `doc:"Whether the list names the donor for every one of its loans. If not, a loan with a blank donor is unlabelled."`
	SkipLabels bool     `doc:"Whether to leave every word unlabelled, for work that needs no labels."`
}

type readInputs struct {
	Wordlist []data.File `doc:"CLDF folders or zip archives, LingPy word lists, or tables with a form column and perhaps id, language, concept, segments, field, category and labels."`
}

type readOutputs struct {
	Forms     Forms             `doc:"The words in standard columns."`
	Source    data.Table        `doc:"The same rows with all the columns that the list gave them."`
	Codes     map[string]string `doc:"The ISO 639-3 code of each language that has a known one."`
	Spelt     []string          `doc:"The languages that have words without a transcription, sorted."`
	Judged    int               `doc:"How many words have a cognate set."`
	Donor     string            `doc:"The donor as the list calls it, or an empty string."`
	Donors    []string          `doc:"All the donors that are in the list, as it calls them."`
	Outside   []string          `doc:"The codes of the donors that are not."`
	Languages []string          `doc:"The languages of the list, sorted."`
	Labelled  int               `doc:"How many words have a label."`
}

// Read brings word lists into one shape.
var Read = sdk.Define("wordlist_read", `Read a comparative word list.

A word's label comes from the first of these columns that it fills: borrowed or
loan (true or false), borrowed_score (from 0 to 1; above 0.5 is a loan), cogid
(a negative one is a loan), and donor_language or origin (a language, or native). With a donor, and a list that names donors,
only the words said to come from that one are loans, and a loan whose donor is not
given has no label. A word with no label is
judged, but not learned from. In CLDF, a BorrowingTable gives the donors, and
labels the forms if they mark no loans themselves. A word without segments is read letter by letter.`, readSettings{Folds: "10"}, read)

const (
	maxFolds   = 20
	foldByFile = "files"
	english    = "english" // heads the concepts of a long table, but a language of a wide one
)

func optional(name string, aliases ...string) data.Column {
	return data.Column{Name: name, Aliases: aliases, Optional: true}
}

var (
	formHeading     = data.Column{Name: "form", Aliases: []string{"word", "value", "counterpart", "ipa", "headword", "transcription", "orthography", "tokens", "segments"}}
	languageHeading = optional("language", "language_id", "doculect", "taxon", "taxa", "lect", "language name", "languages", "variety", "dialect")
	varietyHeadings = []string{"variety", "dialect"}
	familyColumn    = optional("family", "language family")
	fieldColumn     = optional("field", "semantic field")
	categoryColumn  = optional("category", "semantic category", "ontological category", "pos", "part of speech")
)

// A reader gathers the rows of several files.
type reader struct {
	readSettings
	rows       []labelledRow
	ids        map[string]bool
	otherNames map[string][]string // of each language
	source     sourceTable
	spelt      spellings       // of the languages
	polysemous int             // forms that have several concepts
	gaps       int             // rows without a form
	continued  int             // words that take their language from the row above
	crowded    int             // cells of whose words only the first is read
	formless   map[string]bool // their ids
}

func newReader(s readSettings) *reader {
	return &reader{readSettings: s, ids: map[string]bool{}, formless: map[string]bool{}, spelt: spellings{}, otherNames: map[string][]string{}}
}

// A labelledRow is a form whose label may still depend on the donor.
type labelledRow struct {
	form
	origin string
}

func read(ctx *sdk.Context, s readSettings, in readInputs, out *readOutputs) error {
	r := newReader(s)
	if n, err := strconv.Atoi(s.Folds); s.Folds == "" || err == nil && (n < 3 || n > maxFolds) {
		return sdk.ArgErrorf("folds", "give a number from 3 to %d, the heading of a column, or %q", maxFolds, foldByFile)
	}
	for i, file := range in.Wordlist {
		if err := r.readFile(ctx, file, strconv.Itoa(i)); err != nil {
			return err
		}
	}
	if len(r.rows) == 0 {
		return sdk.ArgErrorf("wordlist", "the word list has no forms")
	}
	if r.gaps > 0 {
		ctx.Warnf("Left out %d rows that have no form.", r.gaps)
	}
	if r.continued > 0 {
		ctx.Warnf("%d words name no language, and are taken to be of the one above them.", r.continued)
	}
	if r.crowded > 0 {
		ctx.Warnf("%d rows have several words but one id or judgement, so only the first is read. Give each word a row.", r.crowded)
	}
	if r.polysemous > 0 {
		ctx.Warnf("%d forms have several concepts, and are compared under the first.", r.polysemous)
	}
	concepts := spellings{} // only now, as CLDF looks them up as they are written
	for i, row := range r.rows {
		r.rows[i].Concept = concepts.first(row.Concept)
	}
	out.Languages = r.languages()
	if err := r.findDonors(out); err != nil {
		return err
	}
	out.Codes, out.Spelt = r.codes(out.Languages), r.untranscribed()
	for i := 0; s.SkipLabels && i < len(r.rows); i++ { // A BorrowingTable may have given some.
		r.rows[i].label, r.rows[i].origin = borrowing.Unlabelled, ""
	}
	forms := r.settleLabels(ctx, slices.Concat(out.Donors, out.Outside))
	loans := 0
	for _, f := range forms {
		if isJudgement(f.cogid) || slices.ContainsFunc(strings.Fields(f.cogids), isJudgement) {
			out.Judged++
		}
		if f.label != borrowing.Unlabelled {
			out.Labelled++
		}
		if f.label == borrowing.Loan {
			loans++
		}
	}
	if !s.SkipLabels {
		ctx.Notef("Read %d words; %d are labelled, %d of them as loans.", len(forms), out.Labelled, loans)
	}
	return cmp.Or(out.Forms.write(forms), r.source.write(out.Source))
}

func (r *reader) columns() []data.Column {
	columns := []data.Column{
		formHeading, optional("id"), languageHeading,
		optional("concept", "parameter_id", "concept_id", "gloss", "meaning", "english gloss", english),
		optional("segments", "tokens", "ipa"),
		optional("gloss", "concepticon_gloss"), fieldColumn, categoryColumn, familyColumn,
		optional("cogid", "cognate class", "cognateset_id"), optional("cogids", "partialids", "partial cognate sets"),
		optional("borrowed"), optional("loan"), optional("borrowed_score"),
		optional("donor_language", "donor", "origin", "source language"),
	}
	if _, err := strconv.Atoi(r.Folds); err != nil && r.Folds != foldByFile {
		columns = append(columns, data.Column{Name: r.Folds})
	}
	return columns
}

func withoutAliases(columns []data.Column, aliases ...string) []data.Column {
	for k, c := range columns {
		columns[k].Aliases = slices.DeleteFunc(slices.Clone(c.Aliases), func(alias string) bool { return slices.Contains(aliases, alias) })
	}
	return columns
}

func (r *reader) readFile(ctx *sdk.Context, file data.File, fold string) error {
	if file.Folder {
		return r.readFolder(file, fold)
	}
	if files, err := data.Decode(file, unzip); err == nil { // The table reader reports any error.
		if err := r.readCLDF(file, files, fold); !errors.Is(err, errNotCLDF) { // or else it may be a workbook
			return err
		}
		if done, err := r.readWorkbook(ctx, file, fold); done || err != nil {
			return err
		}
	}
	for line := range file.Lines() { // The table reader reports any error.
		if strings.HasPrefix(line.Text, "{") {
			return file.Errorf(0, "is JSON; for a CLDF dataset, give the folder that holds this file")
		}
		break
	}
	table, err := r.openLong(ctx, file)
	if err != nil {
		return err
	}
	_, others := table.Others()
	if at := slices.IndexFunc(others, isVarietyHeading); at >= 0 && table.Has("language") {
		ctx.Warnf("The column %s is not read, so each language's varieties count as one. To compare them, remove or rename the column %s.", others[at], headingOf(table, "language"))
	}
	return r.readTable(table, place{fold: fold})
}

func isVarietyHeading(heading string) bool {
	return slices.Contains(varietyHeadings, strings.ToLower(heading))
}

func headingOf(table *data.TableReader, column string) string {
	return data.Row{Cells: table.Header()}.Cell(table.Index(column))
}

// openAsLong takes a column of varieties for the languages only if it names one for every word.
// Otherwise it holds remarks, as in a dictionary that marks some words as dialectal.
func (r *reader) openAsLong(file data.File) (*data.TableReader, error) {
	table, err := file.OpenTable(r.columns()...)
	if err != nil || !isVarietyHeading(headingOf(table, "language")) {
		return table, err
	}
	rows, err := data.Collect(table.Rows())
	if err := cmp.Or(err, table.Close()); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(rows, func(row data.Row) bool { return row.Blank("language") && !row.Blank("form") }) {
		return file.OpenTable(withoutAliases(r.columns(), varietyHeadings...)...)
	}
	return file.OpenTable(r.columns()...)
}

// openLong opens a table of any layout as one with a row for each word.
func (r *reader) openLong(ctx *sdk.Context, file data.File) (*data.TableReader, error) {
	table, err := r.openAsLong(file)
	if err == nil && table.Header() == nil && len(file.Options.Columns) == 0 {
		_ = table.Close() // It was only read.
		err = file.Errorf(0, "has no header that names its columns; it needs form, and takes language, concept, segments and borrowed. "+
			"If each row is a language, head their names language; if each row is a concept, head those concept")
	}
	if err == nil && (!table.Has("language") || table.Has("concept") || len(file.Options.Columns) > 0) {
		return table, nil
	}
	long := data.File{Path: filepath.Join(ctx.TempDir(), "long.tsv"), Name: file.Name}
	if transposed := openTransposed(file); transposed != nil {
		if err == nil { // One of its concepts is "word".
			_ = table.Close()
		}
		if err := transposed.writeLong(ctx, long); err != nil {
			return nil, err
		}
		return long.OpenTable(r.columns()...)
	}
	if err == nil {
		return table, nil
	}
	if wide, wideErr := r.lengthen(ctx, file, long); !wide || wideErr != nil {
		return nil, cmp.Or(wideErr, err)
	}
	return long.OpenTable(r.columns()...)
}

// A place is where a row stands.
type place struct {
	fold  string // that of the file as a whole
	sheet string // in a workbook that has one for each language
	above string // the last language that a row has named
}

// readTable closes the table.
func (r *reader) readTable(table *data.TableReader, in place) error {
	defer table.Close()
	heading := func(name string) string { return strings.ToLower(headingOf(table, name)) }
	transcribed := !table.Has("segments") && slices.Contains(transcriptionHeadings, heading("form"))
	inIPA := heading("segments") == "ipa" || transcribed && heading("form") == "ipa"
	places := r.source.place(table.Header())
	for row, err := range table.Rows() {
		if err != nil {
			return err
		}
		if table.Index("id") == 0 && strings.HasPrefix(row.Cell(0), "#") {
			continue // a comment, in LingPy
		}
		in.above = cmp.Or(row.Get("language"), in.above)
		cells := wordCells{row.Get("form"), row.Get("segments")}
		if transcribed {
			cells = wordCells{segments: cells.spelling}
		}
		words := r.choose(row, cells.words(inIPA))
		if len(words) > maxSynonyms {
			return row.Errorf("the form has more than the limit of %d words; give each a row", maxSynonyms)
		}
		for _, word := range words {
			if isGap(word.spelling) {
				r.formless[row.Get("id")] = true
				r.gaps++
				continue
			}
			if err := r.addForm(row, word, in); err != nil {
				return err
			}
			r.source.add(places, row.Cells)
		}
	}
	return nil
}

// untranscribed returns the languages that have words without segments, sorted.
func (r *reader) untranscribed() []string {
	languages := map[string]bool{}
	for _, row := range r.rows {
		if row.spelt {
			languages[row.Language] = true
		}
	}
	return slices.Sorted(maps.Keys(languages))
}

// aboutOneWord lists the columns that judge a word.
var aboutOneWord = []string{"cogid", "cogids", "borrowed", "loan", "borrowed_score", "donor_language"}

// choose keeps a row's synonyms, unless it says something that is true of one word alone.
func (r *reader) choose(row data.Row, words []wordCells) []wordCells {
	if len(words) == 1 || row.Get("concept") == "" {
		return words[:1]
	}
	if row.Get("id") != "" || slices.ContainsFunc(aboutOneWord, func(name string) bool { return row.Get(name) != "" }) {
		r.crowded++
		return words[:1]
	}
	return words
}

func (r *reader) addForm(row data.Row, word wordCells, in place) error {
	f, formErr := parseForm(row, word.spelling, word.segments)
	if first, _, several := strings.Cut(f.Concept, data.ListSeparator); several {
		f.Concept = strings.TrimSpace(first)
		r.polysemous++
	}
	label, labelErr := parseLabel(row)
	origin := parseOrigin(row)
	if r.SkipLabels {
		label, labelErr, origin = borrowing.Unlabelled, nil, ""
	}
	if err := cmp.Or(formErr, labelErr); err != nil {
		return err
	}
	if in.sheet != "" && f.id != "" && f.Language == "" { // Each sheet numbers its own rows.
		f.id = in.sheet + "-" + f.id
	}
	if f.Language == "" && in.sheet == "" && in.above != "" {
		f.Language = in.above
		r.continued++
	}
	f.Language = r.spelt.first(cmp.Or(f.Language, in.sheet)) // before it decides the fold
	f.id, f.label, f.fold = cmp.Or(f.id, strconv.Itoa(len(r.rows)+1)), label, r.foldOf(f, row, in.fold)
	if r.ids[f.id] {
		return row.Errorf("the id %q is also that of an earlier word", f.id)
	}
	if f.fold == "" && (label != borrowing.Unlabelled || origin != "") {
		return row.Errorf("the word has a label, but its %s is empty", r.Folds)
	}
	r.ids[f.id] = true
	r.rows = append(r.rows, labelledRow{f, origin})
	return nil
}

func (r *reader) foldOf(f form, row data.Row, file string) string {
	if n, err := strconv.Atoi(r.Folds); err == nil {
		sum := sha256.Sum256([]byte(f.Language + "\t" + strings.Join(f.Segments, " ")))
		return strconv.Itoa(int(binary.BigEndian.Uint32(sum[:]) % uint32(n)))
	}
	if r.Folds == foldByFile {
		return file
	}
	return row.Get(r.Folds)
}

// spellings holds the first way in which each name came, however it is typed later.
type spellings map[string]string

func nameKey(name string) string {
	return strings.ToLower(norm.NFKC.String(strings.TrimSuffix(name, ".")))
}

func (s spellings) first(name string) string {
	key := nameKey(name)
	s[key] = cmp.Or(s[key], name)
	return s[key]
}

// isCalled reports whether name is a name or code of a language of the list.
func (r *reader) isCalled(language, name string) bool {
	code, known := iso.Code(name)
	return slices.ContainsFunc(append([]string{language}, r.otherNames[language]...), func(other string) bool {
		return strings.EqualFold(other, name) || known && iso.Means(other, code)
	})
}

// namesDonor reports whether an origin, as the list words it, is the donor.
func (r *reader) namesDonor(donor, origin string) bool {
	_, ofList := r.spelt[nameKey(origin)]
	return r.isCalled(donor, origin) || !ofList && r.isCalled(donor, data.Donor(origin))
}

func (r *reader) languages() []string {
	present := map[string]bool{}
	for _, row := range r.rows {
		present[row.Language] = true
	}
	return slices.Sorted(maps.Keys(present))
}

// codes prefers the code that a language table gives to one that a name suggests.
func (r *reader) codes(languages []string) map[string]string {
	codes := map[string]string{}
	for _, language := range languages {
		for _, name := range slices.Concat(r.otherNames[language], []string{language}) {
			if code, ok := iso.Code(name); ok && codes[language] == "" {
				codes[language] = code
			}
		}
	}
	return codes
}

// isSought reports whether an origin is one of the donors, as the user named them.
func (r *reader) isSought(origin string) bool {
	return slices.ContainsFunc(append([]string{r.Donor}, r.Donors...), func(donor string) bool {
		return donor != "" && (r.isCalled(origin, donor) || r.isCalled(data.Donor(origin), donor))
	})
}

// findDonors sorts the donors into those of the list and those outside it.
func (r *reader) findDonors(out *readOutputs) error {
	for k, name := range append([]string{r.Donor}, r.Donors...) {
		argument := "donors"
		if k == 0 {
			argument = "donor"
		}
		found := slices.DeleteFunc(slices.Clone(out.Languages), func(l string) bool { return !r.isCalled(l, name) })
		if slices.Contains(out.Languages, name) {
			found = []string{name}
		}
		code, known := iso.Code(name)
		switch {
		case name == "":
		case len(found) > 1:
			return sdk.ArgErrorf(argument, "%q could be any of %q; choose one", name, found)
		case len(found) == 1:
			out.Donors = append(out.Donors, found[0])
		case k > 0 && known:
			out.Outside = append(out.Outside, code)
		default:
			return sdk.ArgErrorf(argument, "the word list has no words of %q; its languages are %q. A language of the catalogue goes in donors", name, out.Languages)
		}
	}
	if r.Donor != "" {
		out.Donor = out.Donors[0]
	}
	out.Donors, out.Outside = slices.Compact(slices.Sorted(slices.Values(out.Donors))), slices.Compact(slices.Sorted(slices.Values(out.Outside)))
	if len(out.Donors) == len(out.Languages) {
		return sdk.ArgErrorf("donor", "the word list has words of the donor only")
	}
	return nil
}
