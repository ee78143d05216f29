version: 1
name: cafe
url: https://cafe.localhost/
hosts: ["*.cafe.localhost"]
view: 390x700
date: 2027-03-01
ignore: [utm_*]
volatile: [';sid=\w+']
optional: [/track]
domain: v1-domain.yaml
templates:
  - name: price
    question: What (does|will) a {size} {drink} cost?
    values: {size: [small]}
    needs: [search, text, dropdown, date, menu, scroll, table, other]
    limit: 5
