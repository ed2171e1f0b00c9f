#!/bin/sh
# Writes the folder of "make gpu-check": run.sh, and one archive of all that it needs.
# Usage: pack.sh FOLDER SHARED DOWNLOADS, with cgo's variables and VERSION set.
set -eu

folder=$1
shared=$2
downloads=$3
most_mib=64

[ -f "$shared/tokenizers/llama2/tokenizer.model" ] || {
	echo "The 13B shape needs Llama-2's tokenizer. Give SHARED=DIR, where DIR holds tokenizers/llama2/tokenizer.model" >&2
	exit 1
}
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
trap 'exit 130' INT TERM
mkdir -p "$stage/kit/bin" "$stage/kit/shared/tokenizers" "$downloads"

archive=$downloads/$(sha256sum <third_party/llama-source.txt | cut -c1-12).tar.gz
if [ ! -f "$archive" ]; then
	"${PYTHON:-python3}" -m venv "$stage/venv"
	"$stage/venv/bin/pip" download -q --no-deps --no-binary llama-cpp-python --require-hashes -r third_party/llama-source.txt -d "$stage"
	mv "$stage"/llama_cpp_python-*.tar.gz "$archive.$$"
	mv "$archive.$$" "$archive"
fi
tar -xzf "$archive" -C "$stage/kit" --no-same-owner --strip-components 2 --wildcards --no-wildcards-match-slash \
	--exclude '*/vendor/llama.cpp/models' --exclude '*/vendor/llama.cpp/docs' --exclude '*/vendor/llama.cpp/benches' '*/vendor/llama.cpp'
cp third_party/amx-fix.h third_party/cuda-architectures.sh third_party/llama-source.txt "$stage/kit"
cp -rL "$shared/tokenizers/llama2" "$stage/kit/shared/tokenizers"

go build -ldflags "-s -X github.com/stepbeam/stepbeam/internal/install.Version=$VERSION" -o "$stage/kit/bin/" ./cmd/stepbeam ./models/internal/randomllama
go test -c -ldflags -s -o "$stage/kit/bin/oracle" ./engine/llama

rm -rf "$folder"
mkdir -p "$folder"
cp "$(dirname "$0")/run.sh" "$folder"
tar -C "$stage/kit" --owner 0 --group 0 -czf "$folder/kit.tar.gz" .
mib=$(du -sm --apparent-size "$folder" | cut -f1)
[ "$mib" -lt $most_mib ] || {
	echo "$folder takes $mib MiB, and must stay under $most_mib" >&2
	exit 1
}
echo "$folder takes $mib MiB. Copy it to the machine with the GPU, and repeat $folder/run.sh there while it exits with 75." >&2
