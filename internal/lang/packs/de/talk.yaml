# The stock phrases and common words of German. Model-written.
# The English file explains the keys. Umlauts are ignored, so "schön" and "schon" are one word, as are "hätte" and "hatte".

yes:
  - (jawohl|jep|jup|jupp|einverstanden|in ordnung|alles klar|na klar|aber (ja|klar|sicher|gern|gerne|natürlich)|auf jeden fall|selbstverständlich|kein problem|warum nicht|nur zu|👍|👌|✅)
  - (mach|mache|macht|machen sie|machen wir) [bitte ](das|es|so|das so|es so)
  - (buch|buche|buchen sie|reservier|reserviere|reservieren sie|bestell|bestelle|bestellen sie|schick|schicken sie|bestätige|bestätigen sie|überweise|überweisen sie) (das|es|ihn|den)
  - (bitte|jetzt|so) (bestätigen|abschicken|ausführen|fortfahren)
  - (buchung|reservierung|bestellung|termin|zahlung|überweisung) (bestätigen|abschicken|abschließen)
  - (klingt|ist|wäre) [sehr |ganz |alles ](gut|super|prima|perfekt|toll|richtig|korrekt|ok|okay|recht)
  - (sieht (gut|super|richtig) aus|hört sich (gut|super) an|geht (klar|in ordnung)|so ist es|so ist (es|s) (gut|richtig)|sehr (gut|schön|gern|gerne)|los geht s|los gehts|leg los)
  - (das|es|alles|so) (passt|stimmt)
  - (passt|stimmt) (so|alles|genau|mir|uns)
  - (ich bestätige|ich stimme zu|ich akzeptiere|das nehme ich|den nehme ich|ich nehme (es|ihn|das)|ich bitte darum|von mir aus)
yes.alone:
  - (ja|jaa|jaaa|jo|joa|jap|ok|okay|okey|oki|klar|gern|gerne|genau|richtig|korrekt|stimmt|passt|gut|super|prima|perfekt|toll|klasse|top|wunderbar|bestens|ausgezeichnet)
  - (sicher|natürlich|absolut|definitiv|unbedingt|exakt|freilich|abgemacht|bestätigt|bestätigen|bestätige|akzeptiert|weiter|fortfahren|das geht|nochmal versuchen)
  - (bitte|jetzt) (buchen|reservieren|bestellen|überweisen)
no:
  - (nein|nee|nö|auf (keinen|gar keinen) fall|keinesfalls|niemals|(lieber|bitte|besser|leider|doch|natürlich|sicher|eher|so) nicht|nein danke|👎)
  - nicht (richtig|korrekt|ganz|gut|ok|okay|in ordnung|einverstanden|wirklich)
  - "[das |es ](stimmt|passt|geht) [mir |uns ][so |leider |gar ]nicht"
  - (ist falsch|falsch verstanden|das (habe|hab) ich nicht gesagt|das (will|möchte|wollte|meinte) ich nicht)
no.alone: ["(ne|falsch|nicht|noch nicht|negativ)"]
condition:
  - (wenn|falls|sofern|solange|sobald|vorausgesetzt|es sei denn|unter der bedingung|obwohl|wobei|kommt (darauf|drauf) an|je nachdem)
  - (vielleicht|eventuell|wahrscheinlich|vermutlich|ich (denke|glaube) schon|im prinzip|na ja|jein|mal sehen)
delay:
  - (warte|warten sie|wart|[einen |kleinen ](moment|augenblick)[ mal]|sekunde|noch nicht|jetzt nicht|nicht jetzt|vorerst|erst mal|zuerst|ich melde mich)
  - (lass|lassen sie) mich [kurz |noch |erst |mal ](überlegen|nachdenken|nachsehen|nachschauen|schauen|prüfen|fragen)
  - ich (überlege|muss [noch |erst |kurz ](überlegen|nachdenken|nachsehen|fragen))
but: ["(aber|jedoch|allerdings|trotzdem)"]

negation:
  - (nicht|nichts|kein|keine|keinen|keinem|keiner|nie|ohne|außer|weder|statt|anstatt|anstelle[ von]|ausgenommen|bloß nicht|nur nicht|nicht mehr|auf keinen fall)
  - (lieber|bitte|besser|leider|doch|eher) nicht
  - (kann|können) [ich |wir ][leider ]nicht
  - (hasse|allergisch gegen|entferne|streiche)
negation.after:
  - "[lieber |bitte |besser |leider |doch |eher ]nicht"
  - (stimmt|passt|geht|klappt) [es ][mir |uns |bei mir ][so |leider |gar ]nicht
  - (kann|können|will|möchte|mag|brauche) (ich|wir) [leider ]nicht
  - (ist (falsch|schlecht|ungünstig|unmöglich)|passt [mir ]schlecht|(habe|hab) ich keine zeit|bin ich (weg|verhindert|im urlaub)|weglassen)
unable: ["(kann|können) [ich |wir ][leider ]nicht"]
neutral: ["(ich (mache|mach) (das|es)|oder nicht|wenn nicht|(wenn|falls) möglich|wenn (es|s) geht)"]

indifference:
  - "[ist ][mir |uns ][ganz |völlig ](egal|gleichgültig|wurscht)"
  - (spielt keine rolle|nicht [so ]wichtig|keine (präferenz|vorliebe)|(wie|was|wann) (sie wollen|du willst|auch immer)|ich bin flexibel|überrasch mich)
any: ["(irgendein|irgendeine|irgendeinen|irgendwas|irgendetwas|irgendwo|irgendwann|beliebig|beliebige|jederzeit)"]
any.time: ["(jederzeit|irgendwann|zu jeder zeit)"]

question: ["?", "(was|welche|welcher|welches|welchen|wo|wann|wie|wieviel|warum|wieso|wozu|wofür|sag mir|sagen sie mir)"]
question.opening:
  - (ist|war|wird|wäre|geht|gibt|hat|kostet|passt|stimmt|sollte|kann) (das|es|der|die|er)
  - (haben|können|könnten|sind|würden|brauchen) sie
  - (hast|kannst|könntest|bist) du
  - (kann|soll|muss|darf|habe|bekomme|können|müssen) (ich|wir|man)
question.item: ["(ist|hat|liegt|war) (das|es|er)"]
question.allowed: ["(möglich|ok|okay|in ordnung)"]
break: [",", ".", ";", "!", "?", "(aber|sondern|jedoch|allerdings|entschuldigung|sorry|ich (meine|meinte)|wie wäre es mit|dann)"]
link: ["(ist|sind|war|wäre|lautet|soll sein)", ":", "="]
lead_in: ["(das (ist|sind|wäre)|es (ist|sind)|ich bin|wir sind|hier ist|sagen wir|nehmen (sie|wir)|äh|ähm|also|nun|lieber|am liebsten)"]
polite: ["(bitte|bitte (sehr|schön)|danke|hallo|tschüss|🙂|😊|🙏|😀)"]
or: [oder]
and: ["(und|sowie|plus|&)"]
route: ["(nach|bis|auf|zu|>|→)"]
filler: ["(äh|ähm|öhm|hm|hmm|ah|ach|oh|na|wie gesagt|übrigens|noch eine frage)"]
naming: ["(ich heiße|heiße|[mein |der ]name (ist|lautet)|auf den namen|unter dem namen|nennen sie mich|nenn mich)"]
introduction: ["(ich bin|hier (ist|spricht)|das ist|für|auf)"]

restart:
  - "[noch mal |nochmal |noch einmal ]von (vorn|vorne)[ anfangen| beginnen]"
  - (neu (anfangen|beginnen|starten)|neustart|(vergiss|vergessen sie) alles|alles (zurücksetzen|löschen))
restart.alone: ["(reset|zurücksetzen)"]
person:
  - "[mit ](einem|einer|einen|eine|dem|der) [echten |richtigen |echte ](menschen|person|mitarbeiter|mitarbeiterin|berater|beraterin|rezeption|chef) (sprechen|reden|verbinden)"
  - "[mit ](jemand|jemandem|jemanden) (sprechen|reden)"
  - ((echter|echten|echte) (mensch|menschen|person)|(einen|einem) (menschen|mitarbeiter)|kundendienst|kundenservice|verbinden sie mich|verbinde mich)
person.alone: ["(mensch|mitarbeiter|mitarbeiterin|berater|support)"]
drop:
  - (vergiss|vergessen sie|lass|lassen sie|lassen wir) (es|das)[ sein| bleiben| lieber]
  - (lass (mal|gut sein|stecken)|hat sich erledigt|(storniere|stornieren sie) (das|es)|brich [das ]ab|brechen sie [das ]ab|schon gut)
drop.alone: ["(abbrechen|abbruch|stopp|stop|stornieren|storniere|beenden)"]
other: ["([et]was anderes|woanders|jemand anderes|(andere|weitere) (option|optionen|möglichkeit|möglichkeiten|vorschläge|suche)|anderer vorschlag|alternative[n]|zu (teuer|weit)|neu suchen)"]
other.alone: ["(andere|anderen|anderer|nächste|nächster|weitere)"]
later: ["(später|späteren|zu früh)"]
earlier: ["(früher|früheren|zu spät)"]
soonest: ["(so (bald|schnell|früh) wie möglich|schnellstmöglich|baldmöglichst|frühestmöglich|nächstmöglich[e|en|er])"]
just_me: ["(nur (ich|für mich)|(ich|für mich|komme) allein[e])"]
repeat: ["(wie bitte|wiederholen|wiederhole|was (haben sie|hast du) gesagt|nicht verstanden|verstehe [ich ]nicht)"]
repeat.alone: ["(was|hä|nochmal)"]
help:
  - (was (kannst du|können sie)[ alles]|welche (optionen|möglichkeiten)[ gibt es| habe ich]|was gibt es|wie funktioniert das|wer (bist du|sind sie)|(bist du|sind sie) ein (bot|roboter|mensch))
  - (weiß [ich ][es ][noch ]nicht|keine ahnung|nicht sicher)
help.alone: ["(hilfe|optionen|menü)"]
resume: ["(zurück (zu|zum|zur)|wo waren wir|weitermachen|(mach|machen wir|machen sie) weiter)"]
thanks: ["(danke[ schön| sehr| dir| ihnen]|(vielen|besten|herzlichen|lieben) dank|merci)[ für (die|ihre|deine) hilfe]"]
hello: ["(hallo|hi|hey|moin|servus|grüß gott|grüezi|guten (morgen|tag|abend)|ist da jemand)"]
bye: ["(tschüss|tschüs|tschau|ciao|auf (wiedersehen|wiederhören)|bis (bald|dann)|schönen (tag|abend)[ noch])"]
enough: ["(das (ist|war|wäre) alles|das (war|wär) s|das wars|(sonst|weiter) nichts|nichts (mehr|weiter)|mehr brauche ich nicht|das reicht)"]
enough.alone: ["(nichts|fertig)"]
chat: ["(wie geht (es|s) (dir|ihnen)|wie gehts|wie geht s|(schönes|herrliches) wetter[ heute| haben wir])"]
suggest: ["was empfehlen sie", "was schlagen sie vor", "(such|suchen|zeig) etwas", eine empfehlung]

correction:
  - (entschuldigung|entschuldige|verzeihung|sorry|pardon|ich (meine|meinte)|lieber|besser|doch lieber|stattdessen|korrektur|ups|hoppla|quatsch|mein fehler|\*)
  - (mich (vertan|geirrt|vertippt|versprochen)|anders überlegt)
change: ["(ändern|ändere|änder|korrigieren|korrigiere|tauschen|tausche|ersetzen|ersetze|wechseln|falsch|ist falsch|falsche|falscher|anders|andere|anderen|anderer|anderes)"]
swap: ["(andersherum|andersrum|umgekehrt|vertauscht|vertauschen)"]
add: ["(auch|außerdem|dazu|zusätzlich|noch|hinzufügen|hinzu|extra|plus|weitere|weiteren)"]
line.change: [mach, machen sie, es soll, ich sagte]
line.again: [noch, weitere, weiteren, weiteres]
line.every: [beide, alle, alles, jeweils]
label: [tisch, zimmer, wohnung, gleis, platz, reihe, rechnung]
company: [freund, freunde, freunden, freundin, freundinnen, kollegen, kind, kinder, kindern, baby, frau, mann, sohn, tochter]
line.question: [wo bleibt, wo ist, ist die, ist der]
name.sender: [ich bin]
opposite: [an ab, an aus, ein aus]
line.only: [nur, doch, lieber]
line.too: [und die, und das, und den]
remove: ["(entferne|entfernen|streiche|streichen|lösche|löschen|weglassen|ohne|vergiss|nicht mehr)"]
more: ["(mehr|zusätzlich|zusätzliche|weitere|extra)"]
fewer: [weniger]

undo:
  - (stornieren|storniere|stornierung|abbrechen|absagen|abbestellen|kündigen|widerrufen|rückgängig|zurückbuchen|erstatten|erstattung|reklamieren|verschieben|umbuchen|erhalten|empfangen)
  - (entsperren|entsperre|freischalten|reaktivieren)
  - status (von|der|des|meiner|meines)
past:
  - (bereits|gebucht|reserviert|bestellt|bezahlt|überwiesen|geschickt|storniert|angekommen|war ich nicht)
  - (ich habe|wir haben) [schon ](einen|eine) (termin|buchung|reservierung|bestellung)
since: [seit]

word.idle: >
  der die das den dem des ein eine einen einem einer eines dies diese dieser dieses diesen ich mich mir mein meine meinen meinem meiner wir uns unser unsere unseren du dich dir dein deine
  sie ihnen ihr ihre ihren er es ihn ihm s man bin bist ist sind war wäre wären sein habe hab hast hat haben hätte hätten wird werden würde würden kann kannst können könnte könnten soll
  sollte muss müssen darf möchte möchten will wollen wollte brauche brauchen bräuchte zu zum zur von vom in im an am auf bei beim für mit aus nach um als und oder so dann da dort hier
  bitte mal nur sehr ganz auch noch jetzt nun also doch denn eben halt gern gerne machen mache mach geben gib gibt helfen sagen wissen etwas jemand hallo danke ja nein nicht aber ok okay äh ähm ach oh
word.assent: >
  das es so ist wäre sind alles mir uns mich für ich wir sie du sehr ganz völlig vollkommen wirklich dann jetzt nun also doch und damit bin der die den will möchte
  angaben daten buchung reservierung bestellung termin buchen reservieren bestellen machen sofort einfach können kannst
word.harmless: >
  x etwa ungefähr circa ca gegen suche suchen essen abendessen mittagessen frühstück tag tage uhr zeit frei freien verfügbar familie leute gruppe ideal idealerweise liebsten besten
  gehen geht kommen komme fahren fahre fliegen fliege reisen ankommen zusammen platz plätze tisch name namen neu neue neuen nummer option person personen möglich möglichst vorzugsweise
  bevorzuge schnell termin buchung buchen reservierung reservieren bestellung bestellen nehme nehmen insgesamt bringen liefern schicken sehen schauen finden besuch beide jeweils je stück
  sohn tochter kind kinder frau mann partner partnerin freund freundin freunde mutter vater mama papa gut passt passen einfach eigentlich denke glaube bekommen bekomme
word.common: >
  abend ahnung alle allein alles also anders angeben angst anonym antwort arbeit bald beschäftigt bevor bisschen bleiben blöd brauchst dabei dafür danach darum dass datenschutz davon
  dazu deshalb dringend dumm egal eilig einmal ende erst falsch fast fehler fertig frage fragen früh gar gebe gebühr geheim geheimnis geld genug gerade gesagt gestern gleich gratis grund
  haha hause heute hilfe hunger idee idiot immer jahr jeder jeden kaum keine klar kostenlos krank kurz lang lange langsam lassen leid leider mehr meinung minute minuten mist mittag moment
  monat morgen müde nachher nacht nein nichts nie niemand nötig notwendig ob oft ohne optional persönlich pflicht privat problem quatsch sache sage schade scheiße schlecht schmerzen schon
  selbst sicher sonst spät spaß stunde stunden teuer tun tut über überhaupt unsinn unter vergessen verrate verstehe vertraulich viel viele vor vorher warten weg weh weil weiß wenig wichtig
  wieder wirklich woche wochenende wohl zurück zwischen
word.asking: was welche welcher welches welchen wo wohin woher wann wer wen wem wie warum wieso weshalb wozu wofür
word.article: der die das den dem des ein eine einen einem einer
word.possessive: mein meine meinen meinem meiner unser unsere unseren
word.preposition: von vom nach zu zum zur in im an am auf bei für mit aus ab bis um unter
word.measure: x mal stück
word.particle: von van der den de zu zur ten ter da di del la le al el
word.also_name: mai august april juni sommer winter herbst freitag sonntag weiß lang lange kurz klein groß jung frei mann kind gut
not_name.ending: [lich, keit, heit, ieren, iert]
# Every noun has a capital, so a capital alone marks no name.
capitals: [nouns]
word.title: dr prof hr fr str
word.street: straße strasse str weg platz allee gasse ring damm ufer chaussee
street.ending: [straße, str, weg, platz, allee, gasse, damm, ufer, chaussee]
word.dwelling: wohnung whg etage stock og eg hinterhaus vorderhaus

same:
  - buchen buche buch buchung reservieren reserviere reservierung vereinbaren ausmachen
  - buchung reservierung termin
  - stornieren storniere stornierung absagen
  - prüfen überprüfen abfragen checken status
  - ändern ändere verschieben umbuchen
  - suchen suche such finden finde
  - bestellen bestelle bestellung kaufen kaufe
  - senden sende schicken schicke überweisen überweise überweisung zahlen bezahlen zahlung
  - sperren sperre blockieren
  - entsperren entsperre freischalten
  - empfehlen empfiehlst empfehlung vorschlagen vorschlag
  - öffnungszeiten geöffnet offen
  - geschlossen schließen schließt
  - geld betrag

around.from: ["(von|vom|ab|aus|abfahrt|anreise) {value}"]
around.to: ["(nach|bis|bis zum|zurück|rückfahrt|abreise) {value}"]
around.people: ["(für|wir sind) {value}", "{value} (personen|person|leute|erwachsene|gäste|plätze|karten|tickets|reisende)"]
around.recipient: ["(an|für|empfänger) {value}"]
around.address: ["(an|in|nach|adresse) {value}"]

slot.from: von start herkunft abfahrt abflug anreise beginn abholung
slot.to: nach bis ziel zielort ankunft abreise ende ruckfahrt ruckflug
slot.people: personen gaste reisende passagiere erwachsene platze karten
slot.first_name: vorname
slot.last_name: nachname familienname
slot.recipient: empfanger begunstigter
slot.name: name
slot.person: patient kunde gast fahrer inhaber anrufer
slot.address: adresse anschrift strasse
slot.past: geburt geburtstag geburtsdatum
slot.own: name vorname nachname telefon handy email adresse anschrift postleitzahl passwort geburt konto alter
