# Tests, linters, fuzzers and benchmarks. docs/development.md says what each target does.

.PHONY: test unit system python-test sanitize asan tsan arm64 lint lint-c format fuzz bench package-check rig-debian rig-disk rig-systemd rig-slurm

PYTEST = $(PYTHON) -B -m pytest -q -p no:cacheprovider
JOBS := $(shell nproc)

NEEDS_test := $(NEEDS_python) libcmocka-dev python3-pytest python3-pandas python3-openpyxl rsync jq poppler-utils zstd python3-pil qpdf
NEEDS_sanitize := $(NEEDS_test)
NEEDS_lint := python3-numpy clang-format clang-tidy shellcheck flake8 mypy mandoc libcmocka-dev
NEEDS_fuzz := clang libclang-rt-dev
NEEDS_arm64 := gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
NEEDS_bench := $(NEEDS_python) python3-pil time cadical qqwing
NEEDS_package-check := $(NEEDS_test) $(NEEDS_deb) git python3-venv python3-build python3-setuptools-whl python3-wheel-whl lintian pkgconf systemd
NEEDS_rig-debian := debootstrap
NEEDS_rig-disk := $(NEEDS_test) e2fsprogs
NEEDS_rig-systemd := $(NEEDS_deb) debootstrap systemd-container
NEEDS_rig-slurm := slurm-wlm munge iproute2

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
SUPPORT := $(BUILD)/tests/support/oracle.o $(BUILD)/tests/support/pipeline.o $(BUILD)/tests/support/property.o
TEST_ENVIRONMENT = SUDOKUD=$(abspath $(BUILD)/sudokud) FAULTS=$(abspath $(BUILD)/tests/faults.so) \
	LSAN_OPTIONS=suppressions=$(abspath tests/support/leaks.txt):print_suppressions=0

$(BUILD)/tests/%.o: tests/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -Itests -Wall -Wextra $(INSTRUCTIONS) -MMD -MP -c -o $@ $<

$(UNIT_TESTS): %: %.o $(SUPPORT) $(INTERNAL)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(INTERNAL) -lcmocka $(PROGRAM_LIBS) -lz
$(BUILD)/tests/unit/test_kernels: $(BUILD)/tests/support/kernel_wide.o
# No vector leaves that file, so it does not matter how they are passed.
$(BUILD)/tests/support/kernel_wide.o: INSTRUCTIONS = -Wno-psabi

$(BUILD)/tests/%.so: tests/support/%.c
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -D_GNU_SOURCE -O1 -Wall -Wextra -shared -fPIC -o $@ $< -ldl

test: unit system python-test

unit: $(UNIT_TESTS)
	@for test in $^; do echo $$test; $(TEST_ENVIRONMENT) $$test || exit; done

system: $(BUILD)/sudokud $(BUILD)/tests/faults.so $(BUILD)/tests/allocations.so
	$(TEST_ENVIRONMENT) $(PYTEST) tests/system $(PYTEST_FLAGS)

python-test: python $(BUILD)/sudokud
	$(TEST_ENVIRONMENT) PYTHONPATH=$(abspath $(BUILD)/python) $(PYTEST) tests/python

sanitize:
	$(MAKE) -j2 -O asan tsan

asan: SANITIZERS := address,undefined
tsan: SANITIZERS := thread
# Without address randomisation, since older sanitizers cannot cope with that of newer kernels.
# With TZ unset, libc reloads the time zone at each use, under a lock that TSan cannot see.
asan tsan:
	SANITIZED=1 TZ=UTC TSAN_OPTIONS=atexit_sleep_ms=0:suppressions=$(abspath tests/support/races.txt) \
		setarch -R $(MAKE) BUILD=$(BUILD)/$@ \
		CFLAGS='-O1 -g -fsanitize=$(SANITIZERS) -fno-sanitize-recover=all' unit system

# The engines' property tests need no library but libc, so they cross-compile as they are.
$(BUILD)/tests/cross: $(BUILD)/tests/support/cross.o $(filter-out %/pipeline.o,$(SUPPORT)) $(INTERNAL)
	$(CC) $(CFLAGS) -static -o $@ $^ $(LIBRARY_LIBS)

arm64:
	$(MAKE) -j$(JOBS) BUILD=$(BUILD)/arm64 CC=aarch64-linux-gnu-gcc PANGO=no WERROR=-Werror $(BUILD)/arm64/tests/cross
	qemu-aarch64 $(BUILD)/arm64/tests/cross

C_FILES = $(shell find src include tests docs -name '*.[ch]')
# A script is known by its first line.
SCRIPTS = $(shell find . -name .git -prune -o -path ./build -prune -o -path ./spool -prune -o -type f -exec \
	awk '/^\043(!.*[\/ ](ba)?sh( |$$)| shellcheck )/ || FILENAME ~ /\.(ba)?sh$$/ { print FILENAME } { nextfile }' {} +)
TIDY_STAMPS = $(patsubst %.c,$(BUILD)/%.tidy,$(SOURCES) $(VISION_SOURCES) $(filter-out src/%,$(filter %.c,$(C_FILES))))

format:
	clang-format -i $(C_FILES)

# A stamp says that clang-tidy has passed a file, with its headers as they are now.
$(BUILD)/%.tidy: %.c .clang-tidy $(BUILD)/flags
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) -Itests -MM -MP -MT $@ -MF $@.d $(FEATURES) $<
	clang-tidy --quiet $< -- $(LANGUAGE) -Itests $(FEATURES) >$@ 2>&1 || { cat $@; exit 1; }

lint-c: all $(TIDY_STAMPS)
	tests/support/circles.sh $(OBJECTS)
	tests/support/circles.sh $(VISION_OBJECTS)

lint:
	@clang-format --dry-run -Werror $(C_FILES)
	$(MAKE) -s -k -j$(JOBS) BUILD=$(BUILD)/strict WERROR=-Werror lint-c
	sh tests/support/layers.sh
	shellcheck $(SCRIPTS)
	flake8
	mypy --strict --cache-dir=$(BUILD)/mypy tests/bench python/sudokud
	mypy --strict --cache-dir=$(BUILD)/mypy --ignore-missing-imports --allow-subclassing-any setup.py
	mypy --strict --cache-dir=$(BUILD)/mypy --ignore-missing-imports src/vision/train
	mandoc -T lint -W warning docs/man/*

FUZZ_SECONDS ?= 5
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/*.c))

$(FUZZERS): %: %.o $(INTERNAL)
	$(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $(filter %.o,$^) $(INTERNAL) $(PROGRAM_LIBS) -lz
$(BUILD)/tests/fuzz/picture: $(filter-out %/main.o %/confine.o %/report.o $(BUILD)/src/vision/decode/%,$(VISION_OBJECTS))

fuzz:
	$(MAKE) -s -j$(JOBS) BUILD=$(BUILD)/fuzz CC=clang \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all' $(FUZZERS:$(BUILD)/%=$(BUILD)/fuzz/%)
	for fuzzer in $(FUZZERS:$(BUILD)/%=$(BUILD)/fuzz/%); do mkdir -p $$fuzzer.corpus && \
		setarch -R $$fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=10 -verbosity=0 -print_final_stats=1 \
			-artifact_prefix=$(BUILD)/fuzz/ $$fuzzer.corpus tests/cases || exit; done

CHART ?= $(BUILD)/speed.svg
bench: $(BUILD)/sudokud python
	$(PYTHON) -B tests/bench/bench.py --sudokud $< --scratch $(BUILD)/bench --chart $(CHART) --puzzles $(PUZZLES) \
		$(if $(PEER),--peer '$(PEER)') $(BENCH)

package-check: deb python
	DEBS=$(abspath $(BUILD)) $(PYTEST) tests/package

# ---- Rigs: these need root, and work only in namespaces and images of their own ----

RELEASES ?= bookworm trixie
rig-debian:
	tests/rigs/debian.sh $(BUILD) $(RELEASES)

rig-disk: $(BUILD)/sudokud
	$(TEST_ENVIRONMENT) unshare --mount --propagation private $(PYTEST) -rP --show-capture=stdout tests/rigs/test_disk.py

rig-systemd: deb
	tests/rigs/systemd.sh $(BUILD)

rig-slurm: $(BUILD)/sudokud
	tests/rigs/slurm.sh $<

-include $(wildcard $(BUILD)/tests/*/*.d $(TIDY_STAMPS:=.d))
