package store_test

import (
	"context"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dialogkit/dialogkit/connector/pipeline"
	"github.com/dialogkit/dialogkit/connector/store"
	"github.com/dialogkit/dialogkit/connector/store/storetest"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		testenv.OK(t, storetest.Check(t.Context(), &store.Memory{}, nil))
	})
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
			"a dialog comes back as it was written, whatever its text":                          &faulty{request: func(r *store.Request) { r.User, _, _ = strings.Cut(r.User, "\x00") }},
			"a window has the last turns, and a change to one of them leaves the others":        &faulty{request: func(r *store.Request) { r.Window = -1 }},
			"a user's repeated key finds the turn that it marks":                                &faulty{request: func(r *store.Request) { r.Key = "" }},
			"a closed dialog is found only by its id, and its human lasts":                      &faulty{request: func(r *store.Request) { r.Dialog = "" }},
			"a command's key is stored without a turn, until it expires or the user is deleted": &faulty{request: func(r *store.Request) { r.Command = "" }},
			"DeleteUser leaves nothing of the user, and all of others":                          &hoarder{},
			"Expire deletes old dialogs and their users, and nothing else":                      &hoarder{},
		} {
			testenv.WantError(t, storetest.Check(t.Context(), s, nil), string(rule))
		}
		testenv.WantError(t, storetest.Check(t.Context(), &store.Memory{}, &storetest.Options{Replicas: []store.Store{&store.Memory{}}}), "one at a time, in order")
	})
}

func TestMemoryKeepsWithinItsLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit = 1 << 20
		kept := &store.Memory{MaxBytes: limit}
		p := testenv.Must(pipeline.New([]pipeline.Service{pipeline.Fallback(pipeline.LastChance, "ok")}, &pipeline.Options{Store: kept}))
		say := func(user, text string) string {
			time.Sleep(time.Second)
			return testenv.Must(p.Call(t.Context(), pipeline.Request{User: user, Text: text})).DialogID
		}
		regular := say("regular", "hi")
		for i := range 2000 {
			say(strconv.Itoa(i), strings.Repeat("x", 4000))
			if i%50 == 0 {
				testenv.Equal(t, regular, say("regular", "hi"))
			}
		}
		count := len(testenv.Must(kept.List(t.Context(), store.Filter{})))
		testenv.Equal(t, true, count > 50 && count < limit/4000)
	})
}

// BenchmarkMemory reports the heap after some turns of 6 KB, ten to a user, under the examples' limit of 64 MiB.
func BenchmarkMemory(b *testing.B) {
	for _, turns := range []int{10_000, 100_000} {
		b.Run(strconv.Itoa(turns), func(b *testing.B) {
			var heap runtime.MemStats
			for b.Loop() {
				kept := &store.Memory{MaxBytes: 64 << 20}
				p := testenv.Must(pipeline.New([]pipeline.Service{pipeline.Fallback(pipeline.LastChance, "ok")}, &pipeline.Options{Store: kept}))
				for i := range turns {
					testenv.Must(p.Call(b.Context(), pipeline.Request{User: strconv.Itoa(i / 10), Text: strings.Repeat("x", 5000)}))
				}
				runtime.GC()
				runtime.ReadMemStats(&heap)
				runtime.KeepAlive(kept)
			}
			b.ReportMetric(float64(heap.HeapAlloc)/1e6, "heap-MB")
		})
	}
}
