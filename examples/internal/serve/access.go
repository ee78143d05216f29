package serve

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"

	"github.com/dialogkit/dialogkit/connector/httpapi"
)

// guard says who may do what, and returns the path of the chat page that end users are given.
func (f *Flags) guard(opts *httpapi.Options) (chatPath string) {
	if f.Token == "" {
		opts.Operator, opts.Authorize = onlyLocalNames, onlyLocalNames
		return "/chat"
	}
	invitation := invitationOf(f.Token)
	isService, isInvited := httpapi.Token(f.ServiceToken), httpapi.Token(invitation)
	opts.Operator = httpapi.Token(f.Token)
	opts.Authorize = func(r *http.Request, user string) error {
		if user == "" && isInvited(r, user) == nil {
			return nil
		}
		return isService(r, user)
	}
	return "/chat?token=" + invitation
}

// invitationOf returns the token that lets guests chat, and opens nothing else. It is the same on every replica,
// and the operator's token cannot be worked out from it, other than by guessing that.
func invitationOf(token string) string {
	mac := hmac.New(sha256.New, []byte(token))
	mac.Write([]byte("chat"))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

// onlyLocalNames keeps out a web page whose own name has been pointed at loopback, and those whom a proxy or a tunnel brings.
func onlyLocalNames(r *http.Request, _ string) error {
	for _, header := range []string{"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip"} {
		if r.Header.Get(header) != "" {
			return fmt.Errorf("%w: behind a proxy, the agent needs a -token", httpapi.ErrForbidden)
		}
	}
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = r.Host
	}
	if !isLoopback(host) {
		return fmt.Errorf("%w: without a token, the agent answers only as localhost", httpapi.ErrForbidden)
	}
	return nil
}
