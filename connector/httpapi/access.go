package httpapi

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"net/http"
	"strings"
)

// ErrForbidden is for a [Guard], or [Options.User], to refuse a client whom it knows.
var ErrForbidden = errors.New("forbidden")

// A Guard says whether a request may act for a user. That is "" where the request names nobody.
// An error refuses with status 401, or 403 if it is [ErrForbidden].
type Guard = func(r *http.Request, user string) error

// Token returns a guard that lets those act for anyone who have the token: as "Authorization: Bearer",
// or in the query as ?token=. Never give it to an end user. An empty token lets nobody in.
func Token(token string) Guard {
	want := sha256.Sum256([]byte(token))
	return func(r *http.Request, _ string) error {
		scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			given = r.URL.Query().Get("token")
		}
		if got := sha256.Sum256([]byte(given)); token == "" || subtle.ConstantTimeCompare(want[:], got[:]) == 0 {
			return errors.New("the token is missing or wrong")
		}
		return nil
	}
}

// Anyone is the guard that refuses nothing. It suits a server that only your own services can reach.
func Anyone(*http.Request, string) error { return nil }

// A role is how far a caller is trusted.
type role int

const (
	endUser  role = iota // acts for themselves
	service              // may act for the user whom it names
	operator             // may do anything
)

// A caller is who makes a request, and for which user. That is "" if nobody is named and the caller is no user.
type caller struct {
	role role
	user string
}

// identify lets a request act for the user whom it names, or without a name for the one who makes it.
func (s *server) identify(r *http.Request, named string) (caller, error) {
	if s.Operator != nil && s.Operator(r, named) == nil {
		return s.orSelf(r, caller{operator, named}), nil
	}
	if s.Authorize == nil {
		return s.asSelf(r, named)
	}
	denied := s.Authorize(r, named)
	switch {
	case denied == nil && named != "":
		return caller{service, named}, nil
	case denied == nil:
		return s.orSelf(r, caller{}), nil
	case s.User != nil, named != "" && named == guest(r) && s.Authorize(r, "") == nil:
		return s.asSelf(r, named)
	}
	return caller{}, refuse(denied)
}

// self returns the end user who makes a request, or "".
func (s *server) self(r *http.Request) (string, error) {
	if s.User != nil {
		return s.User(r)
	}
	return guest(r), nil
}

// orSelf gives a caller who is let in anyway, and has named nobody, their own id if they have one.
func (s *server) orSelf(r *http.Request, c caller) caller {
	if c.user != "" {
		return c
	}
	if self, err := s.self(r); err == nil {
		c.user = self
	}
	return c
}

func (s *server) asSelf(r *http.Request, named string) (caller, error) {
	switch self, err := s.self(r); {
	case err != nil:
		return caller{}, refuse(err)
	case self == "" && s.User != nil:
		return caller{}, refusal{http.StatusUnauthorized, "nobody is signed in"}
	case self == "" && named != "":
		return caller{}, refusal{http.StatusUnauthorized, "this client is not trusted to name a user; see httpapi.Options.Authorize"}
	case named != "" && named != self:
		return caller{}, refusal{http.StatusForbidden, "that is another user's"}
	default:
		return caller{endUser, self}, nil
	}
}

func refuse(err error) refusal {
	if errors.Is(err, ErrForbidden) {
		return refusal{http.StatusForbidden, err.Error()}
	}
	return refusal{http.StatusUnauthorized, err.Error()}
}

// admitted guards a route that tells nothing of any user.
func (s *server) admitted(handle handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if _, err := s.identify(r, ""); err != nil {
			return err
		}
		return handle(w, r)
	}
}

func (s *server) operatorOnly(handle handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		c, err := s.identify(r, "")
		switch {
		case err != nil:
			return err
		case c.role != operator:
			return refusal{http.StatusForbidden, "only the operator may see this; see httpapi.Options.Operator"}
		}
		return handle(w, r)
	}
}

// withoutForeignCookies keeps a page of another origin from acting as the user whose browser shows it.
func withoutForeignCookies(r *http.Request) *http.Request {
	origin := r.Header.Get("Origin")
	_, host, _ := strings.Cut(origin, "://")
	if origin == "" || strings.EqualFold(host, r.Host) || r.Header.Get("Sec-Fetch-Site") == "same-origin" {
		return r
	}
	r = r.Clone(r.Context())
	r.Header.Del("Cookie")
	return r
}

const (
	guestCookie    = "dialogkit_guest"
	minCookieBytes = 26 // what rand.Text gives
)

// guest returns the id that a request's cookie stands for, or "". It is a hash, so those who see a dialog cannot
// make its cookie, and replicas need no key to agree on it.
func guest(r *http.Request) string {
	cookie, err := r.Cookie(guestCookie)
	if err != nil || len(cookie.Value) < minCookieBytes {
		return ""
	}
	hash := sha256.Sum256([]byte(cookie.Value))
	return "guest-" + hex.EncodeToString(hash[:16])
}

// welcomeGuest sets a cookie for the browser's session. Without a path, it holds wherever the API is mounted.
func welcomeGuest(w http.ResponseWriter, r *http.Request) {
	http.SetCookie(w, &http.Cookie{
		Name: guestCookie, Value: rand.Text(), HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https",
	})
}
