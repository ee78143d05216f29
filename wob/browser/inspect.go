package browser

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/dialogkit/dialogkit/wob/internal/devtools"
)

// A Frame is a document within the active tab, until it is left. The zero Frame is the top one.
type Frame struct{ context runtime.ExecutionContextID }

func (p *chromium) Inspect(ctx context.Context, in Frame, expression string) ([]byte, error) {
	return use(ctx, p, func(ctx context.Context, t *tab) ([]byte, error) {
		return t.evaluate(ctx, runtime.EvaluateParams{Expression: expression, ContextID: in.context, IncludeCommandLineAPI: new(true)})
	})
}

func (p *chromium) FrameOf(ctx context.Context, in Frame, element string) (Frame, bool, error) {
	frame, err := use(ctx, p, func(ctx context.Context, t *tab) (Frame, error) {
		found, err := devtools.Call(ctx, t.Session, runtime.Evaluate, runtime.EvaluateParams{Expression: element, ContextID: in.context})
		if err != nil || found.ExceptionDetails != nil || found.Result.ObjectID == "" {
			return Frame{}, err
		}
		defer devtools.Send(t.Session, runtime.ReleaseObject, runtime.ReleaseObjectParams{ObjectID: found.Result.ObjectID})
		described, err := devtools.Call(ctx, t.Session, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: found.Result.ObjectID})
		if err != nil {
			return Frame{}, err
		}
		return t.frames.of(described.Node.FrameID), nil
	})
	return frame, frame != Frame{}, err
}

// frames are those of a tab in which scripts can run.
type frames struct {
	mu   sync.Mutex
	byID map[cdp.FrameID]Frame
}

func (f *frames) of(id cdp.FrameID) Frame {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.byID[id]
}

func (f *frames) note(c *runtime.ExecutionContextDescription) {
	var of struct {
		FrameID   cdp.FrameID
		IsDefault bool
	}
	if json.Unmarshal(c.AuxData, &of) != nil || !of.IsDefault {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.byID == nil {
		f.byID = map[cdp.FrameID]Frame{}
	}
	f.byID[of.FrameID] = Frame{c.ID}
}
