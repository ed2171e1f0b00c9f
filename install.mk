# The Makefile's targets that give a folder which runs on its own, wherever it is moved.
# internal/install names the same paths.

PREFIX ?= $(HOME)/.local
ROOT = $(DESTDIR)$(PREFIX:~%=$(HOME)%)
LIB = $(ROOT)/lib/stepbeam
DOC = $(ROOT)/share/doc/stepbeam
COMPLETION_bash = $(ROOT)/share/bash-completion/completions/stepbeam
COMPLETION_zsh = $(ROOT)/share/zsh/site-functions/_stepbeam
COMPLETION_fish = $(ROOT)/share/fish/vendor_completions.d/stepbeam.fish
SHARED ?= ../shared
SHELLS := bash zsh fish
ARCHIVE := stepbeam-$(VERSION)-linux-$(shell uname -m)$(GPU:%=-%)

.PHONY: install uninstall dist gpu-check

# Each library is copied under the name by which it is loaded, so that there are no links.
# Python's compiled files are checked by hash, since an archive need not keep times.
install: RPATH = $$ORIGIN/../lib/stepbeam
install: llama python-packages
	$(CGO) go build -trimpath -ldflags '-s -X github.com/stepbeam/stepbeam/internal/install.Version=$(VERSION)' -o "$(ROOT)/bin/stepbeam" ./cmd/stepbeam
	rm -rf "$(LIB)" "$(DOC)"
	mkdir -p "$(LIB)/python" "$(DOC)"
	CGO_ENABLED=0 go build -trimpath -ldflags -s -o "$(LIB)/install" ./internal/install/bundle/installer
	find $(LLAMA_LIB) -maxdepth 1 \( -name 'libllama.so.?' -o -name 'libggml*.so.?' -o -name 'libggml*.so' -type f \) -exec cp -L -t "$(LIB)" {} +
	tar -C $(PACKAGES) --exclude __pycache__ --exclude ./bin --exclude ./share --exclude './.installed-*' -cf - . | tar -C "$(LIB)/python" -xf -
	$(PYTHON) -m compileall -qq -j 0 -x '/(tests|benchmarks)/' --invalidation-mode checked-hash -s "$(LIB)" "$(LIB)/python"
	cp -r README.md CHANGELOG.md CONTRIBUTING.md LICENSE docs examples "$(DOC)"
	rm -rf "$(DOC)"/examples/tasks/*/ # datasets that were downloaded there are not ours to pass on
	$(CGO) third_party/gather-licences.sh "$(DOC)/licences" $(LLAMA) ./cmd/stepbeam
	$(foreach shell,$(SHELLS),mkdir -p "$$(dirname "$(COMPLETION_$(shell))")" && "$(ROOT)/bin/stepbeam" completion $(shell) >"$(COMPLETION_$(shell))" &&) true

uninstall:
	rm -rf "$(ROOT)/bin/stepbeam" "$(LIB)" "$(DOC)" $(foreach shell,$(SHELLS),"$(COMPLETION_$(shell))")

dist:
	$(if $(LLAMA_PREFIX),$(error make dist compiles a portable llama.cpp, so leave out LLAMA_PREFIX))
	rm -rf dist/stepbeam
	@$(MAKE) install PORTABLE=1 DESTDIR= PREFIX=dist/stepbeam
	tar -C dist --owner 0 --group 0 --mode go+rX --sort name -czf dist/$(ARCHIVE).tar.gz stepbeam
	@echo "dist/$(ARCHIVE).tar.gz needs $$(grep -rahoE 'GLIBC_2\.[0-9]+' dist/stepbeam/bin dist/stepbeam/lib/stepbeam/lib* | sort -uV | tail -n 1) or later." >&2

# The programs are linked against this machine's llama.cpp, and load the one that run.sh compiles from the same source.
gpu-check: RPATH = $$ORIGIN/../lib
gpu-check: llama
	$(if $(LLAMA_PREFIX)$(LLAMA_SOURCE),$(error make gpu-check packs the pinned llama.cpp, so leave out LLAMA_PREFIX and LLAMA_SOURCE))
	$(CGO) PYTHON='$(PYTHON)' VERSION=$(VERSION) internal/install/gpucheck/pack.sh dist/gpu-check "$(SHARED)" $(CACHE)/llama.cpp/source
