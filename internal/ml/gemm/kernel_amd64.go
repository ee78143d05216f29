//go:build !purego

package gemm

import "golang.org/x/sys/cpu"

const (
	tileRows, tileCols = 4, 16
	panelDepth         = 192 // a panel of b, and the lines of a transposed a, stay in the first-level cache
)

// Fastest returns the best kernel for this processor.
func Fastest() Kernel {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		return tiled
	}
	return Portable
}

// addTile adds the product of 4 rows of a and 16 columns of b to c. Strides count elements, and depth is at least 1.
//
//go:noescape
func addTile(c *float32, cRow int, a *float32, aRow, aCol int, b *float32, bRow, depth int)

func tiled(c, a, b Matrix) {
	if !hasWork(c, a, b) {
		return
	}
	var packed [panelDepth * tileCols]float32
	aRow, aCol := a.strides()
	for k := 0; k < a.Cols; k += panelDepth {
		depth := min(panelDepth, a.Cols-k)
		for j := 0; j < c.Cols; j += tileCols {
			width := min(tileCols, c.Cols-j)
			panel, panelRow := &b.Data[k*b.Cols+j], b.Cols
			if b.Transposed || width < tileCols {
				pack(packed[:], b, k, j, depth, width)
				panel, panelRow = &packed[0], tileCols
			}
			for i := 0; i < c.Rows; {
				from := &a.Data[i*aRow+k*aCol]
				rows, step := tileRows, aRow
				if c.Rows-i < tileRows {
					rows, step = 1, 0 // one row four times over, so as to read nothing past the end
				}
				if rows == tileRows && width == tileCols {
					addTile(&c.Data[i*c.Cols+j], c.Cols, from, step, aCol, panel, panelRow, depth)
				} else {
					var edge [tileRows * tileCols]float32
					addTile(&edge[0], tileCols, from, step, aCol, panel, panelRow, depth)
					for r := range rows {
						for x, v := range edge[r*tileCols:][:width] {
							c.Data[(i+r)*c.Cols+j+x] += v
						}
					}
				}
				i += rows
			}
		}
	}
}

// pack copies a block of b into rows of tileCols. What lies past width is left over, and its products are dropped.
func pack(panel []float32, b Matrix, top, left, depth, width int) {
	row, col := b.strides()
	for k := range depth {
		for x := range width {
			panel[k*tileCols+x] = b.Data[(top+k)*row+(left+x)*col]
		}
	}
}
