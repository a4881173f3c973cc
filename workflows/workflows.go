// Package workflows embeds the built-in workflows, one a folder.
package workflows

import "embed"

// FS has the files of builtin/NAME under NAME.
//
//go:embed *
var FS embed.FS
