package values_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/dialogkit/dialogkit/internal/lang"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/internal/values"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func wednesday() time.Time { return time.Date(2027, time.March, 3, 10, 0, 0, 0, time.UTC) }

// finders has a Finder for each language, with the packs that a bot gives it.
var finders = sync.OnceValue(func() map[string]*values.Finder {
	all := map[string]*values.Finder{
		"en": values.New(lang.Builtin("en"), lang.Builtin("zh")),
		"zh": values.New(lang.Builtin("zh"), lang.Builtin("en")),
	}
	for _, tag := range lang.Tags()[2:] {
		all[tag] = values.New(lang.Builtin(tag))
	}
	return all
})

func find(f *values.Finder, text string, now time.Time) []values.Value {
	return f.Find(nil, text, words.Split(nil, text), now)
}

func joined(readings []ontology.Value) string {
	var texts []string
	for _, r := range readings {
		texts = append(texts, strings.Join(r.Items(), ""))
	}
	return strings.Join(texts, "|")
}

// describe writes values as "words=readings", with their marks. It leaves out vague dates and times.
func describe(text string, found []values.Value) string {
	tokens := words.Split(nil, text)
	var all []string
	for _, v := range found {
		if v.Vague && v.Kind != values.Number {
			continue
		}
		s := words.Slice(text, tokens[v.Start].Start, tokens[v.End-1].End) + "=" + joined(v.Readings)
		if v.Kind == values.Shift {
			s += fmt.Sprintf("%+dd%+dm", v.Days, v.Minutes)
		}
		for i, is := range []bool{v.Vague, v.Doubtful, v.Loose} {
			if is {
				s += []string{" vague", " doubtful", " loose"}[i]
			}
		}
		all = append(all, strings.TrimSpace(s+" "+v.Currency+v.Unit))
	}
	return strings.Join(all, "; ")
}

func check(t *testing.T, f *values.Finder, now time.Time, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if diff := cmp.Diff(want, describe(text, find(f, text, now))); diff != "" {
			t.Errorf("%s:\n%s", text, diff)
		}
	}
}

func TestValuesCoverTheirWords(t *testing.T) {
	check(t, finders()["en"], wednesday(), map[string]string{
		"table for 4 on Friday at 7pm":  "4=4; on Friday=2027-03-05; at 7pm=19:00",
		"send 40 dollars and 75 cents":  "40 dollars and 75 cents=40.75 $",
		"€60 for the 2 concert tickets": "€60=60 EUR; 2=2",
		"3 nights from March 12":        "3=3 night; March 12=2027-03-12",
		"for 2 days on March 8th":       "2=2 day; on March 8th=2027-03-08",
		"March 5th tickets":             "March 5th=2027-03-05",
		"make a $370 transfer":          "$370=370 $",
		"deliver it at 12 Mill Lane":    "",
		"beginning on the 5th":          "on the 5th=2027-03-05",
		"12th to 15th":                  "12th to 15th=>=2027-03-12<=2027-03-15",
		"2x cola":                       "2x=2",
		"at 7 a table":                  "at 7=19:00|07:00",
		"for half an hour":              "half an=0.5 hour",
		"at a couple of places":         "a couple of=2",
		"stay for a week":               "a=1 week",
		"sometime between 7 and 8pm":    "between 7 and 8pm=>=19:00<=20:00",
		"4 stars or more":               "4 stars or more=>=4",
		"Friday 4 people":               "Friday=2027-03-05; 4=4",
		"at 8 tonight":                  "at 8 tonight=20:00; tonight=2027-03-03",
		"tonight":                       "tonight=2027-03-03; tonight=>=17:00 loose",
		"March 3 and 5":                 "March 3=2027-03-03; 5=2027-03-05",
		"the 3rd or 9th of May":         "the 3rd=2027-05-03; 9th of May=2027-05-09",
		"change it from 3 to 4":         "3=3; 4=4",
		"change it to 3-5 people":       "3-5=>=3<=5",
		"that one":                      "one=1 vague",
		"room b12, may I?":              "",
		"two oh two, double five":       "two oh two, double five=20255",
		"12345678901234567890.50":       "12345678901234567890.50=12345678901234567890.5",
	})
	check(t, finders()["zh"], wednesday(), map[string]string{
		"今晚七点四个人":       "今晚七点=19:00; 今晚=2027-03-03; 四=4",
		"4月12日入住，15日退房": "4月12日=2027-04-12; 15日=2027-04-15",
		"幺三八零零":         "幺三八零零=13800",
		"八达岭":           "八=8 vague",
		"1小时-2小时":       "1小时-2=>=1<=2 hour",
		"4.5分以上":        "4.5分以上=>=4.5",
		"七点位置":          "七点=19:00|07:00",
		"三百多万":          "三百多万= doubtful",
		"便宜一点":          "",
		"气温-3度":         "-3=-3 other",
	})
}

func TestFormsWithoutValue(t *testing.T) {
	check(t, finders()["en"], wednesday(), map[string]string{
		"February 30": "February 30=", "Tuesday March 3": "Tuesday March 3=", "25:00": "25:00=", "two thirds": "two thirds=",
		"13 am": "13 am=",
	})
}

func TestUnreadWordsRaiseDoubt(t *testing.T) {
	check(t, finders()["en"], wednesday(), map[string]string{
		"two and a bit thousand": "two=2 doubtful; thousand=1000 doubtful",
		"a few hundred":          "hundred=100 doubtful",
		"Friday after the gala":  "Friday=2027-03-05 doubtful",
		"3/4/2027":               "3/4/2027=2027-03-04 doubtful",
		"tonight at 12:30":       "tonight at 12:30=00:30; tonight=2027-03-03 doubtful",
		"5 or 6":                 "5=5; 6=6",
		"not 50, 15":             "50=50; 15=15",
	})
}

func TestShifts(t *testing.T) {
	check(t, finders()["en"], wednesday(), map[string]string{
		"half an hour later":   "half an hour later=+0d+30m",
		"a day earlier":        "a day earlier=-1d+0m",
		"the day after":        "the day after=+1d+0m",
		"push it back an hour": "push it back an hour=+0d+60m",
		"2 days later":         "2 days later=2027-03-05; 2 days later=+2d+0m",
		"推迟半小时":                "推迟半小时=+0d+30m",
	})
}

func TestHalfOfTheDay(t *testing.T) {
	check(t, finders()["en"], wednesday(), map[string]string{
		"at 7":                                  "at 7=19:00|07:00",
		"dinner, say at 9":                      "at 9=21:00",
		"at 7 for breakfast":                    "at 7=07:00",
		"in the evening, if you can, at 9":      "at 9=21:00",
		"good evening, at 9 please":             "at 9=09:00|21:00",
		"I can't do breakfast, can we go at 6?": "at 6=18:00|06:00",
	})
}

func TestPastReadings(t *testing.T) {
	for text, want := range map[string]string{
		"March 10": "2026-03-10", "Friday": "2027-02-26", "the 5th": "2027-02-05", "in February": ">=2027-02-01<=2027-02-28",
		"Feb 1 to 28": ">=2027-02-01<=2027-02-28", "since Monday": ">=2027-03-01", "December 20 to January 5": ">=2026-12-20<=2027-01-05",
		"last Friday": "", "yesterday": "", "March 10, 2027": "",
	} {
		found := find(finders()["en"], text, wednesday())
		if len(found) == 0 || joined(found[0].Past) != want || (found[0].Past == nil) != (want == "") {
			t.Errorf("%s: found %+v, want the past reading %q", text, found, want)
		}
	}
}

func TestWithoutNow(t *testing.T) {
	check(t, finders()["en"], time.Time{}, map[string]string{
		"tomorrow": "tomorrow=", "March 3rd": "March 3rd=", "next week": "next week= loose", "March 3rd, 2027": "March 3rd, 2027=2027-03-03",
	})
}

func TestDaysAreCountedInTheCalendar(t *testing.T) {
	santiago, err := time.LoadLocation("America/Santiago")
	if err != nil {
		t.Skip("install the time zone database:", err)
	}
	// The midnight that starts 5 September does not exist there.
	check(t, finders()["en"], time.Date(2027, time.September, 4, 0, 30, 0, 0, santiago), map[string]string{
		"tomorrow": "tomorrow=2027-09-05", "Sunday": "Sunday=2027-09-05",
	})
	check(t, finders()["en"], time.Date(2027, time.January, 31, 23, 30, 0, 0, santiago), map[string]string{
		"today": "today=2027-01-31", "in a month": "in a month=2027-02-28",
	})
}

func TestTooManyValuesAreInDoubt(t *testing.T) {
	long := strings.Repeat("and so it goes on at length, ", 300)
	check(t, finders()["en"], wednesday(), map[string]string{long + "so 7pm": "7pm=19:00"})
	found := find(finders()["en"], strings.Repeat("one ", 5000), wednesday())
	for _, v := range found {
		if !v.Doubtful || v.Readings != nil || v.End != 5000 {
			t.Errorf("found %+v, want doubt about the whole text", v)
		}
	}
	testenv.Equal(t, 3, len(found))
}

func TestFits(t *testing.T) {
	f := finders()["en"]
	for text, want := range map[string]string{"$5": "USD CAD", "5 euros": "EUR", "$5 CAD": "CAD", "5块": "USD CAD CNY", "5": "USD CAD EUR CNY"} {
		var fitting []string
		for _, code := range []string{"USD", "CAD", "EUR", "CNY"} {
			if f.Fits(find(f, text, wednesday())[0], code) {
				fitting = append(fitting, code)
			}
		}
		if got := strings.Join(fitting, " "); got != want {
			t.Errorf("%s fits %s, want %s", text, got, want)
		}
	}
}

func BenchmarkNew(b *testing.B) {
	en, zh := lang.Builtin("en"), lang.Builtin("zh")
	for b.Loop() {
		values.New(en, zh)
	}
}

func BenchmarkFind(b *testing.B) {
	for _, text := range []string{"I would like a cheap restaurant in the north part of town", "table for 4 on Friday at 7pm"} {
		b.Run(text[:5], func(b *testing.B) {
			f, tokens := finders()["en"], words.Split(nil, text)
			var found []values.Value
			for b.Loop() {
				found = f.Find(found[:0], text, tokens, wednesday())
			}
		})
	}
}
