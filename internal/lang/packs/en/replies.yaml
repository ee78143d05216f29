# What connector/bottest listens for in a bot's replies. Model-written.

# Stock phrases, by the act that they stand for. "request" asks what the user is after.
reply.act.clarify:
  - "(didnt|did not|dont|do not|couldnt|could not|cant|cannot)[ quite] (understand|follow|catch|get that)"
  - "not sure (what|i)"
  - "say (it|that) again"
  - "(rephrase|another way|how else|once more|pardon|missed that|come again)"
  - "heard more than one"
reply.act.no_match:
  - "have nothing (for|else)"
  - "nothing (fits|matches|in|like|available|found)"
  - "no (match|matches|results|result|such)"
  - "(couldnt|could not|didnt|did not) find"
  - "found (nothing|none)"
  - "(dont|do not) have any"
reply.act.options: [for example, for instance, such as, e.g.]
reply.act.ask_change: ["(like|want) to change", "what (is|s) wrong"]
reply.act.ask_more: ["anything (else|more)", will that be all, "something (further|else)", more questions]
reply.act.request:
  - "how (can|may) i help"
  - "what (can i do for you|brings you|you are after)"
  - "what would you like to (do|know)"
  - "(are you|you are) looking for"
reply.act.read_back: ["(shall|should|can|may) i (go ahead|proceed|book|confirm|cancel)", "(please|to|you) confirm"]
reply.act.explicit_confirm: ["is (that|this) (right|correct)", "did i (get|hear) that"]
reply.act.need_yes: ["plain yes"]
reply.act.resume: ["(get|go|come|going) back to your"]
reply.act.failed: ["(shall|should) i try again"]
reply.act.done:
  - "(is|are|s|re|been|all) (done|booked|reserved|confirmed|cancelled|canceled|set|yours|taken care)"
  - "(have|ve) (booked|reserved|cancelled|canceled)"
reply.act.dropped: [ll leave it, start over]
reply.act.hand_off: ["(passing|transferring|connecting|handing) you"]
reply.act.goodbye: [goodbye, bye, take care]
reply.act.greet: [hello, hi, welcome, "good (day|morning|afternoon|evening)"]
reply.act.offer_person: [ask for a person]

# Small words, by what they tell of those beside them.
reply.word.open_question: [what, which, where, when, who, how]
reply.word.none: ["no", nothing]
reply.word.match: [match, matches, matched, matching, found, fit, available]
reply.word.not: [not]
reply.word.yes_or_no: ["yes", "no"]
reply.word.any_before: [any]
reply.word.have_any: [have any]
reply.word.with: [with]
reply.word.without: [without, "no", "(dont|do not) (need|want)"]
reply.word.link: [is, are, as, of, to, "will be", ":", "="]
reply.word.text_end: [",", and, '\)']
reply.word.one: [a, an]
reply.word.times: ["×", x]
reply.word.no_text: [i, we, you, in, for, "on", please, again]
reply.word.id_before: ["#", number, "no", "no.", id, option, item, row]

# A bot says an intent's phrase with the second in the place of the first.
reply.my: [my]
reply.your: [your]
