package browser_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log"

	"github.com/dialogkit/dialogkit/wob/browser"
)

func ExampleFind() {
	_, err := browser.Find(&browser.Options{Path: "/no/chromium"})
	fmt.Println(errors.Is(err, browser.ErrNotFound), err)
	// Output: true no browser found at /no/chromium: install Chromium or Chrome (on Debian: apt-get install chromium-headless-shell fonts-liberation), or set DIALOGKIT_BROWSER to its path
}

// This needs a browser, so go test only compiles it.
func ExampleOpen() {
	ctx := context.Background()
	page, err := browser.Open(ctx, browser.Site{View: image.Pt(300, 200)}, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = page.Close() }()
	if err := page.Load(ctx, "data:text/html,<script>setTimeout(() => document.title = 'late', 60000)</script>"); err != nil {
		log.Print(err)
		return
	}
	// A minute of page time passes at once.
	fmt.Println(browser.Evaluate[string](ctx, page, "__wob.advance(60000).then(() => document.title)"))
}
