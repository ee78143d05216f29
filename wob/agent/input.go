package agent

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/wob"
)

const (
	cellSize = 8 // in pixels
	shrink   = 2 // the screenshot is averaged over squares with this side
	colors   = 3
)

// The channels of the DOM's map.
const (
	textMatches = iota // the share of an element's words that the instruction has
	textDiffers
	textIsField
	valueMatches
	valueDiffers
	focused
	leaf
	held
	domChannels
)

// A grid cuts a view into the cells that the pointer can go to, numbered row by row.
type grid struct {
	view       image.Point
	rows, cols int
}

func newGrid(view image.Point) grid {
	return grid{view, (view.Y + cellSize - 1) / cellSize, (view.X + cellSize - 1) / cellSize}
}

func (g grid) cells() int { return g.rows * g.cols }

// center returns the middle of the part of a cell that is in view.
func (g grid) center(cell int) wob.Point {
	middle := func(i, end int) float64 { return float64(i*cellSize+min((i+1)*cellSize, end)) / 2 }
	return wob.Point{X: middle(cell%g.cols, g.view.X), Y: middle(cell/g.cols, g.view.Y)}
}

// cover visits the cells under a box, with the share of each that it covers.
func (g grid) cover(b wob.Box, visit func(cell int, share float32)) {
	left, right := max(b.Left/cellSize, 0), min((b.Left+b.Width)/cellSize, float64(g.cols))
	top, bottom := max(b.Top/cellSize, 0), min((b.Top+b.Height)/cellSize, float64(g.rows))
	for y := math.Floor(top); y < bottom && top < bottom; y++ {
		for x := math.Floor(left); x < right && left < right; x++ {
			visit(int(y)*g.cols+int(x), float32((min(x+1, right)-max(x, left))*(min(y+1, bottom)-max(y, top))))
		}
	}
}

// An input is what the network sees of an observation. Bytes keep many demonstrations small in memory.
type input struct {
	ink  []uint8 // how far each colour is from white, so that padding looks like an empty page
	dom  []uint8
	bags [][]uint16 // all that an ElementNet sees
}

func (g grid) encode(o wob.Observation) (input, error) {
	if o.Screenshot == nil {
		return input{}, errors.New("the observation has no screenshot: ask the environment for them, or use the model \"elements\", which needs none")
	}
	if size := o.Screenshot.Bounds().Size(); size != g.view {
		return input{}, fmt.Errorf("the screenshot has %dx%d pixels; the model expects %dx%d", size.X, size.Y, g.view.X, g.view.Y)
	}
	return input{ink: g.ink(o.Screenshot), dom: g.domMap(o)}, nil
}

func (g grid) ink(screenshot image.Image) []uint8 {
	rgba, ok := screenshot.(*image.RGBA)
	if !ok {
		rgba = image.NewRGBA(screenshot.Bounds())
		draw.Draw(rgba, rgba.Rect, screenshot, rgba.Rect.Min, draw.Src)
	}
	width := g.cols * cellSize / shrink
	ink := make([]uint8, g.rows*cellSize/shrink*width*colors)
	for y := range g.view.Y {
		from, to := rgba.Pix[y*rgba.Stride:], ink[y/shrink*width*colors:]
		for x := range g.view.X {
			pixel, sum := from[4*x:][:colors], to[x/shrink*colors:][:colors]
			sum[0] += ^pixel[0] / (shrink * shrink)
			sum[1] += ^pixel[1] / (shrink * shrink)
			sum[2] += ^pixel[2] / (shrink * shrink)
		}
	}
	return ink
}

func (g grid) domMap(o wob.Observation) []uint8 {
	dom, instruction := make([]uint8, g.cells()*domChannels), wordsOf(o.Utterance)
	for _, e := range o.Elements {
		if !e.Leaf {
			continue
		}
		var marks [domChannels]float32
		marks[textMatches], marks[textDiffers] = overlap(e.Text, instruction)
		marks[valueMatches], marks[valueDiffers] = overlap(e.Value, instruction)
		marks[leaf] = 1
		if e.Text != "" && fieldWith(o, e.Text) >= 0 {
			marks[textIsField] = 1
		}
		if e.Focused {
			marks[focused] = 1
		}
		g.cover(e.Box, func(cell int, share float32) {
			for channel, mark := range marks {
				at := &dom[cell*domChannels+channel]
				*at = max(*at, uint8(255*share*mark))
			}
		})
	}
	for i := held; o.Held && i < len(dom); i += domChannels {
		dom[i] = 255
	}
	return dom
}

func fieldWith(o wob.Observation, value string) int {
	return slices.IndexFunc(o.Fields, func(f wob.Field) bool { return f.Value == value })
}

func wordsOf(text string) []string {
	var all []string
	for _, token := range words.Split(nil, text) {
		if token.Class != words.Mark {
			all = append(all, token.Text)
		}
	}
	return all
}

// overlap returns the shares of a text's words that the instruction has and lacks.
func overlap(text string, instruction []string) (has, lacks float32) {
	all := wordsOf(text)
	for _, word := range all {
		if slices.Contains(instruction, word) {
			has += 1 / float32(len(all))
		} else {
			lacks += 1 / float32(len(all))
		}
	}
	return min(has, 1), min(lacks, 1)
}
