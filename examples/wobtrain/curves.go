package main

import (
	"image/color"
	"io"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/dialogkit/dialogkit/wob/agent"
)

// drawCurves writes a PNG of cloning's loss beside A3C's share of successes, or of the one that there was.
func drawCurves(w io.Writer, task string, h agent.History) error {
	var losses, successes plotter.XYs
	for i, loss := range h.Losses {
		losses = append(losses, plotter.XY{X: float64(i + 1), Y: float64(loss)})
	}
	for _, e := range h.Episodes {
		point := plotter.XY{X: float64(e.Step)}
		if e.Success {
			point.Y = 100
		}
		successes = append(successes, point)
	}
	var plots []*plot.Plot
	for _, c := range []curve{{"cloning", "updates", "loss", 0, losses}, {"A3C", "steps", "success while exploring, %", 100, successes}} {
		if len(c.points) > 0 {
			p, err := c.plot(task)
			if err != nil {
				return err
			}
			plots = append(plots, p)
		}
	}
	canvas := vgimg.New(vg.Length(max(len(plots), 1))*11*vg.Centimeter, 7*vg.Centimeter)
	tiles := draw.Tiles{Rows: 1, Cols: len(plots), PadX: vg.Centimeter, PadRight: vg.Centimeter / 2}
	for i, p := range plots {
		p.Draw(tiles.At(draw.New(canvas), i, 0))
	}
	_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	return err
}

type curve struct {
	title, x, y string
	top         float64 // that the y axis reaches at least
	points      plotter.XYs
}

func (c curve) plot(task string) (*plot.Plot, error) {
	line, err := plotter.NewLine(averaged(c.points, 20))
	if err != nil {
		return nil, err
	}
	line.Color, line.Width = color.RGBA{R: 0x22, G: 0x66, B: 0xee, A: 0xff}, vg.Points(1.5)
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = task+": "+c.title, c.x, c.y
	p.X.Min, p.Y.Min, p.Y.Max = 0, 0, c.top
	p.Add(plotter.NewGrid(), line)
	return p, nil
}

// averaged cuts the x axis into n even stretches, and returns the mean of each that has points.
func averaged(points plotter.XYs, n int) (means plotter.XYs) {
	last := points[len(points)-1].X
	stretch := func(p plotter.XY) float64 { return math.Ceil(p.X * float64(n) / last) }
	var sum plotter.XY
	count := 0.0
	for i, p := range points {
		sum.X, sum.Y, count = sum.X+p.X, sum.Y+p.Y, count+1
		if i+1 == len(points) || stretch(points[i+1]) != stretch(p) {
			means, sum, count = append(means, plotter.XY{X: sum.X / count, Y: sum.Y / count}), plotter.XY{}, 0
		}
	}
	return means
}
