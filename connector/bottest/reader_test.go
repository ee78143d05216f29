package bottest

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/ontology/builtin"
)

// The replies are model-written, in the ways of other teams' bots.
func TestReaderKnowsOtherWordings(t *testing.T) {
	for domain, replies := range map[string]map[string]string{
		"restaurant": {
			"Hi! What city are you in?":                         "greet() request(city)",
			"Please tell me the cuisine.":                       "request(cuisine)",
			"city?":                                             "request(city)",
			"Greek or Turkish?":                                 "request(cuisine)",
			"Which cuisine: Greek, Turkish or Spanish?":         "request(cuisine)",
			"What cuisine would you like in Oslo?":              "inform(city=Oslo) request(cuisine)",
			"Got it, Oslo, and which cuisine?":                  "inform(city=Oslo) request(cuisine)",
			"Did you say Oslo?":                                 "explicit_confirm(city=Oslo)",
			"I found 3 places. How about restaurant 42?":        "inform(#default=42) ask_accept()",
			"I recommend #7, a Greek place in Oslo.":            "inform(#default=7) inform(cuisine=Greek; city=Oslo)",
			"Sorry, no restaurants match.":                      "no_match()",
			"I couldn't find Greek food in Oslo. Another city?": "no_match() unmatched(cuisine=Greek; city=Oslo) request(city)",
			"Try no. 12\nAnything else?":                        "inform(#default=12) ask_more()",
			"Lorem ipsum.":                                      "",
		},
		"flight": {
			"Where are you flying from?":                        "request(origin)",
			"From Paris to Tokyo in economy.":                   "inform(origin=Paris; destination=Tokyo; cabin=economy)",
			"Noted: destination Paris, number of passengers 2.": "recap(destination=Paris; passengers=2)",
		},
		"clinic": {
			"Booking Ada Okoye for dentistry on March 9 at 10:30. OK?":                                                "inform(name=Ada Okoye; department=dentistry; day=2027-03-09; time=10:30) ask_accept()",
			"You're all set. Anything else?":                                                                          "done() ask_more()",
			"Would you like to book an appointment?":                                                                  "offer_intent(#purpose=book)",
			"Do you want to cancel your booking?":                                                                     "offer_intent(#purpose=cancel)",
			"Would you like to see a doctor or cancel your booking?":                                                  "request(#purpose)",
			"I did not follow all of that. What is the reference?":                                                    "clarify() request(reference)",
			"I heard more than one day. Which day suits you?":                                                         "clarify() request(day)",
			"Let's get back to your request to book an appointment.":                                                  "resume()",
			"Okay, I have booked March 9.":                                                                            "done() inform(day=2027-03-09)",
			"We are open every day from 8 am to 6 pm.":                                                                "say()",
			"I can only go ahead on a plain yes. To cancel your booking, I have: reference K20481. Shall I go ahead?": "need_yes() read_back(#purpose=cancel; reference=K20481)",
			"Your name, please.":                                                                                      "request(name)",
			"Your name and phone number?":                                                                             "request(name; phone)",
		},
	} {
		d := testenv.Must(builtin.Load(domain))
		tester := testenv.Must(New(t.Context(), d, testenv.Must(ontology.DrawTable(d, 0)), nil))
		for reply, want := range replies {
			got := testenv.Must(tester.opts.Reader.Understand(t.Context(), dialog.Turn{Text: reply, Time: tester.opts.Now})).String()
			if got = strings.ReplaceAll(got, domain+"/", ""); got != want {
				t.Errorf("%q\n got %s\nwant %s", reply, got, want)
			}
		}
	}
}

// The replies are model-written, in the ways of other teams' bots.
func TestReaderKnowsLinesAmountsAndPeriods(t *testing.T) {
	d := testenv.Must(ontology.Read(bytes.NewReader(testenv.Must(os.ReadFile("testdata/florist.yaml"))), nil))[0]
	opts := testenv.Must(New(t.Context(), d, nil, &Options{Intents: []string{"order"}})).opts
	for reply, want := range map[string]string{
		"That makes 2 red roses and a yellow tulips.": "inform(#line=1; bunches=2; colour=red; flower=roses; #line=2; bunches=1; colour=yellow; flower=tulips)",
		"3x tulips (yellow) for pickup.":              "inform(#line=1; bunches=3; flower=tulips; colour=yellow; way=pickup)",
		"Red, white or yellow?":                       "request(colour)",
		"The amount will be $1,250.50.":               "inform(amount=1250.50 USD)",
		"The period is February 3 to February 9.":     "inform(period=2027-02-03/2027-02-09)",
	} {
		got := testenv.Must(opts.Reader.Understand(t.Context(), dialog.Turn{Text: reply, Time: opts.Now})).String()
		testenv.Equal(t, want, strings.ReplaceAll(got, "florist/", ""))
	}
}
