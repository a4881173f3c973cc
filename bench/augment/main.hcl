# The sentence generators on Uyghur news, with the training sentences of
# bench/fusion. docs/augmentation.md has the figures.
#
#   etymon run bench/augment --var data=DIR

variable "data" {
  type        = path
  description = "The folder of benchmark data."
}

variable "seeds" {
  type        = list(number)
  default     = [1, 2, 3]
  description = "The seeds of the generators."
}

variable "setups" {
  type        = list(string)
  default     = ["default", "substitute"]
  description = "Any of default, substitute, corpus (more text) and characters."
}

locals {
  news    = "${var.data}/uyghur/news.txt.gz"
  quality = [for name in ["sentences", "holding", "copies", "attested", "distinct"] : "overall.${name}"]
}

stage "pos_train" "pos" {
  language = "uig"
  treebank = "${var.data}/ud-uyghur/ug_udt-ud-train.conllu"
}

stage "tag_project" "sentences" {
  language = "uig"
  corpus   = local.news
  tagger   = stage.pos.model
  train    = "${var.data}/uyghur/train.tsv"
  dev      = "${var.data}/uyghur/dev.tsv"
  test     = "${var.data}/uyghur/test.tsv"
}

stage "augment" "generated" {
  sweep {
    setup = var.setups
    seed  = var.seeds
  }
  seed     = sweep.seed
  train    = stage.sentences.train
  method   = sweep.setup == "substitute" ? "substitute" : "gan"
  units    = sweep.setup == "characters" ? "characters" : "words"
  corpus   = sweep.setup == "corpus" ? local.news : null
  language = "uig"
}

output "generated" {
  value = table(stage.generated, concat(["perplexity", "trigram_perplexity"], local.quality), { over = "seed" })
}
