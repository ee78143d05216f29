version: 1
url: http://flights.localhost/steps/
view: 480x560
date: 2027-03-01
domain: flight
templates:
  - "(Book|Find me) a flight from {origin} to {destination} on {date}, in {cabin}, for {passengers}."
  - "We are a party of {passengers}, and (fly|travel) {cabin} to {destination} on {date}. We leave from {origin}."
submit: POST /steps/confirm
# The pages hand the answers on in their URLs, and are the same whatever those are.
ignore: [origin, destination, date]
