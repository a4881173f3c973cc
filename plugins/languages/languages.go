// Package languages holds the built-in languages. Each folder with a
// language.hcl is a pack, and some have Go code that goes further than tables can.
package languages

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/etymon-nlp/etymon/plugins/languages/cmn"
	"github.com/etymon-nlp/etymon/plugins/languages/ipa"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/lang"
)

//go:embed */*.hcl */*.tsv */*.rules */*.etymon
var packs embed.FS

// Folders has a folder for each built-in language, from which the engine reads the catalogue.
func Folders() fs.FS { return packs }

// Codes lists the built-in languages: ipa, and each folder that has a manifest.
func Codes() []string {
	codes := []string{"ipa"}
	folders, _ := packs.ReadDir(".") // embedded, so it cannot fail
	for _, folder := range folders {
		if _, err := fs.Stat(packs, folder.Name()+"/language.hcl"); err == nil {
			codes = append(codes, folder.Name())
		}
	}
	slices.Sort(codes)
	return codes
}

// All offers every built-in language to the SDK, and the means to run the models
// of packs. None is loaded until it is used.
func All() []sdk.Part {
	parts := []sdk.Part{sdk.Models(ReadModel)}
	for _, code := range Codes() {
		parts = append(parts, sdk.Language(code, func() (lang.Language, error) { return Open(code) }))
	}
	return parts
}

// Open loads the built-in language with an ISO 639-3 code.
func Open(code string) (lang.Language, error) {
	if !slices.Contains(Codes(), code) {
		return nil, fmt.Errorf("no language %q is built in; there are %s", code, strings.Join(Codes(), ", "))
	}
	if code == "ipa" {
		return ipa.Language{}, nil
	}
	folder, err := fs.Sub(packs, code)
	if err != nil {
		return nil, err
	}
	pack, err := lang.LoadPack(folder)
	if err != nil {
		return nil, fmt.Errorf("language %s: %w", code, err)
	}
	pack.UseModels(ReadModel)
	if code == "cmn" {
		return lang.Extend(cmn.New(pack)), nil
	}
	return pack, nil
}
