package store_test

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/connector/store/storetest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { testenv.OK(t, storetest.Check(t.Context(), &store.Memory{}, nil)) })
}

// A faulty store changes what it is asked.
type faulty struct {
	store.Memory
	request func(*store.Request)
}

func (f *faulty) Update(ctx context.Context, r store.Request, change func(store.Snapshot) (*store.Change, error)) error {
	f.request(&r)
	return f.Memory.Update(ctx, r, change)
}

type hoarder struct{ store.Memory }

func (*hoarder) DeleteUser(context.Context, string) error       { return nil }
func (*hoarder) Expire(context.Context, time.Time) (int, error) { return 0, nil }

func TestTheSuiteFindsFaults(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for rule, s := range map[storetest.Rule]store.Store{
			storetest.KeepsAll: &faulty{request: func(r *store.Request) { r.User, _, _ = strings.Cut(r.User, "\x00") }},
			storetest.Windows:  &faulty{request: func(r *store.Request) { r.Window = -1 }},
			storetest.Keys:     &faulty{request: func(r *store.Request) { r.Key = "" }},
			storetest.Closes:   &faulty{request: func(r *store.Request) { r.Dialog = "" }},
			storetest.Deletes:  &hoarder{}, storetest.Expires: &hoarder{},
		} {
			testenv.WantError(t, storetest.Check(t.Context(), s, nil), string(rule))
		}
		testenv.WantError(t, storetest.Check(t.Context(), &store.Memory{}, &storetest.Options{Replicas: []store.Store{&store.Memory{}}}), string(storetest.InOrder))
	})
}
