package web_test

import (
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/har"
	"github.com/dialogkit/dialogkit/wob/web"
)

// routes are scripts by which a page reaches the address in the variable at.
var routes = map[string]string{
	"fetch":          `fetch('http://' + at)`,
	"beacon":         `navigator.sendBeacon('http://' + at, 'x')`,
	"event source":   `new EventSource('http://' + at)`,
	"WebSocket":      `new WebSocket('ws://' + at)`,
	"worker":         `new Worker('worker.js?http://' + at)`,
	"worker socket":  `new Worker('worker.js?ws://' + at)`,
	"shared worker":  `new SharedWorker('worker.js?http://' + at)`,
	"service worker": `navigator.serviceWorker.register('worker.js?http://' + at)`,
	"prefetch":       `add('link', {rel: 'prefetch', href: 'http://' + at})`,
	"speculation":    `add('script', {type: 'speculationrules', text: JSON.stringify({prefetch: [{urls: ['http://' + at]}]})})`,
	"WebRTC by UDP":  `call({urls: 'stun:' + at})`,
	"WebRTC by TCP":  `call({urls: 'turn:' + at + '?transport=tcp', username: 'u', credential: 'c'})`,
}

const routeHelpers = `const kept = [], add = (tag, properties) => document.head.append(Object.assign(document.createElement(tag), properties));
	function call(server) {
		const peer = new RTCPeerConnection({iceServers: [server]});
		peer.createDataChannel('');
		peer.setLocalDescription();
		return peer;
	}`

// traps has a TCP and a UDP listener on loopback for each route.
type traps struct {
	mu      sync.Mutex
	reached map[string]bool
}

func (tr *traps) set(t *testing.T, route string) (address string) {
	note := func() {
		tr.mu.Lock()
		defer tr.mu.Unlock()
		tr.reached[route] = true
	}
	var config net.ListenConfig
	tcp := testenv.Must(config.Listen(t.Context(), "tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = tcp.Close() })
	udp, err := config.ListenPacket(t.Context(), "udp", tcp.Addr().String())
	if err != nil {
		return tr.set(t, route) // the port is free only for TCP
	}
	t.Cleanup(func() { _ = udp.Close() })
	go func() {
		for conn, err := tcp.Accept(); err == nil; conn, err = tcp.Accept() {
			note()
			_ = conn.Close()
		}
	}()
	go func() {
		if _, _, err := udp.ReadFrom(make([]byte, 2000)); err == nil {
			note()
		}
	}()
	return tcp.Addr().String()
}

func (tr *traps) sprung() []string {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return slices.Sorted(maps.Keys(tr.reached))
}

// leakySite returns a site that tries every route, as an archive.
func leakySite(t *testing.T) (*har.Archive, *traps) {
	tr := &traps{reached: map[string]bool{}}
	page := "<!doctype html><script>" + routeHelpers
	for route, script := range routes {
		page += fmt.Sprintf("{ const at = %q; kept.push(%s); }\n", tr.set(t, route), script)
	}
	file := func(name, kind, text string) har.Entry {
		return har.Entry{Method: "GET", URL: home + name, Status: 200, Response: har.Message{Header: http.Header{"Content-Type": {kind}}, Body: []byte(text)}}
	}
	return &har.Archive{Entries: []har.Entry{
		file("", "text/html", page+"document.write('<p id=tried>' + kept.length)</script>"),
		file("worker.js", "text/javascript", `const to = location.search.slice(1); to.startsWith('ws') ? new WebSocket(to) : fetch(to)`),
	}}, tr
}

func TestNothingLeavesAReplay(t *testing.T) {
	t.Parallel()
	rules := har.Rules{Ignore: []string{"http://*", "ws://*"}}
	archive, sealedTraps := leakySite(t)
	// Allowing every host must not open a replay.
	sealed := start(t, open(t, web.Task{Site: web.Site{URL: home, Hosts: []string{"*"}, Rules: rules}}, &web.Options{Mode: web.Replay, Archive: archive}))
	testenv.Equal(t, fmt.Sprint(len(routes)), sealed.the("tried").Text)

	// The control is the same site, live. It starts later, so the replay has had longer to get out.
	archive, openTraps := leakySite(t)
	site := testenv.Must(har.NewPlayer(archive, rules))
	start(t, open(t, web.Task{Site: web.Site{URL: home, Hosts: []string{"*"}}}, &web.Options{Transport: homeOrLoopback{site}}))
	for deadline := time.Now().Add(time.Minute); len(openTraps.sprung()) < len(routes) && time.Now().Before(deadline); {
		time.Sleep(20 * time.Millisecond)
	}
	testenv.Equal(t, slices.Sorted(maps.Keys(routes)), openTraps.sprung())

	sealed.do(wob.None())
	testenv.Equal(t, true, sealed.Missed)
	testenv.Equal(t, nil, sealedTraps.sprung())
}

type homeOrLoopback struct{ site http.RoundTripper }

func (h homeOrLoopback) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Hostname() == "127.0.0.1" {
		return http.DefaultTransport.RoundTrip(r)
	}
	return h.site.RoundTrip(r)
}
