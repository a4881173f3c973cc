# One tagger, trained and scored.

variable "task" {}
variable "method" { default = "fusion" }
variable "augment" { default = "none" }
variable "features" { default = "all" }

variable "origins" {
  type    = path
  default = null
}

module "tag" {
  source    = "builtin/tag"
  recipient = "uig"
  method    = var.method
  augment   = var.augment
  features  = var.features
  origins   = var.origins
  train     = var.task.train
  dev       = var.task.dev
  text      = var.task.gold
  lexicons  = var.task.lexicons
  treebank  = var.task.treebank
}

stage "tag_score" "scored" {
  tagged = module.tag.tagged
  gold   = var.task.gold
}

output "score" { value = stage.scored.values }
