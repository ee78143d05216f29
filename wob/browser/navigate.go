package browser

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/page"

	"github.com/dialogkit/dialogkit/wob/internal/devtools"
	"github.com/dialogkit/dialogkit/wob/internal/params"
)

const blank = "about:blank"

const errNoHistory = Misfit("there is no page to go back to")

func (p *chromium) back(ctx context.Context, t *tab) error {
	err := t.travel(ctx, -1, errNoHistory)
	if errors.Is(err, errNoHistory) && t.isPopUp {
		return p.window.Load().close(ctx, t)
	}
	return err
}

// travel moves through the tab's history, of which the blank page that it began with is no part.
func (t *tab) travel(ctx context.Context, by int, atEnd error) error {
	history, err := devtools.Call(ctx, t.Session, page.GetNavigationHistory, struct{}{})
	if err != nil {
		return err
	}
	to := int(history.CurrentIndex) + by
	if to < 0 || to >= len(history.Entries) || history.Entries[to].URL == blank {
		return atEnd
	}
	return devtools.Send(t.Session, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[to].ID}).Wait(ctx)
}

// goTo keeps an agent from this machine's files, from scripts, and from the browser's own pages.
func (t *tab) goTo(ctx context.Context, address string) error {
	u, err := url.Parse(params.EscapeStrays(address))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return Misfit(fmt.Sprintf("the URL is %.200q; expected one that starts with http:// or https://", address))
	}
	reply, err := devtools.Call(ctx, t.Session, page.Navigate, page.NavigateParams{URL: u.String()})
	if refusal, ok := errors.AsType[*cdproto.Error](err); ok && !isAboutLeaving(err) {
		reply.ErrorText, err = refusal.Message, nil
	}
	if err == nil && reply.ErrorText != "" {
		return Misfit(fmt.Sprintf("%.200s did not load: %s", address, reply.ErrorText))
	}
	return err
}
