package qawob

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/dialogkit/dialogkit/wob"
)

// A Target describes an element by what it says and what stands around it, so that it is found again when
// refs, ids, order or markup have changed.
type Target struct {
	URL     string `json:"url"`
	Text    string `json:"text"`
	Tag     string `json:"tag"`
	ID      string `json:"id,omitempty"`
	Heading string `json:"heading,omitempty"` // the last one before it
	Label   string `json:"label,omitempty"`   // the text just before it
	Row     string `json:"row,omitempty"`     // the first text of the smallest ancestor that says more than it does
	Column  int    `json:"column,omitempty"`  // its place among its siblings
	Header  string `json:"header,omitempty"`  // of its column, in a table
	Path    string `json:"path,omitempty"`    // its ancestors' tags
}

// An outline is an observation's elements with their surroundings.
type outline struct {
	wob.Observation
	parent  []int    // an index, or -1
	content []string // all the text within an element
	first   []string // the first of it
	targets []Target
	rowText []string // all the text of a target's row
}

func outlineOf(o wob.Observation) outline {
	n := len(o.Elements)
	l := outline{o, make([]int, n), make([]string, n), make([]string, n), make([]Target, n), make([]string, n)}
	index := map[int]int{}
	for i, e := range o.Elements {
		l.parent[i] = index[e.Parent] - 1
		index[e.Ref] = i + 1
	}
	parts := make([][]string, n)
	for i, e := range slices.Backward(o.Elements) {
		if own := ownText(e); own != "" {
			parts[i], l.first[i] = []string{own}, own
		}
		slices.Reverse(parts[i])
		l.content[i] = strings.Join(parts[i], " ")
		if p := l.parent[i]; p >= 0 && l.content[i] != "" {
			parts[p], l.first[p] = append(parts[p], l.content[i]), l.first[i]
		}
	}
	var heading, label string
	siblings, headers := map[int]int{}, map[int]string{}
	for i, e := range o.Elements {
		t := Target{URL: o.URL, Text: l.content[i], Tag: e.Tag, ID: e.ID, Heading: heading, Label: label, Column: siblings[e.Parent]}
		siblings[e.Parent]++
		if p := l.parent[i]; p >= 0 {
			t.Path, t.Row, t.Header, l.rowText[i] = l.targets[p].Path+"/"+l.targets[p].Tag, l.first[p], l.targets[p].Header, l.content[p]
			if l.content[p] == t.Text {
				t.Row, l.rowText[i] = l.targets[p].Row, l.rowText[p]
			}
		}
		switch e.Role {
		case "table", "grid":
			clear(headers)
		case "columnheader":
			headers[t.Column] = t.Text
		case "cell", "gridcell":
			t.Header = headers[t.Column]
		}
		if l.targets[i] = t; e.Role == "heading" || e.Tag == "caption" {
			heading = t.Text
		}
		if own := ownText(e); own != "" {
			label = own
		}
	}
	return l
}

func ownText(e wob.Element) string {
	for _, text := range []string{e.Text, e.Value, e.Name} {
		if e.Leaf && text != "" {
			return text
		}
	}
	return ""
}

func (l outline) indexOf(ref int) int {
	return slices.IndexFunc(l.Elements, func(e wob.Element) bool { return e.Ref == ref })
}

// A place is where a question's value shows around an element: what ties the element to this question and no other.
type place string

const (
	inRow     place = "row"
	inHeading place = "heading"
	inPage    place = "page" // in the URL or in a control
	nowhere   place = "nowhere"
)

func (l outline) shows(i int, value string, where place) bool {
	switch where {
	case inRow:
		return hasWords(l.rowText[i], value)
	case inHeading:
		return hasWords(l.targets[i].Heading, value)
	case inPage:
		address, _ := url.QueryUnescape(l.URL) // a malformed one shows nothing
		return hasWords(address, value) || slices.ContainsFunc(l.Elements, func(e wob.Element) bool { return hasWords(e.Value, value) })
	}
	return true
}

func words(text string) string {
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ") + " "
}

func hasWords(text, value string) bool { return strings.Contains(words(text), words(value)) }

// mark describes the element with that index as the answer to q.
func (l outline) mark(q Question, i int) Answer {
	a := Answer{Question: q, Target: l.targets[i]}
	for _, f := range q.Fields {
		places := []place{inHeading, inRow, inPage, nowhere}
		a.Shown = append(a.Shown, string(places[slices.IndexFunc(places, func(where place) bool { return l.shows(i, f.Value, where) })]))
	}
	return a
}

// Find returns the element of an observation that is the answer.
//
// It must be on a page with the marked path, have the marked text, and have the question's values around it
// where they were; of several such, the one whose surroundings are most alike wins. Where the text has changed, as
// a live price does, the element must be at the same URL with the same surroundings.
func (a Answer) Find(o wob.Observation) (wob.Element, bool) {
	if i := a.locate(outlineOf(o)); i >= 0 {
		return o.Elements[i], true
	}
	return wob.Element{}, false
}

func (a Answer) locate(l outline) (best int) {
	want := a.Target
	wantURL, errWant := url.Parse(want.URL)
	gotURL, errGot := url.Parse(l.URL)
	if errWant != nil || errGot != nil || wantURL.Path != gotURL.Path {
		return -1
	}
	sameQuery := wantURL.Query().Encode() == gotURL.Query().Encode()
	best, bestScore := -1, -1
	for i, got := range l.targets {
		samePage := sameQuery && got.Heading == want.Heading
		mayChange := samePage && got.Tag == want.Tag && !slices.Contains(a.Shown, string(nowhere))
		samePlace := mayChange && want.standsWhere(got)
		recognised := got.Text == want.Text || samePlace || mayChange && want.ID != "" && got.ID == want.ID
		if l.Elements[i].Ref < 0 || !recognised || !a.tiedTo(l, i, samePage) {
			continue
		}
		score := 0
		for _, clue := range []struct {
			same   bool
			weight int
		}{
			// The place outweighs the text: yesterday's price may stand in the next cell today.
			{samePlace, 10}, {got.Text == want.Text, 6}, {got.Header == want.Header, 4}, {got.Row == want.Row, 4}, {got.Label == want.Label, 3}, {got.Heading == want.Heading, 3},
			{got.ID == want.ID, 2}, {got.Tag == want.Tag, 2}, {got.Column == want.Column, 1}, {got.Path == want.Path, 1},
		} {
			if clue.same {
				score += clue.weight
			}
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// standsWhere reports whether two elements are in the same row, and under the same header or after the same label.
func (t Target) standsWhere(other Target) bool {
	switch {
	case t.Row != other.Row || t.Path != other.Path || t.Header != other.Header:
		return false
	case t.Header != "":
		return true
	}
	// The label of a later cell is a value, which may have changed too.
	return t.Column == other.Column && (t.Label == other.Label || t.Column > 1 && t.Tag == "td")
}

func (a Answer) tiedTo(l outline, i int, samePage bool) bool {
	for n, where := range a.Shown {
		// A heading such as "From A to B" has both values also when they are swapped.
		swapped := place(where) == inHeading && len(a.Shown) > 1 && l.targets[i].Heading != a.Target.Heading
		if swapped || place(where) == nowhere && !samePage || !l.shows(i, a.Fields[n].Value, place(where)) {
			return false
		}
	}
	return true
}

// clickedBy reports whether a click on the element with that ref is one on the answer: on it, on a part of it,
// or on a wrapper that says no more.
func (a Answer) clickedBy(l outline, ref int) bool {
	answer, clicked := a.locate(l), l.indexOf(ref)
	if answer < 0 || clicked < 0 {
		return false
	}
	within := func(inner, outer int) bool {
		for inner > outer {
			inner = l.parent[inner]
		}
		return inner == outer
	}
	return within(clicked, answer) || within(answer, clicked) && l.content[answer] == l.content[clicked] && l.content[answer] != ""
}

// saidBy reports whether a text is the answer's: as the page shows it, or on another page as it was marked.
// Letter case, spacing and a full stop at the end do not count.
func (a Answer) saidBy(l outline, text string) bool {
	want := a.Target.Text
	if i := a.locate(l); i >= 0 {
		want = l.content[i]
	}
	plain := func(s string) string { return strings.TrimSuffix(strings.Join(strings.Fields(s), ""), ".") }
	return want != "" && strings.EqualFold(plain(text), plain(want))
}
