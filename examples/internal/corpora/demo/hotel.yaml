# The domain of the examples' model-written dialogs.
version: 1
name: hotel
description: Finding a room for a few nights
slots:
  - name: district
    kind: enum
    values: [harbour, old town, university, airport, riverside]
    wording:
      en:
        names: [district, neighbourhood, location]
  - name: class
    kind: enum
    values: [budget, standard, luxury]
    wording:
      en:
        values:
          budget: [low cost]
          luxury: [five star]
  - name: nights
    kind: integer
    min: 1
    max: 30
  - name: breakfast
    kind: bool
  - name: rate
    kind: text
    role: requestable
    wording:
      en:
        names: [rate, how much]
  - name: street
    kind: text
    role: requestable
