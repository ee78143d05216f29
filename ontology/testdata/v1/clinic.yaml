version: 1
domains:
  - name: clinic
    description: Appointments
    greeting: {en: Clinic reception.}
    slots:
      - name: ward
        description: Where the visit is
        values: [no, 007, eyes]
        role: [constraint, requestable]
        wording:
          en: {names: [department]}
          zh: {values: {eyes: [眼科]}}
      - {name: age, kind: integer, min: 0, max: 120}
      - {name: weight, kind: number, min: 0.5, max: 300}
      - {name: urgent, kind: bool}
      - {name: patient, role: supplied, examples: [Ada Okoye]}
      - {name: phone, role: supplied, pattern: '\d{7}'}
      - {name: day, kind: date}
      - {name: time, kind: time, min: 8:00, max: 17:30}
      - {name: aids, kind: set, values: [ramp, interpreter]}
    intents:
      - name: book
        required: [ward, day]
        optional: [aids]
        phrases: {en: [see a doctor]}
  - name: taxi
    slots:
      - name: address
