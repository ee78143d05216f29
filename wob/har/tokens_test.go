package har_test

import (
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob/har"
)

const token = "k7Qw9zXr2Lm4Vb8Nc1Td"

func TestTokensInAnswersAreDropped(t *testing.T) {
	for _, body := range []string{
		`{"refresh_token":"@","token_type":"Bearer"}`, `{"data": [{"accessToken": "@"}]}`, `{"token":{"sessionId":"@"}}`,
		`access_token=@&scope=all`, `{"next":"https:\/\/shop.localhost\/a?b=1\u0026token=@"}`, `<a href="/reset?u=1&amp;token=@">`,
		`<input value="@" type=hidden name="authenticity_token">`, `<meta name="csrf-token" content="@">`, `<div data-api-key='@'>`,
		`<script>start({authToken: "@"}); sessionStorage.setItem("a", "b")</script>`, `localStorage.setItem("token", "@")`,
		`<script>JSON.parse("{\"id_token\":\"@\"}")</script>`, `<SessionToken>@</SessionToken>`, `{"password":"@"}`,
	} {
		got := har.Redact([]har.Entry{call{path: "/"}.answered(strings.ReplaceAll(body, "@", token))})
		testenv.Equal(t, strings.ReplaceAll(body, "@", har.Redacted), string(got[0].Response.Body))
	}
	got := har.Redact([]har.Entry{call{path: "/"}.answered(`Hi eyJhbGciOiJub25lIn0.eyJzdWIiOiJhZGEifQ.c2ln, {"secret":"ab\/cd+12345="}`)})
	testenv.Equal(t, `Hi REDACTED, {"secret":"REDACTED"}`, string(got[0].Response.Body))
	got = har.Redact([]har.Entry{call{path: "/"}.answered(`{"sessionId":8812345678,"refresh_token":"letmestay"}`)})
	testenv.Equal(t, `{"sessionId":"REDACTED","refresh_token":"REDACTED"}`, string(got[0].Response.Body))
}

func TestTokensInAddressesAreDroppedAndStillMatch(t *testing.T) {
	for _, path := range []string{"/a?token=@", "/a?x=1&auth_token=@", "/back?code=@&state=1", "/f?X-Amz-Signature=@", "/a;jsessionid=@"} {
		e := call{path: strings.ReplaceAll(path, "@", token)}.answered("hit")
		e.Response.Header.Set("Location", "/done#access_token=0ther-secret&expires_in=60")
		got := har.Redact([]har.Entry{e})
		testenv.Equal(t, site+strings.ReplaceAll(path, "@", har.Redacted), got[0].URL)
		testenv.Equal(t, "/done#access_token=REDACTED&expires_in=60", got[0].Response.Header.Get("Location"))
		testenv.Equal(t, "hit", call{path: strings.ReplaceAll(path, "@", "fresh")}.to(t, playerOf(har.Rules{}, got...)))
	}
}

func TestWhatOnlyLooksLikeATokenIsKept(t *testing.T) {
	e := call{path: "/list?pageToken=" + token + "&code=SKU-1234&token=ETH"}.answered(
		`{"nextPageToken":"` + token + `","password":"Password","forgotPassword":"Forgot it?","tokens":12,"token":"access_token",` +
			`"resetPassword":"/v2/reset","hint":"<input type=password name=password2 value=''>",` +
			`"script":"a&&token=this.session2;token=in.readUInt32();b={badToken:'UnexpectedInputError'};['Secrets','Version-2-of-it']",` +
			`"help":"<code>shop.localhost/v1/baskets</code>"}`)
	testenv.Equal(t, e, har.Redact([]har.Entry{e})[0])
}
