# Loanwords in Uyghur: the whole job on real data, scored against a dictionary's
# origin tags. docs/detector.md gives the figures, and docs/methods.md those of the papers.

variable "data" {
  type        = path
  description = "The folder of benchmark data."
}

variable "labels" {
  type        = path
  default     = null
  description = "The labels to learn from; unset, uyghur/train.tsv under data."
}

variable "gold" {
  type        = path
  default     = null
  description = "The words to judge, and their right origins; unset, uyghur/test.tsv under data."
}

variable "unlabelled" {
  type        = bool
  default     = false
  description = "Learn from no labels at all."
}

variable "dev" {
  type        = list(path)
  default     = []
  description = "Further labels to choose settings on."
}

variable "etymons" {
  type        = list(path)
  default     = []
  description = "Further labels, with etymons, to learn from."
}

variable "gold_etymons" {
  type        = list(path)
  default     = []
  description = "Etymons of words of gold, to score against."
}

variable "donors" {
  type        = list(string)
  default     = ["ara", "cmn", "fas", "rus"]
  description = "The donors whose lexicons and parallel text are used. Turkish is tur."
}

variable "lexicons" {
  type        = map(list(path))
  default     = {}
  description = "Word lists to use in place of a donor's own."
}

variable "news" {
  type        = bool
  default     = false
  description = "Judge every word of the corpus, and not those of gold."
}

variable "method" {
  type        = string
  default     = "default"
  description = "As in builtin/loanwords."
}

variable "ablate" {
  type        = list(string)
  default     = []
  description = "Families of evidence to leave out in turn, as in builtin/loanwords."
}

module "uyghur" {
  source = "./data"
  data   = var.data
}

locals {
  gold = coalesce(var.gold, "${var.data}/uyghur/test.tsv")
}

module "loanwords" {
  source    = "builtin/loanwords"
  recipient = "uig"
  method    = var.method
  rho       = var.rho
  ablate    = var.ablate
  lexicons  = merge({ for donor in var.donors : donor => module.uyghur.lexicons[donor] }, var.lexicons)
  words     = var.news ? null : local.gold
  gold      = concat([local.gold], var.gold_etymons)
  labels    = concat(var.unlabelled ? [] : [coalesce(var.labels, "${var.data}/uyghur/train.tsv")], var.etymons)
  dev       = var.dev
  corpus    = module.uyghur.corpus
  treebank  = module.uyghur.treebank
  glosses   = module.uyghur.glosses
  parallel  = module.uyghur.parallel
}

output "origins" { value = module.loanwords.origins }
output "scores" { value = module.loanwords.scores }
output "dictionary" { value = module.loanwords.dictionary }
output "correspondences" { value = module.loanwords.correspondences }
output "review" { value = module.loanwords.review }
output "model" { value = module.loanwords.model }
