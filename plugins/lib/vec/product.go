package vec

// A product adds its terms to each entry in order, in one lane. So the bits
// depend neither on the width of the registers nor on how the work is divided.
// The blocking follows Goto and van de Geijn (2008).

const (
	// BlockRows and BlockCols are the shape of the block of a product that is
	// computed at once. Work is best divided at their multiples.
	BlockRows, BlockCols = 8, 32

	blockDepth = 256 // rows of a panel that stay in the L1 cache
	bandRows   = 256 // rows of the left factor that stay in the L2 cache
)

// Slice returns rows from to to of m, which share its data.
func (m Matrix) Slice(from, to int) Matrix {
	stride := Padded(m.Cols)
	return Matrix{Rows: to - from, Cols: m.Cols, Data: m.Data[from*stride : to*stride]}
}

// Packed is the right factor of a product, in panels of [BlockCols] columns.
type Packed struct {
	rows, cols int
	data       []float32
}

// PackedLen is how many values a packed matrix of this shape takes.
func PackedLen(rows, cols int) int { return rows * ((cols + BlockCols - 1) / BlockCols * BlockCols) }

// Pack copies m into space, which must hold [PackedLen] values.
func Pack(space []float32, m Matrix) Packed {
	for col := 0; col < m.Cols; col += BlockCols {
		packPanel(space[col*m.Rows:], m, col)
	}
	return Packed{m.Rows, m.Cols, space[:PackedLen(m.Rows, m.Cols)]}
}

func packPanel(panel []float32, m Matrix, col int) {
	stride := Padded(m.Cols)
	for i := range m.Rows {
		row, source := panel[i*BlockCols:][:BlockCols], m.Data[i*stride+col:(i+1)*stride]
		if len(source) < BlockCols {
			clear(row[copy(row, source):])
			continue
		}
		whole := [BlockCols]float32(source) // through a variable, the copy is inlined
		*(*[BlockCols]float32)(row) = whole
	}
}

// PackTransposed is [Pack] for the transpose of m.
func PackTransposed(space []float32, m Matrix) Packed {
	space = space[:PackedLen(m.Cols, m.Rows)]
	if partial := m.Rows % BlockCols; partial > 0 {
		clear(space[(m.Rows-partial)*m.Cols:])
	}
	column := func(i int) []float32 { return space[i/BlockCols*BlockCols*m.Cols+i%BlockCols:] }
	i := 0
	for ; i+4 <= m.Rows; i += 4 { // fewer passes over the panel
		to, a := column(i), m.Values(i)
		b, c, d := m.Row(i + 1)[:len(a)], m.Row(i + 2)[:len(a)], m.Row(i + 3)[:len(a)]
		for j := range a {
			four := (*[4]float32)(to[j*BlockCols:])
			four[0], four[1], four[2], four[3] = a[j], b[j], c[j], d[j]
		}
	}
	for ; i < m.Rows; i++ {
		to := column(i)
		for j, v := range m.Values(i) {
			to[j*BlockCols] = v
		}
	}
	return Packed{m.Cols, m.Rows, space}
}

// AddProduct adds a·b to m.
func (m Matrix) AddProduct(a Matrix, b Packed) {
	if a.Rows != m.Rows || a.Cols != b.rows || b.cols != m.Cols {
		panic("vec: the shapes of a product differ")
	}
	for row := 0; row < m.Rows; row += bandRows {
		to := min(row+bandRows, m.Rows)
		band, left := m.Slice(row, to), a.Slice(row, to)
		for k := 0; k < b.rows; k += blockDepth {
			for col := 0; col < m.Cols; col += BlockCols {
				panel := b.data[col*b.rows+k*BlockCols:][:min(blockDepth, b.rows-k)*BlockCols]
				band.addPanel(col, left.Data[k:], Padded(a.Cols), 1, panel)
			}
		}
	}
}

// AddTransposedProduct adds aᵀ·b to the columns of m from from to to. Each
// bound is a multiple of [BlockCols] or the width of m.
func (m Matrix) AddTransposedProduct(a, b Matrix, from, to int) {
	if a.Cols != m.Rows || a.Rows != b.Rows || b.Cols != m.Cols || from%BlockCols != 0 || to > m.Cols {
		panic("vec: the shapes of a product differ")
	}
	var space [blockDepth * BlockCols]float32
	for k := 0; k < a.Rows; k += blockDepth {
		end := min(k+blockDepth, a.Rows)
		panel := space[:(end-k)*BlockCols]
		for col := from; col < to; col += BlockCols {
			packPanel(panel, b.Slice(k, end), col)
			m.addPanel(col, a.Slice(k, end).Data, 1, Padded(a.Cols), panel)
		}
	}
}

// block says where the rows of a block are. One with too few rows repeats its
// last, so that the kernel stores the same sums twice.
type block struct {
	rows      int
	step      int            // from one term of the left factor to the next
	left, sum [BlockRows]int // offsets of the rows
}

func newBlock(rows, leftStride, step, sumStride int) block {
	b := block{rows: rows, step: step}
	for i := range BlockRows {
		b.left[i], b.sum[i] = min(i, rows-1)*leftStride, min(i, rows-1)*sumStride
	}
	return b
}

// addPanel adds left·panel to the columns of m that start at col. Entry (i, k)
// of the left factor is left[i*leftStride+k*step].
func (m Matrix) addPanel(col int, left []float32, leftStride, step int, panel []float32) {
	if m.Rows == 0 {
		return
	}
	stride := Padded(m.Cols)
	_, _ = m.Data[:m.Rows*stride], left[(m.Rows-1)*leftStride+(len(panel)/BlockCols-1)*step] // for the assembly
	width, sumStride := stride-col, stride
	if width < BlockCols {
		sumStride = BlockCols
	}
	var b block
	for row := 0; row < m.Rows; row += BlockRows {
		if rows := min(BlockRows, m.Rows-row); rows != b.rows {
			b = newBlock(rows, leftStride, step, sumStride)
		}
		sum := m.Data[row*stride+col:]
		if width >= BlockCols {
			addBlock(&b, sum, left[row*leftStride:], panel)
			continue
		}
		var edge [BlockRows * BlockCols]float32
		for i := range b.rows {
			copy(edge[i*BlockCols:], sum[i*stride:][:width])
		}
		addBlock(&b, edge[:], left[row*leftStride:], panel)
		for i := range b.rows {
			copy(sum[i*stride:][:width], edge[i*BlockCols:])
		}
	}
}

func addBlockGo(b *block, sum, left, panel []float32) {
	for i := range b.rows {
		for k := range len(panel) / BlockCols {
			addScaledGo(sum[b.sum[i]:][:BlockCols], left[b.left[i]+k*b.step], panel[k*BlockCols:])
		}
	}
}
