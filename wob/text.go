package wob

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Text returns the observation in a compact form for a language model: the instruction, the numbered fields, any tabs
// and dialog box, and a line for each element that says or does something. That line starts, after an indent that shows
// nesting, with [REF] ROLE "NAME", and ends with the element's centre, size and states. An element without a name has
// its text there. All that comes from the page is quoted, so it cannot pass for a line of its own.
func (o Observation) Text() string {
	var b strings.Builder
	o.writeHead(&b)
	// What the listed ancestors of an element hand down.
	type context struct {
		depth int
		name  string
	}
	contexts := map[int]context{}
	for _, e := range o.Elements {
		c := contexts[e.Parent]
		if e.isListed(c.name) {
			b.WriteString(strings.Repeat(" ", c.depth))
			o.describe(&b, e)
			c.depth++
			if slices.Contains(saidByName, e.Role) {
				c.name = e.Name
			}
		}
		contexts[e.Ref] = c
	}
	return b.String()
}

func (o Observation) writeHead(b *strings.Builder) {
	fmt.Fprintf(b, "instruction: %q\n", o.Utterance)
	for i, f := range o.Fields {
		fmt.Fprintf(b, "field %d: %q = %q\n", i, f.Key, f.Value)
	}
	if o.URL != "" {
		fmt.Fprintf(b, "url: %q\n", o.URL)
	}
	for i, tab := range o.Tabs {
		fmt.Fprintf(b, "tab %d: %q %q", i, tab.Title, tab.URL)
		writeMark(b, "active", tab.Active)
		b.WriteByte('\n')
	}
	if o.Error != "" {
		fmt.Fprintf(b, "error: %q\n", o.Error)
	}
	if d := o.Dialog; d.Kind != "" {
		fmt.Fprintf(b, "dialog: %s %q", d.Kind, d.Message)
		writeQuoted(b, "default", d.Default)
		b.WriteString(", which waits for accept() or dismiss()\n")
	}
	if o.Held {
		fmt.Fprintf(b, "button held at %.0f,%.0f\n", o.Pointer.X, o.Pointer.Y)
	}
}

var (
	// The name of an element with one of these roles says all that its plain parts do.
	saidByName = []string{"button", "link", "heading", "tab", "option", "menuitem", "checkbox", "radio", "switch", "image"}
	// The text of an element with one of these roles is its value.
	editable = []string{"textbox", "searchbox", "combobox", "spinbutton"}
	// An element with one of these roles has no meaning but that of what it holds.
	plain = []string{"", "generic", "paragraph", "rowgroup", "strong", "emphasis", "code", "graphics-symbol"}
)

// isListed leaves out mere containers, specks, and what the name of the control around an element has said.
func (e Element) isListed(around string) bool {
	isBlank := e.Leaf && e.Text == "" && e.Name == "" && !strings.HasPrefix(e.Tag, "input")
	switch {
	case isBlank && (e.Role == "paragraph" || e.Role != "" && min(e.Box.Width, e.Box.Height) <= 1):
		return false
	case e.Role == "" && slices.Contains([]string{"label", "a", "button", "select"}, e.Tag):
		return true // MiniWoB's DOM view has no roles
	case !slices.Contains(plain, e.Role) && e.Role != "image":
		return true
	case around != "" && strings.Contains(around, cmp.Or(e.Name, e.Text)):
		return false
	}
	return e.Name != "" || e.States != nil || e.Image != "" || e.Leaf
}

func (o Observation) describe(b *strings.Builder, e Element) {
	if e.Ref > 0 {
		fmt.Fprintf(b, "[%d] %s", e.Ref, cmp.Or(e.Role, e.Tag))
	} else {
		b.WriteString("text")
	}
	text, value := e.Text, e.Value
	if slices.Contains(editable, e.Role) {
		text, value = "", cmp.Or(value, text)
	}
	name := cmp.Or(e.Name, text)
	if name != "" {
		fmt.Fprintf(b, " %q", name)
	}
	if !strings.Contains(name, text) {
		writeQuoted(b, "text", text)
	}
	// A button's value is its name, and a ticked box says that it is checked.
	if !e.Is(Checked) && (e.Role != "button" || value != name) {
		writeQuoted(b, "value", value)
	}
	if len(e.Options) > 0 {
		fmt.Fprintf(b, " options=%q", e.Options)
	}
	writeQuoted(b, "href", e.Link)
	if kind, ok := strings.CutPrefix(e.Tag, "input_"); ok && e.Role != "" && !slices.Contains([]string{"text", "submit", e.Role}, kind) {
		writeQuoted(b, "type", kind)
	}
	if name == "" {
		e.writeLooks(b)
	}
	center := e.Box.Center()
	fmt.Fprintf(b, " at %d,%d %.0fx%.0f", int(math.RoundToEven(center.X)), int(math.RoundToEven(center.Y)), e.Box.Width, e.Box.Height)
	for _, state := range e.States {
		b.WriteString(" " + string(state))
	}
	writeMark(b, "focused", e.Focused)
	writeMark(b, "disabled", e.Disabled)
	writeMark(b, "covered", e.Covered)
	writeMark(b, "out-of-view", o.View != (Box{}) && !o.View.Contains(center))
	b.WriteByte('\n')
}

// writeLooks tells an element that says nothing from its like.
func (e Element) writeLooks(b *strings.Builder) {
	if e.Role != "" && slices.Contains(plain, e.Role) && e.Tag != "div" && e.Tag != "span" {
		writeQuoted(b, "tag", e.Tag)
	}
	writeQuoted(b, "id", e.ID)
	writeQuoted(b, "image", e.Image)
	if e.Role == "" {
		writeQuoted(b, "class", e.Classes) // the DOM view knows no picture's name
	}
	if c := e.Background; c.A > 0 && c != (Color{255, 255, 255, 255}) {
		fmt.Fprintf(b, " color=#%02x%02x%02x", c.R, c.G, c.B)
	}
}

func writeQuoted(b *strings.Builder, name, value string) {
	if value != "" {
		fmt.Fprintf(b, " %s=%q", name, value)
	}
}

func writeMark(b *strings.Builder, mark string, holds bool) {
	if holds {
		b.WriteString(" " + mark)
	}
}
