//go:build !linux || !(amd64 || arm64)

package command

import (
	"context"
	"os/exec"
)

func runWatched(context.Context, *exec.Cmd, *footprint) (whole bool, err error) {
	return false, errUnwatchable
}

func hasNoLinks(string) bool { return false }
