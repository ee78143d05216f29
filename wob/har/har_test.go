package har_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob/har"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

const (
	site      = "https://shop.localhost"
	form      = "application/x-www-form-urlencoded"
	multipart = "multipart/form-data; boundary="
)

// A call is a request to the site: a GET, or with a body a POST.
type call struct{ path, kind, body string }

func (c call) method() string {
	if c.body != "" {
		return http.MethodPost
	}
	return http.MethodGet
}

func (c call) answered(text string) har.Entry {
	return har.Entry{
		Method: c.method(), URL: site + c.path, Status: http.StatusOK,
		Request:  har.Message{Header: http.Header{"Content-Type": {c.kind}}, Body: []byte(c.body)},
		Response: har.Message{Header: http.Header{}, Body: []byte(text)},
	}
}

// to returns the answer's body, or the error.
func (c call) to(t *testing.T, transport http.RoundTripper) string {
	request := testenv.Must(http.NewRequestWithContext(t.Context(), c.method(), site+c.path, strings.NewReader(c.body)))
	request.Header.Set("Content-Type", c.kind)
	response, err := transport.RoundTrip(request)
	if err != nil {
		return err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	return cmp.Or(string(testenv.Must(io.ReadAll(response.Body))), response.Status)
}

func playerOf(rules har.Rules, entries ...har.Entry) *har.Player {
	return testenv.Must(har.NewPlayer(&har.Archive{Entries: entries}, rules))
}

func part(boundary, value string) string {
	return fmt.Sprintf("--%s\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n%s\r\n--%[1]s--\r\n", boundary, value)
}

func TestMatching(t *testing.T) {
	rules := har.Rules{Ignore: []string{"utm_*", "nonce"}, Volatile: []string{`;sid=\w+`}}
	for _, c := range []struct {
		recorded, asked call
		differs         string
	}{
		{recorded: call{path: "/s?a=1&b=x+y"}, asked: call{path: ":443/s?b=x%20y&a=1"}},
		{recorded: call{path: "/s;sid=1?_=1&utm_source=a"}, asked: call{path: "/s;sid=2?_=2"}},
		{recorded: call{"/s", form, "a=1&a=2&b=REDACTED"}, asked: call{"/s", form, "b=new&a=2&a=1"}},
		{recorded: call{"/s", "", `{"a":[1,2],"m":{"nonce":1}}`}, asked: call{"/s", "", `{"m": {"nonce": 2}, "a": [1, 2]}`}},
		{recorded: call{"/s", multipart + "one", part("one", "v")}, asked: call{"/s", multipart + "two", part("two", "v")}},
		{recorded: call{"/s", "text/plain", "ada:REDACTED"}, asked: call{"/s", "text/plain", "ada:new"}},
		{call{"/s", "text/plain", "ada:REDACTED"}, call{"/s", "text/plain", "eve:new"}, "the body"},
		{call{path: "/s?a=1&b=2"}, call{path: "/s?a=2&c=2"}, "a, b, c"},
		{call{"/s", form, "a=1"}, call{"/s", form, "a=1&a=1"}, "a"},
		{call{"/s", "", `{"a":[1,2]}`}, call{"/s", "", `{"a":[2,1]}`}, "a.0, a.1"},
		{call{"/s", multipart + "b", part("b", "v")}, call{"/s", multipart + "b", part("b", "w")}, "a"},
		{call{"/s", "text/plain", "\x00\x01"}, call{"/s", "text/plain", "\x00\x02"}, "the body"},
	} {
		got := c.asked.to(t, playerOf(rules, c.recorded.answered("hit")))
		if c.differs == "" && got != "hit" || c.differs != "" && !strings.HasSuffix(got, "which differs in "+c.differs) {
			t.Errorf("%+v: %s", c, got)
		}
	}
}

func TestMisses(t *testing.T) {
	failed := har.Entry{Method: "GET", URL: site + "/down"}
	p := playerOf(har.Rules{Optional: []string{"/track"}}, call{path: "/basket"}.answered("b"), call{path: "/search?q=tea"}.answered("t"),
		call{path: "/search?q=coffee"}.answered("c"), failed)
	for asked, want := range map[call]string{
		{path: "/search?q=cofee"}:   "GET ~/search?q=cofee was not recorded; the nearest is GET ~/search?q=coffee, which differs in q",
		{"/basket", form, "a=1"}:    "POST ~/basket was not recorded; the nearest is GET ~/basket",
		{path: "/baskets?pwd=mine"}: "GET ~/baskets?pwd=REDACTED was not recorded; the nearest is GET ~/basket",
		{path: "/favicon.ico"}:      "Not Found", {path: "/track?e=1"}: "Not Found", {path: "/down"}: "the request failed when it was recorded",
	} {
		testenv.Equal(t, strings.ReplaceAll(want, "~", site), asked.to(t, p))
	}
	testenv.Equal(t, "GET "+site+"/ was not recorded, and the archive is empty", call{path: "/"}.to(t, playerOf(har.Rules{})))
}

// However an archive shares out what its episodes have in common, each gets its own answers back in order.
func TestEpisodesReplayInOrder(t *testing.T) {
	type exchange struct{ path, answer string }
	exchanges := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) exchange {
		return exchange{rapid.SampledFrom([]string{"/a", "/a?n=1", "/b"}).Draw(t, "path"), rapid.SampledFrom([]string{"x", "y"}).Draw(t, "answer")}
	}), 0, 3)
	rapid.Check(t, func(rt *rapid.T) {
		archive, episodes := &har.Archive{}, map[string][]exchange{}
		for _, name := range rapid.SliceOfN(rapid.SampledFrom([]string{"p", "q", "r"}), 1, 8).Draw(rt, "names") {
			episodes[name] = exchanges.Draw(rt, name)
			var entries []har.Entry
			for _, x := range episodes[name] {
				entries = append(entries, call{path: x.path}.answered(x.answer))
			}
			archive.Add(name, entries)
		}
		p := testenv.Must(har.NewPlayer(archive, har.Rules{}))
		for name, episode := range episodes {
			p.Start(name)
			for _, x := range episode {
				testenv.Equal(rt, x.answer, call{path: x.path}.to(t, p))
			}
		}
	})
}

func TestCommonTrafficIsStoredOnce(t *testing.T) {
	archive := &har.Archive{}
	for _, name := range []string{"a", "b"} {
		archive.Add(name, []har.Entry{call{path: "/big.js"}.answered("…"), call{path: "/" + name}.answered(name)})
	}
	testenv.Equal(t, 3, len(archive.Entries))
}

func TestRedaction(t *testing.T) {
	const password, token = `p&ss "word" 1`, "f00dfeed1234"
	login := call{"/login?next=1&k=" + url.QueryEscape(password), "", `{"user":"ada","passwd":"x"}`}.answered("caf\xe9 " + token + " 2027-03-01 Europe/Amsterdam")
	login.Response.Header["Set-Cookie"] = []string{"id=" + token + "; Path=/", "day=2027-03-01", "zone=Europe/Amsterdam", "old=; Max-Age=0"}
	next := call{path: "/" + token}.answered(`p&amp;ss &#34;word&#34; 1`)
	next.Request.Header = http.Header{"Cookie": {"id=" + token + "; a=b"}, "Authorization": {"Basic YTpi"}, "X-Api-Key": {"k"}, "Accept": {"*/*"}}
	got := har.Redact([]har.Entry{login, next}, password)

	want := []har.Entry{
		call{"/login?next=1&k=REDACTED", "", `{"user":"ada","passwd":"REDACTED"}`}.answered("caf\xe9 REDACTED 2027-03-01 Europe/Amsterdam"),
		call{path: "/REDACTED"}.answered("REDACTED"),
	}
	want[0].Response.Header["Set-Cookie"] = []string{"id=REDACTED; Path=/", "day=2027-03-01", "zone=Europe/Amsterdam", "old=; Max-Age=0"}
	want[1].Request.Header = http.Header{"Cookie": {"id=REDACTED; a=REDACTED"}, "Authorization": {"Basic REDACTED"}, "X-Api-Key": {"REDACTED"}, "Accept": {"*/*"}}
	testenv.Equal(t, want, got)
	testenv.Equal(t, "Basic YTpi", next.Request.Header.Get("Authorization"))
	testenv.Equal(t, "REDACTED", call{path: "/another-token"}.to(t, playerOf(har.Rules{}, got...)))

	page := call{path: "/"}.answered(`<input type="password">`)
	testenv.Equal(t, page, har.Redact([]har.Entry{page, call{"/", form, "k=password"}.answered("")}, "password")[0])
}

func TestArchivesSurviveTheirFile(t *testing.T) {
	date := time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)
	body := rapid.OneOf(rapid.String(), rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) }))
	kind := rapid.SampledFrom([]string{"text/html", "text/html; charset=utf-8", "text/html; charset=gbk", "application/json", "image/png"})
	rapid.Check(t, func(t *rapid.T) {
		e := call{"/a?b=c", kind.Draw(t, "sent as"), body.Draw(t, "sent")}.answered(body.Draw(t, "answer"))
		e.Page, e.Started, e.Response.Header["Content-Type"] = "one", date.Add(time.Hour), []string{kind.Draw(t, "answered as")}
		want := &har.Archive{Date: date, Entries: []har.Entry{e}}
		var file bytes.Buffer
		testenv.OK(t, har.Write(&file, want))
		testenv.Equal(t, want, testenv.Must(har.Read(&file, nil)), cmpopts.EquateEmpty())
	})
}

func fileOf(entries ...string) string {
	return `{"log": {"version": "1.2", "entries": [` + "\n" + strings.Join(entries, ",\n") + "]}}"
}

func entryOf(path, response string) string {
	return fmt.Sprintf(`{"startedDateTime": "2027-03-01T10:00:00.5+01:00", "request": {"method": "GET", "url": "%s%s"}, "response": {%s}}`, site, path, response)
}

// foreign has what browsers' tools write and we do not.
var foreign = fileOf(
	entryOf("/cached#top", `"status": 304, "headers": [{"name": ":status", "value": "304"}, {"name": "content-encoding", "value": "br"}], "content": {"text": "kept"}`),
	entryOf("/packed", `"status": 200, "headers": [{"name": "content-encoding", "value": "gzip"}], "content": {"encoding": "base64", "text": "`+
		base64.StdEncoding.EncodeToString(testenv.Gzip([]byte("unpacked")))+`"}`),
	entryOf("/bare", `"status": 200, "content": {"size": 9}`),
	`{"request": {"method": "GET", "url": "wss://shop.localhost/"}, "response": {"status": 101}}`,
	`{"request": {"method": "POST", "url": "`+site+`/form", "postData": {"params": [{"name": "q", "value": "a b"}]}}, "response": {"status": 200, "content": {"text": "posted"}}}`,
)

func TestOtherToolsFiles(t *testing.T) {
	for name, data := range testenv.Encodings([]byte(foreign)) {
		archive := testenv.Must(har.Read(bytes.NewReader(data), nil))
		testenv.Equal(t, "2027-03-01T09:00:00Z", archive.Date.Format(time.RFC3339))
		p := testenv.Must(har.NewPlayer(archive, har.Rules{}))
		for asked, want := range map[call]string{{path: "/cached"}: "kept", {path: "/packed"}: "unpacked", {"/form", form, "q=a+b"}: "posted", {path: "/bare"}: "saved without its body"} {
			if got := asked.to(t, p); !strings.HasSuffix(got, want) {
				t.Errorf("%s, %s: %s", name, asked.path, got)
			}
		}
	}
	var zipped bytes.Buffer
	w := zip.NewWriter(&zipped)
	for name, text := range map[string]string{"har.har": fileOf(entryOf("/", `"status": 200, "content": {"_file": "1.txt"}`)), "1.txt": "attached"} {
		testenv.Must(io.WriteString(testenv.Must(w.Create(name)), text))
	}
	testenv.OK(t, w.Close())
	archive := testenv.Must(har.ReadFile(testenv.Write(t, "site.zip", zipped.String()), nil))
	testenv.Equal(t, "attached", string(archive.Entries[0].Response.Body))
}

func TestDamageIsNamed(t *testing.T) {
	good := entryOf("/", `"status": 200`)
	const second = "entry 2 (GET " + site + "/b)"
	for text, want := range map[string][]string{
		`{"entries": []}`: {"expected a HAR file"},
		`{"log": {"version": "2.0", "entries": []}}`:  {"HAR 2.0; expected 1.2"},
		fileOf(good, good)[:220]:                      {"line 3"},
		fileOf(good, `{}`):                            {"entry 2", "method and a URL"},
		fileOf(good, entryOf("/b", ``)):               {second, "status"},
		fileOf(good, entryOf("/b", `"status": "ok"`)): {second, "status"},
		fileOf(good, entryOf("/b", `"status": 7`)):    {second, "100 to 999"},
		fileOf(good, entryOf("/b", `"status": 200, "content": {"encoding": "base64", "text": "!"}`)): {second, "content", "base64"},
		fileOf(good, entryOf("/b", `"status": 200, "content": {"_file": "../outside"}`)):             {second, "../outside"},
	} {
		_, err := har.ReadFile(testenv.Write(t, "site.har", text), nil)
		testenv.WantError(t, err, append(want, "site.har")...)
	}
	_, err := har.Read(strings.NewReader(foreign), &har.ReadOptions{MaxBytes: 100})
	testenv.WantError(t, err, "limit")
	rapid.Check(t, func(t *rapid.T) {
		// What is accepted can be played and written.
		if archive, err := har.Read(bytes.NewReader(testenv.Damaged([]byte(foreign)).Draw(t, "file")), nil); err == nil {
			_, err := har.NewPlayer(archive, har.Rules{})
			testenv.OK(t, errors.Join(err, har.Write(io.Discard, archive)))
		}
	})
}

func TestReadsFollowTheWrites(t *testing.T) {
	count, add, remove, style := call{path: "/count"}, call{"/basket", form, "add=1"}, call{"/basket", form, "remove=1"}, call{path: "/a.css"}
	sheet := style.answered("red")
	sheet.Response.Header.Set("Content-Type", "text/css")
	archive := &har.Archive{}
	archive.Add("one", []har.Entry{sheet, count.answered("0"), add.answered("added"), count.answered("1")})
	archive.Add("two", []har.Entry{remove.answered("removed")})
	archive.Add("three", []har.Entry{add.answered("added"), add.answered("added"), count.answered("2")})
	p := testenv.Must(har.NewPlayer(archive, har.Rules{}))
	for _, c := range []struct {
		calls       []call
		last, stale string
	}{
		{[]call{add, count}, "1", ""}, {[]call{count, count}, "0", ""}, {[]call{add, add, count}, "2", ""}, {[]call{remove, style}, "red", ""},
		{[]call{add, remove, count}, "1", "GET " + site + "/count"},
	} {
		p.Start("another")
		var last string
		for _, asked := range c.calls {
			last = asked.to(t, p)
		}
		testenv.Equal(t, []string{c.last, c.stale}, []string{last, p.Stale()})
	}
}

func TestBrowsersQuirks(t *testing.T) {
	archive := testenv.Must(har.Read(strings.NewReader(fileOf(
		entryOf("/unnoted", `"status": 200, "content": {"mimeType": "text/css"}`),
		entryOf("/cut", `"status": 200, "content": {"size": 3000, "text": "`+strings.Repeat("a", 1000)+`"}`),
		entryOf("/empty", `"status": 200, "content": {"size": 0}`),
		entryOf("/sale-50%-off%20.png?a=5%", `"status": 200, "content": {"size": 7, "text": "sale"}`),
		`{"request": {"method": "POST", "url": "`+site+`/form", "postData": {"params": [{"name": "q", "value": {"a": 1}}, {"name": "n", "value": 2}]}},
			"response": {"status": 200, "content": {"text": "posted"}, "headers": [{"name": "Set-Cookie", "value": "a=1; Expires=Wed, 03 Mar 2027 09:00:00 GMT, b=2"}],
			"cookies": [{"name": "a", "value": "1", "expires": "2027-03-03T09:00:00.000Z"}, {"name": "b", "value": "2", "path": "/", "httpOnly": true, "expires": null}]}}`,
	)), nil))
	p := testenv.Must(har.NewPlayer(archive, har.Rules{}))
	for asked, want := range map[call]string{
		{path: "/unnoted"}: "without its body", {path: "/cut"}: "without its body", {path: "/empty"}: "OK",
		{path: "/sale-50%25-off%20.png?a=5%"}: "sale", {"/form", form, `q={"a":1}&n=2`}: "posted",
	} {
		if got := asked.to(t, p); !strings.HasSuffix(got, want) {
			t.Errorf("%s: %s", asked.path, got)
		}
	}
	testenv.Equal(t, []string{"a=1; Expires=Wed, 03 Mar 2027 09:00:00 GMT", "b=2; Path=/; HttpOnly"}, archive.Entries[4].Response.Header["Set-Cookie"])
}

func TestAPagesOwnCookiesStay(t *testing.T) {
	kept := []string{"lang=de; Path=/", "cart=3", "basket=%7B%22id%22%3A12%2C%22size%22%3A%22large%22%7D", "consent=analytics:no,marketing:no"}
	hidden := []string{
		"lang=de; HttpOnly", "sid=7", "PHPSESSID=abc", "u=a81f29c07be3", "t=QxKpLmZrTvWb", "n=1234567890", "me=ada%40example.org",
		"p=token:abc", "v=abcdefg-hijklmn-opqrstu",
	}
	e := call{path: "/"}.answered("")
	e.Response.Header["Set-Cookie"] = slices.Concat(kept, hidden)
	e.Request.Header.Set("Cookie", kept[2])
	got := har.Redact([]har.Entry{e})[0].Response.Header["Set-Cookie"]
	testenv.Equal(t, kept, got[:len(kept)])
	for _, header := range got[len(kept):] {
		if !strings.Contains(header, "="+har.Redacted) {
			t.Errorf("the cookie %s was kept", header)
		}
	}
}
