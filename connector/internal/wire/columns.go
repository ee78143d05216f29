package wire

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// columns are a task by convention: lists of equal length, with a place for each sample.
type columns map[string][]json.RawMessage

// columnsOf returns a width of 0 for a task of any other shape.
func columnsOf(task json.RawMessage) (c columns, width int) {
	if json.Unmarshal(task, &c) != nil {
		return nil, 0
	}
	for _, column := range c {
		if len(column) == 0 || width != 0 && len(column) != width {
			return nil, 0
		}
		width = len(column)
	}
	return c, width
}

// Split returns a task for each sample, or the task itself if it has no columns.
func Split(task json.RawMessage) []json.RawMessage {
	c, width := columnsOf(task)
	if width < 2 {
		return []json.RawMessage{task}
	}
	samples := make([]json.RawMessage, width)
	for i := range samples {
		sample := make(columns, len(c))
		for key, column := range c {
			sample[key] = column[i : i+1]
		}
		samples[i], _ = Encode(sample) // it was JSON before
	}
	return samples
}

type group struct {
	places  []int
	first   json.RawMessage
	columns columns // nil for a task that must go alone
}

// A Sender sends a single task, or several that are joined, and returns their results.
type Sender func(task json.RawMessage, single bool) ([]json.RawMessage, error)

// CallJoined sends the inputs in as few requests as keeps their results apart. It returns an output
// and an error for each.
func CallJoined[In, Out any](ins []In, send Sender) ([]Out, []error) {
	outs, errs := make([]Out, len(ins)), make([]error, len(ins))
	var groups []*group
	for i, in := range ins {
		task, err := Encode(in)
		if errs[i] = err; err == nil {
			groups = join(groups, i, task, len(ins) > 1)
		}
	}
	for _, g := range groups {
		results, err := g.send(send)
		for k, i := range g.places {
			if errs[i] = err; err == nil {
				outs[i], errs[i] = Decode[Out](results[k])
			}
		}
	}
	return outs, errs
}

func join(groups []*group, place int, task json.RawMessage, others bool) []*group {
	own := &group{places: []int{place}, first: task}
	if others {
		if c, width := columnsOf(task); width == 1 {
			own.columns = c
		}
	}
	at := slices.IndexFunc(groups, func(g *group) bool {
		return own.columns != nil && maps.EqualFunc(g.columns, own.columns, func(_, _ []json.RawMessage) bool { return true })
	})
	if at < 0 {
		return append(groups, own)
	}
	g := groups[at]
	g.places = append(g.places, place)
	for key, column := range own.columns {
		g.columns[key] = append(g.columns[key], column...)
	}
	return groups
}

func (g *group) send(send Sender) ([]json.RawMessage, error) {
	task := g.first
	if len(g.places) > 1 {
		task, _ = Encode(g.columns) // it was JSON before
	}
	results, err := send(task, len(g.places) == 1)
	// A task that goes alone may have several samples, and then takes the first result.
	if err == nil && (len(results) == 0 || len(g.places) > 1 && len(results) != len(g.places)) {
		err = fmt.Errorf("a batch of %d got %d results", len(g.places), len(results))
	}
	return results, err
}
