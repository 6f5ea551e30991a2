#!/bin/sh
# Stands in for the annotator in docs/papers.md: replaces each sentence of a batch with the
# example's annotation of the same text, if there is one.
set -eu
batch=${1:?usage: sh correct.sh BATCH}
awk -v RS= -v ORS='\n\n' '
  { match($0, /# text = [^\n]*/); text = substr($0, RSTART, RLENGTH) }
  NR == FNR { answer[text] = $0; next }
  { print (text in answer) ? answer[text] : $0 }
' "$(dirname "$0")/train.conllu" "$batch" >"$batch.new"
mv "$batch.new" "$batch"
