# The conda stack. The Makefile adds id3check and its Python dependencies with pip.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - r-base=4.5
  - r-rpart
  - octave=10
  - mono=6.12
  - nodejs  # for the JavaScript template
  - actionlint
  - pip
