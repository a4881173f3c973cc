# Tables 2 to 4 of Mi et al. (2018), on public data, without the neural model of 2016.

variable "data" {
  type        = path
  description = "The folder of benchmark data."
}

module "uyghur" {
  source = "../uyghur/data"
  data   = var.data
}

locals {
  lexicons = { for donor in ["ara", "cmn", "fas", "rus"] : donor => module.uyghur.lexicons[donor] }
  labels   = "${var.data}/uyghur/train.tsv"
  gold     = "${var.data}/uyghur/test.tsv"
}

module "methods" {
  source = "builtin/loanwords"
  sweep { method = ["mi2014", "mi2018"] }
  method    = sweep.method
  rho       = 0.7
  recipient = "uig"
  lexicons  = local.lexicons
  labels    = local.labels
  words     = local.gold
  gold      = local.gold
  corpus    = module.uyghur.corpus
  treebank  = module.uyghur.treebank
  parallel  = module.uyghur.parallel
}

module "thresholds" {
  source = "builtin/loanwords"
  sweep { rho = [0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95] }
  method    = "mi2018"
  rho       = sweep.rho
  recipient = "uig"
  lexicons  = local.lexicons
  labels    = local.labels
  words     = local.gold
  gold      = local.gold
  corpus    = module.uyghur.corpus
  treebank  = module.uyghur.treebank
  parallel  = module.uyghur.parallel
}

# As in the paper, the base dictionary comes from aligning the parallel text.
module "dictionaries" {
  source = "./dictionary"
  sweep { donor = keys(local.lexicons) }
  donor   = sweep.donor
  base    = module.methods["method=mi2018"].translations[sweep.donor]
  origins = module.methods["method=mi2018"].origins
}

output "table2" {
  value = table(module.methods, "values.ara_recall", "values.ara_precision", "values.ara_f1", "values.cmn_recall", "values.cmn_precision", "values.cmn_f1", "values.fas_recall", "values.fas_precision", "values.fas_f1", "values.rus_recall", "values.rus_precision", "values.rus_f1")
}

output "table3" {
  value = table(module.thresholds, "values.ara_precision", "values.cmn_precision", "values.fas_precision", "values.rus_precision")
}

# Not in the paper, whose text is far larger: few of these words have a candidate at all.
output "coverage" {
  value = table(module.thresholds, "values.ara_coverage", "values.ara_f1_with_candidate", "values.cmn_coverage", "values.cmn_f1_with_candidate", "values.fas_coverage", "values.fas_f1_with_candidate", "values.rus_coverage", "values.rus_f1_with_candidate")
}

output "table4" {
  value = table(module.dictionaries, "added")
}

output "dictionaries" {
  value = { for instance in values(module.dictionaries) : instance.sweep.donor => instance.dictionary }
}
