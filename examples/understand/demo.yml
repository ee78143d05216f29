# These sentences are model-written and model-labelled.
version: "3.1"
nlu:
- intent: borrow
  examples: |
    - I want to borrow [Middlemarch](title)
    - can I borrow [The Hobbit](title) for [two weeks](period)
    - lend me [Moby Dick](title) please
    - I'd like to take out [Jane Eyre](title)
    - can I borrow [Dracula](title) for [a month](period)
    - please lend me [Emma](title) for [ten days](period)
    - I want to take out [Great Expectations](title) for [a week](period)
    - could I borrow [Frankenstein](title)
    - lend me [Little Women](title) for [three weeks](period)
    - I'd like to borrow [Treasure Island](title) please
- intent: renew
  examples: |
    - renew [Ivanhoe](title)
    - can I keep [War and Peace](title) for [another month](period)
    - please renew [Persuasion](title) for [a week](period)
    - I want to keep [Don Quixote](title) longer
    - extend my loan of [Bleak House](title)
    - can you renew [The Odyssey](title) please
    - extend [Madame Bovary](title) for [two weeks](period)
    - I'd like to keep [Kidnapped](title) for [five days](period)
    - renew my loan of [Walden](title)
    - could you extend [Black Beauty](title)
- intent: hours
  examples: |
    - when are you open on [Monday](day)
    - are you open on [Sunday](day)
    - what time do you close on [Friday](day)
    - opening hours please
    - when do you open
    - what are your hours on [Saturday](day)
    - is the library open on [Tuesday](day)
    - how late are you open
    - when do you close on [Monday](day)
    - what time do you open on [Sunday](day)
