package devtools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/chromedp/chromedp/remote"
)

// Dial connects to a running browser, by its WebSocket address or that of its debugging port.
func Dial(ctx context.Context, address string, listen Listener) (*Conn, error) {
	socket, err := socketOf(ctx, address)
	if err != nil {
		return nil, fmt.Errorf("find the remote browser: %w", err)
	}
	transport, err := remote.DialContext(ctx, socket)
	if err != nil {
		return nil, fmt.Errorf("dial the remote browser: %w", err)
	}
	return newConn(transport, func() error { return nil }, listen), nil
}

func socketOf(ctx context.Context, address string) (string, error) {
	if strings.HasPrefix(address, "ws://") || strings.HasPrefix(address, "wss://") {
		return address, nil
	}
	if !strings.Contains(address, "://") {
		address = "http://" + address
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
	var version struct{ WebSocketDebuggerURL string }
	if json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&version) != nil || version.WebSocketDebuggerURL == "" {
		return "", errors.New("what answers there is no browser started with --remote-debugging-port")
	}
	return version.WebSocketDebuggerURL, nil
}
