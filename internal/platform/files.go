// Package platform has the rules for files and processes in which Linux, macOS and
// Windows differ. Where one way serves them all, it is taken everywhere, so that
// tests on any of them cover it.
//
// Beyond what is here, code must allow for Windows's not moving, replacing or
// removing a file that is open, nor replacing one that is read-only.
package platform

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/rogpeppe/go-internal/robustio"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Rename is [os.Rename], but outwaits a virus scanner or an indexer that has opened a new file.
func Rename(from, to string) error { return robustio.Rename(from, to) }

// Alias gives a file that nobody changes a second path. It is a copy where there are
// no symbolic links, as on Windows for all but administrators and developers.
func Alias(path, alias string) error {
	if os.Symlink(path, alias) == nil {
		return nil
	}
	from, err := os.Open(path)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(alias, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o777)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}

// FoldName is the same for any two names that Windows or macOS takes for one.
func FoldName(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(name)
	}
	// Windows compares capitals, so that ı is i there; macOS folds, so that ß is ss.
	return norm.NFC.String(cases.Fold().String(strings.ToUpper(name)))
}

// IsDevice reports whether Windows takes a file's name for a device, whatever follows
// a dot. Among them are the language codes aux, con, nul and prn.
func IsDevice(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	stem = strings.ToLower(strings.TrimRight(stem, " "))
	if len(stem) > 3 && (stem[:3] == "com" || stem[:3] == "lpt") {
		return slices.Contains(strings.Split("0123456789¹²³", ""), stem[3:])
	}
	return slices.Contains([]string{"aux", "con", "conin$", "conout$", "nul", "prn"}, stem)
}
