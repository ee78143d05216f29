version: 1
name: inn
slots:
  - {name: area, values: [inside, outside]}
  - {name: people, kind: integer, min: 1, max: 8}
  - {name: day, kind: date}
