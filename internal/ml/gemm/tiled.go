package gemm

// panelDepth keeps a panel of b, and the lines of a transposed a, in the first-level cache.
const panelDepth = 192

func tiled(c, a, b Matrix) {
	if !hasWork(c, a, b) {
		return
	}
	var packed [panelDepth * PanelCols]float32
	var t tile
	t.aRow, t.aCol = a.strides()
	split := splitRows(c.Rows)
	for k := 0; k < a.Cols; k += panelDepth {
		t.depth = min(panelDepth, a.Cols-k)
		for j := 0; j < c.Cols; j += PanelCols {
			width := min(PanelCols, c.Cols-j)
			t.b, t.bRow = b.Data[k*b.Cols+j:], b.Cols
			if b.Transposed || width < PanelCols {
				pack(packed[:], b, k, j, t.depth, width)
				t.b, t.bRow = packed[:], PanelCols
			}
			t.ahead = t.b
			for i := range split.tiles {
				var row int
				row, t.rows = split.tile(i)
				t.a = a.Data[row*t.aRow+k*t.aCol:]
				addTo(c.Data[row*c.Cols+j:], c.Cols, width, t)
			}
		}
	}
}

// addTo adds the first width columns of a tile's product to c.
func addTo(c []float32, stride, width int, t tile) {
	if width == PanelCols {
		t.c, t.cRow, t.start, t.startRow = c, stride, c, stride
		t.run()
		return
	}
	var edge [tileRows * PanelCols]float32
	t.c, t.cRow, t.start, t.startRow = edge[:], PanelCols, edge[:], PanelCols
	t.run()
	for r := range t.rows {
		for x, v := range edge[r*PanelCols:][:width] {
			c[r*stride+x] += v
		}
	}
}

// pack copies a block of b into rows of PanelCols. What lies past width is left over, and its products are dropped.
func pack(panel []float32, b Matrix, top, left, depth, width int) {
	row, col := b.strides()
	for k := range depth {
		for x := range width {
			panel[k*PanelCols+x] = b.Data[(top+k)*row+(left+x)*col]
		}
	}
}
