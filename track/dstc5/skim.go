package dstc5

import (
	"sync"

	"github.com/valyala/fastjson"
)

// Reading logs and labels with encoding/json takes half of the scorer's time. So the main task's files
// are skimmed with fastjson first. At anything unexpected they are left to encoding/json, which
// explains the fault.

type skimmable interface {
	skim(*skimmer, *fastjson.Value)
}

type skimmer struct {
	texts outputReader
	odd   bool
}

var parsers = sync.Pool{New: func() any { return new(fastjson.Parser) }}

func skimFile[U any](data []byte) (file sessionFile[U], ok bool) {
	if _, can := any(new(U)).(skimmable); !can {
		return file, false
	}
	parser := parsers.Get().(*fastjson.Parser)
	defer parsers.Put(parser)
	root, err := parser.ParseBytes(data)
	if err != nil {
		return file, false
	}
	s := &skimmer{texts: outputReader{}}
	utterances, err := listAt(root, "utterances")
	file = sessionFile[U]{ID: s.number(root, "session_id"), Utterances: make([]U, len(utterances))}
	if root.Exists("lang") {
		file.Lang = s.text(root.Get("lang"))
	}
	for i, v := range utterances {
		any(&file.Utterances[i]).(skimmable).skim(s, v)
	}
	return file, err == nil && !s.odd
}

func (s *skimmer) expect(v *fastjson.Value, want fastjson.Type) *fastjson.Value {
	s.odd = s.odd || v == nil || v.Type() != want
	return v
}

func (s *skimmer) text(v *fastjson.Value) string {
	return s.texts.text(s.expect(v, fastjson.TypeString))
}

func (s *skimmer) number(v *fastjson.Value, key string) *int {
	n, err := numberAt(v, key)
	s.odd = s.odd || err != nil
	return &n
}

func (u *loggedUtterance) skim(s *skimmer, v *fastjson.Value) {
	u.Index, u.Speaker, u.Transcript = s.number(v, "utter_index"), s.text(v.Get("speaker")), new(s.text(v.Get("transcript")))
	u.Segment.Topic, u.Segment.BIO = s.text(v.Get("segment_info", "topic")), s.text(v.Get("segment_info", "target_bio"))
}

func (l *mainLabel) skim(s *skimmer, v *fastjson.Value) {
	l.Index = s.number(v, "utter_index")
	if !v.Exists("frame_label") {
		return
	}
	l.Frame = map[string][]string{}
	s.expect(v.Get("frame_label"), fastjson.TypeObject).GetObject().Visit(func(slot []byte, list *fastjson.Value) {
		values := make([]string, len(s.expect(list, fastjson.TypeArray).GetArray()))
		for i, value := range list.GetArray() {
			values[i] = s.text(value)
		}
		l.Frame[s.texts.intern(slot)] = values
	})
}
