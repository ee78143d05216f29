# Model-written, apart from the bot and from nlg/phrases: a user's wordings that no bot is trained on.
version: 1
templates:
  user.greet: ["Hey[ there].", "Hiya.", "Good evening.", "Morning!", "Hello, is anyone there?", "Hi, hope you can help."]
  user.goodbye: ["See you[ later].", "Cheers, bye.", "Talk to you soon.", "Okay, I'm off. Bye!", "Take care[ now].", "Good night."]
  user.inform:
    - "I'll (go with|take) {value}."
    - "(Could|Can) we do {value}?"
    - "{value} (would be great|sounds good|works for me)."
    - "(Probably|Preferably|Ideally) {value}[, if you can]."
    - "As far as the {slot} goes, I'd prefer {value}."
    - "(Put|Mark) down {value} as the {slot}."
    - "I was hoping for {value} for the {slot}."
    - "{slot}: {value}"
  user.inform.supplied:
    - "(Sure|Of course), that would be {value}."
    - "You can put {value}."
    - "Here you go: {value}"
    - "The {slot} to use is {value}[, thanks]."
    - "Put down {value} (as|for) the {slot}."
    - "{slot}: {value}"
  user.inform.dontcare:
    - "I'm not (fussy|picky) about the {slot}."
    - "(I have no|No) preference (on|for) the {slot}."
    - "Whatever {slot} you have is okay[ by me]."
    - "The {slot} (makes no difference|isn't important)[ to me]."
    - "I'm (flexible|easy) on the {slot}."
    - "I'll leave the {slot} up to you."
  user.inform.true:
    - "It (has|needs) to (have|come with) {slot}."
    - "Yes to {slot}."
    - "Please (include|add) {slot}."
    - "I'd definitely like {slot}."
    - "{slot} is a must."
  user.inform.false:
    - "No {slot}[ for me], thanks."
    - "(Skip|Leave out) the {slot}."
    - "I can do without {slot}."
    - "I won't be needing {slot}."
    - "{slot} isn't necessary."
  user.inform.purpose:
    - "(Can|Could) I {value}[, please]?"
    - "I'm (trying|hoping|looking) to {value}."
    - "Is it possible to {value}?"
    - "I was wondering if I could {value}."
    - "How do I {value}?"
    - "Just here to {value}."
  user.inform.correction: ["Oops, my mistake.", "Hang on, I got that wrong.", "No wait.", "Sorry, I misspoke.",
    "On second thought, change that."]
  user.request:
    - "Do you [happen to ]know the {slot}?"
    - "(How|What) about the {slot}?"
    - "Could you (check|look up) the {slot}[ for me]?"
    - "And the {slot}?"
    - "Any (details|information) on the {slot}?"
    - "Let me have the {slot}[, please]."
  user.request.default: ["What would you recommend?", "Got anything for me?", "Show me what's available.",
    "Which one should I go for?", "Any (ideas|suggestions)?", "Could you pick one out for me?"]
  user.yn_question:
    - "Would the {slot} be {value}[, by any chance]?"
    - "The {slot} is {value}, (right|isn't it)?"
    - "Do you know (if|whether) the {slot} is {value}?"
    - "Can you check that its {slot} is {value}?"
    - "Am I right that the {slot} is {value}?"
  user.yn_question.true: ["Does that come with {slot}?", "Is {slot} included?", "Do they offer {slot}?",
    "Will I get {slot} with that one?"]
  user.yn_question.false: ["So there's no {slot}?", "Does that come without {slot}?", "It doesn't have {slot}, does it?",
    "Am I right that it has no {slot}?"]
  user.confirm: ["(Yep|Yeah|Yup).", "Sure[ thing].", "You got it.", "That's the one.", "Sounds right[ to me].", "Absolutely.",
    "(Right|Yeah), {value}."]
  user.disconfirm: ["(Nope|Nah).", "Not quite.", "That isn't what I said.", "You misheard me.", "I never said {value}.",
    "Nope, I don't want {value}."]
  user.more_request: ["Oh, and also.", "Before I go, something else.", "I'm not done yet.", "Quick follow-up.",
    "While I have you."]
  user.new_search: ["Can we start over?", "Let's start from scratch.", "Forget that, I want to search for something else.",
    "I'd like to do a fresh search.", "Back to the beginning, please."]
  user.satisfy: ["That (covers it|does it), thanks.", "Brilliant, cheers.", "Nothing else[, thanks].", "I'm all set.",
    "Thanks a lot, that helps.", "That's everything."]
  user.chat: ["Sorry, my dog is barking.", "How's your day going?", "I'm typing this on my lunch break.",
    "Did you catch the game?", "My sister told me about you."]
  user.again: ["Like I told you,", "Once more:", "What I meant was:", "Let me repeat that.", "In other words,"]
