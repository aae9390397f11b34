id: days
source: days.csv
features: [sky, wind]
target: umbrella
rows:
  - [sun, calm, "no"]
  - [sun, gale, "no"]
  - [rain, calm, "yes"]
  - [rain, gale, "no"]
