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
	"github.com/dialogkit/dialogkit/connector/internal/wire"
	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
)

const maxPage = 10_000

// owner identifies the caller for the user whose dialog it is. Only those who are let in learn that a
// dialog is unknown.
func (s *server) owner(r *http.Request, id string) (caller, error) {
	d, err := s.pipeline.Store().Dialog(r.Context(), id, 0)
	if err != nil {
		_, denied := s.identify(r, "")
		return caller{}, cmp.Or(denied, err)
	}
	return s.identify(r, d.Human.ExternalID)
}

func (s *server) getDialog(w http.ResponseWriter, r *http.Request) error {
	id := strings.ToLower(r.PathValue("id"))
	c, err := s.owner(r, id)
	var found []view
	if err == nil {
		found, err = s.views(r.Context(), c, func(d *chat.Dialog) bool { return chat.ShortID(d.ID) == chat.ShortID(id) })
	}
	switch {
	case err == nil && len(found) > 0:
		wire.Reply(w, found[0])
	case err != nil && !errors.Is(err, store.ErrNotFound):
	case strings.Trim(id, "0123456789abcdef") != "":
		return refusal{http.StatusBadRequest, "dialog id should be 24-character hex string or 34-char hex string for dialog_id"}
	default:
		return refusal{http.StatusNotFound, fmt.Sprintf("dialog with id %s does not exist", id)}
	}
	return err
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
	c, err := s.identify(r, r.PathValue("user"))
	if err != nil {
		return err
	}
	all, err := s.views(r.Context(), c, func(*chat.Dialog) bool { return true })
	if err == nil {
		wire.Reply(w, all)
	}
	return err
}

func (s *server) deleteUser(w http.ResponseWriter, r *http.Request) error {
	c, err := s.identify(r, r.PathValue("user"))
	if err == nil {
		err = s.pipeline.Store().DeleteUser(r.Context(), c.user)
	}
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (s *server) rate(_ http.ResponseWriter, r *http.Request) error {
	body, err := s.readBody(r)
	if err != nil {
		return err
	}
	named, userErr := namedUser(body)
	rating := pipeline.Rating{Value: body["rating"]}
	if strings.HasSuffix(r.Pattern, "/dialog") {
		rating.DialogID, err = chat.Get[string](body, "dialog_id")
	} else {
		rating.AnswerID, err = chat.Get[string](body, "utt_id")
	}
	id := cmp.Or(rating.DialogID, chat.ShortID(rating.AnswerID))
	if id == "" || rating.Value == nil {
		err = cmp.Or(err, errors.New("a rating needs a value, and the id of a dialog or an answer"))
	}
	if err = cmp.Or(userErr, err); err != nil {
		_, denied := s.identify(r, named)
		return cmp.Or(denied, badRequest(err))
	}
	c, err := s.owner(r, id)
	if err == nil && named != "" && named != c.user {
		return refusal{http.StatusForbidden, "that is another user's"}
	}
	if err == nil {
		rating.User = c.user
		err = s.pipeline.Rate(r.Context(), rating)
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil // existing clients expect success also for an unknown id
	}
	return err
}
