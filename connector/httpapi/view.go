package httpapi

import (
	"context"
	"fmt"

	"github.com/dialogkit/dialogkit/connector/chat"
	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/connector/store"
)

// A view is a dialog as a caller is shown it.
type view = mask.Masked[*chat.Dialog]

// views returns the wanted ones of a user's dialogs. All are read, since what one marks as sensitive is masked in each.
func (s *server) views(ctx context.Context, c caller, wanted func(*chat.Dialog) bool) ([]view, error) {
	views, secrets := []view{}, mask.Mask{}
	for d, err := range store.All(ctx, s.pipeline.Store(), store.Filter{User: c.user}) {
		if err != nil {
			return nil, err
		}
		secrets = append(secrets, mask.OfDialog(d)...)
		if !wanted(d) {
			continue
		}
		if c.role == endUser {
			if d, err = transcript(d); err != nil {
				return nil, err
			}
		}
		views = append(views, view{Value: d})
	}
	index := mask.New(secrets).Index()
	for i := range views {
		views[i].Index = index
	}
	return views, nil
}

// transcript keeps what the user has sent and been sent. What services noted, and answers that lost, are
// not theirs to see.
func transcript(d *chat.Dialog) (*chat.Dialog, error) {
	shown := *d
	shown.Human, shown.Bot = chat.Human{ID: d.Human.ID, ExternalID: d.Human.ExternalID}, chat.Bot{ID: d.Bot.ID}
	shown.Attributes, shown.History = nil, make([]chat.Exchange, len(d.History))
	for i, e := range d.History {
		m, a, err := e.Decode()
		if err != nil {
			return nil, fmt.Errorf("dialog %s, turn %d: %w", d.ID, i, err)
		}
		turn := chat.Dialog{
			Message: &chat.Message{ID: m.ID, Text: m.Text, Time: m.Time, Human: shown.Human, Attributes: m.Attributes},
			Answer:  &chat.Answer{ID: a.ID, Text: a.Text, OriginalText: a.Text, Time: a.Time, Bot: shown.Bot, Attributes: a.Attributes},
		}
		shown.History[i] = turn.Current()
	}
	return &shown, nil
}
