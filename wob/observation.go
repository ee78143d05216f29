package wob

import (
	"encoding/hex"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
)

// An Observation is what an agent sees of a page.
type Observation struct {
	Utterance string  `json:"utterance,omitempty"` // the instruction
	Fields    []Field `json:"fields,omitempty"`    // its variable parts, in order
	// Elements are the page's visible elements, parents first. Covered and scrolled-away ones are included.
	Elements []Element `json:"elements,omitempty"`
	// Screenshot shows View, a pixel to a unit. It is nil unless the environment was asked for screenshots.
	Screenshot image.Image `json:"-"`
	View       Box         `json:"view,omitzero"` // where the pointer may go
	Pointer    Point       `json:"pointer,omitzero"`
	Held       bool        `json:"held,omitempty"`  // the mouse button is down
	URL        string      `json:"url,omitempty"`   // of an ordinary page; a MiniWoB task has none
	Error      string      `json:"error,omitempty"` // why the last action did nothing
	Tabs       []Tab       `json:"tabs,omitempty"`  // all that are open, if there are several
	// Dialog is the box that waits for [Accept] or [Dismiss]. While it does, the page is as it was last seen, and covered.
	Dialog Dialog `json:"dialog,omitzero"`
}

// A Tab is a tab or a pop-up window.
type Tab struct {
	Title  string `json:"title,omitempty"`
	URL    string `json:"url"`
	Active bool   `json:"active,omitempty"` // the observation shows it
}

// A Dialog is a dialog box of the browser. The zero Dialog means that none is open.
type Dialog struct {
	Kind    string `json:"kind"` // alert, confirm, prompt or beforeunload
	Message string `json:"message,omitempty"`
	Default string `json:"default,omitempty"` // what a prompt offers
}

// A Field is a named part of an instruction, such as the word to type.
type Field struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// An Element is a DOM element, or with the tag "t" one drawn line of text that stands beside elements.
type Element struct {
	// Ref names the element in actions, for as long as the episode and its page last.
	// That of a line of text is negative, and changes from one observation to the next.
	Ref    int    `json:"ref"`
	Parent int    `json:"parent,omitempty"` // 0 for the root
	Tag    string `json:"tag"`              // in lower case; an input adds its type, as in input_text
	Box    Box    `json:"box"`
	Text   string `json:"text,omitempty"`  // of a leaf
	Value  string `json:"value,omitempty"` // of a form control; "True" for a ticked box

	ID         string `json:"id,omitempty"`
	Classes    string `json:"classes,omitempty"`
	Background Color  `json:"background,omitzero"`
	Foreground Color  `json:"foreground,omitzero"`

	Leaf     bool `json:"leaf,omitempty"`
	Focused  bool `json:"focused,omitempty"`
	Tampered bool `json:"tampered,omitempty"` // it was clicked in this episode
	Targeted bool `json:"targeted,omitempty"` // in a MiniWoB++ demonstration, the event's target

	// MiniWoB's DOM view lacks the rest.
	Role     string   `json:"role,omitempty"` // as the browser computes it, in ARIA's terms: button, link, generic
	Name     string   `json:"name,omitempty"` // the accessible name, such as a control's label
	States   []State  `json:"states,omitempty"`
	Link     string   `json:"link,omitempty"`    // where a link leads
	Image    string   `json:"image,omitempty"`   // the file name of a picture or icon that has no name
	Options  []string `json:"options,omitempty"` // the labels that a dropdown offers
	Disabled bool     `json:"disabled,omitempty"`
	Covered  bool     `json:"covered,omitempty"` // something else lies over it, and would get a click
}

// A State is one that an element is in.
type State string

// The states, named as in ARIA.
const (
	Checked   State = "checked"
	Mixed     State = "mixed" // neither checked nor unchecked
	Selected  State = "selected"
	Pressed   State = "pressed"
	Current   State = "current"
	Expanded  State = "expanded"
	Collapsed State = "collapsed"
	Required  State = "required"
	Invalid   State = "invalid"
	ReadOnly  State = "readonly"
	Multiple  State = "multiselectable"
)

// Is reports whether the element is in that state.
func (e Element) Is(state State) bool { return slices.Contains(e.States, state) }

// Field returns the value of the first field with that key, or "".
func (o Observation) Field(key string) string {
	for _, f := range o.Fields {
		if f.Key == key {
			return f.Value
		}
	}
	return ""
}

// Find returns the first element that matches.
func (o Observation) Find(matches func(Element) bool) (Element, bool) {
	for _, e := range o.Elements {
		if matches(e) {
			return e, true
		}
	}
	return Element{}, false
}

// Element returns the element with that ref.
func (o Observation) Element(ref int) (Element, bool) {
	return o.Find(func(e Element) bool { return e.Ref == ref })
}

// A Point is a place in CSS pixels from the top left corner of the view.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// A Box is a rectangle in the units of a [Point].
type Box struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Center returns the middle of b.
func (b Box) Center() Point { return Point{b.Left + b.Width/2, b.Top + b.Height/2} }

// Contains reports whether p is in b or on its edge.
func (b Box) Contains(p Point) bool {
	return p.X >= b.Left && p.X <= b.Left+b.Width && p.Y >= b.Top && p.Y <= b.Top+b.Height
}

// A Color is a colour whose alpha is not multiplied in. As text it is #rrggbbaa.
type Color color.NRGBA

// RGBA implements [color.Color].
func (c Color) RGBA() (r, g, b, a uint32) { return color.NRGBA(c).RGBA() }

// MarshalText implements [encoding.TextMarshaler].
func (c Color) MarshalText() ([]byte, error) {
	return hex.AppendEncode([]byte{'#'}, []byte{c.R, c.G, c.B, c.A}), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *Color) UnmarshalText(text []byte) error {
	parts, err := hex.DecodeString(strings.TrimPrefix(string(text), "#"))
	if err != nil || len(parts) != 4 {
		return fmt.Errorf("colour %q: expected #rrggbbaa", text)
	}
	*c = Color{parts[0], parts[1], parts[2], parts[3]}
	return nil
}
