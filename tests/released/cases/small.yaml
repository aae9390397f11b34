# Replay: id3check explain mine <this file>
id: small
about: 'stopped-early: makes a leaf of 2 rows in 2 classes, though wind (gain 1) could split them'
source: Shrunk from days. days.csv
features: [sky, wind]
target: umbrella
rows:
  - [x, x, P]
  - [x, "y", "N"]
queries: []
