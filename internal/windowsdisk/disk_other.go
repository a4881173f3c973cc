//go:build !linux

package windowsdisk

import "log"

// Main fails, since only Linux has the means.
func Main() { log.Fatal("windowsdisk needs Linux") }
