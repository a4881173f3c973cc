// Package iso turns the names by which people know a language into its
// ISO 639-3 code.
package iso

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// ErrUnknown says that a text is no name or code of a language.
var ErrUnknown = errors.New("no language has that name or code")

// AmbiguousError says that a name could mean several languages.
type AmbiguousError struct {
	Name  string
	Codes []string
	// IsCode is set when the name is also the code of the last of them, as Mon is of Mongolian.
	IsCode bool
}

func (e *AmbiguousError) Error() string {
	if e.IsCode {
		named, coded := e.Codes[0], e.Codes[1]
		return fmt.Sprintf("%q is the name of one language and the code of another; write %s for %s, or %s for %s", e.Name, named, e.Name, coded, Name(coded))
	}
	choices := make([]string, len(e.Codes))
	for i, code := range e.Codes {
		choices[i] = code + " for " + Name(code)
	}
	return fmt.Sprintf("%q is the name of several languages; write %s", e.Name, strings.Join(choices, ", or "))
}

// Resolve returns the ISO 639-3 code for a code of ISO 639-1, 639-2 or 639-3, or for an
// English name. Its error is [ErrUnknown] or an [*AmbiguousError].
//
// A macrolanguage and its standard variety share one code, so swh gives swa. Some
// things that ISO 639 lacks are their own codes: "ipa" for transcribed data, a Glottocode,
// and a proto-language, as in "proto-turkic".
//
// A text that is both a code and another language's name is the code when it is written
// as one, "mon" or "MON". As "Mon" it is ambiguous.
func Resolve(name string) (string, error) {
	name = strings.TrimSpace(name)
	if name == "" {
		return "", ErrUnknown
	}
	lower := strings.ToLower(name)
	code := fromCode(lower)
	if code != "" && (name == lower || name == strings.ToUpper(name)) {
		return code, nil
	}
	named := exactName(name)
	switch {
	case code != "" && named != "" && named != code:
		return "", &AmbiguousError{Name: name, Codes: []string{named, code}, IsCode: true}
	case code != "":
		return code, nil
	case named != "":
		return named, nil
	}
	switch codes := similarNames(name); {
	case len(codes) == 1:
		return codes[0], nil
	case len(codes) > 1:
		return "", &AmbiguousError{Name: name, Codes: codes}
	}
	if proto := protoCode(name); proto != "" {
		return proto, nil
	}
	return "", ErrUnknown
}

// Code is [Resolve] for a caller that has nobody to ask.
func Code(name string) (string, bool) {
	code, err := Resolve(name)
	return code, err == nil
}

// Means reports whether a name could stand for the language with a code. It suits the
// search for a known language among headings, where "En" is English beyond doubt.
func Means(name, code string) bool {
	found, err := Resolve(name)
	if ambiguous, ok := errors.AsType[*AmbiguousError](err); ok {
		return slices.Contains(ambiguous.Codes, code)
	}
	return err == nil && found == code
}

// fromCode reads a code in lower case. It returns "" for what is none.
func fromCode(code string) string {
	const longestCode = 3
	if code == "ipa" || isGlottocode(code) {
		return code
	}
	if len(code) > longestCode || code == "und" {
		return ""
	}
	if terminological := counterpart(bibliographicCodes, code); terminological != "" {
		return shared(terminological)
	}
	if base, err := language.ParseBase(code); err == nil {
		return shared(base.ISO3())
	}
	if listedName(code) != "" { // It is newer than the tables of x/text.
		return code
	}
	return ""
}

// bibliographicCodes pairs the codes of ISO 639-2/B, which libraries use, with those of ISO 639-3.
const bibliographicCodes = " alb=sqi arm=hye baq=eus bur=mya chi=zho cze=ces dut=nld fre=fra geo=kat ger=deu" +
	" gre=ell ice=isl mac=mkd mao=mri may=msa per=fas rum=ron slo=slk tib=bod wel=cym"

// standardVarieties pairs the variety that people mean when they name a macrolanguage with that
// macrolanguage. Chinese is the other way about, since its spoken varieties lend words so differently.
const standardVarieties = " als=sqi arb=ara ayr=aym azj=aze dgo=doi ekk=est gaz=orm gug=grn khk=mon knc=kau lvs=lav" +
	" nob=nor npi=nep ory=ori pes=fas plt=mlg swh=swa uzn=uzb ydd=yid zlm=msa zsm=msa zho=cmn"

// nationalStandards pairs a standard that keeps its own code with the language whose words it shares.
const nationalStandards = " bos=hbs cnr=hbs hrv=hbs srp=hbs fil=tgl prs=fas"

// counterpart returns what a table of pairs has for a code, or "".
func counterpart(pairs, code string) string {
	_, rest, _ := strings.Cut(pairs, " "+code+"=")
	other, _, _ := strings.Cut(rest, " ")
	return other
}

// Macrolanguage returns the code that a standard variety shares with its macrolanguage, or "" for any other code.
func Macrolanguage(code string) string { return counterpart(standardVarieties, code) }

func shared(code string) string { return cmp.Or(Macrolanguage(code), code) }

// Broader returns the language of which another is one of several standards, as
// Serbo-Croatian for Croatian, or else "". They are told apart, but one dictionary serves both.
func Broader(code string) string { return counterpart(nationalStandards, code) }

// isGlottocode knows a code of Glottolog, such as swah1253, by its shape: four letters and four digits.
func isGlottocode(code string) bool {
	const half = 4
	return len(code) == 2*half && strings.Trim(code[:half], "abcdefghijklmnopqrstuvwxyz") == "" && strings.Trim(code[half:], "0123456789") == ""
}
