package values_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/values"
)

func TestBuiltInPacksHaveNoSlips(t *testing.T) {
	for _, tag := range lang.Tags() {
		if err := values.Check(lang.Builtin(tag)); err != nil {
			t.Errorf("%s: %v", tag, err)
		}
		file := testenv.Must(os.ReadFile("../lang/packs/" + tag + "/values.yaml"))
		for _, key := range regexp.MustCompile(`(?m)^([a-z]\S*):`).FindAllSubmatch(file, -1) {
			if !values.Reads(string(key[1])) {
				t.Errorf("%s: nothing reads the key %s", tag, key[1])
			}
		}
	}
}

func TestCheckNamesTheSlip(t *testing.T) {
	with := func(key, phrase string) lang.Pack {
		return testenv.Must(lang.Pack{}.With(map[string][]string{key: {phrase}}))
	}
	testenv.WantError(t, values.Check(with("date.after", "tra {lenght}")), "date.after", "lenght", "length")
	testenv.WantError(t, values.Check(with("date.order", "dmy")), "date.order", "dmy", "day")
	testenv.Equal(t, false, values.Reads("date.aftre"))
}

func TestALanguageIsData(t *testing.T) {
	italian := testenv.Must(lang.Pack{Tag: "it"}.With(map[string][]string{
		"number.mark": {","}, "date.order": {"day"},
		"number.2": {"due"}, "number.3": {"tre"}, "number.8": {"otto"}, "number.20": {"venti", "vent"},
		"scale.100": {"cento"}, "scale.plural.1000": {"mila"},
		"currency.EUR": {"euro"}, "money.short": {"{money} e {integer}"},
		"unit.week": {"settimana", "settimane"}, "weekday.5": {"venerdì"}, "month.5": {"maggio"},
		"date.written": {"[il] {day} {month} [{year}]"}, "date.after": {"(tra|fra) {length}"},
		"date.coming": {"{date} prossimo"},
		"time.firm":   {"alle {clock}"}, "time.plus.30": {"{clock} e mezza"},
		"time.daypart": {"{clock} di {daypart}"}, "daypart.evening": {"sera"},
		"range.fromto": {"(dal|da) {value} (al|a) {value}"},
	}))
	check(t, values.New(italian), wednesday(), map[string]string{
		"duemilatrecentoventotto":   "duemilatrecentoventotto=2328",
		"1.500 euro e 20":           "1.500 euro e 20=1500.2 EUR",
		"tra due settimane":         "tra due settimane=2027-03-17",
		"venerdì prossimo":          "venerdì prossimo=2027-03-05",
		"3/4":                       "3/4=2027-04-03",
		"dal 3 al 9 maggio":         "dal 3 al 9 maggio=>=2027-05-03<=2027-05-09",
		"alle otto e mezza di sera": "alle otto e mezza di sera=20:30",
	})
}

func TestAnExtensionSetsTheOrderOfDates(t *testing.T) {
	british := testenv.Must(lang.Builtin("en").With(map[string][]string{"date.order": {"day"}}))
	check(t, values.New(british), wednesday(), map[string]string{"3/4/2027": "3/4/2027=2027-04-03"})
}
