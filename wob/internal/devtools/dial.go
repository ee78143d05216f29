package devtools

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"
)

// Dial connects to a running browser, by its WebSocket address or that of its debugging port.
func Dial(ctx context.Context, address string, listen Listener) (*Conn, error) {
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	transport, err := open(ctx, address)
	if err == nil {
		return newConn(transport, func() error { return nil }, listen), nil
	}
	// Chromium refuses a request that names its host, where a proxy before it may need the name.
	for _, numeric := range byNumber(ctx, address) {
		if transport, again := open(ctx, numeric); again == nil {
			return newConn(transport, func() error { return nil }, listen), nil
		}
	}
	return nil, err
}

// byNumber returns an unencrypted address with each IP address of its host in the place of the name.
func byNumber(ctx context.Context, address string) (numeric []string) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "ws" || net.ParseIP(u.Hostname()) != nil {
		return nil
	}
	numbers, _ := net.DefaultResolver.LookupHost(ctx, u.Hostname()) // the first try has reported this failure
	for _, number := range numbers {
		u.Host = net.JoinHostPort(number, cmp.Or(u.Port(), "80"))
		numeric = append(numeric, u.String())
	}
	return numeric
}

func open(ctx context.Context, address string) (chromedp.Transport, error) {
	socket, err := socketOf(ctx, address)
	if err != nil {
		return nil, fmt.Errorf("find the remote browser: %w", err)
	}
	transport, err := remote.DialContext(ctx, socket)
	if err != nil {
		return nil, fmt.Errorf("dial the remote browser: %w", err)
	}
	return transport, nil
}

func socketOf(ctx context.Context, address string) (string, error) {
	if strings.HasPrefix(address, "ws://") || strings.HasPrefix(address, "wss://") {
		return address, nil
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(address, "/")+"/json/version", nil)
	if err != nil {
		return "", err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }() // only read
	reply, err := io.ReadAll(io.LimitReader(response.Body, 1<<20))
	if err != nil {
		return "", err
	}
	var version struct{ WebSocketDebuggerURL string }
	if json.Unmarshal(reply, &version) != nil || version.WebSocketDebuggerURL == "" {
		return "", fmt.Errorf("expected a browser started with --remote-debugging-port, and got the reply %s %.200q", response.Status, reply)
	}
	return version.WebSocketDebuggerURL, nil
}
