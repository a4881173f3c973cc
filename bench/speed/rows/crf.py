"""A part-of-speech tagger with CRFsuite."""
import collections
import csv
import functools
import gzip
import itertools
import re
import sys

import pycrfsuite

from clock import call

TREEBANK = "data/ud-uyghur/ug_udt-ud-%s.conllu"
# The most accurate setting found on the development part; the same, stopped where it
# first reaches its best there; and the fastest trainer that comes near.
LBFGS = {"c1": 0.05, "c2": 0.1, "max_iterations": 100}
TRAINERS = {"lbfgs": ("lbfgs", LBFGS), "early": ("lbfgs", LBFGS | {"max_iterations": 25}), "pa": ("pa", {"max_iterations": 10})}


def treebank(path):
    with open(path, encoding="utf-8") as file:
        blocks = file.read().split("\n\n")
    rows = ([line.split("\t") for line in block.splitlines()] for block in blocks)
    sentences = ([(f[1], f[3]) for f in block if f[0].isdigit()] for block in rows)
    return [tuple(zip(*sentence)) for sentence in sentences if sentence]


def shape(word):
    classes = ("a" if c.isalpha() else "9" if c.isdigit() else "." for c in word)
    return "".join(key for key, _ in itertools.groupby(classes))


@functools.cache
def describe(word):
    """The features of plugins/lib/postag, except what needs a language pack: the
    word's own, and those that it gives to the next word and the last."""
    own = ["bias", "word=" + word, "shape=" + shape(word), f"length={min(len(word) // 2, 9)}"]
    for n in range(1, min(len(word), 7) + 1):
        own += ["prefix=" + word[:n], "suffix=" + word[-n:]]
    own += ["inside=" + word[i : i + 3] for i in range(1, len(word) - 3)]
    near = ["word=" + word, "shape=" + shape(word), "prefix=" + word[:3], "suffix=" + word[-1:], "suffix=" + word[-2:]]
    return [[(side + f).encode() for f in part] for side, part in (("", own), ("last ", near), ("next ", near))]


def features(words):
    padded = [describe(word) for word in ("", *words, "")]
    return pycrfsuite.ItemSequence([b[0] + a[1] + c[2] for a, b, c in zip(padded, padded[1:], padded[2:])])


def train(name):
    trainer = pycrfsuite.Trainer(*TRAINERS[name], verbose=False)
    for words, tags in treebank(TREEBANK % "train"):
        trainer.append(features(words), tags)
    with call:
        trainer.train("peer.crf")


def open_tagger():
    tagger = pycrfsuite.Tagger()
    tagger.open("peer.crf")
    return tagger


def score(ours):
    tagger = open_tagger()
    right = [a == b for words, tags in treebank(TREEBANK % "test") for a, b in zip(tagger.tag(features(words)), tags)]
    print(f"accuracy {100 * float(ours):.1f}, {100 * sum(right) / len(right):.1f}")
    sys.exit(float(ours) < sum(right) / len(right))


def tag():
    """Gives each word of the corpus its commonest tag."""
    tagger, votes = open_tagger(), collections.Counter()
    with gzip.open("data/uyghur/news.txt.gz", "rt", encoding="utf-8") as corpus:
        for sentence in re.findall(r"[^.!؟\n]+[.!؟]?", corpus.read()):
            words = re.findall(r"\w+|\S", sentence)
            items = features(words)
            with call:
                tags = tagger.tag(items)
            votes.update(zip(words, tags))
    usual = dict(pair for pair, _ in reversed(votes.most_common()))
    with open("peer.tsv", "w", encoding="utf-8") as file:
        file.writelines(f"{word}\t{pos}\n" for word, pos in usual.items())


def agree():
    with open("peer.tsv", encoding="utf-8") as theirs, open("out/words.tsv", encoding="utf-8") as ours:
        usual = dict(line.split() for line in theirs)
        rows = [row for row in csv.DictReader(ours, delimiter="\t") if row["word"] in usual]
    same = sum(int(row["count"]) for row in rows if row["pos"] == usual[row["word"]])
    share = same / sum(int(row["count"]) for row in rows)
    print(f"the same usual tag for {share:.0%} of tokens")
    sys.exit(share < 0.9)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
