package demo

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"maps"
	"slices"

	"github.com/dialogkit/dialogkit/wob"
)

// arrow is the pointer: # is its outline, and . its inside.
var arrow = []string{"#", "##", "#.#", "#..#", "#...#", "#....#", "#.....#", "#......#", "#...#####", "#..#", "#.#", "##"}

var (
	pressed  = color.RGBA{255, 0, 200, 255}
	wonColor = color.RGBA{0, 170, 0, 255}
	notWon   = color.RGBA{220, 0, 0, 255}
)

// WriteGIF draws an episode as an animation. The pointer glides to each action's place, and is coloured
// while the button is down. The last picture has a green border after a success, and otherwise a red one.
func WriteGIF(w io.Writer, e Episode) error {
	if len(e.Steps) == 0 || slices.ContainsFunc(e.Steps, func(s Step) bool { return s.Observation.Screenshot == nil }) {
		return errors.New("an animation needs an episode with steps and screenshots")
	}
	var film gif.GIF
	var pointer wob.Point
	var background *image.Paletted
	add := func(at wob.Point, down bool, hundredths int) {
		film.Image, film.Delay = append(film.Image, withPointer(background, at, down)), append(film.Delay, hundredths)
	}
	glide := func(to wob.Point, down bool) {
		for i := 0.0; i < 5 && to != pointer; i++ {
			add(wob.Point{X: pointer.X + (to.X-pointer.X)*i/5, Y: pointer.Y + (to.Y-pointer.Y)*i/5}, down, 6)
		}
		pointer = to
	}
	for _, step := range e.Steps {
		a, seen := step.Action, step.Observation
		background = paletted(seen.Screenshot)
		down := seen.Held
		if element, ok := seen.Element(a.Ref); ok {
			glide(element.Box.Center(), down)
			down = true
		} else if a.Kind.Points() {
			glide(a.At, down)
			down = down || a.Kind != wob.KindMove && a.Kind != wob.KindScrollUp && a.Kind != wob.KindScrollDown && a.Kind != wob.KindScrollAt
		}
		if a.Kind == wob.KindDrag {
			glide(a.To, true)
		}
		add(pointer, down, 35)
	}
	if e.Final.Screenshot != nil {
		background = paletted(e.Final.Screenshot)
	}
	add(pointer, false, 150)
	border, last := notWon, film.Image[len(film.Image)-1]
	if e.Summary().Success() {
		border = wonColor
	}
	for y := range last.Rect.Dy() {
		for x := range last.Rect.Dx() {
			if !image.Pt(x, y).In(last.Rect.Inset(3)) {
				last.Set(x, y, border)
			}
		}
	}
	return gif.EncodeAll(w, &film)
}

// paletted keeps a picture's most frequent colours, which on a page are nearly all that it has.
func paletted(picture image.Image) *image.Paletted {
	bounds := picture.Bounds()
	counts := map[color.RGBA]int{}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			r, g, b, _ := picture.At(x, y).RGBA()
			counts[color.RGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), 255}]++
		}
	}
	palette := color.Palette{color.Black, color.White, pressed, wonColor, notWon}
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	}) {
		if len(palette) < 256 {
			palette = append(palette, c)
		}
	}
	result := image.NewPaletted(image.Rectangle{Max: bounds.Size()}, palette)
	draw.Draw(result, result.Rect, picture, bounds.Min, draw.Src)
	return result
}

func withPointer(background *image.Paletted, at wob.Point, down bool) *image.Paletted {
	frame := *background
	frame.Pix = slices.Clone(background.Pix)
	colors := map[rune]color.Color{'#': color.Black, '.': color.White}
	if down {
		colors['.'] = pressed
	}
	for y, row := range arrow {
		for x, mark := range row {
			frame.Set(int(at.X)+x, int(at.Y)+y, colors[mark])
		}
	}
	return &frame
}
