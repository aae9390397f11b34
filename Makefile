# `make demo` and `make test` install what is missing under .envs/, then run.
#   STACK=conda    conda-forge, from environment.yml. Needs no root. The default where it can be.
#   STACK=debian   Debian's packages and a venv.
#   ONLY=PATHS     only these tests.
#   ARTICLES=DIR   saved copies of the three articles, whose own listings then run too.

ifneq ($(shell command -v micromamba || command -v mamba || command -v conda),)
STACK ?= conda
else ifneq ($(shell command -v apt-get),)
STACK ?= debian
endif
ARTICLES ?= $(wildcard ../shared/articles)

IN_STACK = scripts/in-stack.sh $(STACK)
PYTEST = ID3CHECK_ARTICLES="$(ARTICLES)" $(IN_STACK) python -m pytest -q -n 2
REPORT = build/report.html

.PHONY: demo test test-more test-long lint libraries drawing-tools
.PHONY: generated bench mutation setup clean

demo: setup
	@$(IN_STACK) python -m scripts.first_question $(if $(ARTICLES),"$(ARTICLES)")
	@$(IN_STACK) id3check run python r r-repaired matlab csharp --jobs 2 \
		$(if $(ARTICLES),--articles "$(ARTICLES)") --html $(REPORT)
	@echo "Open $(CURDIR)/$(REPORT)"

# A file stays with one worker, which keeps its runtimes. Sorted by size, slow files would come last.
test: setup
	$(PYTEST) --dist loadfile --no-loadscope-reorder -m "not more" $(ONLY)

# What needs more than a stack, or more time: the libraries, a browser, Graphviz, a fresh install,
# and the examples in the docs.
test-more: setup libraries drawing-tools
	$(PYTEST) --dist worksteal -m "more and not long"

# What is too slow for CI: the tables in docs/, and the slowest programs on large cases.
test-long: setup libraries
	$(PYTEST) --dist worksteal -m long

lint: setup
	$(IN_STACK) ruff check .
	$(IN_STACK) ruff format --check .
	$(IN_STACK) mypy
	$(IN_STACK) lint-imports

drawing-tools:
	@bash -c '. scripts/stacks.sh && apt_install chromium fonts-noto-cjk graphviz'

libraries:
	@reference/libraries/install.sh

# Rewrites the schemas, the tables in docs/ and, given the articles, the listings' recorded replies.
generated: setup libraries
	$(IN_STACK) python -m scripts.make_schemas
	$(IN_STACK) python -m scripts.make_tables
	$(if $(ARTICLES),$(IN_STACK) python -m scripts.record_listings "$(ARTICLES)")

bench: setup
	$(IN_STACK) python benchmarks/workers.py
	$(IN_STACK) python -m benchmarks.files
	$(IN_STACK) python -m benchmarks.fit

# How many automatic mutants of three correct ID3s the shipped cases catch; see docs/faults.md.
mutation: setup
	$(IN_STACK) python -m pip install --quiet --editable ".[mutation]"
	$(IN_STACK) nice python -m benchmarks.mutation.measure

setup:
	@scripts/setup.sh $(STACK)

clean:
	rm -rf .envs build dist
