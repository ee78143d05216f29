package httpapi

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/connector/internal/wire"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
)

const maxPage = 10_000

func (s *server) getDialog(w http.ResponseWriter, r *http.Request) error {
	id, owner := strings.ToLower(r.PathValue("id")), ""
	// The history is loaded only for those who may read it.
	d, err := s.pipeline.Store().Dialog(r.Context(), id, 0)
	if err == nil {
		owner = d.Human.ExternalID
	}
	if err = cmp.Or(s.authorize(r, owner), err); err == nil {
		d, err = s.pipeline.Store().Dialog(r.Context(), id, pipeline.All)
	}
	switch {
	case err == nil:
		wire.Reply(w, masked(d))
	case errors.Is(err, store.ErrNotFound) && strings.Trim(id, "0123456789abcdef") != "":
		return refusal{http.StatusBadRequest, "dialog id should be 24-character hex string or 34-char hex string for dialog_id"}
	case errors.Is(err, store.ErrNotFound):
		return refusal{http.StatusNotFound, fmt.Sprintf("dialog with id %s does not exist", id)}
	}
	return err
}

func masked(d *chat.Dialog) mask.Masked[*chat.Dialog] {
	return mask.Masked[*chat.Dialog]{Value: d, Mask: mask.OfDialog(d)}
}

func readFilter(query url.Values) (f store.Filter, err error) {
	if f.Offset, err = strconv.Atoi(cmp.Or(query.Get("offset"), "0")); err != nil || f.Offset < 0 || f.Offset > 1<<30 {
		return f, errors.New("offset should be a whole number from 0")
	}
	if f.Limit, err = strconv.Atoi(cmp.Or(query.Get("limit"), "100")); err != nil || f.Limit < 1 || f.Limit > maxPage {
		return f, fmt.Errorf("limit should be a whole number from 1 to %d", maxPage)
	}
	if query.Has("_active") {
		active, err := strconv.ParseBool(query.Get("_active"))
		if f.Closed = new(!active); err != nil {
			return f, errors.New("_active should be 0 or 1")
		}
	}
	return f, nil
}

func (s *server) listDialogs(w http.ResponseWriter, r *http.Request) error {
	f, err := readFilter(r.URL.Query())
	if err != nil {
		return badRequest(err)
	}
	entries, err := s.pipeline.Store().List(r.Context(), f)
	if err != nil {
		return err
	}
	list := struct {
		IDs  []string `json:"dialog_ids"`
		Next *string  `json:"next"`
	}{IDs: make([]string, len(entries))}
	for i, entry := range entries {
		list.IDs[i] = entry.ID
	}
	if len(entries) == f.Limit {
		list.Next = new(fmt.Sprintf("?offset=%d&limit=%d", f.Offset+f.Limit, f.Limit))
		if f.Closed != nil {
			*list.Next += map[bool]string{false: "&_active=1", true: "&_active=0"}[*f.Closed]
		}
	}
	wire.Reply(w, list)
	return nil
}

func (s *server) getUser(w http.ResponseWriter, r *http.Request) error {
	if err := s.authorize(r, r.PathValue("user")); err != nil {
		return err
	}
	dialogs := []mask.Masked[*chat.Dialog]{}
	for d, err := range store.All(r.Context(), s.pipeline.Store(), store.Filter{User: r.PathValue("user")}) {
		if err != nil {
			return err
		}
		dialogs = append(dialogs, masked(d))
	}
	wire.Reply(w, dialogs)
	return nil
}

func (s *server) deleteUser(w http.ResponseWriter, r *http.Request) error {
	err := s.authorize(r, r.PathValue("user"))
	if err == nil {
		err = s.pipeline.Store().DeleteUser(r.Context(), r.PathValue("user"))
	}
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (s *server) rate(_ http.ResponseWriter, r *http.Request) error {
	body, user, err := s.readBody(r)
	if err != nil {
		return err
	}
	rating := pipeline.Rating{User: user, Value: body["rating"]}
	if strings.HasSuffix(r.Pattern, "/dialog") {
		rating.DialogID, err = chat.Get[string](body, "dialog_id")
	} else {
		rating.AnswerID, err = chat.Get[string](body, "utt_id")
	}
	if err != nil {
		return badRequest(err)
	}
	// Existing clients expect success also for an unknown id.
	if err = s.pipeline.Rate(r.Context(), rating); errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}
