name: diner
slots:
  - {name: day, kind: date, role: supplied}
  - {name: time, kind: time, role: supplied}
  - {name: guests, kind: integer, role: supplied, min: 1, max: 30}
  - {name: name, role: supplied}
  - {name: arrival, kind: date, role: supplied}
  - {name: departure, kind: date, role: supplied}
  - {name: tip, kind: number, role: supplied, description: dollars, min: 0.01}
  - {name: recipient, role: supplied}
  - {name: email, role: supplied, pattern: '[^@\s]+@[^@\s]+', examples: [ada@example.com]}
intents:
  - {name: subscribe, transactional: true, required: [email]}
  - {name: reserve, transactional: true, required: [day, time, guests, name], phrases: {en: [book a table]}}
  - {name: stay, transactional: true, required: [arrival, departure], phrases: {en: [book a room]}}
  - {name: transfer, transactional: true, required: [tip, recipient], phrases: {en: [send money]}}
