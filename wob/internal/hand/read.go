package hand

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/browser"
	"github.com/dialogkit/dialogkit/wob/internal/dom"
)

const (
	// Each frame of another origin numbers its elements from the next multiple of this.
	refsPerFrame = 100_000
	maxDepth     = 5 // of such frames within each other
	// A step's time passes in parts, with loading awaited between them, so that a delayed request and what
	// follows from its answer fall into one step.
	stepParts = 2
)

// A foreignFrame is a document that its parent's scripts cannot reach.
type foreignFrame struct {
	browser.Frame
	owner int // the ref of its iframe element
}

// frameOf returns the frame of an element. That of the top document has no owner.
func (h *Hand) frameOf(ref int) foreignFrame {
	if n := ref / refsPerFrame; n > 0 && n <= len(h.frames) {
		return h.frames[n-1]
	}
	return foreignFrame{}
}

// Advance lets page time pass, and waits until the page is at rest.
func (h *Hand) Advance(ctx context.Context, milliseconds float64) error {
	// A frame is when a page hears of scrolling, and loads what has come into view.
	scripts := []string{"window.__wob?.frame().then(() => __wob.advance(0))"}
	scripts = append(scripts, slices.Repeat([]string{fmt.Sprintf("window.__wob?.advance(%v)", milliseconds/stepParts)}, stepParts)...)
	for _, script := range scripts {
		if _, err := h.Page.Evaluate(ctx, script); err != nil && !errors.Is(err, browser.ErrNavigated) {
			return err
		}
		if _, err := h.Page.Settle(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Read gives the URL and the elements of the active tab, with their roles, names and states.
func (h *Hand) Read(ctx context.Context) (url string, elements []wob.Element, err error) {
	url, elements, err = h.read(ctx, browser.Frame{}, 0, wob.Point{}, 0)
	for tries := 0; errors.Is(err, browser.ErrNavigated) && tries < 5; tries++ {
		if _, err = h.Page.Settle(ctx); err == nil {
			url, elements, err = h.read(ctx, browser.Frame{}, 0, wob.Point{}, 0)
		}
	}
	return url, elements, err
}

func (h *Hand) read(ctx context.Context, in browser.Frame, base int, at wob.Point, depth int) (string, []wob.Element, error) {
	script := fmt.Sprintf("window.__page?.read(getAccessibleRole, getAccessibleName, %d, %v, %v) ?? '{}'", base, at.X, at.Y)
	quoted, err := h.Page.Inspect(ctx, in, script)
	if err != nil {
		return "", nil, err
	}
	state, err := dom.Parse(&h.parser, quoted)
	if err != nil {
		return "", nil, err
	}
	url, corners := string(state.GetStringBytes("url")), map[int]wob.Point{}
	for _, frame := range state.GetArray("frames") {
		corners[frame.GetInt("ref")] = wob.Point{X: frame.GetFloat64("x"), Y: frame.GetFloat64("y")}
	}
	own, err := dom.Flatten(state.Get("dom"))
	if err != nil || len(corners) == 0 || depth == maxDepth {
		return url, own, err
	}
	var all []wob.Element
	for _, e := range own {
		var inner []wob.Element
		if corner, isFrame := corners[e.Ref]; isFrame {
			if inner, err = h.readWithin(ctx, in, e, corner, depth+1); err != nil {
				return "", nil, err
			}
			e.Leaf = len(inner) == 0
		}
		all = append(append(all, e), inner...)
	}
	return url, all, nil
}

// readWithin gives no elements for a frame that was refused, or that is being left.
func (h *Hand) readWithin(ctx context.Context, in browser.Frame, owner wob.Element, corner wob.Point, depth int) ([]wob.Element, error) {
	frame, ok, err := h.Page.FrameOf(ctx, in, fmt.Sprintf("__page.element(%d)", owner.Ref))
	if !ok {
		return nil, err
	}
	found := foreignFrame{frame, owner.Ref}
	if !slices.Contains(h.frames, found) {
		h.frames = append(h.frames, found)
	}
	url, inner, err := h.read(ctx, frame, (slices.Index(h.frames, found)+1)*refsPerFrame, corner, depth)
	if errors.Is(err, browser.ErrNavigated) || strings.HasPrefix(url, "chrome-error:") {
		return nil, nil
	}
	for i := range inner {
		inner[i].Parent = cmp.Or(inner[i].Parent, owner.Ref)
		inner[i].Covered = inner[i].Covered || owner.Covered
	}
	return inner, err
}
