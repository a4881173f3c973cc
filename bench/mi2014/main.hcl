# The three tables of Mi et al. (2014), on public data, for its two donors. The
# other two are searched as well, since the labels have their loans.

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

module "basic" {
  source = "builtin/loanwords"
  sweep { measure = ["ed", "dice", "cs", "overlap", "jaccard"] }
  method    = "mi2014"
  measures  = [sweep.measure]
  recipient = "uig"
  lexicons  = local.lexicons
  labels    = local.labels
  words     = local.gold
  gold      = local.gold
}

output "table1" {
  value = table(module.basic, "values.cmn_recall", "values.cmn_precision", "values.cmn_f1", "values.rus_recall", "values.rus_precision", "values.rus_f1")
}

module "mapped" {
  source = "builtin/loanwords"
  sweep { measure = ["mapped_pred", "mapped_dice", "mapped_wcs", "mapped_overlap", "mapped_jaccard"] }
  method    = "mi2014"
  measures  = [sweep.measure]
  recipient = "uig"
  lexicons  = local.lexicons
  labels    = local.labels
  words     = local.gold
  gold      = local.gold
}

output "table2" {
  value = table(module.mapped, "values.cmn_recall", "values.cmn_precision", "values.cmn_f1", "values.rus_recall", "values.rus_precision", "values.rus_f1")
}

module "perceptron" {
  source = "builtin/loanwords"
  sweep { measure = ["all five"] }
  method    = "mi2014"
  recipient = "uig"
  lexicons  = local.lexicons
  labels    = local.labels
  words     = local.gold
  gold      = local.gold
}

output "table3" {
  value = table(module.perceptron, "values.cmn_recall", "values.cmn_precision", "values.cmn_f1", "values.rus_recall", "values.rus_precision", "values.rus_f1")
}
