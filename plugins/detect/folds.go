package detect

import (
	"sync"

	"github.com/etymon-nlp/etymon/plugins/lib/adapt"
	"github.com/etymon-nlp/etymon/sdk"
	"github.com/etymon-nlp/etymon/sdk/text"
)

// byFold lists the places of the forms that each fold's models judge.
func byFold(forms []form, fold func(form) int) (parts [adapt.All + 1][]int) {
	for i, f := range forms {
		parts[fold(f)] = append(parts[fold(f)], i)
	}
	return parts
}

// shareOut has the stage's threads visit places, each with a worker of its own.
func shareOut(ctx *sdk.Context, places []int, worker func() func(place int)) error {
	return text.Share(len(places), ctx.Threads(), func(from, to int) error {
		visit := worker()
		for _, place := range places[from:to] {
			if err := ctx.Err(); err != nil {
				return err
			}
			visit(place)
		}
		return nil
	})
}

// aside starts work, and returns a function that waits for its result.
func aside[T any](work func() T) func() T {
	result := sync.OnceValue(work)
	go func() {
		defer func() { _ = recover() }() // the caller gets the same panic
		result()
	}()
	return result
}
