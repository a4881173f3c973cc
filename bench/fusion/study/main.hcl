# All the tables for one set of word labels.

variable "labels" { type = map(path) }
variable "lexicons" { type = map(list(path)) }
variable "news" { type = path }
variable "parallel" {}
variable "treebank" { type = path }
variable "seeds" { type = list(number) }
variable "part" { type = string }

stage "pos_train" "pos" {
  language = "uig"
  treebank = var.treebank
}

stage "tag_project" "sentences" {
  language = "uig"
  corpus   = var.news
  tagger   = stage.pos.model
  train    = var.labels.train
  dev      = var.labels.dev
  test     = var.labels.test
}

locals {
  gold = var.part == "dev" ? stage.sentences.dev : stage.sentences.test
  task = {
    train    = stage.sentences.train
    dev      = stage.sentences.dev
    gold     = local.gold
    lexicons = var.lexicons
    treebank = var.treebank
  }
  columns = concat(["score.f1", "score.precision", "score.recall"], [for donor in keys(var.lexicons) : "score.${donor}_f1" if length(var.lexicons) > 1])
}

# The word-level detectors run once, on the stems of the training sentences:
# generated sentences have no others, and the seeds would triple the cost.
stage "tag_labels" "labels" {
  language = "uig"
  train    = stage.sentences.train
}

stage "tag_read" "text" {
  language = "uig"
  text     = local.gold
}

module "detector" {
  source    = "builtin/loanwords"
  for_each  = { default = "default", embedding = "mi2018" }
  method    = each.value
  recipient = "uig"
  lexicons  = var.lexicons
  labels    = stage.labels.labels
  words     = stage.text.words
  corpus    = var.news
  parallel  = var.parallel
}

# The same work as in the trials, so it is done once.
stage "augment" "generated" {
  sweep {
    method = ["gan", "substitute"]
    seed   = var.seeds
  }
  method = sweep.method
  seed   = sweep.seed
  train  = stage.sentences.train
}

module "generated" {
  source = "./donor"
  sweep {
    donor  = keys(var.lexicons)
    method = ["gan", "substitute"]
    seed   = var.seeds
  }
  quality = stage.generated["method=${sweep.method},seed=${sweep.seed}"].donors[sweep.donor]
}

module "methods" {
  source = "./trial"
  sweep {
    method  = ["rule", "crf", "bilstm_cnn", "embedding", "fusion", "default"]
    augment = ["none", "gan", "substitute"]
    seed    = var.seeds
  }
  task    = local.task
  method  = sweep.method
  augment = sweep.augment
  origins = contains(["default", "embedding"], sweep.method) ? module.detector[sweep.method == "default" ? "default" : "embedding"].origins : null
  seed    = sweep.seed
}

module "features" {
  source = "./trial"
  sweep {
    features = ["words+characters", "pronunciation", "pos", "words+characters+pronunciation", "words+characters+pos", "pronunciation+pos", "all"]
    seed     = var.seeds
  }
  task     = local.task
  features = sweep.features
  seed     = sweep.seed
}

# The detector alone, with no tagged sentence and no label.
module "untaught" {
  source    = "builtin/tag"
  recipient = "uig"
  lexicons  = var.lexicons
  text      = local.gold
}

stage "tag_score" "untaught" {
  tagged = module.untaught.tagged
  gold   = local.gold
}

output "sentences" { value = stage.sentences.sentences }
output "loans" { value = stage.sentences.loans }
output "generated" { value = table(module.generated, [for name in ["sentences", "holding", "copies", "attested", "distinct"] : "quality.${name}"], { over = "seed" }) }
output "methods" { value = table(module.methods, local.columns, { over = "seed" }) }
output "features" { value = table(module.features, local.columns, { over = "seed" }) }
output "untaught" { value = stage.untaught.scores }
