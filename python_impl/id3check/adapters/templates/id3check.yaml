implementations:
  mine:
    start: here
    timeout: 30                       # seconds for each case
    baseline: id3check-baseline.yaml  # `id3check run --update-baseline` writes it
    dialect: {}                       # `id3check fingerprint mine` prints it
    # folder: src                     # run there, not in a scratch folder
    # environment: {NAME: value}
