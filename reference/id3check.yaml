# The built-in implementations, in the same form as a user's own (docs/adapters.md).
implementations:
  python:
    about: The exact reference, id3ref.
    command: "{python} python/adapter.py"
    source: reference
    accepts: {features: both}
    baseline: &baseline ../fixtures/baseline.yaml
    dialect:
      split_tie: first
      zero_gain: split
      constant_features: skip
      majority_tie: sorted_first
      branches: node
      unseen: majority
      threshold_at: midpoint
      equal_goes: below
      cut_tie: lowest

  r:
    about: The R article's program as published, with its six faults.
    r: r/adapter.R:as_published
    source: port
    published: "{python} listings.py {articles} --r"
    startup: 120
    baseline: *baseline
    dialect: &r-dialect
      split_tie: first
      zero_gain: split
      constant_features: allow
      majority_tie: sorted_first
      branches: node

  r-repaired:
    about: The R article's program with the smallest repair of each fault.
    r: r/adapter.R:with_repairs
    source: port
    startup: 120
    baseline: *baseline
    dialect: *r-dialect

  matlab:
    about: The MATLAB article's program, on Octave, with its delta of 0.1.
    matlab: matlab/article_adapter.m
    source: port
    published: "{python} listings.py {articles} --matlab"
    startup: 120
    timeout: 120
    baseline: *baseline
    dialect:
      split_tie: first
      majority_tie: sorted_first
      branches: node
      min_gain: 0.1

  matlab-gain-ratio:
    about: The MATLAB article's program with its gain-ratio line switched on.
    matlab: matlab/article_adapter.m
    environment: {ID3_CRITERION: gain_ratio}
    source: port
    published: "{python} listings.py {articles} --matlab"
    startup: 120
    timeout: 120
    default: false
    baseline: *baseline
    dialect:
      split_tie: first
      majority_tie: sorted_first
      branches: node
      criterion: gain_ratio
      min_gain: 0.1

  csharp:
    about: The C# article's program, on Mono.
    command: "{python} plain_lines.py sh csharp/run.sh"
    source: port
    published: "{python} listings.py {articles} --csharp"
    needs: {programs: [mcs, mono]}
    install: "install Mono (Debian: apt-get install mono-mcs mono-runtime)"
    startup: 120
    baseline: *baseline
    dialect:
      split_tie: first
      zero_gain: split
      constant_features: allow
      majority_tie: first_in_node
      branches: node
      unseen: "null"

  weka:
    about: Weka 3.6.14, weka.classifiers.trees.Id3.
    command: "{python} plain_lines.py java -cp ../.envs/libraries/weka:../.envs/libraries/weka/weka.jar Driver"
    source: library
    needs: {programs: [java], files: [../.envs/libraries/weka/pins]}
    install: &make-libraries "the libraries run only from a clone of id3check's repository. In one: pip install -e . && reference/libraries/install.sh"
    default: false
    baseline: *baseline
    dialect:
      split_tie: first
      majority_tie: sorted_first
      branches: table
      empty_branch: "null"
      min_gain: 0.000001

  decision-tree-id-fork:
    about: The Python package decision-tree-id-fork 0.0.15, Id3Estimator.
    command: ../.envs/libraries/decision-tree-id-fork/bin/python libraries/decision-tree-id-fork/adapter.py
    environment: {PYTHONPATH: ../python_impl}
    source: library
    accepts: {features: both}
    needs: {files: [../.envs/libraries/decision-tree-id-fork/pins]}
    install: *make-libraries
    timeout: 20
    default: false
    baseline: *baseline
    dialect:
      split_tie: first
      zero_gain: split
      constant_features: skip
      majority_tie: sorted_first
      empty_branch: majority
      threshold_at: midpoint
      equal_goes: below
      cut_tie: lowest
      reuse: "no"
      precision: float32

  chefboost:
    about: The Python package chefboost 0.0.19, with the algorithm ID3.
    command: ../.envs/libraries/chefboost/bin/python libraries/chefboost/adapter.py
    environment:
      PYTHONPATH: ../python_impl
      PYTHONUTF8: "1"
      # Without these two, its answers depend on the clock and the processor (docs/differences.md).
      PYTHONDONTWRITEBYTECODE: "1"
      NPY_DISABLE_CPU_FEATURES: X86_V3 X86_V4 AVX512_ICL AVX512_SPR
    source: library
    needs: {files: [../.envs/libraries/chefboost/pins]}
    install: *make-libraries
    timeout: 120
    default: false
    baseline: *baseline
    dialect:
      split_tie: first
      zero_gain: split
      constant_features: allow
      branches: node
      unseen: majority
      max_depth: 5

  decision-tree:
    about: The npm package decision-tree 1.0.0.
    command: node libraries/decision-tree/adapter.mjs ../.envs/libraries/decision-tree/node_modules/decision-tree/lib/decision-tree.js
    source: library
    needs: {programs: [node], files: [../.envs/libraries/decision-tree/pins]}
    install: *make-libraries
    default: false
    baseline: *baseline
    dialect:
      zero_gain: split
      constant_features: allow
      branches: node
      unseen: first_branch

  sklearn:
    about: scikit-learn's DecisionTreeClassifier, with the criterion entropy.
    command: "{python} libraries/scikit_learn/adapter.py entropy"
    source: library
    accepts: {features: numeric}
    needs: {modules: [sklearn]}
    install: pip install scikit-learn
    default: false
    baseline: *baseline
    dialect:
      zero_gain: split
      majority_tie: sorted_first
      threshold_at: midpoint
      equal_goes: below
      cut_tie: lowest
      precision: float32

  sklearn-gini:
    about: scikit-learn's DecisionTreeClassifier, with its default criterion, Gini.
    command: "{python} libraries/scikit_learn/adapter.py gini"
    source: library
    accepts: {features: numeric}
    needs: {modules: [sklearn]}
    install: pip install scikit-learn
    default: false
    baseline: *baseline
    dialect:
      zero_gain: split
      majority_tie: sorted_first
      threshold_at: midpoint
      equal_goes: below
      cut_tie: lowest
      precision: float32
      criterion: gini

  rpart:
    about: R's rpart, grown in full by information gain.
    r: rpart/adapter.R:in_full
    source: library
    needs: {r_packages: [rpart]}
    install: &get-rpart "install R and rpart (Debian: apt-get install r-base-dev r-cran-rpart; conda: r-rpart), then, in id3check's checkout: pip install '.[r]'"
    accepts: {features: numeric}
    startup: 120
    default: false
    baseline: *baseline
    dialect:
      split_tie: first
      zero_gain: stop
      majority_tie: sorted_first
      threshold_at: midpoint
      equal_goes: above
      cut_tie: lowest
      max_depth: 30

  rpart-article:
    about: R's rpart with its defaults, as the R article calls it.
    r: rpart/adapter.R:with_defaults
    source: library
    needs: {r_packages: [rpart]}
    install: *get-rpart
    accepts: {features: numeric}
    startup: 120
    default: false
    baseline: *baseline
    dialect:
      split_tie: first
      majority_tie: sorted_first
      threshold_at: midpoint
      equal_goes: above
      cut_tie: lowest
      criterion: gini
      max_depth: 30
      min_samples_split: 20
      min_samples_leaf: 7
      pruned: "yes"
