package pipeline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// An Effect says what a service's reply does to the dialog. The functions here that return a [Change] are
// effects, and are DeepPavlov's state manager methods. To reshape a reply, write a function that calls one.
// An error fails the task.
type Effect[Out any] func(Out) (Change, error)

// A Change is applied whole or not at all, and never while another is. The zero Change does nothing.
type Change struct {
	apply    func(*draft, origin) error
	selected []string
}

// And returns the change that makes c and then other.
func (c Change) And(other Change) Change {
	both := Change{c.apply, slices.Concat(c.selected, other.selected)}
	if c.apply == nil {
		both.apply = other.apply
	} else if other.apply != nil {
		both.apply = func(d *draft, from origin) error {
			if err := c.apply(d, from); err != nil {
				return err
			}
			return other.apply(d, from)
		}
	}
	return both
}

// Ignore leaves the dialog alone.
func Ignore[T any](T) (Change, error) { return Change{}, nil }

// Select skips each service that waits directly for this one, unless its label is listed. An empty list skips nothing.
func Select(labels []string) (Change, error) { return Change{selected: labels}, nil }

func withJSON[T any](v T, apply func(*draft, origin, json.RawMessage) error) (Change, error) {
	data, err := textio.Marshal(v)
	return Change{apply: func(d *draft, from origin) error { return apply(d, from, data) }}, err
}

// AddAnnotation annotates the message, or the answer once there is one, under the service's label.
func AddAnnotation[T any](v T) (Change, error) { return withJSON(v, (*draft).annotate) }

// AddPreviousAnnotation annotates the utterance before that one, which is usually the last turn's answer.
func AddPreviousAnnotation[T any](v T) (Change, error) { return withJSON(v, (*draft).annotatePrevious) }

// AddAnnotationAndResetHuman is [AddAnnotation]. In a dialog's first turn it also drops the human's
// attributes, but for disliked_skills and those named pending_…, which record what must not be done twice.
func AddAnnotationAndResetHuman[T any](v T) (Change, error) {
	return withJSON(v, func(d *draft, from origin, data json.RawMessage) error {
		if d.Turns == 0 && d.Answer == nil {
			human, kept := d.Human, d.Human.Attributes["disliked_skills"]
			if kept == nil {
				kept = json.RawMessage("[]")
			}
			human.Attributes = chat.Object{"disliked_skills": kept}
			for key, value := range d.Human.Attributes {
				if strings.HasPrefix(key, "pending_") {
					human.Attributes[key] = value
				}
			}
			d.setHuman(human)
		}
		return d.annotate(from, data)
	})
}

// AddHypotheses proposes answers. They stand in the order of the services, whichever replies first.
func AddHypotheses(hypotheses []chat.Hypothesis) (Change, error) {
	for i, h := range hypotheses {
		if err := h.Check(); err != nil {
			return Change{}, fmt.Errorf("hypothesis %d: %w", i, err)
		}
	}
	return Change{apply: func(d *draft, from origin) error { return d.propose(from, hypotheses) }}, nil
}

// AddHypothesis proposes one answer.
func AddHypothesis(h chat.Hypothesis) (Change, error) { return AddHypotheses([]chat.Hypothesis{h}) }

// AddHypothesisAnnotation annotates the hypothesis that has the task's place, as with [EachHypothesis].
func AddHypothesisAnnotation[T any](v T) (Change, error) {
	return withJSON(v, func(d *draft, from origin, data json.RawMessage) error {
		if from.task >= len(from.saw) {
			return fmt.Errorf("there is no hypothesis for task %d to annotate", from.task)
		}
		d.annotateHypotheses(from.label, from.saw[from.task:from.task+1], []json.RawMessage{data})
		return nil
	})
}

// AddHypothesisAnnotations annotates each hypothesis that the service saw. If their numbers differ, each gets {}.
func AddHypothesisAnnotations[T any](values []T) (c Change, err error) {
	encoded := make([]json.RawMessage, len(values))
	for i := 0; i < len(values) && err == nil; i++ {
		encoded[i], err = textio.Marshal(values[i])
	}
	return Change{apply: func(d *draft, from origin) error {
		switch {
		case d.Answer != nil:
		case len(encoded) == len(from.saw):
			d.annotateHypotheses(from.label, from.saw, encoded)
		default:
			d.annotateHypotheses(from.label, from.saw, slices.Repeat([]json.RawMessage{[]byte("{}")}, len(from.saw)))
		}
		return nil
	}}, err
}

// SetText rewords the message, or the answer once there is one.
func SetText(text string) (Change, error) {
	return Change{apply: func(d *draft, _ origin) error {
		if d.Answer != nil {
			d.editAnswer().Text = text
		} else {
			d.editMessage().Text = text
		}
		return nil
	}}, nil
}

// UpdateAttributes merges the HumanAttributes and BotAttributes of h into the human and the bot.
// The keys persona, profile and attributes replace those fields, and a key of the human's profile goes there.
func UpdateAttributes(h chat.Hypothesis) (Change, error) {
	return Change{apply: func(d *draft, _ origin) error { return d.merge(h) }}, h.Check()
}

// AddAnswer makes h the turn's answer, in the place of any other, and merges its attributes as [UpdateAttributes] does.
func AddAnswer(h chat.Hypothesis) (Change, error) {
	if !h.HasText() || !h.HasConfidence() {
		return Change{}, errors.New("an answer needs a text and a confidence")
	}
	return Change{apply: func(d *draft, from origin) error {
		err := d.merge(h)
		d.answer(chat.Answer{Text: h.Text, Skill: cmp.Or(h.Skill, from.label), Confidence: h.Confidence, Annotations: h.Annotations, Attributes: h.Attributes})
		return err
	}}, h.Check()
}

// AddLastChance answers with the text and annotations of h, at confidence 0, unless the turn has an answer.
func AddLastChance(h chat.Hypothesis) (Change, error) { return lastChance(h, false) }

// OverwriteLastChance is [AddLastChance] that also replaces those fields of an answer.
func OverwriteLastChance(h chat.Hypothesis) (Change, error) { return lastChance(h, true) }

func lastChance(h chat.Hypothesis, overwrite bool) (Change, error) {
	if !h.HasText() {
		return Change{}, errors.New("an answer needs a text")
	}
	return Change{apply: func(d *draft, from origin) error {
		if d.Answer == nil || overwrite {
			d.answer(chat.Answer{Text: h.Text, Skill: from.label, Annotations: h.Annotations, Attributes: cmp.Or(d.Answer, &chat.Answer{}).Attributes})
		}
		return nil
	}}, h.Check()
}

// AddFailure answers with a text at confidence 0, in the place of any other answer.
func AddFailure(text string) (Change, error) {
	return Change{apply: func(d *draft, from origin) error {
		d.answer(chat.Answer{Text: text, Skill: from.label})
		return nil
	}}, nil
}
