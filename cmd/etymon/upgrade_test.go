//go:build rebuild

package main

import "testing"

// TestUpgrade builds etymon several times over, so it runs only with -tags rebuild.
func TestUpgrade(t *testing.T) { runScripts(t, "testdata/upgrade") }
