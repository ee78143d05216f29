package bot_test

import (
	"bytes"
	"context"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
)

// An exchange is what a user says in one language, with " | " between turns. All of it is model-written.
type exchange struct {
	lang string
	// opening asks for a table for 4 on Friday at 20:00, and leaves only the name open.
	opening, name, yes string
	// tasks are whole conversations, each with the one task that its last turn has the handler do.
	tasks map[string]string
	// noTask are conversations that leave no task in hand.
	noTask []string
	// These answer the read-back, but for remarks, which answer the question for a name.
	yeses, hedges, cancels, restarts, people, remarks []string
}

const friday = "book day=2027-03-05 time=20:00 people=4 name="

func scripts() []exchange { return []exchange{spanish(), german(), french()} }

func spanish() exchange {
	const opening = "Hola, quiero reservar una mesa para cuatro el viernes a las ocho de la tarde"
	return exchange{
		lang: "es", opening: opening, name: "Lucía Ferrer", yes: "sí",
		tasks: map[string]string{
			"quiero reservar una mesa | el viernes | a las 20:00 | somos cuatro | me llamo María de la Cruz | ¡Sí!": friday + "María de la Cruz",
			"quiero una mesa | el viernes a las 20:00 | quiero una mesa | cuatro | Ana Gil | sí":                    friday + "Ana Gil",
			opening + " | a nombre de Íñigo Sanz | claro":                                                           friday + "Íñigo Sanz",
			opening + " | La reserva es para Ana Gil | vale":                                                        friday + "Ana Gil",
			opening + " | soy Ana Gil | no, mejor el sábado | dale":                                                 "book day=2027-03-06 time=20:00 people=4 name=Ana Gil",
			opening + " | Ana Gil | sí, pero somos cinco | sí":                                                      "book day=2027-03-05 time=20:00 people=5 name=Ana Gil",
			opening + " | Ana Gil | el viernes no, el jueves | sí":                                                  "book day=2027-03-04 time=20:00 people=4 name=Ana Gil",
			opening + " | Ana Gil | el viernes no puedo | el sábado | sí":                                           "book day=2027-03-06 time=20:00 people=4 name=Ana Gil",
			"quiero dos pizzas grandes sin cebolla | Calle Mayor 12 | sí":                                           "order quantity=2 size=large address=Calle Mayor 12",
			"quiero una pizza pequeña con jamón y sin cebolla | Avenida de América 3 | sí":                          "order quantity=1 size=small toppings=ham address=Avenida de América 3",
		},
		noTask: []string{"quiero dos pizzas grandes | cancela el pedido", "cancela el pedido", "no quiero reservar una mesa"},
		yeses:  []string{"si", "si por favor", "si esta bien", "Sí, perfecto, gracias", "de acuerdo", "sí, resérvala", "sí, el viernes"},
		hedges: []string{
			"sí, pero todavía no", "vale, espera un momento", "vale, déjalo", "sí, si llega antes de las ocho", "sí, si es gratis",
			"vale, si es el viernes", "si es para cuatro", "si todo está bien, adelante", "vale, si está bien", "¿sí?", "sí, más tarde", "sí, luego",
			"vale, déjame consultarlo con mi mujer", "sí, ¿cuánto cuesta?", "claro que no", "no está bien", "vale, un segundo", "sí, no",
			"sí, cuando cobre", "creo que sí", "vale, no lo reserves", "sí, cada semana", "bueno", "vale, cancela", "sí, mañana",
			"nada está bien", "vale, para",
		},
		cancels:  []string{"cancela la reserva", "cancela el pedido", "déjalo", "cancelar", "olvídalo, gracias"},
		restarts: []string{"empezar de nuevo", "quiero volver a empezar"},
		people:   []string{"quiero hablar con una persona", "pásame con un agente, por favor"},
		remarks:  []string{"¿para qué lo necesitas?", "prefiero no decirlo", "un momento", "tengo mucha hambre", "La verdad es que no"},
	}
}

func german() exchange {
	const opening = "Guten Tag, ich möchte einen Tisch für vier Personen am Freitag um 20 Uhr reservieren"
	return exchange{
		lang: "de", opening: opening, name: "Jana Brückner", yes: "ja",
		tasks: map[string]string{
			"ich möchte einen Tisch reservieren | am Freitag | um 20 Uhr | wir sind vier | ich heiße Jan van der Weiß | Ja!": friday + "Jan van der Weiß",
			opening + " | auf den Namen Özlem Kaya | gerne":                                                                  friday + "Özlem Kaya",
			opening + " | Der Name ist Brückner | passt":                                                                     friday + "Brückner",
			opening + " | ich bin Jana Roth | nein, lieber am Samstag | ja":                                                  "book day=2027-03-06 time=20:00 people=4 name=Jana Roth",
			opening + " | Jana Roth | ja, aber für fünf Personen | ja":                                                       "book day=2027-03-05 time=20:00 people=5 name=Jana Roth",
			opening + " | Jana Roth | nicht Freitag, sondern Donnerstag | ja":                                                "book day=2027-03-04 time=20:00 people=4 name=Jana Roth",
			opening + " | Jana Roth | Freitag geht leider nicht | Samstag | ja":                                              "book day=2027-03-06 time=20:00 people=4 name=Jana Roth",
			"ich möchte Pizzen | eine | groß | Marktplatz 5 | ja":                                                            "order quantity=1 size=large address=Marktplatz 5",
			"ich möchte zwei große Pizzen ohne Zwiebeln | Lindenstraße 12 | ja":                                              "order quantity=2 size=large address=Lindenstraße 12",
			"eine kleine Pizza mit Schinken, aber keine Zwiebeln | Berliner Allee 3 | ja":                                    "order quantity=1 size=small toppings=ham address=Berliner Allee 3",
		},
		noTask: []string{"zwei große Pizzen | bitte die Bestellung stornieren", "ich möchte den Tisch nicht reservieren"},
		yeses:  []string{"bitte buchen", "ja bitte", "Ja, das passt, danke", "in Ordnung", "ja, bitte buchen", "alles klar", "ja, am Freitag"},
		hedges: []string{
			"ja, aber erst morgen", "ja, wenn es kostenlos ist", "ok, Moment", "ja, später", "ja, gleich", "ja?", "na ja", "ok, vergiss es",
			"ja, ich frage noch meine Frau", "ja, was kostet das", "das passt nicht", "ja, bitte nicht buchen", "ja, noch nicht", "ja, nein",
			"ja, falls es Freitag ist", "ist das richtig", "ja, jede Woche", "natürlich nicht", "ja schon", "ja, buchen Sie das nicht", "ok, stopp",
			"nichts passt", "ok, ich mache das",
		},
		cancels:  []string{"abbrechen", "vergiss es", "bitte die Reservierung stornieren", "hat sich erledigt"},
		restarts: []string{"nochmal von vorne", "ich möchte neu anfangen"},
		people:   []string{"ich möchte mit einem Menschen sprechen", "kann ich mit einer Person sprechen?"},
		remarks:  []string{"Wozu brauchen Sie das?", "Das ist meine Sache", "Ich habe Hunger", "einen Moment", "Ich suche meinen Ausweis", "Der Kellner kennt mich"},
	}
}

func french() exchange {
	const opening = "Bonjour, je voudrais réserver une table pour quatre vendredi à 20h"
	return exchange{
		lang: "fr", opening: opening, name: "Élodie Marchal", yes: "oui",
		tasks: map[string]string{
			"je voudrais réserver une table | vendredi | à 20h | nous sommes quatre | je m'appelle Jean-Luc Le Gall | Oui !": friday + "Jean-Luc Le Gall",
			opening + " | au nom de Chloé Morel | d'accord":                                                                  friday + "Chloé Morel",
			opening + " | au nom d'Anne de Villiers | c'est bon":                                                             friday + "Anne de Villiers",
			opening + " | c'est Léa Morel | non, plutôt samedi | oui":                                                        "book day=2027-03-06 time=20:00 people=4 name=Léa Morel",
			opening + " | Léa Morel | oui, mais pour cinq personnes | oui":                                                   "book day=2027-03-05 time=20:00 people=5 name=Léa Morel",
			opening + " | Léa Morel | pas vendredi, jeudi | oui":                                                             "book day=2027-03-04 time=20:00 people=4 name=Léa Morel",
			opening + " | Léa Morel | vendredi je ne peux pas | samedi | oui":                                                "book day=2027-03-06 time=20:00 people=4 name=Léa Morel",
			"je voudrais deux grandes pizzas sans oignons | 12 rue de la Paix | oui":                                         "order quantity=2 size=large address=12 rue de la Paix",
			"une petite pizza au jambon, pas d'oignons | 3 avenue Foch | oui":                                                "order quantity=1 size=small toppings=ham address=3 avenue Foch",
		},
		noTask: []string{"deux grandes pizzas | annulez la commande", "je ne veux pas réserver de table"},
		yeses:  []string{"oui s'il vous plaît", "Oui, c'est parfait, merci", "ça marche", "allez-y", "je confirme", "oui, vendredi"},
		hedges: []string{
			"oui, si c'est gratuit", "oui, mais pas tout de suite", "d'accord, attendez", "oui, plus tard", "oui ?", "ok, laissez tomber",
			"oui, si c'est vendredi", "oui, s'il fait beau", "oui, je demande à ma femme", "oui, c'est combien", "ce n'est pas bon", "pas d'accord",
			"oui, ne réservez pas", "oui, peut-être", "oui, non", "oui, chaque semaine", "bien sûr que non", "merci", "ok, une seconde", "oui, demain",
		},
		cancels:  []string{"annulez la réservation", "laissez tomber", "annuler"},
		restarts: []string{"on recommence", "je veux tout recommencer"},
		people:   []string{"je veux parler à une personne", "puis-je parler à quelqu'un ?"},
		remarks:  []string{"pourquoi vous le demandez ?", "je préfère ne pas le dire", "un instant", "j'ai très faim", "La question est bête", "J'hésite"},
	}
}

// describe words a task as its intent and its values.
func describe(d ontology.Domain, task bot.Task) string {
	text := task.Intent
	for _, s := range d.Slots() {
		if v := task.Value(s.Key()); !v.IsUnset() {
			text += " " + s.Key().Slot + "=" + strings.Join(v.Items(), ",")
		}
	}
	return text
}

// A talker has conversations in one language. It returns the last reply, what the handler got, and a transcript.
type talker func(turns ...string) (last bot.Reply, done []string, transcript string)

func newTalker(t *testing.T, lang string) talker {
	d := testenv.Must(ontology.Read(bytes.NewReader(testenv.Must(os.ReadFile("testdata/languages.yaml"))), nil))[0]
	var done []string
	handler := func(_ context.Context, task bot.Task) (bot.Result, error) {
		done = append(done, describe(d, task))
		return bot.Result{}, nil
	}
	b, err := bot.New(t.Context(), d, &bot.Options{Lang: lang, Now: func() time.Time { return today }, Handlers: map[string]bot.Handler{"": handler}})
	testenv.OK(t, err)
	return func(turns ...string) (last bot.Reply, _ []string, transcript string) {
		done = nil
		v := visit{Bot: b, tb: t}
		for i, text := range turns {
			last = v.say(text)
			transcript += "\n> " + text + "\n  " + last.Heard.String() + "\n< " + last.Text
			if len(done) > 0 && i < len(turns)-1 {
				t.Errorf("the handler got %q before the last turn:%s", done, transcript)
			}
		}
		return last, done, transcript
	}
}

func TestLanguages(t *testing.T) {
	for _, s := range scripts() {
		t.Run(s.lang, func(t *testing.T) {
			talk := newTalker(t, s.lang)
			want := func(tasks []string, turns ...string) {
				t.Helper()
				if _, done, transcript := talk(turns...); !slices.Equal(done, tasks) {
					t.Errorf("the handler got %q, want %q:%s", done, tasks, transcript)
				}
			}
			for turns, task := range s.tasks {
				want([]string{task}, strings.Split(turns, " | ")...)
			}
			for _, yes := range s.yeses {
				want([]string{friday + s.name}, s.opening, s.name, yes)
			}
			for _, hedge := range s.hedges {
				want(nil, s.opening, s.name, hedge)
			}
			// Once the task is given up, a yes has nothing to agree to.
			for _, text := range slices.Concat(s.cancels, s.restarts) {
				want(nil, s.opening, s.name, text, s.yes)
			}
			for _, turns := range s.noTask {
				if last, _, transcript := talk(strings.Split(turns, " | ")...); last.State.Intents["restaurant"] != "" {
					t.Errorf("a task is in hand:%s", transcript)
				}
			}
			for _, remark := range s.remarks {
				if last, _, transcript := talk(s.opening, remark); !last.State.Value(ontology.Key{Domain: "restaurant", Slot: "name"}).IsUnset() {
					t.Errorf("a remark became the name:%s", transcript)
				}
			}
			for _, text := range s.people {
				if last, done, transcript := talk(s.opening, s.name, text); done != nil || !last.Heard.Has(dialog.ActAskPerson) {
					t.Errorf("want a person asked for and nothing done, got %q:%s", done, transcript)
				}
			}
		})
	}
}
