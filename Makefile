# make          builds bin/stepbeam
# make demo     solves a word problem by guided search
# make test     runs the linters, the type checkers and the tests
# make bench    times stepbeam against llama-server; ARGS are passed on
# make install  installs it under PREFIX, ~/.local by default
# make dist     writes an archive that runs on other machines into dist/
# make gpu-check  writes dist/gpu-check, which tests and times a GPU on a machine without Go or network
# make env      prints the variables with which plain "go" commands find llama.cpp
#
# Each provides whatever it lacks. GPU=cuda or GPU=vulkan chooses a backend, and
# LLAMA_PREFIX=DIR uses another installation of llama.cpp.

PYTHON ?= python3
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/stepbeam
MAKEFLAGS += --no-print-directory

GOLANGCI_LINT_VERSION := v2.12.2
PYTHON_LINTERS := ruff==0.17.8 mypy==2.5.0

DEMO_MODEL := smollm2-1.7b
DEMO_QUESTION := A school orders 9 boxes of 24 pencils. It gives 5 pencils to each of its 38 pupils. How many pencils are left?

hash = $(shell { $(1); } 2>/dev/null | sha256sum | cut -c1-12)

GPU_OPTIONS_cuda = -DGGML_CUDA=ON '-DCMAKE_CUDA_ARCHITECTURES=$(shell CUDAARCHS='$(CUDAARCHS)' third_party/cuda-architectures.sh $(if $(PORTABLE),portable))'
GPU_OPTIONS_vulkan := -DGGML_VULKAN=ON
# A portable build has a module for each kind of CPU. It does without OpenMP, whose library a bare system lacks.
PORTABLE_OPTIONS := -DGGML_NATIVE=OFF -DGGML_BACKEND_DL=ON -DGGML_CPU_ALL_VARIANTS=ON -DGGML_OPENMP=OFF -DCMAKE_INSTALL_BINDIR=lib
LLAMA_OPTIONS := $(if $(PORTABLE),$(PORTABLE_OPTIONS)) $(if $(GPU),$(or $(GPU_OPTIONS_$(GPU)),$(error GPU must be cuda or vulkan, not $(GPU))))
# Any other build uses every instruction of this CPU, and a home folder may serve several machines and systems.
LLAMA_KEY := $(call hash,cat third_party/llama-source.txt third_party/build-llama.sh third_party/amx-fix.h; \
	echo $(LLAMA_OPTIONS) $(LLAMA_SOURCE); uname -m; getconf GNU_LIBC_VERSION; $(if $(PORTABLE),true,grep -m1 -E '^(flags|Features)' /proc/cpuinfo))
LLAMA := $(abspath $(or $(LLAMA_PREFIX),$(CACHE)/llama.cpp/$(LLAMA_KEY)))
PEER_PREFIX := $(CACHE)/llama.cpp/$(LLAMA_KEY)-server
PEER := $(PEER_PREFIX)/bin/llama-server

# These look into the installation, so only a target that depends on llama may use them.
LLAMA_LIB = $(patsubst %/,%,$(dir $(firstword $(wildcard $(foreach d,lib lib64 lib/*,$(LLAMA)/$(d)/libllama.so)))))
GGML_COMMIT = $(shell sed -n 's/^set(GGML_BUILD_COMMIT "\(.*\)")/\1/p' $(LLAMA_LIB)/cmake/ggml/ggml-config.cmake 2>/dev/null | head -n 1)
RPATH = $(LLAMA_LIB)
CGO = CGO_ENABLED=1 CGO_CPPFLAGS='-I$(LLAMA)/include -DSTEPBEAM_GGML_COMMIT=$(GGML_COMMIT)' \
	CGO_LDFLAGS='-L$(LLAMA_LIB) -Wl,-rpath,$(RPATH)'

PACKAGES := $(or $(STEPBEAM_PYTHON_PACKAGES),$(CACHE)/python)
PACKAGES_STAMP := $(PACKAGES)/.installed-$(call hash,cat third_party/python-packages.txt)
GO_TOOLS := $(CACHE)/tools/golangci-lint-$(GOLANGCI_LINT_VERSION)
PYTHON_TOOLS := $(CACHE)/tools/python-$(call hash,echo $(PYTHON_LINTERS); $(PYTHON) -VV)
VERSION := $(or $(shell git describe --always --dirty 2>/dev/null),unknown)
CHECK := PYTHON='$(PYTHON)' third_party/check-prerequisites.sh

.PHONY: build demo bench test go-test lint env clean prerequisites llama peer python-packages linters prefetch

build: llama
	$(CGO) go build -ldflags '-X github.com/stepbeam/stepbeam/internal/install.Version=$(VERSION)' -o bin/stepbeam ./cmd/stepbeam

demo: prerequisites
	@echo "A cold start compiles llama.cpp and downloads 3.4 GB: about 5 minutes on two cores, plus the download." >&2
	@$(MAKE) -j3 build python-packages prefetch MODEL=$(DEMO_MODEL)
	bin/stepbeam ask --model $(DEMO_MODEL) "$(DEMO_QUESTION)"

bench:
	@$(MAKE) build peer python-packages >&2
	@bin/stepbeam bench --model smollm2-360m --peer $(PEER) $(ARGS)

test: prerequisites
	@echo "A cold start compiles llama.cpp and the linters and downloads 0.4 GB: about 20 minutes on two cores, then 10." >&2
	@$(MAKE) -j4 llama python-packages linters prefetch MODEL='smollm2-135m:f16 all-MiniLM-L6-v2'
	@$(MAKE) -j1 lint go-test

# These packages get the machine to themselves, since their tests meet the sandbox's time limits.
TESTED_ALONE := ./internal/sandbox ./internal/answer/symbolic

# lint has vetted every package. regexp only reads the strings that it is given, so watching it finds no race of ours.
GO_TEST = $(CGO) go test -race -gcflags=regexp/...=-race=false -vet=off

go-test: export STEPBEAM_LLAMA_TEMPLATES = $(LLAMA)/templates
go-test: export STEPBEAM_PEER = $(wildcard $(PEER))
# By default llama.cpp's threads spin while they wait, and the race detector sleeps a second at each exit.
go-test: export OMP_WAIT_POLICY = passive
go-test: export GORACE = atexit_sleep_ms=0
go-test: llama
	$(GO_TEST) $$(go list ./... | grep -vxF "$$(go list $(TESTED_ALONE))")
	$(GO_TEST) -p 1 $(TESTED_ALONE)

lint: llama linters
	$(CGO) go vet ./...
	$(CGO) $(GO_TOOLS)/golangci-lint run
	$(PYTHON_TOOLS)/bin/ruff check .
	$(PYTHON_TOOLS)/bin/ruff format --check --exclude '*.md' .
	$(PYTHON_TOOLS)/bin/mypy

env: llama
	@echo "export $(CGO)"

clean:
	rm -rf bin dist

prerequisites:
	@$(CHECK)

llama: prerequisites
ifdef LLAMA_PREFIX
	@test -f $(LLAMA)/include/llama.h -a -n "$(LLAMA_LIB)" || \
		{ echo "LLAMA_PREFIX=$(LLAMA_PREFIX) lacks include/llama.h or lib/libllama.so" >&2; exit 1; }
else
	@test -d $(LLAMA) || { $(CHECK) $(GPU) && \
		echo "Compiling llama.cpp once (about $(if $(PORTABLE),9,3) minutes on two cores, and longer for a GPU). The log is $(LLAMA).log" >&2 && \
		PYTHON='$(PYTHON)' third_party/build-llama.sh libraries $(LLAMA) $(LLAMA_OPTIONS); }
endif

peer: prerequisites
	@test -x $(PEER) || { $(CHECK) $(GPU) && \
		echo "Compiling llama-server, once (about 7 minutes on two cores). The log is $(PEER_PREFIX).log" >&2 && \
		PYTHON='$(PYTHON)' third_party/build-llama.sh server $(PEER_PREFIX) $(LLAMA_OPTIONS); }

# This needs no cgo, so it can download while llama.cpp compiles.
prefetch: prerequisites
	@CGO_ENABLED=0 go run ./models/internal/prefetch $(MODEL)

python-packages: $(PACKAGES_STAMP)

$(PACKAGES_STAMP): | prerequisites
	@echo "Installing sympy, dateutil and Math-Verify for the sandbox." >&2
	@venv=$$(mktemp -d) && trap 'rm -rf "$$venv"' EXIT && $(PYTHON) -m venv "$$venv" && \
		"$$venv/bin/pip" install -q --upgrade --require-hashes --only-binary :all: \
			--target $(PACKAGES) -r third_party/python-packages.txt
	@touch $@

linters: $(GO_TOOLS)/golangci-lint $(PYTHON_TOOLS)/installed

$(GO_TOOLS)/golangci-lint: | prerequisites
	CGO_ENABLED=0 GOBIN=$(GO_TOOLS) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

$(PYTHON_TOOLS)/installed: | prerequisites
	$(PYTHON) -m venv $(PYTHON_TOOLS)
	$(PYTHON_TOOLS)/bin/pip install -q $(PYTHON_LINTERS)
	@touch $@

include install.mk
