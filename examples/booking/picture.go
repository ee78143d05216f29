package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const margin, padding, lineHeight, column = 20, 8, 19, 520

type canvas struct {
	*image.RGBA
	face font.Face
}

// draw writes the conversation, and beside it the form just before it was submitted.
func (b booking) draw(w io.Writer) error {
	if len(b.episode.Steps) == 0 {
		return errors.New("no picture, since " + b.failure)
	}
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 14, DPI: 72})
	if err != nil {
		return err
	}
	form := b.episode.Steps[len(b.episode.Steps)-1].Observation
	shot, left := form.Screenshot, column+2*margin
	c := canvas{image.NewRGBA(image.Rect(0, 0, left+shot.Bounds().Dx()+margin, 300*len(b.talk.Turns)+2*shot.Bounds().Dy())), face}
	draw.Draw(c, c.Rect, image.White, image.Point{}, draw.Src)

	blue, grey, amber := color.RGBA{219, 234, 254, 255}, color.RGBA{238, 238, 238, 255}, color.RGBA{254, 235, 200, 255}
	talkEnd := margin
	for _, t := range b.talk.Turns {
		text, fill := t.User, blue
		if t.Misheard {
			text, fill = text+" (misheard)", amber
		}
		talkEnd = c.bubble(text, fill, margin+column, talkEnd, -column*4/5)
		talkEnd = c.bubble(t.Bot, grey, margin, talkEnd, column*4/5)
	}
	formEnd := c.bubble(form.Utterance, grey, left, margin, shot.Bounds().Dx())
	frame := shot.Bounds().Sub(shot.Bounds().Min).Add(image.Pt(left, formEnd))
	draw.Draw(c, frame.Inset(-1), image.NewUniform(color.Gray{180}), image.Point{}, draw.Src)
	draw.Draw(c, frame, shot, shot.Bounds().Min, draw.Src)
	formEnd = c.bubble(fmt.Sprintf("Reward against the user's true goal: %.2f", b.episode.Summary().RawReward), blue, left, frame.Max.Y+padding, frame.Dx())
	return png.Encode(w, c.SubImage(image.Rect(0, 0, c.Rect.Dx(), max(talkEnd, formEnd)+margin)))
}

// bubble draws wrapped text from x, leftwards if the width is negative, and returns where the next one starts.
func (c canvas) bubble(text string, fill color.Color, x, y, width int) int {
	lines, widest := []string{""}, 0
	for word := range strings.FieldsSeq(text) {
		line := strings.TrimSpace(lines[len(lines)-1] + " " + word)
		if font.MeasureString(c.face, line).Ceil() > max(width, -width)-2*padding {
			lines, line = append(lines, ""), word
		}
		lines[len(lines)-1], widest = line, max(widest, font.MeasureString(c.face, line).Ceil())
	}
	if width < 0 {
		x -= widest + 2*padding
	}
	box := image.Rect(x, y, x+widest+2*padding, y+len(lines)*lineHeight+padding)
	draw.Draw(c, box, image.NewUniform(fill), image.Point{}, draw.Src)
	for i, line := range lines {
		(&font.Drawer{Dst: c, Src: image.Black, Face: c.face, Dot: fixed.P(x+padding, y+(i+1)*lineHeight-1)}).DrawString(line)
	}
	return box.Max.Y + padding
}
