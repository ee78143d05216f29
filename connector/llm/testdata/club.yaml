# Model-written: every way in which a value can reach a handler.
name: club
slots:
  - {name: payees, role: requestable, multi: true}
  - {name: payee, role: supplied, means: recipient}
  - {name: amount, role: supplied, kind: integer, min: 1, max: 900}
  - {name: drink, role: supplied, values: [tea, coffee, juice]}
  - {name: size, role: supplied, values: [small, large]}
  - {name: note, role: supplied, means: message}
  - {name: month, role: supplied, values: [spring, autumn], lasts: true}
  - {name: topics, role: supplied, kind: set, values: [golf, chess, tennis]}
  - {name: friend, role: supplied, means: recipient}
  - {name: room, values: [steam, salt]}
  - {name: fee, role: requestable, kind: integer}
intents:
  - name: pay
    phrases: {en: [make a payment]}
    steps: [{call: payees, into: payees}, {collect: payee, from: payees}, {collect: amount}, {call: funds}, confirm, {do: pay}]
  - name: order
    phrases: {en: [place an order]}
    steps: [{each: items, collect: [drink, size]}, {optional: note}, confirm, {do: order}]
  - {name: book, phrases: {en: [book a room]}, transactional: true, required: [room], optional: [month]}
  - {name: leave, phrases: {en: [end my membership]}, steps: [{needs: badge}, confirm, {do: leave}]}
  - {name: badge, phrases: {en: [show my badge]}}
  - {name: spending, phrases: {en: [see my spending]}, required: [month]}
  - {name: news, phrases: {en: [hear the news]}, required: [topics]}
  - {name: locate, phrases: {en: [locate a member]}, steps: [{call: payees, into: payees}, {collect: friend, from: payees}]}
answers:
  - {name: hours, questions: {en: ["When are you open?"]}, text: {en: "We never close."}}
