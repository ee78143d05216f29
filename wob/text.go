package wob

import (
	"cmp"
	"fmt"
	"strings"
)

// Text returns the observation in a compact form for a language model: the instruction, the numbered fields,
// and a line for each element that says or does something, with its ref, centre and size. Mere containers are
// left out. All that comes from the page is quoted, so it cannot pass for a line of its own.
func (o Observation) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "instruction: %q\n", o.Utterance)
	for i, f := range o.Fields {
		fmt.Fprintf(&b, "field %d: %q = %q\n", i, f.Key, f.Value)
	}
	if o.URL != "" {
		fmt.Fprintf(&b, "url: %q\n", o.URL)
	}
	if o.Error != "" {
		fmt.Fprintf(&b, "error: %q\n", o.Error)
	}
	if o.Held {
		fmt.Fprintf(&b, "button held at %.0f,%.0f\n", o.Pointer.X, o.Pointer.Y)
	}
	depth := map[int]int{}
	for _, e := range o.Elements {
		depth[e.Ref] = depth[e.Parent]
		if e.Leaf || e.Role != "" || e.Tag == "label" || e.Tag == "a" || e.Tag == "button" || e.Tag == "select" {
			b.WriteString(strings.Repeat(" ", depth[e.Ref]))
			o.describe(&b, e)
			depth[e.Ref]++
		}
	}
	return b.String()
}

func (o Observation) describe(b *strings.Builder, e Element) {
	if e.Ref > 0 {
		fmt.Fprintf(b, "[%d] %s", e.Ref, cmp.Or(e.Role, e.Tag))
	} else {
		b.WriteString("text")
	}
	if e.Text != "" {
		fmt.Fprintf(b, " %q", e.Text)
	}
	quoted := func(name, value string) {
		if value != "" {
			fmt.Fprintf(b, " %s=%q", name, value)
		}
	}
	if e.Name != e.Text {
		quoted("name", e.Name)
	}
	quoted("value", e.Value)
	if len(e.Options) > 0 {
		fmt.Fprintf(b, " options=%q", e.Options)
	}
	if e.Text == "" && e.Name == "" {
		quoted("id", e.ID)
		quoted("class", e.Classes)
		if c := e.Background; c.A > 0 && c != (Color{255, 255, 255, 255}) {
			fmt.Fprintf(b, " color=#%02x%02x%02x", c.R, c.G, c.B)
		}
	}
	center := e.Box.Center()
	fmt.Fprintf(b, " at %.0f,%.0f %.0fx%.0f", center.X, center.Y, e.Box.Width, e.Box.Height)
	if e.Focused {
		b.WriteString(" focused")
	}
	if e.Disabled {
		b.WriteString(" disabled")
	}
	if o.View != (Box{}) && !o.View.Contains(center) {
		b.WriteString(" out-of-view")
	}
	b.WriteByte('\n')
}
