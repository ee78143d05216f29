package browsing

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/dialogkit/dialogkit/wob/har"
)

// A Site is a bundled site, served on loopback.
type Site struct {
	URL    string
	server *http.Server
}

// Origin returns where the traffic of an archive went, or "" if it has none.
func Origin(a *har.Archive) string {
	if len(a.Entries) == 0 {
		return ""
	}
	u, _ := url.Parse(a.Entries[0].URL) // reading the archive has checked it
	return u.Scheme + "://" + u.Host
}

// Serve serves a site at a loopback origin, or with "" on a free port.
func Serve(ctx context.Context, origin string, site http.Handler, seen func(net.Conn, http.ConnState)) (*Site, error) {
	address := "127.0.0.1:0"
	if u, err := url.Parse(origin); err == nil && u.Hostname() == "127.0.0.1" {
		address = u.Host
	} else if origin != "" {
		return nil, fmt.Errorf("the folder holds a recording of %s, not of the bundled site: name its file with -task", origin)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	s := &Site{"http://" + listener.Addr().String(), &http.Server{Handler: site, ConnState: seen, ReadHeaderTimeout: time.Minute}}
	go func() { _ = s.server.Serve(listener) }() // until it is closed
	return s, nil
}

// Close stops the site.
func (s *Site) Close() error { return s.server.Close() }

// countConnections runs f while a listener that serves nothing stands where the site was, and returns how often it was reached.
func countConnections(ctx context.Context, origin string, f func() error) (int, error) {
	var count atomic.Int64
	trap, err := Serve(ctx, origin, http.NotFoundHandler(), func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			count.Add(1)
		}
	})
	if err != nil {
		return 0, err
	}
	err = errors.Join(f(), trap.Close())
	return int(count.Load()), err
}
