package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/store"
)

// A Rating is what a user thinks of a dialog or of an answer.
type Rating struct {
	User  string          // whose dialog it is
	Value json.RawMessage // any JSON, usually a number
	// DialogID or AnswerID says what is rated.
	DialogID, AnswerID string
}

// Rate appends a rating to the list "ratings" among the attributes of a dialog or an answer. It waits for the
// user's earlier turns. An id that is unknown, or is another user's, is a [store.ErrNotFound].
func (p *Pipeline) Rate(ctx context.Context, r Rating) error {
	err := p.check(Request{User: r.User})
	if err == nil && ((r.DialogID == "") == (r.AnswerID == "") || !json.Valid(r.Value)) {
		err = fmt.Errorf("%w: a rating needs a value, and the id of either a dialog or an answer", ErrInvalid)
	}
	if err == nil {
		err = p.admit(r.User)
	}
	if err != nil {
		return err
	}
	defer p.release(r.User)
	ctx, cancel := context.WithTimeoutCause(ctx, p.opts.TimeLimit, p.late)
	defer cancel()
	request := store.Request{User: r.User, Dialog: cmp.Or(r.DialogID, chat.ShortID(r.AnswerID))}
	if r.AnswerID != "" {
		request.Window = All
	}
	return p.opts.Store.Update(ctx, request, func(s store.Snapshot) (change *store.Change, err error) {
		if s.Dialog == nil {
			return nil, store.ErrNotFound
		}
		d := *s.Dialog
		if r.AnswerID == "" {
			return &store.Change{Dialog: &d}, r.addTo(&d.Attributes)
		}
		place, _ := strconv.ParseUint(r.AnswerID[len(request.Dialog):], 16, 31) // the comparison below finds any fault
		number := int(place / 2)
		if number >= d.Turns || utteranceID(d.ID, 2*number+1) != r.AnswerID {
			return nil, store.ErrNotFound
		}
		return &store.Change{Dialog: &d, Turns: []int{number}}, reviseAnswer(&d, number, func(a *chat.Answer) error { return r.addTo(&a.Attributes) })
	})
}

func (r Rating) addTo(attributes *chat.Object) error {
	ratings, err := chat.Get[[]json.RawMessage](*attributes, "ratings")
	if err != nil {
		return err
	}
	entry, err := json.Marshal(struct {
		Value json.RawMessage   `json:"rating"`
		User  string            `json:"user_external_id"`
		Time  map[string]string `json:"datetime"`
	}{r.Value, r.User, map[string]string{"$date": now().Format("2006-01-02T15:04:05.000Z")}})
	if err == nil {
		*attributes, err = chat.Set(*attributes, "ratings", append(ratings, entry))
	}
	return err
}
