name: salon
slots:
  - {name: service, values: [haircut, colour, shave]}
  - {name: day, kind: date}
  - {name: time, kind: time}
  - {name: price, kind: integer, role: requestable}
  - {name: name, role: supplied, sensitive: true}
intents:
  - {name: book, transactional: true, required: [service, day, name], optional: [time]}
answers:
  - {name: address, questions: {en: ["Where are you?"]}, text: {en: "We are at 4 Mill Lane."}}
