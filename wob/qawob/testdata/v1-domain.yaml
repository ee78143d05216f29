version: 1
name: cafe
slots:
  - {name: drink, values: [tea]}
