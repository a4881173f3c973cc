"""Runs the peers of the text libraries. Needs python-crfsuite and gensim.

peers.py crf TRAIN.conllu GOLD.conllu
peers.py skipgram TEXT VECTORS    (VECTORS are etymon's, to score beside gensim's)
"""
import itertools
import os
import sys
import tempfile
import time


def treebank(path):
    with open(path, encoding="utf-8") as file:
        blocks = file.read().split("\n\n")
    rows = ([line.split("\t") for line in block.splitlines()] for block in blocks)
    sentences = ([(f[1], f[3]) for f in block if f[0].isdigit()] for block in rows)
    return [tuple(zip(*sentence)) for sentence in sentences if sentence]


def shape(word):
    classes = ("a" if c.isalpha() else "9" if c.isdigit() else "." for c in word)
    return "".join(key for key, _ in itertools.groupby(classes))


def features(words):
    """Those of plugins/lib/postag, except what needs a language pack."""
    padded = ["", *words, ""]
    for last, word, following in zip(padded, padded[1:], padded[2:]):
        found = ["bias", "word=" + word, "shape=" + shape(word), f"length={min(len(word) // 2, 9)}"]
        for n in range(1, min(len(word), 7) + 1):
            found += ["prefix=" + word[:n], "suffix=" + word[-n:]]
        found += ["inside=" + word[i : i + 3] for i in range(1, len(word) - 3)]
        for side, w in ("last ", last), ("next ", following):
            found += [side + f for f in ("word=" + w, "shape=" + shape(w), "prefix=" + w[:3], "suffix=" + w[-1:], "suffix=" + w[-2:])]
        yield found


def crf(train_path, gold_path):
    import pycrfsuite

    gold = treebank(gold_path)
    items = [pycrfsuite.ItemSequence(list(features(words))) for words, _ in gold]
    wanted = [tag for _, tags in gold for tag in tags]
    for algorithm, settings in ("lbfgs", {"c1": 0.05, "c2": 0.1, "max_iterations": 100}), ("pa", {"max_iterations": 10}):
        trainer = pycrfsuite.Trainer(algorithm, settings, verbose=False)
        for words, tags in treebank(train_path):
            trainer.append(list(features(words)), tags)
        with tempfile.NamedTemporaryFile() as model:
            start = time.perf_counter()
            trainer.train(model.name)
            training = time.perf_counter() - start
            tagger = pycrfsuite.Tagger()
            tagger.open(model.name)
        start = time.perf_counter()
        got = [tag for item in items for tag in tagger.tag(item)]
        speed = len(got) / (time.perf_counter() - start)
        right = sum(a == b for a, b in zip(got, wanted))
        print(f"{algorithm}: {training:.2f} s; {right / len(got):.2%} of tokens, {speed:.0f} tokens/s")


def skipgram(text_path, vectors_path):
    from gensim.models import KeyedVectors, Word2Vec
    from gensim.test.utils import datapath

    model = Word2Vec(sg=1, workers=len(os.sched_getaffinity(0)))
    model.build_vocab(corpus_file=text_path)
    start = time.perf_counter()
    model.train(corpus_file=text_path, total_words=model.corpus_total_words, epochs=model.epochs)
    print(f"gensim trained in {time.perf_counter() - start:.1f} s")
    for name, vectors in ("gensim", model.wv), ("etymon", KeyedVectors.load_word2vec_format(vectors_path, binary=True)):
        wordsim, simlex = (vectors.evaluate_word_pairs(datapath(f))[1][0] for f in ("wordsim353.tsv", "simlex999.txt"))
        analogy = vectors.evaluate_word_analogies(datapath("questions-words.txt"), restrict_vocab=20000)[0]
        print(f"{name}: WordSim-353 {wordsim:.3f}, SimLex-999 {simlex:.3f}, analogies {analogy:.3f}")


if __name__ == "__main__":
    {"crf": crf, "skipgram": skipgram}[sys.argv[1]](*sys.argv[2:])
