package main

import (
	"context"
	"iter"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// slip is a State that embeds no ready-made one.
type slip struct {
	Size, Locker ontology.Value
	Sending      bool
}

func (s *slip) field(key ontology.Key) *ontology.Value {
	switch key {
	case size{}.Key():
		return &s.Size
	case locker{}.Key():
		return &s.Locker
	}
	return new(ontology.Value)
}

func (s slip) Value(key ontology.Key) ontology.Value { return *s.field(key) }

func (s slip) All() iter.Seq2[ontology.Key, ontology.Value] {
	return dialog.Frame{}.With(size{}.Key(), s.Size).With(locker{}.Key(), s.Locker).All()
}

func (s slip) Summary() dialog.Summary {
	if s.Sending {
		return dialog.Summary{Intents: map[string]string{"depot": "send"}}
	}
	return dialog.Summary{}
}

// clerk is a tracker. It takes each word that a slot accepts, and then the user's informs.
type clerk struct{}

func (clerk) Start() slip { return slip{} }

func (clerk) Update(_ context.Context, s slip, t dialog.Turn) (slip, error) {
	if t.Speaker != dialog.User {
		return s, nil
	}
	for word := range strings.FieldsFuncSeq(t.Text, func(r rune) bool { return strings.ContainsRune(" ,.?!", r) }) {
		for _, slot := range (depot{}).Slots() {
			if v := ontology.Of(word); slot.Check(v) == nil {
				*s.field(slot.Key()), s.Sending = v, true
			}
		}
	}
	for arg := range t.Actions.Args(dialog.ActInform) {
		*s.field(arg.Key), s.Sending = arg.Value, true
	}
	return s, nil
}
