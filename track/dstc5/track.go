package dstc5

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/stream"
)

// RunOptions are the settings of a run over a dataset. Nil or zero means the default.
type RunOptions struct {
	// Reference gives no frame to a scored utterance whose topic the ontology lacks, as the official
	// baseline does. The checker and the scorer want an empty one, which is the default.
	Reference bool
	// Progress is called after each dialog, on the caller's goroutine.
	Progress func(done, total int)
}

// answerAll runs on all cores, and times itself.
func answerAll(ctx context.Context, d *Dataset, opts *RunOptions, answer func(context.Context, Session) ([]Answer, error)) (*Output, error) {
	out, began := &Output{Dataset: d.Names[0], Role: d.Role, Sessions: []SessionOutput{}}, time.Now()
	if len(d.Names) > 1 {
		out.Dataset = `["` + strings.Join(d.Names, `","`) + `"]`
	}
	if d.Task != Main {
		out.Task = d.Task.filedAs()
	}
	for answers, err := range stream.Map(ctx, stream.Items(d.Sessions), 0, answer) {
		if err != nil {
			return nil, err
		}
		if out.Sessions = append(out.Sessions, SessionOutput{d.Sessions[len(out.Sessions)].ID, append([]Answer{}, answers...)}); opts.Progress != nil {
			opts.Progress(len(out.Sessions), len(d.Sessions))
		}
	}
	out.WallTime = max(time.Since(began).Seconds(), 1e-6)
	return out, nil
}

// Track runs any tracker over the dialogs of [Session.Dialog], without their labels. An utterance's
// frame is the state's items in its topic.
func Track[S dialog.State](ctx context.Context, tracker dialog.Tracker[S], o *Ontology, d *Dataset, opts *RunOptions) (*Output, error) {
	if opts = cmp.Or(opts, &RunOptions{}); d.Task != Main {
		return nil, fmt.Errorf("the dataset was loaded for %s, and not for the main task", d.Task)
	}
	return answerAll(ctx, d, opts, func(ctx context.Context, s Session) ([]Answer, error) {
		answers, state := make([]Answer, len(s.Utterances)), tracker.Start()
		for i, t := range s.Dialog(o).Inputs() {
			var err error
			u := s.Utterances[i]
			if state, err = tracker.Update(ctx, state, t); err != nil {
				return nil, inUtterance(s.ID, u.Index, err)
			}
			if answers[i].Index = u.Index; t.Speaker != dialog.User && (u.BIO == "O" || opts.Reference) {
				continue
			}
			answers[i].Frame = map[string][]string{}
			for key, v := range state.All() {
				if key.Domain == u.Topic && !v.IsDontCare() {
					answers[i].Frame[key.Slot] = append([]string{}, v.Items()...)
				}
			}
		}
		return answers, nil
	})
}
