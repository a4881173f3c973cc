// Package etymon holds the source code of the built-in stages and languages, as
// it was when the program was built. Their cache keys are derived from it, so
// a plain go build is all that it takes to keep them true.
package etymon

import "embed"

// Source has every folder that a built-in stage may import. The linker keeps
// one copy of a data file that its own package embeds too.
//
//go:embed go.mod all:plugins all:sdk all:internal
var Source embed.FS
