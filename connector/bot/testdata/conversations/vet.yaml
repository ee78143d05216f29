# Model-written: slots that are easy to mix up.
name: vet
slots:
  - {name: animal, values: [cat, dog, rabbit]}
  - {name: day, values: [monday, tuesday, wednesday]}
  - {name: slot_time, kind: time}
  - {name: pet_name, role: supplied}
  - {name: owner_name, role: supplied}
  - {name: phone, role: supplied, pattern: '\d{7}'}
  - {name: vet, role: requestable, values: [Ann, Bob]}
intents:
  - {name: book, transactional: true, required: [animal, day, slot_time, pet_name, owner_name, phone]}
  - {name: cancel, transactional: true, required: [phone]}
