# Model-written. Each entry is a template: (one|other) are alternatives, and [words] are optional.
# Case and accents are ignored. An apostrophe is a space, as in "that s", but that of "n't" is dropped.
# Where phrases overlap the longest wins. One under a key that ends in .alone counts only as a clause of its own.

# Consent. A yes counts only if every other word is a courtesy, or is listed under word.assent.
yes:
  - (yes|yeah|yep|yup|yea|yess|yeh|yah|yas|aye|affirmative|okey dokey|okie dokie|uh huh|👍|👌|✅)
  - (go ahead|go for it|go on|carry on|by all means|of course|please do|why not|you bet|sure thing|for sure|no problem|no objection)
  - (book|do|take|confirm|reserve|send|buy|order|pay|transfer|schedule|submit|process|finalize|finalise|place|get|add|set|start|run|play|rent|purchase) (it|that|this|them)
  - (make|place|confirm|complete|finalize|finalise|do)[ (the|my|that|this|a)] (booking|reservation|order|appointment|payment|transfer|purchase|transaction|request)
  - (sounds|looks|seems|sound|look) (good|great|fine|right|perfect|correct|ok|okay|wonderful|awesome|excellent|fantastic|lovely|nice|about right)
  - (that s|thats|that is|this is) (right|correct|fine|good|great|perfect|it|the one|the plan|[just ]the ticket|the deal|about it|about right|better|much better|more like it|my (plan|request))
  - (that|this|it) (works|will do|ll do|would do|suits me|does it)
  - (that|this|it) (will|ll|would|should|d) work
  - (works for (me|us)|spot on|all (good|correct|right)|nailed it|indeed it is|sounds like a plan|good to go|make it (so|happen)|lock it in)
  - you[ (ve|have)] got (it|that right|it right|that)
  - (let s|lets) (do (it|that|this)|go)
  - (i|we) (would|d) (like|love) (that|it)
  - (i|we) (confirm|agree|agree (to|with) (that|it)|approve|approve of (that|it)|accept|can confirm|do confirm)
  - (that s|thats|that is|this is|it s|it is)[ (exactly|just|precisely)] what (i|we) (want|wanted|need|needed|asked for|said|meant|would like|d like|had in mind)
  - (i m|i am|we re|we are) (good|fine|ok|okay|happy|alright|cool) with (that|it|this)
  - (i|we|you)[ (sure|really|certainly|indeed)] do
  - "[(that|this|it) ](works|is|sounds|looks) better[ now]"
  - (works|work) out
  - (fits|suits) (me|us|[into ](my|our) (schedule|plans|needs))
  - (you may|you can) (go ahead|go on|proceed|continue|book)
  - go with (that|it|this|[the ](booking|reservation|order))
  - (in order|better now|on point|on the money|dead on|green light|thumbs up|without a doubt|no doubt|permission granted|you have my (permission|approval|blessing))
  - (that|it|this) (was|is|s) (what (i|we) (said|wanted|asked for|meant)|my request)
yes.alone:
  - (ok|okay|okey|oki|k|kk|y|ya|sure|surely|right|alright|allright|correct|exactly|precisely|fine|good|great|perfect|perfectly)
  - (absolutely|definitely|certainly|totally|indeed|confirm|confirmed|confirming|deal|agreed|approved|accepted|cool|proceed|continue|true)
  - (lovely|excellent|wonderful|awesome|fantastic|amazing|brilliant|super|superb|terrific|splendid|nice|ideal|accurate|acceptable|bingo|roger|works|please go on)
  - (delightful|marvelous|marvellous|fabulous|outstanding|beautiful|sweet|neat|flawless|spotless|valid|suitable|satisfactory|agreeable|positive|ye|yah|yesss|okk)
  - (try again|retry|try (it|that)|that one|make it|got it)
no:
  - (nope|nah|naw|no way|no wait|wait no|afraid not|misheard|misunderstood|hell no|absolutely not|certainly not|definitely not|of course not|👎)
  - not (really|right|correct|quite|that|that one|it|good|ok|okay|fine|exactly)
  - no (thanks|thank you|good)
  - (that s|thats|that is) (wrong|incorrect)
  - (doesnt|does not|wont|will not) (work|suit)
  - (not|isnt|wasnt) what i (said|meant|want|wanted|asked)[ for]
  - (never|didnt|did not) (said|say|mean) (that|so)
  - (isnt|is not) (right|correct|it)
  - got (it|that) wrong
  - mixed (it|that|something|things) up
no.alone: ["(no|n|noo|nooo|wrong|incorrect|negative|dont|do not|not yet)"]
condition: ["(if|unless|although|provided|providing|assuming|as long as|so long as|on condition|only when|depends|depending|maybe|perhaps|probably|i guess|i suppose|might|may have to|thinking (of|about))", "should (i|we)", "do (i|we) (need|have) to", yeah right]
delay:
  - (hold on|hang on|hold off|one (moment|minute|second|sec)|just a (moment|minute|second|sec)|give me a (moment|minute|second|sec)|for now|not now|brb|about that|(need|have|want|like|got) to (see|know|go|ask))
  - (. . .|…|(ok|okay|right|alright) so)
  - let me (think|check|see|look|ask|find)
but: ["(but|however|though)"]

# Negation. A negation rejects a value that follows within a few words, and a tight one only the next word.
negation:
  - (not|dont|doesnt|isnt|cant|cannot|wont|never|neither|without|except|instead of|rather than|other than|apart from|excluding|no more)
  - (anything|anywhere|anytime|anyone|anybody|any day|any time|all) but
  - (absolutely|certainly|definitely) not
  - (i m|i am|we re|we are|i ll be|we ll be) (away|out|off|busy|abroad|working|unavailable|at work|on holiday|on vacation|out of town)
  - (i|we) (work|have work|have to work|have school|have class|have plans)
  - (hate|dislike|avoid|remove|drop|skip|tired of|leave out|allergic to|hold the)
negation.tight: ["(no|non)"]
# These reject the value before them.
negation.after:
  - (doesnt|does not|wont|will not|wouldnt|would not) (work|suit)
  - (is|s|are) (no good|wrong|incorrect|out|impossible|bad|not (good|possible|ok|okay|great|an option))
  - "[(that|it) ](is|s|are)[ (way|far|much|a bit|a little)] too (much|many|high|low|little|few|steep)"
  - (isnt|arent) (good|possible|ok|okay|great|an option)
# A negation that tells what the user is unable to do, and not what they do not want.
unable: ["(cant|cannot)"]
# These only keep a shorter phrase from being heard.
neutral: ["(if not|why not|or not|not sure|dont know|do not know|no problem|no idea|no thanks|right now|if possible|if you can|if you could|if you have (it|one))", "(i m|i am|we re|we are) (good|fine|ok|okay)"]

indifference:
  - (dont|do not)[ really] (care|mind)
  - (doesnt|does not)[ really] matter
  - (no matter|no preference|dont have a preference|no strong feelings|whatever|whichever|wherever|whenever|up to you|surprise me|your (call|choice))
  - (not|isnt) (important|picky|fussy|bothered|fussed|particular|an issue)
  - (all the same|makes no difference|(i m|i am) (easy|flexible)|you (choose|pick|decide))
any: ["(any|anything|anywhere|anytime|either)"]
# Indifference to a slot of a kind, or of a meaning, that needs no name.
any.time: ["(anytime|any time)"]

# Sentences and their parts.
question: ["?", "(what|which|where|when|how|tell me|give me|can i have|can i get|may i have|could i have|could i get)"]
# These make a question of a clause that they open, even with no question mark.
question.opening:
  - (is|was|will|would|does|did|has|should|could|can) (it|that|this|there)
  - (are|do|did|have|will) (you|they)
  - (should|shall|do|did|am|was|have|can|could) (i|we)
# A question about the item on offer, unless a word of question.allowed follows.
question.item: ["(is|does|will|was) (it|that)"]
question.allowed: ["(possible|ok|okay|alright|fine)"]
break: [",", ".", ";", "!", "?", "(but|however|though|actually|sorry|i mean|how about|what about|then)"]
# These stand between a slot's name and its value.
link: ["(is|s|was|are|will be|should be|would be)", ":", "="]
# These come before a bare answer.
lead_in: ["(it is|it s|its|this is|that is|that s|i am|i m|call me|under|make it|um|uh|well|oh|that would be|it should be|put|put it|put down|use|you can use|how (do|can) i)"]
polite: ["(please|pls|plz|thanks|thank you|hello|hi|bye|goodbye)", "(100 %|100 percent|right away|straight away|if you would|🙂|😊|🙏|😀)", "(the|this|that)[ (right|correct)] one",
  "what (i|we|you)[ (just|have|ve)] (said|want|wanted|need|needed|asked for|meant|requested|discussed|would like|d like|had in mind|was looking for|am looking for|m looking for|have)",
  "(it s|its|it is) (ok|okay|alright|all right)[ ,] (thanks|thank you)",
  "((cant|cannot) wait|looking forward[ to (it|that)]|as well|at all|(me|us) too|(for|with) (me|us) too|out fine)"]
or: ["(or|nor)"]
and: ["(and|plus|&)"]
route: ["(to|>|→)"]
filler: ["(um|umm|uh|er|erm|hmm|hm|ah|ugh|as i said|like i said|i (ll|will) try again|one more thing|another (thing|question)|no worries|let me put it differently|by the way|btw)"]
# A name follows, or may follow.
naming: ["[my ]name (is|s)", "(my names|call me|(under|in) the name[ of])"]
introduction: ["(i m|i am|this is|it s|it is|(it s|its|it is) for|for|under)"]

# What a user can do in any domain.
restart: ["start (over|again|afresh|from scratch)", "(from the (beginning|top)|from scratch|begin again|forget (everything|all that)|restart)"]
restart.alone: [reset]
person:
  - (talk|speak|chat) (to|with) [(a|an|the|your|some) ][(real|actual|live) ](person|human|someone|somebody|agent|operator|receptionist|representative|staff|manager)
  - ((real|actual|live) (person|agent)|a human|human being|(get|give) me (a person|someone|somebody)|customer (service|support)|put me through)
person.alone: ["(human|agent|operator|representative|person|receptionist)"]
drop: ["(never mind|nevermind|nvm|forget (it|about it|that)|dont bother|cancel (that|this|it)|leave it|scrap (it|that)|call it off)"]
drop.alone: ["(stop|abort|cancel|quit)"]
other:
  - (something|anything|what|somewhere|anywhere|someone|anyone) (else|different)
  - (another|a different|the next|other) (one|ones|option|options|choice|suggestion|search)
  - (any (other|others)|alternative|too (expensive|dear|pricey|far)|look again|new search)
other.alone: ["(another|next|others|more)"]
later: ["(later|too (early|soon))"]
earlier: ["(earlier|sooner|too late)"]
soonest: ["(asap|as (soon|early) as (possible|you can)|earliest|soonest|(first|next) available)"]
just_me: ["((just|only) (me|myself)|by myself|on my own)"]
repeat: ["(say (that|it) again|repeat|pardon|come again|what did you say)"]
repeat.alone: ["(what|huh)"]
help:
  - (what can you do|what are (my|the) (options|choices)|what (options|choices)|what (is|s) (there|available)|like what)
  - ((dont|do not) know|no idea|not sure|dunno|how does this work|who are you|are you a (bot|robot|human|real person))
help.alone: ["(help|options|menu)"]
resume: ["(back to[ (the|my)]|go back to[ (the|my)]|where were we|carry on|continue|go on)"]
thanks: ["(thanks|thank you|thx|ty|cheers|many thanks|much appreciated|i appreciate (it|that))", "(thanks|thank you) (very much|so much|a lot|kindly|for (your|the) help)"]
hello: ["(hello|hi|hey|hiya|good (morning|afternoon|evening|day))", "(hi|hello|hey) there", "is (anyone|anybody) there"]
hello.alone: ["(yo|morning|afternoon|evening)"]
bye: ["(bye|goodbye|see you[ later]|have a (good|nice) day|gotta go)"]
enough: ["(that s|thats|that is|that will be|that ll be) (all|everything)[ i need]", "(nothing (else|more)|(i m|i am) (done|all set))"]
enough.alone: ["(nothing|none|done)"]
chat: ["(how are you|how s it going|(lovely|nice|beautiful) weather[ we re having]|it has been a long (day|week)|you must be busy)"]

# These ask for a suggestion. Unlike other phrases they are matched by their words, in any order.
suggest: ["what can you suggest", "what do you recommend", "(find|show|suggest) something", a recommendation]

# Correcting.
correction:
  - (sorry|actually|i mean|i meant|i said|scratch that|oops|whoops|make that|instead|rather|hold on|hang on|my (bad|mistake)|correction|misspoke|typo|apologies|\*)
  - ((second|2nd) (thought|thoughts)|(changed|change) my mind|(ignore|strike|change|correct) that|i got (it|that) wrong)
  - (no wait|wait no)
correction.alone: [wait]
change: ["(change|wrong|different|another|other|incorrect|misspelled|misspelt|fix|switch|swap|replace|make (the|them|those))", "change (my|our)"]
swap: ["(the other way (round|around)|other way (round|around)|vice versa|(swap|switch|reverse|flip) (them|those|it|that)|backwards)"]
add: ["(also|add|too|plus|extra|as well|another|additional|more)"]
remove: ["(remove|remove the|scratch|drop|delete|skip|scrap|cancel|forget|without|no more|take (off|out|away)|get rid of|leave out)"]
# Plain phrases, not templates, beside a line of an order: one to change, one more like it, all of them, and one to take off.
line.change: [make it, it should be, that should be, i said]
line.again: [another, more]
line.every: [both, all, each, everything]
line.take: [take the, leave the]
line.off: ["off", out, away]
# These open a question about a line, which orders nothing.
line.question: [is the, are the, is your, does the, do the, where s, where is, where are, wheres, what s in, what is in, what s on the, how big]
# One that goes with the line just taken off, and a word before a count that is no label as "flat" is.
line.too: [and the]
line.only: [only, say, order, take]
# Plain phrases too: a number after a label is no count, day or time, and a name.lead is no part of the name after it.
label: [table, room, flat, apartment, gate, seat, row, floor, terminal, platform, invoice, account, acct, ref, extension, ext]
# A count of these is not the number of people, and nor is a count that one of them joins.
company: [friend, friends, mate, mates, colleague, colleagues, others, kid, kids, child, children, baby, toddler, wife, husband, partner, son, daughter, me, myself,
  mum, mom, dad, tables, couples, families, groups]
# A name after one of these is not that of a recipient.
name.sender: [i m, im, i am, from]
name.lead: [just, only, simply, say, try, ask, maybe, probably, still, and]
# A request that ends in one of a pair is not made by the other: "sign in" and "sign out".
opposite: [in out, on off]
# After a number, or before it, these move a count that was given before.
more: ["(more|extra|additional)"]
fewer: ["(fewer|less)"]

# A request with one of these is for something else than a task does, unless the task's own phrases have the word.
undo:
  - (cancel|cancelling|canceling|undo|reverse|revert|refund|recall|stop|dispute|reschedule|rebook|postpone|modify|amend|request|receive|reactivate)
  - (unblock|unfreeze|unlock|unsubscribe|uncancel|lift the|remove the)
  - (change|move|shift|update|check|confirm|track) (my|our)
  - status of
# These tell of what has happened already.
past:
  - (did|has) (my|the|our|that|it|you|i)
  - ((go|went|gone) through|already|wasnt me|was not me|(i|we|someone|somebody)[ (ve|have|just)] (sent|paid|booked|made|had|saw|stayed|missed|came|visited|left|ordered|reserved|transferred|moved|blocked|cancelled|canceled))
  - (i|we) (was|were) (there|here|in)
  - (i|we) (have|ve got|have got) (a|an) (booking|reservation|appointment)
# A date or a time after one of these is a part of a story.
since: ["(since|ever since)"]

# Single words, by class.
# They carry no content.
word.idle: >
  a an the this that these those i me my mine we us our you u your ur it its s m d ll re ve im id ive am is are was were be been being
  do does did have has had will would shall should can could may might must to of in on at by for from with as and or so then than there here
  please pls plz just really very quite also too now well oh um uh er erm hmm ok okay want wanna wanted need needed like love let lets get got gimme make
  try trying help tell know some any something someone somebody one about up out kindly hi hello hey thanks thank sorry actually mean yes no not dont cant but if maybe
# They may stand in a yes.
word.assent: >
  that this it its thats is s are re all be would will should ll d very so really just quite pretty me us my to with for on at i m am we you your the and then now
  everything thing details information info sounds looks seems sound well oh finally absolutely completely totally entirely course sir madam maam as always again
  suits suit does by work do want like need can have has ve got gotten get said those these too was were in seem seemed sounded appears appear let lets us right away
  book buy reserve order booking reservation purchase transaction request plan plans procedure process confirmation summary recap detail indeed ahead
# They cannot change a value that they stand beside.
word.harmless: >
  x much many able again ahead already anyway approximately around arrive arriving ask available availability basically best better book booking bring call chance check choose come
  coming day days definitely dinner eat either even ever exactly fine find fit fits fly flying folks free give go goes going gonna good great guess guys hand happy having
  honestly hope hoping hopefully ideal ideally include included info information interested into kind lunch breakfast brunch supper look looking lovely meal name new nice
  number offer offers option options order party people perfect perhaps person pick place plan planning possible possibly prefer preferably preferred probably put quick quickly
  ready reckon reservation reserve right say search see seat seats send set show sit sitting slot sometime somewhere soon sort sounds spot start still suit suitable suits sure
  table take them they thing things think thinking time total travel use visit way wise wish wonder wondering works far actually simply only both each other appointment
  son sons daughter wife husband partner kid kids child children family friend friends mother father mum mom dad myself his her their him ref cell mobile tel mailto reach
# They are neither names nor misspellings.
word.common: >
  after afternoon ago always annoying anonymous another answer anyone anybody anything asked asking away awful back bad because before bit bloody bot brb busy called cause
  care checking clue confidential confused cool course crap damn decline different doesnt doing done down dumb early else enough evening every everything excuse fast feel feeling
  few first forget forgot forgotten fuck fucking gimme given giving gone hang hard hate hell hold home hour hours huh hungry hurry hurt hurts idea idiot idk ill instead irrelevant
  isnt joke keep kidding last late later least leave less listen little lol long lot many matter meh mind minute minutes moment month more morning most much necessary never
  next night nobody none nonsense nothing off old omg open over own pain pardon pass personal private question rather real refuse remember required said same sec second secret
  seriously share she he shit shut sick skip slow sooner spell stop stupid such talk telling tired today told typing under understand unknown unsure urgent useless wait waiting
  week weekend whatever while why without wont work working worried wrong wtf year yet business bother concern privacy mandatory optional provide disclose ridiculous
# They are things that users bring up in the place of their name. With a capital they may still be a part of one.
word.not_in_name: >
  access accessible account advance afterwards allergic allergies allergy alone anniversary apply area arrival assistance attend awkward balance bank beforehand birthday blank
  broken budget busy buggy cake cancellation cannot capital capitals card celebration chair chairs charge charges cheap cheaper coffee company complaint contact corner cost
  credit currently customer dairy deposit detail dietary disabled discount document dog dogs download dress drink drinks email emergency enquiry entrance error event example
  expensive explain fee fees file final food form full gift gluten group guest halal happened highchair high holiday important indoor indoors inside insurance internet
  issue job kosher language letter letters licence license limit location login lower luggage manager meeting member menu message middle mistake mobile music needed
  nickname noisy nut nuts occasion office online outdoor outdoors outside parking passport password payment pet pets phone pickup policy pram previous problem profile quiet
  reason receipt record refund regular reminder requirement requirements restaurant seating service shortly signal special staff stairs step surprise system taxi
  terms test text toilet tonight traffic trouble update upstairs usual vegan vegetarian voucher website wedding wheelchair wifi window word words
# They are far likelier to be themselves than a value gone wrong: "think" is not thin, and "there" is not three.
# Stored models depend on this list, which only the built-in English pack has.
never_misspelt: >
  about actually after again also another anything been before being both could does doing dont else even ever every from give going have
  hello here into just know like looking make many maybe mean might more most much must need never only other over please rather really
  should some something sorry still such sure than thank thanks that their them then there these they thing things think thinking this those
  though very want well were what when where which while will with would your
word.asking: what whats which where when who whose how why
word.article: a an the
word.possessive: my our
# They tell which slot the value after them is for.
word.preposition: from to in at on for with by under into until till
# They may stand between a count and what it counts.
word.measure: x of
# They are written small inside a name.
word.particle: van von der den de del della di da das dos du la le bin binti ibn al el ter ten zu y e af
# They are everyday words, and names too.
word.also_name: will may april june august summer autumn dawn hope grant mark bill day price best young long good love read free
# A word in lower case that ends so is seldom a name.
not_name.ending: [ing, ly, ed, ous, less, ful]
# A full stop after one ends no sentence.
word.title: dr mr mrs ms mx prof st jr sr
word.street: street st road rd lane ln avenue ave drive way boulevard blvd court ct place square close crescent terrace row gardens highway rue
street.ending: [street]
word.dwelling: flat apt apartment unit suite floor

# Words of one sense, so that a domain need not list them all.
same:
  - book reserve schedule arrange booking reservation
  - booking reservation appointment appt
  - cancel cancellation scrap
  - check status verify track lookup
  - change reschedule modify
  - find search look looking
  - buy purchase order
  - send transfer pay wire payment
  - move transfer shift
  - block freeze lock suspend
  - unblock unfreeze unlock
  - suggest recommend suggestion recommendation
  - spend spent spending
  - film movie
  - open opening hours
  - close closing shut
  - money cash funds

# The words around a value that tell its slot's meaning.
around.from: ["(from|leaving|out of|starting|arriving|check in|checking in) {value}"]
around.to: ["(to|into|until|till|through|back|returning|check out|checking out) {value}"]
around.people: ["(for|party of|we are|we re) {value}", "{value} (people|persons|person|of us|adults|adult|guests|guest|seats|tickets|ticket|pax|ppl|passengers)"]
around.recipient: ["(to|pay|send|payee) {value}"]
around.address: ["(to|at|address) {value}"]

# The words in a slot's name that give it a meaning when it declares none.
slot.from: from origin source departure depart start pickup checkin leave
slot.to: to destination target arrival end dropoff checkout return until
slot.arrival: arrival arrive
slot.departure: departure depart leave
slot.people: people guests party passengers persons seats adults travellers travelers tickets
slot.first_name: firstname givenname forename
slot.last_name: lastname surname familyname
slot.recipient: recipient payee beneficiary receiver
slot.name: name
slot.person: patient customer guest client passenger driver caller owner fullname
slot.address: address street
slot.past: birth birthday birthdate born dob
# A bot says "your" of these.
slot.own: name firstname lastname surname phone telephone mobile email address postcode pin password birth birthday reference member account age
