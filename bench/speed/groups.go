//go:build linux

package main

// A group is the rows that share a peer and a folder. They run in order, so a
// row may use what the one before it left. Commands are for bash.
type group struct {
	name, peer string
	cores      int
	needs      []packages
	needsData  bool
	prepare    string
	version    string // prints the peer's version; its time is the peer's start-up
	rows       []row
}

type row struct {
	work          string
	goal          float64
	etymon, rival string
	score         string // prints the quality of both results, and fails if etymon's is worse by more than a margin
	reset         string // before each round, beside emptying etymon's cache
	warm          bool   // etymon keeps its cache
	rounds        int    // in place of the usual number, for a very slow or very quick peer
}

// quickRounds steadies the rows that take milliseconds.
const quickRounds = 11

func groups() []group {
	python := packages{name: "python", list: []string{
		"gensim", "rapidfuzz", "python-crfsuite", "sentencepiece", "faiss-cpu", "libblas=*=*openblas", "libopenblas=*=openmp*",
	}}
	gcide := packages{name: "gcide", debian: true, list: []string{"dict-gcide"}}
	// The entries of the dictionary, a line each, without markup and capitals.
	const english = `zcat "$GCIDE_ROOT/usr/share/dictd/gcide.dict.dz" | python english.py >english.txt`
	const snakemake = `PYTHONPATH="$SNAKEMAKE_ROOT/usr/lib/python3/dist-packages" /usr/bin/python3 "$SNAKEMAKE_ROOT/usr/bin/snakemake"`
	const scoreCRF = `cp out/model.crf tagger.crf
		python crf.py score "$(etymon run crf-score.hcl --out scored | sed -n 's/^accuracy = //p')"`
	imports := func(module string) string {
		return "python -c 'import " + module + "; print(" + module + ".__version__)'"
	}

	return []group{{
		name: "snakemake", peer: "Snakemake", cores: 2,
		needs:   []packages{{name: "snakemake", debian: true, list: []string{"snakemake"}}},
		version: snakemake + " --version",
		rows:    trivial(snakemake+" --cores $THREADS --quiet all", "rm -rf .snakemake", 3, 20, quickRounds),
	}, {
		name: "dvc", peer: "DVC", cores: 2,
		needs:   []packages{{name: "dvc", list: []string{"dvc"}}},
		prepare: `echo "numbers: [$(seq -s, 0 99)]" >params.yaml`,
		version: "dvc --version",
		rows: trivial("dvc repro --quiet", `rm -rf .dvc dvc.lock; dvc init --quiet --no-scm
			dvc config core.check_update false; dvc config core.site_cache_dir "$PWD/.dvc/site"`, 0, 0, 1),
	}, {
		name: "make", peer: "make", cores: 2,
		needs:   []packages{{name: "make", list: []string{"make"}}},
		version: "make --version | sed -n '1s/.* //p'",
		rows:    trivial("make --silent --jobs $THREADS --file trivial.mk", "", 0, 0, quickRounds),
	}, {
		name: "skipgram", peer: "gensim", cores: 2, needs: []packages{python, gcide},
		prepare: english, version: imports("gensim"),
		rows: []row{{
			work: "Skip-gram", goal: 8,
			etymon: "etymon run skipgram.hcl --out out", rival: "python skipgram.py train", score: "python skipgram.py score",
		}},
	}, {
		name: "levenshtein", peer: "RapidFuzz", cores: 2, needs: []packages{python}, needsData: true,
		prepare: `cut -f2 data/names/wd_russian_20 | tr -d ' ' | grep -x '[[:lower:]]*' | awk '!seen[$0]++' | head -20000 >words.txt
			cut -d' ' -f1 data/frequency/ru_50k.txt | grep -x '[[:lower:]]*' >lexicon.txt`,
		version: "python -c 'import numpy, rapidfuzz; print(rapidfuzz.__version__)'",
		rows: []row{{
			work: "Edit distance, top 10", goal: 5,
			etymon: "etymon run spelling.hcl --out out", rival: "python levenshtein.py", score: "bash agree.sh distance peer.tsv",
		}},
	}, {
		name: "learned", peer: "Our plain scan", cores: 2, needsData: true,
		prepare: `head -1000 data/names/wd_russian_64 | cut -f1,2 | tr -d ' ' >pairs.tsv
			head -3000 data/names/wd_russian_20 | cut -f2 | tr -d ' ' >words.txt
			cut -f1 data/names/wd_russian_20 data/names/wd_russian_64 | awk '!seen[$0]++' | head -50000 >lexicon.txt`,
		version: "etymon version >/dev/null",
		rows: []row{{
			work: "Learned edit costs, top 10", goal: 20, reset: "rm -rf peer-cache peer",
			etymon: "etymon run spelling.hcl --out out --var pairs=pairs.tsv",
			rival:  "etymon run spelling.hcl --out peer --var pairs=pairs.tsv --var scan=true --cache peer-cache",
			score:  "bash agree.sh cost peer/neighbours.tsv",
		}},
	}, {
		name: "cosine", peer: "faiss", cores: 2, needs: []packages{python, gcide},
		prepare: english + "; etymon run skipgram.hcl --out trained --var min_count=4", version: imports("faiss"),
		rows: []row{{
			work: "Cosine, top 10", goal: 2,
			etymon: "etymon run cosine.hcl --out out", rival: "python cosine.py", score: "bash agree.sh cosine peer.tsv",
		}},
	}, {
		name: "crf", peer: "CRFsuite", cores: 1, needs: []packages{python}, needsData: true,
		version: "python -c 'import pycrfsuite; print(pycrfsuite.CRFSUITE_VERSION)'",
		rows: []row{{
			work:   "CRF, training, against passive-aggressive",
			etymon: "etymon run crf-train.hcl --out out", rival: "python crf.py train pa", score: scoreCRF,
		}, {
			work:   "CRF, training, against L-BFGS stopped early",
			etymon: "etymon run crf-train.hcl --out out", rival: "python crf.py train early", score: scoreCRF,
		}, {
			work: "CRF, training, against L-BFGS", goal: 5,
			etymon: "etymon run crf-train.hcl --out out", rival: "python crf.py train lbfgs", score: scoreCRF,
		}, {
			work: "CRF, tagging", goal: 2,
			etymon: "etymon run crf-tag.hcl --out out", rival: "python crf.py tag", score: "python crf.py agree",
		}},
	}, {
		name: "transliteration", peer: "OpenGrm", cores: 1, needsData: true,
		needs: []packages{{name: "opengrm", list: []string{"baumwelch", "ngram"}}},
		prepare: `head -20000 data/names/wd_russian_64 >train.tsv
			head -5000 data/names/wd_russian_20 | tee gold.tsv | cut -f1 >words.txt`,
		version: `ngraminfo --help >/dev/null || true; basename "$OPENGRM_ROOT"/conda-meta/ngram-* | cut -d- -f2`,
		rows: []row{{
			work: "Transliteration, training", rounds: 1,
			etymon: "etymon run builtin/transliterate --out out --var train=train.tsv",
			rival:  "bash opengrm.sh train", score: "cp out/model.etymon .; echo see decoding",
		}, {
			work: "Transliteration, decoding", goal: 5, rounds: 2,
			etymon: "etymon run builtin/transliterate --out out --var model=model.etymon --var words=words.txt --var top=1",
			rival:  "bash opengrm.sh convert", score: "bash opengrm.sh score",
		}, {
			work: "Quick transliteration, training", goal: 5, rounds: 1,
			etymon: "etymon run builtin/transliterate --out out --var train=train.tsv --var method=quick",
			rival:  "bash opengrm.sh train", score: "cp out/model.etymon .; echo see decoding",
		}, {
			work: "Quick transliteration, decoding", goal: 5, rounds: 2,
			etymon: "etymon run builtin/transliterate --out out --var model=model.etymon --var words=words.txt --var top=1",
			rival:  "bash opengrm.sh convert", score: "bash opengrm.sh score",
		}},
	}, {
		name: "bilstm", peer: "PyTorch", cores: 2,
		needs:   []packages{{name: "pytorch", list: []string{"pytorch-cpu"}}},
		version: imports("torch"),
		rows: []row{{
			work: "BiLSTM, training", goal: 2,
			etymon: "bilstm >ours.txt", rival: "python bilstm.py >peer.txt",
			// Our Adam leaves unused embeddings alone, and so starts more slowly.
			score: `paste ours.txt peer.txt | awk '{ print "mean loss " $1 ", " $2; exit $1 > 1.2 * $2 }'`,
		}},
	}, {
		name: "bpe", peer: "SentencePiece", cores: 2, needs: []packages{python, gcide},
		prepare: english, version: imports("sentencepiece"),
		rows: []row{{
			work: "BPE, learning", goal: 2,
			etymon: "etymon run bpe-learn.hcl --out out", rival: "python bpe.py learn", score: "cp out/codes.txt .; echo see applying",
		}, {
			work: "BPE, applying", goal: 2,
			etymon: "etymon run bpe-apply.hcl --out out", rival: "python bpe.py apply", score: "python bpe.py score",
		}},
	}}
}

// trivial gives the rows of a workflow engine: 100 stages that each write a
// number, and 100 that each copy one.
func trivial(rival, forget string, coldGoal, idleGoal float64, coldRounds int) []row {
	const etymon = "etymon run trivial.hcl --out out"
	const score = `seq 0 99 | cmp - <(cat second/{0..99}); diff -r first out/first; diff -r second out/second; echo the same 200 files`
	return []row{{
		work: "200 trivial stages, cold", goal: coldGoal, etymon: etymon, rival: rival, score: score,
		reset: "rm -rf first second; mkdir first second\n" + forget, rounds: coldRounds,
	}, {
		work: "200 trivial stages, nothing to do", goal: idleGoal, etymon: etymon, rival: rival, score: score, warm: true, rounds: quickRounds,
	}}
}
