package quantity_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/internal/quantity"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/internal/text/words"
	"github.com/dialogkit/dialogkit/ontology"
)

func TestMain(m *testing.M) { testenv.RunSeeded(m) }

func wednesday() time.Time { return time.Date(2026, time.March, 11, 10, 0, 0, 0, time.UTC) }

// check compares the likeliest readings, with a question mark on a vague one.
func check(t *testing.T, kind ontology.Kind, now time.Time, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		var got []string
		for _, q := range quantity.Find(nil, kind, words.Split(nil, text), now) {
			reading := strings.Join(q.Values[0].Items(), "")
			if q.Vague {
				reading += "?"
			}
			got = append(got, reading)
		}
		if diff := cmp.Diff(want, strings.Join(got, " ")); diff != "" {
			t.Errorf("%s:\n%s", text, diff)
		}
	}
}

func TestNumbers(t *testing.T) {
	check(t, ontology.KindNumber, time.Time{}, map[string]string{
		"a table for 4": "4", "1,250.50 dollars": "1250.5", "twenty-one and two": "21 2", "two hundred and five": "205",
		"a thousand": "1000", "three thousand two hundred": "3200", "2.5 million": "2500000", "minus 3": "-3", "it is -3": "-3", "气温-3度": "-3", "100元-200元": "100 200",
		"that one": "1?", "a couple of rooms": "2", "one two": "1? 2", "room b12": "", "1,25": "",
		"两个人": "2", "一百五": "150", "一百零五": "105", "十二": "12", "三万二千": "32000", "3万": "30000", "周三": "",
		"at least 3": ">=3", "no more than $50": "<=50", "under 20": "<20", "4 stars or more": ">=4",
		"between 2 and 5": ">=2<=5", "3-5 people": ">=3<=5", "100元以下": "<=100", "50到100": ">=50<=100",
		"change it from 3 to 4": "3 4",
	})
}

func TestTimes(t *testing.T) {
	check(t, ontology.KindTime, time.Time{}, map[string]string{
		"3pm": "15:00", "3:30 p.m.": "15:30", "12 am": "00:00", "07:15": "07:15", "18:45": "18:45", "at 9": "09:00",
		"at 3": "15:00", "3": "15:00?", "noon": "12:00", "half past six in the morning": "06:30", "a quarter to 1 pm": "12:45",
		"seven thirty": "19:30", "9 o'clock": "09:00", "friday evening at 9": "21:00", "good evening, at 9 please": "09:00",
		"25:00": "", "3:75": "", "after 3": ">15:00", "no later than 11:30": "<=11:30", "between 9 and 11 pm": ">=21:00<=23:00",
		"from 11 to 2": ">=11:00<=14:00", "3-5pm": ">=15:00<=17:00",
		"下午三点半": "15:30", "早上8点15分": "08:15", "晚上十点一刻": "22:15", "中午一点": "13:00", "三点以后": ">15:00", "便宜一点": "13:00?",
	})
}

func TestDates(t *testing.T) {
	check(t, ontology.KindDate, wednesday(), map[string]string{
		"today": "2026-03-11", "the day after tomorrow": "2026-03-13", "Tuesday": "2026-03-17", "Friday": "2026-03-13",
		"next Friday": "2026-03-20", "Monday next week": "2026-03-16", "in two weeks": "2026-03-25", "for 3 days": "",
		"March 3rd": "2027-03-03", "Friday, March 20": "2026-03-20", "the twenty first of April": "2026-04-21",
		"4 July 1990": "1990-07-04", "the 5th": "2026-04-05", "the first one": "2026-04-01?", "February 29": "2028-02-29",
		"February 30": "", "2026-12-01": "2026-12-01", "14/3": "2026-03-14", "4/5": "2026-04-05?", "may I": "",
		"before Friday": "<2026-03-13", "from March 20 to March 22": ">=2026-03-20<=2026-03-22",
		"明天": "2026-03-12", "下周二": "2026-03-17", "星期天": "2026-03-15", "4月5号": "2026-04-05", "三天后": "2026-03-14",
		"下个月3号": "2026-04-03", "2027年1月2日": "2027-01-02",
	})
	check(t, ontology.KindDate, time.Time{}, map[string]string{"tomorrow": "", "March 3rd": "", "March 3rd, 2027": "2027-03-03"})
}

func TestEveryReadingFitsItsKind(t *testing.T) {
	b := ontology.NewBuilder("d")
	slots := []ontology.Slot{ontology.Number(b, "n", math.Inf(-1), math.Inf(1)), ontology.TimeOfDay(b, "t"), ontology.Date(b, "d")}
	pieces := strings.Fields("0 3 12 24 31 59 2026 99999 3-5 3:30 4/5 1st twenty one hundred a and to past quarter pm between after " +
		"the of may next friday in days minus 十 三 万 零 点 半 刻 年 月 号 周 下 到")
	rapid.Check(t, func(t *rapid.T) {
		tokens := words.Split(nil, strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 24).Draw(t, "words"), " "))
		for _, s := range slots {
			for _, q := range quantity.Find(nil, s.Info().Kind, tokens, wednesday()) {
				for _, v := range q.Values {
					if err := s.Check(v); err != nil || q.Start < 0 || q.Start >= q.End || q.End > len(tokens) {
						t.Fatalf("%+v: %v", q, err)
					}
				}
			}
		}
	})
}

func TestMisspeltAndRepeatedDays(t *testing.T) {
	check(t, ontology.KindDate, wednesday(), map[string]string{
		"tomorow": "2026-03-12", "firday": "2026-03-13", "satruday": "2026-03-14", "a sundae": "", "3月20日周五": "2026-03-20",
	})
}
