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

// AddProduct adds a·b to m.
func (m Matrix) AddProduct(a Matrix, b Packed) { m.product(a, b, false, nil) }

// SetProduct sets m to a·b, and adds to each row a padded bias unless that is nil.
func (m Matrix) SetProduct(a Matrix, b Packed, bias []float32) { m.product(a, b, true, bias) }

func (m Matrix) product(a Matrix, b Packed, replace bool, bias []float32) {
	if a.Rows != m.Rows || a.Cols < b.rows || b.cols > m.Cols || replace && b.rows == 0 {
		panic("vec: the shapes of a product differ")
	}
	var zeros [BlockCols]float32
	for row := 0; row < m.Rows; row += bandRows {
		to := min(row+bandRows, m.Rows)
		band, left := m.Slice(row, to), a.Slice(row, to)
		for k := 0; k < b.rows; k += blockDepth {
			for col := 0; col < b.cols; col += BlockCols {
				p := panel{col: col, cols: min(Padded(b.cols)-col, BlockCols)}
				p.data = b.data[col*b.depth+k*BlockCols:][:min(blockDepth, b.rows-k)*BlockCols]
				if replace && k == 0 {
					p.start = zeros[:]
					if bias != nil {
						p.start = bias[col:][:p.cols]
					}
				}
				band.addPanel(left.Data[k:], Padded(a.Cols), 1, &p)
			}
		}
	}
}

// AddTransposedProduct adds aᵀ·b to the columns of m from from to to. Each
// bound is a multiple of [BlockCols] or the width of m.
func (m Matrix) AddTransposedProduct(a, b Matrix, from, to int) {
	m.AddTransposedPart(a, b, Part{Rows: [2]int{0, m.Rows}, Cols: [2]int{from, to}}, nil)
}

// Part is a range of rows and a range of columns, each without its end.
type Part struct{ Rows, Cols [2]int }

// AddTransposedPart is [Matrix.AddTransposedProduct] for some rows too. Unless
// sums is nil, it adds to it those columns of each row of b, as for the
// gradient of a bias.
func (m Matrix) AddTransposedPart(a, b Matrix, part Part, sums []float32) {
	if a.Cols != m.Rows || a.Rows != b.Rows || b.Cols != m.Cols || part.Cols[0]%BlockCols != 0 || part.Cols[1] > m.Cols {
		panic("vec: the shapes of a product differ")
	}
	var space [blockDepth*BlockCols + WideLanes]float32
	var sum [BlockCols]float32
	band := m.Slice(part.Rows[0], part.Rows[1])
	for k := 0; k < a.Rows; k += blockDepth {
		end := min(k+blockDepth, a.Rows)
		for col := part.Cols[0]; col < part.Cols[1]; col += BlockCols {
			p := panel{col: col, cols: min(Padded(m.Cols)-col, BlockCols), data: aligned(space[:])[:(end-k)*BlockCols]}
			kept := sums[min(col, len(sums)):]
			copy(sum[:], kept)
			packPanel(p.data, b.Slice(k, end), col, &sum)
			copy(kept, sum[:])
			band.addPanel(a.Slice(k, end).Data[part.Rows[0]:], 1, Padded(a.Cols), &p)
		}
	}
}

// panel is some rows of a right factor, in the columns from col on.
type panel struct {
	col, cols int
	data      []float32
	start     []float32 // if not nil, what replaces each row of the result first
}

// block says where the rows of a block are. One with too few rows repeats its
// last, so that the kernel stores the same sums twice.
type block struct {
	rows, cols       int
	step             int            // from one term of the left factor to the next
	left, sum, start [BlockRows]int // offsets of the rows
}

func (b *block) setRows(rows, leftStride, sumStride, startStride int) {
	b.rows = rows
	for i := range BlockRows {
		row := min(i, rows-1)
		b.left[i], b.sum[i], b.start[i] = row*leftStride, row*sumStride, row*startStride
	}
}

// addPanel adds left·p to m. Entry (i, k) of the left factor is
// left[i*leftStride+k*step].
func (m Matrix) addPanel(left []float32, leftStride, step int, p *panel) {
	if m.Rows == 0 {
		return
	}
	stride := Padded(m.Cols)
	_, _ = m.Data[:m.Rows*stride], left[(m.Rows-1)*leftStride+(len(p.data)/BlockCols-1)*step] // for the assembly
	b := block{cols: p.cols, step: step}
	for row := 0; row < m.Rows; row += BlockRows {
		sum, start, startStride := m.Data[row*stride+p.col:], p.start, 0
		if start == nil {
			start, startStride = sum, stride
		}
		if rows := min(BlockRows, m.Rows-row); rows != b.rows {
			b.setRows(rows, leftStride, stride, startStride)
		}
		addBlock(&b, sum, start, left[row*leftStride:], p.data)
	}
}

func addBlockGo(b *block, sum, start, left, panel []float32) {
	for i := range b.rows {
		row := sum[b.sum[i]:][:b.cols]
		copy(row, start[b.start[i]:])
		for k := range len(panel) / BlockCols {
			addScaledGo(row, left[b.left[i]+k*b.step], panel[k*BlockCols:])
		}
	}
}
