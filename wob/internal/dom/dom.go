// Package dom reads a page's elements: a script describes them as MiniWoB's tree, and Flatten decodes that.
package dom

import (
	_ "embed"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/dialogkit/dialogkit/wob"
)

// Script declares the JavaScript class TreeReader.
//
//go:embed tree.js
var Script string

// Flatten lists a tree's elements, parents first. An element that holds only lines of text takes them as its own.
func Flatten(root *fastjson.Value) ([]wob.Element, error) {
	if root == nil || root.Type() == fastjson.TypeNull {
		return nil, nil
	}
	return flatten(make([]wob.Element, 0, 16), root, 0)
}

func flatten(into []wob.Element, node *fastjson.Value, parent int) (_ []wob.Element, err error) {
	text := func(key string) string { return strings.ToValidUTF8(string(node.GetStringBytes(key)), "\uFFFD") }
	e := wob.Element{
		Ref: node.GetInt("ref"), Parent: parent, Tag: strings.ToLower(text("tag")),
		Box:  wob.Box{Left: node.GetFloat64("left"), Top: node.GetFloat64("top"), Width: node.GetFloat64("width"), Height: node.GetFloat64("height")},
		Text: text("text"), Value: text("value"), ID: text("id"), Classes: text("classes"),
		Background: parseColor(text("bgColor")), Foreground: parseColor(text("fgColor")),
		Focused: node.GetBool("focused"), Tampered: node.GetBool("tampered"), Targeted: node.GetBool("recordingTarget"),
		Role: text("role"), Name: text("name"), Link: text("link"), Image: text("image"),
		Disabled: node.GetBool("disabled"), Covered: node.GetBool("covered"),
	}
	if e.Tag == "" {
		return nil, errors.New("an element has no tag")
	}
	// The parser takes NaN and Inf, which JSON cannot store again.
	if sum := e.Box.Left + e.Box.Top + e.Box.Width + e.Box.Height; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return nil, fmt.Errorf("element %d: its box is not of finite numbers", e.Ref)
	}
	if node.GetBool("value") {
		e.Value = "True"
	}
	if node.GetObject("classes") != nil {
		e.Classes = "SVG_CLASS"
	}
	for _, option := range node.GetArray("options") {
		e.Options = append(e.Options, string(option.GetStringBytes()))
	}
	for _, state := range node.GetArray("states") {
		e.States = append(e.States, wob.State(state.GetStringBytes()))
	}
	children := node.GetArray("children")
	if lines, only := textLines(children); only {
		e.Text, children = lines, nil
	}
	e.Leaf = len(children) == 0
	into = append(into, e)
	for _, child := range children {
		if into, err = flatten(into, child, e.Ref); err != nil {
			return nil, err
		}
	}
	return into, nil
}

func textLines(nodes []*fastjson.Value) (joined string, only bool) {
	var lines []string
	for _, node := range nodes {
		if string(node.GetStringBytes("tag")) != "t" {
			return "", false
		}
		lines = append(lines, string(node.GetStringBytes("text")))
	}
	return strings.Join(lines, " "), len(lines) > 0
}

// parseColor reads rgb(…) and rgba(…). Anything else is white, as in MiniWoB++.
func parseColor(css string) wob.Color {
	parts := [4]uint8{255, 255, 255, 255}
	if _, list, ok := strings.Cut(css, "("); ok && strings.HasPrefix(css, "rgb") {
		for i, scale := range [4]float64{1, 1, 1, 255} {
			var number string
			number, list, _ = strings.Cut(list, ",")
			if x, err := strconv.ParseFloat(strings.Trim(number, " )"), 64); err == nil {
				parts[i] = uint8(math.Round(min(max(x*scale, 0), 255)))
			}
		}
	}
	return wob.Color{R: parts[0], G: parts[1], B: parts[2], A: parts[3]}
}

// Parse reads what a script gave as JSON.stringify(value): the browser passes one string much faster than a tree.
// The value lasts until the parser is used again.
func Parse(parser *fastjson.Parser, quoted []byte) (*fastjson.Value, error) {
	outer, err := parser.ParseBytes(quoted)
	if err != nil {
		return nil, err
	}
	return parser.Parse(string(outer.GetStringBytes()))
}
