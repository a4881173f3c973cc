//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
)

func report(results []result) string {
	var b strings.Builder
	b.WriteString("| Work | Peer | Cores | etymon | Peer | Ratio (range) | Goal | Peer's start-up | Peer's call alone | Ratio to that |\n")
	b.WriteString("|---|---|--:|--:|--:|--:|--:|--:|--:|--:|\n")
	for _, r := range results {
		ours, theirs := times(r.ours), times(r.theirs)
		goal, call, toCall := "", "", ""
		if r.goal > 0 {
			goal = fmt.Sprint(r.goal)
		}
		if len(r.calls) > 0 {
			call, toCall = seconds(median(r.calls)), ratio(r.calls, ours)
		}
		line(&b, r.work, r.peer, r.cores, seconds(median(ours)), seconds(median(theirs)), ratio(theirs, ours), goal, seconds(r.startUp), call, toCall)
	}
	b.WriteString("\n| Work | Peer | CPU time: etymon, peer | Peak memory: etymon, peer | Quality: etymon, peer |\n|---|---|--:|--:|---|\n")
	for _, r := range results {
		cpu := func(turns []turn) string { return seconds(median(each(turns, func(t turn) float64 { return t.cpu }))) }
		peak := func(turns []turn) int64 { return slices.Max(each(turns, func(t turn) int64 { return t.megabytes })) }
		line(&b, r.work, r.peer, cpu(r.ours)+", "+cpu(r.theirs), fmt.Sprintf("%d MB, %d MB", peak(r.ours), peak(r.theirs)), r.quality)
	}
	return b.String()
}

func line(b *strings.Builder, cells ...any) {
	for _, cell := range cells {
		fmt.Fprint(b, "| ", cell, " ")
	}
	b.WriteString("|\n")
}

func each[T any](turns []turn, value func(turn) T) (values []T) {
	for _, t := range turns {
		values = append(values, value(t))
	}
	return values
}

func median(x []float64) float64 {
	x = slices.Sorted(slices.Values(x))
	return (x[(len(x)-1)/2] + x[len(x)/2]) / 2
}

func seconds(x float64) string {
	if x < 0.1 {
		return fmt.Sprintf("%.3f s", x)
	}
	return fmt.Sprintf("%.2f s", x)
}

func times(turns []turn) []float64 { return each(turns, func(t turn) float64 { return t.seconds }) }

func ratios(theirs, ours []float64) []float64 {
	return floats.DivTo(make([]float64, len(ours)), theirs, ours)
}

// ratio gives the median and range of the rounds' own ratios.
func ratio(theirs, ours []float64) string {
	ratios := ratios(theirs, ours)
	if len(ratios) == 1 {
		return fmt.Sprintf("%.2f (once)", ratios[0])
	}
	return fmt.Sprintf("%.2f (%.2f–%.2f)", median(ratios), slices.Min(ratios), slices.Max(ratios))
}
