// Package vec does float32 arithmetic on the rows of matrices, and finds
// nearest neighbours by cosine.
//
// Each kernel is written in assembly for amd64 with AVX2 and FMA, and again in
// Go. Every such amd64 gives the same bits, because AVX-512 is used only where
// lanes never mix. The hottest are also written for arm64's NEON. The Go twins
// agree with both to rounding error.
package vec

import "math"

// Lanes is the number of values that the kernels take at a step. Their vectors
// must have a length that is a positive multiple of it.
const Lanes = 8

// WideLanes is the number of values in a cache line, and in an AVX-512 register.
const WideLanes = 2 * Lanes

// Padded rounds n up to a multiple of [Lanes].
func Padded(n int) int { return (n + Lanes - 1) / Lanes * Lanes }

// Matrix is a dense matrix whose rows are padded with zeros for the kernels.
type Matrix struct {
	Rows, Cols int
	Data       []float32 // row after row, each Padded(Cols) long
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, cols int) Matrix {
	return Matrix{Rows: rows, Cols: cols, Data: Allocate(rows * Padded(cols))}
}

// MatrixOf copies the listed rows of values, whose rows have no padding.
func MatrixOf(values []float32, cols int, rows []int) Matrix {
	m := NewMatrix(len(rows), cols)
	for i, row := range rows {
		copy(m.Row(i), values[row*cols:][:cols])
	}
	return m
}

// AllRows lists the rows from 0 to n.
func AllRows(n int) []int {
	rows := make([]int, n)
	for i := range rows {
		rows[i] = i
	}
	return rows
}

// Row returns row i with its padding.
func (m Matrix) Row(i int) []float32 {
	stride := Padded(m.Cols)
	return m.Data[i*stride:][:stride:stride]
}

// Slice returns rows from to to of m, which share its data.
func (m Matrix) Slice(from, to int) Matrix {
	stride := Padded(m.Cols)
	return Matrix{Rows: to - from, Cols: m.Cols, Data: m.Data[from*stride : to*stride]}
}

// Narrow returns the first columns of m in m's own memory. The rest must be zero.
func (m Matrix) Narrow(cols int) Matrix {
	narrow := Matrix{Rows: m.Rows, Cols: cols, Data: m.Data[:m.Rows*Padded(cols)]}
	for i := range m.Rows {
		copy(narrow.Row(i), m.Row(i))
	}
	return narrow
}

// Values returns row i without its padding.
func (m Matrix) Values(i int) []float32 { return m.Row(i)[:m.Cols] }

// Normalise scales x to unit length. A zero vector stays as it is.
func Normalise(x []float32) {
	var squares float64
	for _, v := range x {
		squares += float64(v) * float64(v)
	}
	if squares > 0 {
		Scale(x, float32(1/math.Sqrt(squares)))
	}
}

// Scale multiplies x, which may have any length, by a.
func Scale(x []float32, a float32) {
	for i := range x {
		x[i] *= a
	}
}
