"""Byte pair encoding with SentencePiece, which changes no character here."""
import os
import pathlib
import sys

import sentencepiece

from clock import call

THREADS = int(os.environ["THREADS"])


def learn():
    with call:
        sentencepiece.SentencePieceTrainer.train(
            input="english.txt", model_prefix="peer", model_type="bpe", vocab_size=10000, num_threads=THREADS,
            normalization_rule_name="identity", character_coverage=1, max_sentence_length=1 << 16, minloglevel=2,
        )


def apply():
    lines = pathlib.Path("english.txt").read_text().splitlines()
    with call:
        cut = sentencepiece.SentencePieceProcessor("peer.model").encode(lines, out_type=str, num_threads=THREADS)
    with open("peer.txt", "w") as out:
        out.writelines(" ".join(pieces) + "\n" for pieces in cut)


def score():
    words, ours, theirs = (len(pathlib.Path(name).read_bytes().split()) for name in ("english.txt", "out/text.txt", "peer.txt"))
    print(f"pieces a word {ours / words:.3f}, {theirs / words:.3f}")
    sys.exit(abs(ours / theirs - 1) > 0.02)


globals()[sys.argv[1]]()
