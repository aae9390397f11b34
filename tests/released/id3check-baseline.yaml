# Known differences from the reference. `id3check run --update-baseline` rewrites this file
# and keeps each `reason`, which is yours to fill in.
format: 1
implementations:
  mine:
    dialect:
      split_tie: first
    cases:
      constant-before-zero-gain:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, []]
        tree: sha256:8bc5aa8d7591
      constant-columns:
        verdict: permitted
        reason: It never skips a column.
        findings:
          - [constant_features, []]
          - [constant_features, [[a, x]]]
        tree: sha256:4a70377399da
      days:
        verdict: wrong
        reason: It gives up on the weather.
        findings:
          - [stopped-early, []]
        tree: sha256:d71279b0dd97
        predictions: sha256:f45130c98e61
        file: cases/days.yaml
      equal-branches:
        verdict: permitted
        reason: ""
        findings:
          - [majority_tie, [[b, u], [a, x]]]
        tree: sha256:1e31c408557b
      gain-not-error-rate:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, [[a, x]]]
        tree: sha256:deedc0d8e530
      gain-not-gini:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, [[b, u]]]
        tree: sha256:8cd4f2ec6716
      majority-not-first:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, []]
        tree: sha256:8cb34fb69740
      majority-tie:
        verdict: permitted
        reason: Ties go to the first class met.
        findings:
          - [majority_tie, [[a, x]]]
        tree: sha256:b25cf3d15308
      majority-tie-collation:
        verdict: permitted
        reason: ""
        findings:
          - [majority_tie, [[a, x]]]
        tree: sha256:188abb8aafe0
      majority-tie-digits:
        verdict: permitted
        reason: ""
        findings:
          - [majority_tie, [[a, x]]]
        tree: sha256:85a4ec5be4e9
      nan-column:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, []]
          - [majority_tie, [[a, NaN]]]
        tree: sha256:d5fdcea32b7c
      near-tie-1e-3:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, [[b, x]]]
          - [constant_features, [[b, x], [a, x]]]
          - [constant_features, [[b, "y"], [a, x]]]
          - [constant_features, [[b, "y"], [a, "y"]]]
          - [majority_tie, [[b, "y"], [a, x], [c, x]]]
        tree: sha256:99195367ed0d
      near-tie-1e-6:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, [[b, x], [a, x]]]
          - [constant_features, [[b, x], [a, "y"]]]
          - [constant_features, [[b, "y"]]]
          - [constant_features, [[b, "y"], [a, "y"]]]
        tree: sha256:5c90db1ce2d8
      near-tie-1e-9:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, [[b, x], [a, x]]]
          - [constant_features, [[b, x], [a, "y"]]]
          - [constant_features, [[b, "y"]]]
          - [constant_features, [[b, "y"], [a, "y"]]]
        tree: sha256:5c90db1ce2d8
      # Ask whether this one matters to us.
      no-features:
        verdict: crash
        reason: It needs a feature.
      noise-1:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, [[b, b], [e, a], [a, b], [c, a], [f, a]]]
          - [constant_features, [[b, b], [e, b], [f, b], [a, a]]]
          - [constant_features, [[b, b], [e, b], [f, b], [a, a], [c, b]]]
          - [constant_features, [[b, b], [e, b], [f, b], [a, b]]]
          - [constant_features, [[b, b], [e, b], [f, b], [a, b], [c, b]]]
          - [majority_tie, [[b, a], [e, a], [d, a], [a, a], [f, b], [c, b]]]
          - [majority_tie, [[b, b], [e, b], [f, b], [a, b], [c, b], [d, a]]]
        tree: sha256:8ff369350d17
      noise-2:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, [[e, b], [d, e], [b, c]]]
          - [constant_features, [[e, b], [d, e], [b, c], [a, b]]]
          - [majority_tie, [[e, b], [d, e], [b, c], [a, b], [c, d]]]
        tree: sha256:63ec57768694
      noise-3:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, [[a, b], [e, e], [b, b]]]
          - [constant_features, [[a, b], [e, e], [b, b], [c, e]]]
          - [constant_features, [[a, b], [e, h], [c, c]]]
          - [constant_features, [[a, b], [e, h], [c, c], [b, a]]]
          - [majority_tie, [[a, b], [e, h], [c, c], [b, a], [d, a]]]
        tree: sha256:e778acb1589b
      noise-5:
        verdict: permitted
        reason: ""
        by_chance: true
      r-dropped-dimension:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, []]
          - [majority_tie, [[a, "y"]]]
        tree: sha256:af6c97e0301c
      r-level-value:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, [[b, u]]]
          - [majority_tie, [[b, u], [a, x]]]
        tree: sha256:138e0e0455cb
      r-no-positive-gain:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, []]
        tree: sha256:2e7f08ad0e30
      r-text-arithmetic:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, []]
          - [majority_tie, [[a, x]]]
        tree: sha256:28e8935d9898
      repeated-rows:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, [[a, "y"]]]
        tree: sha256:d726a67d537b
      small:
        verdict: wrong
        reason: ""
        findings:
          - [leaf-label, []]
          - [stopped-early, []]
        tree: sha256:d71279b0dd97
        file: cases/small.yaml
      sns:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, [[friends, s], [posts, m]]]
        tree: sha256:e7e23b53da57
      sns-coded:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, [[friends, "3"], [posts, "2"]]]
        tree: sha256:7e8b1e9611cc
      split-tie-at-zero-gain:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, [[b, x]]]
          - [constant_features, [[b, x], [a, x]]]
          - [constant_features, [[b, "y"]]]
          - [constant_features, [[b, "y"], [a, "y"]]]
          - [majority_tie, [[b, x], [a, x], [c, x]]]
          - [majority_tie, [[b, "y"], [a, "y"], [c, "y"]]]
        tree: sha256:de71c6b1fbde
      tie-that-floats-break:
        verdict: permitted
        reason: ""
        findings:
          - [majority_tie, [[a, c], [b, a]]]
        tree: sha256:b5a902201155
      tie-that-floats-mirror:
        verdict: permitted
        reason: ""
        findings:
          - [majority_tie, [[a, a], [b, c]]]
        tree: sha256:0968afcb965d
      two-of-three-tie:
        verdict: permitted
        reason: ""
        findings:
          - [majority_tie, [[a, x]]]
        tree: sha256:c37d4e4aba91
      weak-feature:
        verdict: permitted
        reason: ""
        findings:
          - [majority_tie, [[a, x]]]
        tree: sha256:681be46e5f5e
      zero-looks-positive:
        verdict: permitted
        reason: ""
        findings:
          - [constant_features, []]
        tree: sha256:f09008d0ea84
