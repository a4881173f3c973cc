"""Skip-gram with gensim, whose defaults are those of word_vectors."""
import os
import sys

from gensim.models import KeyedVectors, Word2Vec

from clock import call


def train():
    with call:
        model = Word2Vec(corpus_file="english.txt", sg=1, workers=int(os.environ["THREADS"]))
    model.wv.save_word2vec_format("peer.vec", binary=True)


def score():
    from gensim.test.utils import datapath

    both = [KeyedVectors.load_word2vec_format(path, binary=True) for path in ("out/vectors.vec", "peer.vec")]
    measures = {
        "WordSim-353": lambda v: v.evaluate_word_pairs(datapath("wordsim353.tsv"))[1][0],
        "SimLex-999": lambda v: v.evaluate_word_pairs(datapath("simlex999.txt"))[1][0],
        "analogies": lambda v: v.evaluate_word_analogies(datapath("questions-words.txt"), restrict_vocab=20000)[0],
    }
    scores = [(name, *map(measure, both)) for name, measure in measures.items()]
    print("; ".join(f"{name} {ours:.2f}, {theirs:.2f}" for name, ours, theirs in scores))
    sys.exit(any(ours < theirs - 0.03 for _, ours, theirs in scores))


globals()[sys.argv[1]]()
