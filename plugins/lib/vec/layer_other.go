//go:build !amd64 || purego

package vec

func dotRows(dots, data []float32, rows []int32, x []float32) { dotRowsGo(dots, data, rows, x) }

func gather(weights, data []float32, rows []int32, x []float32) { gatherGo(weights, data, rows, x) }

func scatter(weights, data []float32, rows []int32, x []float32) { scatterGo(weights, data, rows, x) }

func gate(dst, x, factors []float32) { gateGo(dst, x, factors) }
