package mask_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/connector/internal/mask"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func TestText(t *testing.T) {
	for _, c := range []struct{ secret, text, want string }{
		{"Ugo Ferri", "my wife is Vera Ferri, and UGO FERRI's coming", "my wife is Vera ***, and ***'s coming"},
		{"Rosa Klein", "the surname is Kline not Klein", "the surname is Kline not ***"},
		{"Jane A. Okafor", "jane okafor needs a dentist", "*** *** needs a dentist"},
		{"Ann Lee", "Annual fleet, Lee", "Annual fleet, ***"},
		{"Jürgen van der Weiß", "the van of Jurgen and Ju\u0308rgen WEIß", "the van of *** and *** ***"},
		{"Jose\u0301 Do", "José may do it", "*** may *** it"},
		{"Mary-Jane O'Neil", "Mary Jane ONeil, or Jane O’Neil", "***, or *** O’***"},
		{"Иван Петров", "для Петрова", "для ***а"},
		{"王小明", "王先生说小明周五来", "***先生说***周五来"},
		{"欧阳娜娜", "我姓欧阳", "我姓***"},
		{"김민수", "민수는 와요", "***는 와요"},
		{"(555) 010-2398", "5550102398, ５５５ 010 23 98 or the one in 2398; not 12398", "***, *** or the one in ***; not 12398"},
		{"+44 7700 900123", "call 07700 900123", "call 07700 ***"},
		{"+15550102398", "call 555-010-2398.", "call ***."},
		{"4 Mill Lane", "4 of us, from Mill Road", "4 of us, from *** Road"},
		{"#p@ss!", "it is #P@SS! ok", "it is *** ok"},
		{"what do you mean", "what do you want", "what do you want"},
		{" ", "a b", "a b"},
	} {
		testenv.Equal(t, c.want, mask.New([]string{c.secret}).Text(c.text))
	}
}

func TestNoSecretSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.OneOf(rapid.String(), rapid.StringMatching(`([a-c]{1,9} ){100}`), rapid.StringMatching(`[甲乙丙]{300}`)).Draw(t, "secret")
		if strings.TrimSpace(secret) != "" {
			testenv.Equal(t, "", strings.Trim(mask.New([]string{secret}).Text("\n"+strings.TrimSpace(secret)+"\n"), "*\n"))
		}
	})
}

func TestJSON(t *testing.T) {
	const id = "0123abcd0123abcd01234821"
	value := json.RawMessage(`{"id":"` + id + `","slots":{"id":"K20481","patient_id":["K20481"],"Human" : "\u0048uman\""},` +
		`"user_type":"human","pin":4821,"score":0.4821,"count":48210}`)
	got := testenv.Must(json.Marshal(mask.Masked[json.RawMessage]{Value: value, Index: mask.Mask{"K20481", "Human", "4821"}.Index()}))
	testenv.Equal(t, `{"id":"`+id+`","slots":{"id":"***","patient_id":["***"],"Human":"***\""},`+
		`"user_type":"human","pin":"***","score":0.4821,"count":48210}`, string(got))
}

func TestErrors(t *testing.T) {
	err := mask.New([]string{"Ugo Ferri"}).Error(fmt.Errorf("no file on Ferri: %w", io.EOF))
	testenv.Equal(t, "no file on ***: EOF true", fmt.Sprint(err, " ", errors.Is(err, io.EOF)))
	testenv.Equal(t, `status 500: "***", then "***"`, mask.Quotes(fmt.Sprintf("status 500: %q, then %q", `{"said": "a\"b"}`, "c")))
}
