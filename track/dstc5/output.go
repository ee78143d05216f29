package dstc5

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

// An Output is what a system made of a dataset: the track file.
type Output struct {
	Dataset  string  `json:"dataset"`
	WallTime float64 `json:"-"`                   // in seconds; NaN if the file has none
	Task     Task    `json:"task_type,omitempty"` // empty for the main task
	Role     Role    `json:"role_type,omitempty"`

	Sessions []SessionOutput `json:"sessions"`

	wallText string // as the file has it, unless that is a float
}

// A SessionOutput has an answer for each utterance, or in a pilot task for each of the role's.
type SessionOutput struct {
	ID      int      `json:"session_id"`
	Answers []Answer `json:"utterances"`
}

// An Answer has the fields of its task. The others are nil.
type Answer struct {
	Index     int                 `json:"utter_index"`
	Frame     map[string][]string `json:"frame_label,omitzero"`
	Acts      []SpeechAct         `json:"speech_act,omitzero"`
	Tagged    *string             `json:"semantic_tagged,omitempty"`
	Generated *string             `json:"generated,omitempty"`

	flaws *flaws
}

// flaws are those of a file's answer that the checker reports.
type flaws struct {
	mistyped map[string]string // by key: the type that it has
	actless  map[int]bool      // by place among the acts
}

func (a *Answer) flawed() *flaws {
	if a.flaws == nil {
		a.flaws = &flaws{map[string]string{}, map[int]bool{}}
	}
	return a.flaws
}

// Write writes the track file.
func (o *Output) Write(w io.Writer) error {
	if math.IsNaN(o.WallTime) || math.IsInf(o.WallTime, 0) {
		return errors.New("the wall time is not a finite number")
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		WallTime json.Number `json:"wall_time"`
		*Output
	}{json.Number(pointed(strconv.FormatFloat(o.WallTime, 'g', -1, 64))), o})
}

// pointed makes a number a float to Python.
func pointed(number string) string {
	if strings.ContainsAny(number, ".e") {
		return number
	}
	return number + ".0"
}

// ReadOutput reads a track file. It passes the faults that [Check] has a message for.
func ReadOutput(r io.Reader) (*Output, error) {
	data, err := textio.ReadAll(r, textio.MaxRecordBytes)
	if err = cmp.Or(err, textio.CheckDensity(data)); err != nil {
		return nil, textio.InFile(r, err)
	}
	// Track files run to tens of megabytes, which encoding/json reads several times as slowly.
	root, err := fastjson.ParseBytes(data)
	if err != nil {
		return nil, textio.InFile(r, errors.Join(textio.DecodeJSON(textio.Record{Data: data, Line: 1}, textio.MaxDepth, new(skipped)), errors.New("the track file cannot be read")))
	}
	o, err := outputReader{}.read(root)
	return o, textio.InFile(r, err)
}

// An outputReader keeps one copy of each string, since frames repeat.
type outputReader map[string]string

func (o outputReader) intern(text []byte) string {
	known, ok := o[string(text)]
	if !ok {
		known = string(text)
		o[known] = known
	}
	return known
}

// text returns a string, or else the JSON of whatever is there.
func (o outputReader) text(v *fastjson.Value) string {
	switch {
	case v == nil:
		return ""
	case v.Type() == fastjson.TypeString:
		return o.intern(v.GetStringBytes())
	}
	return v.String()
}

func listAt(v *fastjson.Value, key string) ([]*fastjson.Value, error) {
	if field := v.Get(key); field != nil && field.Type() == fastjson.TypeArray {
		return field.GetArray(), nil
	}
	return nil, fmt.Errorf("expected the field %q, with a list", key)
}

func numberAt(v *fastjson.Value, key string) (int, error) {
	if field := v.Get(key); field != nil {
		if x, err := field.Float64(); err == nil && x == float64(int32(x)) {
			return int(x), nil
		}
	}
	return 0, fmt.Errorf("expected the field %q, with a whole number", key)
}

func (o outputReader) read(root *fastjson.Value) (*Output, error) {
	out := &Output{Dataset: o.text(root.Get("dataset")), WallTime: math.NaN(), Task: Task(o.text(root.Get("task_type"))), Role: Role(o.text(root.Get("role_type")))}
	if wall := root.Get("wall_time"); wall != nil {
		seconds, err := wall.Float64()
		if out.wallText = wall.String(); err == nil {
			out.WallTime = seconds
		}
		if err == nil && strings.ContainsAny(out.wallText, ".eE") {
			out.wallText = ""
		}
	}
	sessions, err := listAt(root, "sessions")
	if err != nil {
		return nil, err
	}
	out.Sessions = make([]SessionOutput, len(sessions))
	for i, session := range sessions {
		id, idErr := numberAt(session, "session_id")
		answers, err := listAt(session, "utterances")
		if err = errors.Join(idErr, err); err != nil {
			return nil, fmt.Errorf("sessions[%d]: %w", i, err)
		}
		out.Sessions[i] = SessionOutput{id, make([]Answer, len(answers))}
		for k, v := range answers {
			a := &out.Sessions[i].Answers[k]
			if a.Index, err = numberAt(v, "utter_index"); err != nil {
				return nil, fmt.Errorf("dialog %d: utterances[%d]: %w", id, k, err)
			}
			if err = o.readAnswer(a, v); err != nil {
				return nil, inUtterance(id, a.Index, err)
			}
		}
	}
	return out, nil
}

func (o outputReader) strings(list []*fastjson.Value) []string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = o.text(item)
	}
	return texts
}

func (o outputReader) readAnswer(a *Answer, v *fastjson.Value) (err error) {
	typed := func(key string, want fastjson.Type) *fastjson.Value {
		field := v.Get(key)
		if field != nil && field.Type() != want {
			a.flawed().mistyped[key] = field.Type().String()
			return nil
		}
		return field
	}
	if frame := typed("frame_label", fastjson.TypeObject); frame != nil {
		a.Frame = make(map[string][]string, frame.GetObject().Len())
		frame.GetObject().Visit(func(slot []byte, values *fastjson.Value) {
			if a.Frame[o.intern(slot)] = o.strings(values.GetArray()); values.Type() != fastjson.TypeArray {
				err = fmt.Errorf("frame_label.%s: expected a list of values, found %.60s", slot, values)
			}
		})
	}
	if text := typed("semantic_tagged", fastjson.TypeString); text != nil {
		a.Tagged = new(o.text(text))
	}
	if text := typed("generated", fastjson.TypeString); text != nil {
		a.Generated = new(o.text(text))
	}
	if acts := typed("speech_act", fastjson.TypeArray); acts != nil {
		a.Acts = make([]SpeechAct, len(acts.GetArray()))
		for i, act := range acts.GetArray() {
			if a.Acts[i].Act = o.text(act.Get("act")); !act.Exists("act") {
				a.flawed().actless[i] = true
			}
			if attributes, missing := listAt(act, "attributes"); missing == nil {
				a.Acts[i].Attributes = o.strings(attributes)
			}
		}
	}
	return err
}
