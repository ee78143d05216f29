package dstc5

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
)

// A Problem is a fault in a track file, in the words of the official checkers.
type Problem struct {
	Context string `json:"context"`
	Message string `json:"message"`
}

// Problems are all that a file has, in the checker's order.
type Problems []Problem

// Write prints them as the official checkers do.
func (ps Problems) Write(w io.Writer) error {
	text := []byte("Found no errors, trackfile is valid\n")
	if len(ps) > 0 {
		text = fmt.Appendf(nil, "Found %d errors:\n", len(ps))
	}
	for _, p := range ps {
		text = fmt.Appendf(text, "%s - %s\n", p.Context, p.Message)
	}
	_, err := w.Write(text)
	return err
}

type checker struct {
	*Ontology
	problems Problems
	context  string
}

func (c *checker) want(holds bool, message string, details ...string) bool {
	if !holds {
		c.problems = append(c.problems, Problem{strings.Join(append([]string{c.context}, details...), " "), message})
	}
	return holds
}

// Check lists what is wrong with an output for the dataset's task. It needs no labels. The error is
// for a fault that the official checker has no message for.
func Check(o *Ontology, d *Dataset, out *Output) (Problems, error) {
	if (d.Task == SLU || d.Task == SAP) && o.pilot.Acts.Categories == nil {
		return nil, errors.New(`the ontology lacks "pilot_tagsets"`)
	}
	c := checker{Ontology: o, context: "top level"}
	c.checkTop(d, out)
	for i, s := range d.Sessions[:min(len(d.Sessions), len(out.Sessions))] {
		utterances, answers := d.scored(s), out.Sessions[i].Answers
		c.context = fmt.Sprint(s.ID)
		if c.want(s.ID == out.Sessions[i].ID, "session-id does not match"); d.Task == Main {
			c.want(len(utterances) == len(answers), "number of utterances do not match")
		} else {
			c.want(len(utterances) == len(answers), "number of utterances spoken by "+string(d.Role)+" does not match")
		}
		for k, u := range utterances[:min(len(utterances), len(answers))] {
			c.context = fmt.Sprint(s.ID, " utterance ", u.Index)
			c.want(u.Index == answers[k].Index, "utter_index does not match", fmt.Sprint(answers[k].Index))
			if err := c.checkAnswer(d.Task, u, answers[k]); err != nil {
				return nil, inUtterance(s.ID, u.Index, err)
			}
		}
	}
	return c.problems, nil
}

func (c *checker) checkTop(d *Dataset, out *Output) {
	if c.want(len(d.Names) == 1, "tracker output should be over a single dataset"); c.want(out.Dataset != "", "trackfile should specify its dataset") {
		c.want(out.Dataset == d.Names[0], "datasets do not match")
	}
	c.want(len(out.Sessions) == len(d.Sessions), "number of sessions does not match")
	if c.want(!math.IsNaN(out.WallTime) || out.wallText != "", "wall_time should be included") && c.want(out.wallText == "", "wall_time must be a float") {
		c.want(out.WallTime > 0, "wall_time must be positive")
	}
	if d.Task == Main {
		return
	}
	if c.want(out.Task != "", "task_type should be specified") {
		c.want(out.Task == d.Task.filedAs(), "task_type does not match")
	}
	if c.want(out.Role != "", "role_type should be specified") {
		c.want(out.Role == d.Role, "role_type does not match")
	}
}

func (c *checker) checkAnswer(task Task, u Utterance, a Answer) error {
	flaws := cmp.Or(a.flaws, &flaws{})
	has := func(key string, present bool, kind string, details ...string) bool {
		return c.want(present || flaws.mistyped[key] != "", "no "+key+" key in utterance") && c.want(present, "a value for '"+key+"' key should be "+kind, details...)
	}
	switch {
	case task == Main && flaws.mistyped["frame_label"] != "" && u.BIO != "O":
		return fmt.Errorf("frame_label: expected an object, found %s", flaws.mistyped["frame_label"])
	case task == Main:
		c.want(a.Frame != nil || u.BIO == "O", "no frame_label key in utterance")
		return c.checkFrame(u, a.Frame)
	case task.filedAs() == SLG:
		has("generated", a.Generated != nil, "a string")
		return nil
	}
	has("speech_act", a.Acts != nil, "a list of objects")
	for i, act := range a.Acts {
		if c.want(!flaws.actless[i], "no act key in speech_act") {
			c.want(slices.Contains(c.pilot.Acts.Categories, act.Act), "do not recognise speech act category", act.Act)
		}
		c.want(act.Attributes != nil, "no attributes key in speech_act")
		for _, attribute := range act.Attributes {
			c.want(slices.Contains(c.pilot.Acts.Attributes, attribute), "do not recognise speech act attribute", attribute)
		}
	}
	if task == SLU && has("semantic_tagged", a.Tagged != nil, "a string", flaws.mistyped["semantic_tagged"]) {
		c.checkTagged(u.Transcript, *a.Tagged)
	}
	return nil
}

func (c *checker) checkFrame(u Utterance, frame map[string][]string) error {
	slots, tracked := c.topics[u.Topic]
	if !tracked && len(frame) > 0 {
		return fmt.Errorf("it has a frame, but the ontology lacks its topic %q", u.Topic)
	}
	for _, slot := range slices.Sorted(maps.Keys(frame)) {
		known, ok := slots[slot]
		if !c.want(ok, "do not recognise slot", slot) {
			continue
		}
		seen := make(map[string]bool, len(frame[slot]))
		for _, value := range frame[slot] {
			_, listed := slices.BinarySearch(known, value)
			c.want(listed, "do not recognise slot value", slot, value)
			c.want(!seen[value], "repeated value", slot, value)
			seen[value] = true
		}
	}
	return nil
}

func (c *checker) checkTagged(transcript, tagged string) {
	runs, err := parseTagged(tagged)
	if !c.want(err == nil, "do not parse the tagged utterance", tagged) {
		return
	}
	characters := charactersOf(runs, true)
	plain, _ := parseTagged(transcript) // one that does not parse matches nothing
	c.want(sameCharacters(characters, charactersOf(plain, false)), "raw utterance has changed", transcript, tagged)
	tidy := func(text string) string { return cmp.Or(strings.ToUpper(strings.TrimSpace(text)), none) }
	for _, char := range characters {
		if char.span == nil {
			continue
		}
		tag := tidy(char.span.tag)
		known, ok := c.pilot.Semantic[tag]
		if !c.want(ok, "do not recognise semantic category", tag) {
			continue
		}
		for _, raw := range slices.Sorted(maps.Keys(char.span.attributes)) {
			name, value := tidy(raw), tidy(char.span.attributes[raw])
			if values, ok := known[name]; ok {
				c.want(slices.Contains(values, value), "do not recognise semantic attribute value", tag, name, value)
			} else {
				c.want(value == none, "do not recognise semantic attribute type", tag, name)
			}
		}
	}
}
