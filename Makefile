# The front door to the build. CMake compiles the C; docs/development.md describes every target.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

C_FILES = $(sort $(shell find src tests tools -name '*.[ch]' -not -path '*generated*'))
NODE_TESTS = $(sort $(shell find tests -name '*.test.js'))
GENERATORS = $(sort $(wildcard tools/*/generate*.js))
NPM_BIN = node_modules/.bin
NPM_PACKAGES = node_modules/.package-lock.json
BUNDLE = build/jsdom.bundle
SNAPSHOT := build/page-$(shell node --version).snapshot
BINARIES = rastra_addon rastra-confine rastra-window
STRICT = -DRASTRA_TESTS=ON -DCMAKE_C_FLAGS=-Werror

# $(call cmake_build,FOLDER,OPTIONS[,TARGETS]). A second make in the same checkout waits at the folder's lock.
define cmake_build
@mkdir -p $(1) && flock $(1) sh -c '{ test -f $(1)/cmake_install.cmake || cmake -S . -B $(1) $(2); } && \
	MAKEFLAGS="-s --no-print-directory" cmake --build $(1) --parallel $(JOBS) $(if $(3),--target $(3))'
endef

.PHONY: all installable package zig bench demo fuzz test test-tools test-build test-c test-sanitized test-arm64 \
	test-threads test-node test-newest-node test-package lint tidy format generate clean

all: $(SNAPSHOT)
	$(call cmake_build,build,-DCMAKE_TARGET_MESSAGES=OFF)

# Under `npm install --global`, this npm would inherit that option and its prefix.
$(NPM_PACKAGES): package-lock.json
	flock package.json npm install --global=false --prefix=. --no-save --include=dev --ignore-scripts \
		--no-audit --no-fund
	@touch $@

$(BUNDLE): $(NPM_PACKAGES) tools/page/bundle.js js/page/child/bundle.js
	node tools/page/bundle.js

# Pages run without one, so a Node that cannot make it does not fail the build.
$(SNAPSHOT): $(BUNDLE) $(shell find js/webgl js/dom js/page -name '*.js')
	-node js/page/snapshot/make.js $@

# What npm builds when it installs from a git URL.
installable: $(BUNDLE)
	$(call cmake_build,build,-DCMAKE_TARGET_MESSAGES=OFF,$(BINARIES))

PLATFORMS = linux-x64-glibc linux-x64-musl linux-arm64-glibc linux-arm64-musl
TARBALL = $(CURDIR)/rastra-$(shell node --print 'require("./package.json").version').tgz

package: export PATH := $(CURDIR)/build/zig/bin:$(PATH)
package: $(BUNDLE) $(PLATFORMS:%=prebuilt-%)
	@node tools/package/pack.js . $(foreach platform,$(PLATFORMS),$(platform)=build/prebuilt/$(platform))

zig:
	@sh tools/install-zig.sh '$(CURDIR)/build/zig'

prebuilt-%: zig $(NPM_PACKAGES)
	$(call cmake_build,build/prebuilt/$*,-DCMAKE_TOOLCHAIN_FILE=cmake/zig.cmake -DRASTRA_PLATFORM=$*,$(BINARIES))

demo: all
	node js/cli/main.js render $(lastword $(sort $(wildcard examples/*cube*.html))) --frames 40 -o demo.png
	@echo $(CURDIR)/demo.png

bench: all
	@node bench/main.js $(ARGS)

FUZZ = -DRASTRA_TESTS=ON -DRASTRA_SANITIZE=ON -DRASTRA_FUZZ=ON -DCMAKE_C_COMPILER=clang

fuzz: all
	@sh tools/install-test-tools.sh --fuzz
	$(call cmake_build,build/fuzz,$(FUZZ),fuzzers)
	@node tools/fuzz/run.js $(ARGS)

test: lint test-c test-sanitized test-threads test-arm64 test-node test-newest-node tidy

test-tools: $(NPM_PACKAGES)
	@sh tools/install-test-tools.sh

test-build: test-tools
	$(call cmake_build,build/test,$(STRICT))

test-c: test-build
	cd build/test && ctest --parallel $(JOBS) --output-on-failure

# Node is not built with the sanitizer, so its runtime is preloaded, and Node's own leaks are not reported.
test-sanitized: test-tools all
	$(call cmake_build,build/sanitize,$(STRICT) -DRASTRA_SANITIZE=ON -DCMAKE_C_COMPILER=gcc)
	cd build/sanitize && ctest --parallel $(JOBS) --output-on-failure
	LD_PRELOAD=$$(gcc -print-file-name=libasan.so) ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
		node --require ./tests/webgl/sanitized-addon.js --test --test-reporter=dot tests/webgl/*.test.js

# Unoptimised, since compiling takes far longer than the test does. The other builds check the warnings.
test-threads: test-tools
	$(call cmake_build,build/threads,-DRASTRA_TESTS=ON -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_COMPILER=gcc \
		-DCMAKE_C_FLAGS="-w -fsanitize=thread",gl_threads_test)
	build/threads/gl_threads_test

# The tests whose results could differ on arm64, but for the slowest, since they run under emulation.
ARM64_TESTS = base_pool_test format_convert_test ir_evaluate_test jit_operations_test jit_random_functions_test \
	jit_routines_test jit_shortcuts_test cpu_accuracy_test cpu_blit_test cpu_control_flow_test cpu_golden_test \
	cpu_nan_test cpu_raster_test cpu_sampler_test cpu_vertex_test
ARM64_CMOCKA = $(CURDIR)/build/arm64/libcmocka.so.0
ARM64 = -DCMAKE_TOOLCHAIN_FILE=cmake/arm64.cmake -DCMOCKA_LIBRARY=$(ARM64_CMOCKA)

$(ARM64_CMOCKA):
	@sh tools/fetch-arm64-cmocka.sh $@

test-arm64: test-tools $(ARM64_CMOCKA)
	$(call cmake_build,build/arm64,$(STRICT) $(ARM64),rastra_addon rastra-confine $(ARM64_TESTS))
	cd build/arm64 && UNDER_QEMU=1 ctest --parallel $(JOBS) --output-on-failure -R "$$(echo $(ARM64_TESTS) | tr ' ' '|')"

test-node: test-tools all
	node --test --test-reporter=spec --test-concurrency=$(JOBS) $(NODE_TESTS)

TEST_INSTALLED = node --test --test-reporter=spec tests/package/installed.test.js
ON_NEWEST_NODE = sh tools/on-newest-node.sh '$(CURDIR)/build/newest-node'

test-newest-node: test-tools all
	$(ON_NEWEST_NODE) $(TEST_INSTALLED)

# Too slow for `make test`: the real tarball, and a build from the last commit's git URL.
test-package:
	@sh tools/install-test-tools.sh --package
	@$(MAKE) all package
	node tests/package/pictures.js . > build/pictures.txt
	RASTRA_PACKAGE='$(TARBALL)' node --test --test-reporter=spec tests/package/prebuilt.js
	for source in '$(TARBALL)' 'git+file://$(CURDIR)'; do export RASTRA_PACKAGE="$$source"; \
		$(TEST_INSTALLED) && $(ON_NEWEST_NODE) $(TEST_INSTALLED) || exit; done

lint: test-tools
	@echo clang-format; clang-format --dry-run --Werror $(C_FILES)
	$(NPM_BIN)/eslint --max-warnings 0 .
	$(NPM_BIN)/tsc
	node tools/check-includes.js
	for generator in $(GENERATORS); do node $$generator --check || exit; done

# A stamp for each file that passed, so that only what changed is checked again.
TIDY_STAMPS = $(patsubst %,build/tidy/%.ok,$(filter %.c,$(C_FILES)))
TIDY_INPUTS := .clang-tidy $(filter %.h,$(C_FILES))

tidy: test-build
	@$(MAKE) --silent --keep-going --jobs $(JOBS) --output-sync $(TIDY_STAMPS)

build/tidy/%.ok: % $(TIDY_INPUTS)
	echo clang-tidy $<
	clang-tidy --quiet -p build/test --extra-arg=-fno-caret-diagnostics $<
	mkdir -p $(@D) && touch $@

format: test-tools
	@echo clang-format; clang-format -i $(C_FILES)
	$(NPM_BIN)/eslint --fix .

generate: test-tools
	for generator in $(GENERATORS); do node $$generator || exit; done

clean:
	rm -rf build demo.png rastra-*.tgz
