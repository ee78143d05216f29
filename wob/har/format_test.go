package har_test

import (
	"bytes"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob/har"
)

// version1 is what testdata/v1.har holds: a redirect, text, a binary body, a failure and a body left out, in two episodes.
func version1() *har.Archive {
	date := time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)
	typed := func(kind, body string) har.Message {
		return har.Message{Header: http.Header{"Content-Type": {kind}}, Body: []byte(body)}
	}
	return &har.Archive{Date: date, Entries: []har.Entry{
		{Page: "one", Started: date.Add(time.Second), Method: "POST", URL: site + "/login?next=%2F", Request: typed(form, "u=ada&k=REDACTED"),
			Status: http.StatusSeeOther, Response: har.Message{Header: http.Header{"Location": {"/"}, "Set-Cookie": {"a=REDACTED", "b=REDACTED; Secure"}}}},
		{Page: "one", Started: date, Method: "GET", URL: site + "/", Status: http.StatusOK, Response: typed("text/html; charset=utf-8", "<p>thé")},
		{Page: "two", Started: date, Method: "GET", URL: site + "/a.png", Status: http.StatusOK, Response: typed("image/png", "\x89\x00")},
		{Page: "two", Started: date, Method: "GET", URL: site + "/down"},
		{Page: "two", Started: date, Method: "GET", URL: site + "/film", Status: http.StatusOK, NoBody: true},
	}}
}

func TestOpensVersion1(t *testing.T) {
	testenv.Equal(t, version1(), testenv.Must(har.ReadFile("testdata/v1.har", nil)), cmpopts.EquateEmpty())
	_, err := har.Read(strings.NewReader(strings.Replace(string(testenv.Must(os.ReadFile("testdata/v1.har"))), `"version": "1"`, `"version": "2"`, 1)), nil)
	testenv.WantError(t, err, "version 2", "upgrade")
}

func TestLimits(t *testing.T) {
	for want, opts := range map[string]*har.ReadOptions{"(MaxBytes)": {MaxBytes: 100}, "(MaxDepth)": {MaxDepth: 4}} {
		_, err := har.ReadFile("testdata/v1.har", opts)
		testenv.WantError(t, err, want)
	}
	swollen := call{path: "/big"}.answered(string(testenv.Gzip(make([]byte, 1<<20))))
	swollen.Response.Header.Set("Content-Encoding", "gzip")
	var file bytes.Buffer
	testenv.OK(t, har.Write(&file, &har.Archive{Entries: []har.Entry{swollen}}))
	_, err := har.Read(&file, &har.ReadOptions{MaxBytes: 100_000})
	testenv.WantError(t, err, "entry 1", "/big", "(MaxBytes)")
}

// What is accepted can be redacted and played, and written so that it is read again.
func FuzzRead(f *testing.F) {
	f.Add(testenv.Must(os.ReadFile("testdata/v1.har")))
	f.Add([]byte(foreign))
	f.Fuzz(func(t *testing.T, data []byte) {
		archive, err := har.Read(bytes.NewReader(data), &har.ReadOptions{MaxBytes: 1 << 20})
		if err != nil {
			return
		}
		testenv.Equal(t, len(archive.Entries), len(har.Redact(archive.Entries, "secret")))
		call{path: "/"}.to(t, testenv.Must(har.NewPlayer(archive, har.Rules{})))
		var file bytes.Buffer
		testenv.OK(t, har.Write(&file, archive))
		testenv.Equal(t, len(archive.Entries), len(testenv.Must(har.Read(&file, nil)).Entries))
	})
}

// Whatever a request carries, its redacted recording answers it.
func FuzzRedactedRequestsMatch(f *testing.F) {
	f.Add("a=1&pwd=x+y", form, "password=long-enough&b=%")
	f.Add("", "application/json", `{"user": {"passwd": 12345678, "tags": ["a", null]}}`)
	f.Add("q", multipart+"b", part("b", "v"))
	f.Fuzz(func(t *testing.T, query, kind, body string) {
		c := call{"/s?" + query, kind, body}
		if _, err := http.NewRequestWithContext(t.Context(), c.method(), site+c.path, nil); err != nil || strings.Contains(query, "#") {
			return
		}
		testenv.Equal(t, "hit", c.to(t, playerOf(har.Rules{}, har.Redact([]har.Entry{c.answered("hit")})...)))
	})
}
