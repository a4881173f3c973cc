package main

import "testing"

// BenchmarkStep is for profiling.
func BenchmarkStep(b *testing.B) {
	if _, err := train(1, b.N); err != nil {
		b.Fatal(err)
	}
}
