package dialog

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

const stateVersion = 1

type envelope[S any] struct {
	Version int `json:"version"`
	State   S   `json:"state"`
}

// MarshalState returns a state as JSON, in an envelope that names the format's version.
func MarshalState(st State) ([]byte, error) {
	if st == nil {
		return nil, errors.New("the state is nil")
	}
	return textio.Marshal(envelope[State]{stateVersion, st})
}

// UnmarshalState reads what [MarshalState] wrote, as a state for t, which may be erased.
// A field that t's state lacks is an error, since the state then belongs to another tracker.
func UnmarshalState[S State](t Tracker[S], data []byte) (S, error) {
	if inner, ok := t.(interface{ unmarshalState([]byte) (S, error) }); ok {
		return inner.unmarshalState(data)
	}
	var zero, st S
	var outer envelope[json.RawMessage]
	err := textio.DecodeJSON(textio.Record{Data: data, Line: 1}, textio.MaxDepth, &outer)
	if err == nil {
		err = textio.CheckVersion("state", outer.Version, stateVersion)
	}
	if err == nil && (outer.State == nil || string(outer.State) == "null") {
		err = errors.New(`the field "state" is missing`)
	}
	if err == nil {
		err = textio.Reword(textio.Strict(outer.State, &st))
	}
	if err != nil {
		return zero, fmt.Errorf("read a saved state: %w", err)
	}
	return st, nil
}
