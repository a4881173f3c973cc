# The tables of Mi et al. (2021) on public Uyghur data: generated sentences, each
# method with and without them, and the feature ablation. docs/tagging.md has
# the figures.
#
#   etymon run bench/fusion --var data=DIR

variable "data" {
  type        = path
  description = "The folder of benchmark data."
}

variable "seeds" {
  type        = list(number)
  default     = [1, 2, 3]
  description = "The seeds of the generators and taggers. The sentences and the word-level detectors are the same for all."
}

variable "part" {
  type        = string
  default     = "test"
  description = "The part to tag and score: test or dev."
}

module "uyghur" {
  source = "../uyghur/data"
  data   = var.data
}

locals {
  donors = ["ara", "cmn", "fas", "rus"]
  parts  = ["train", "dev", "test"]
}

module "study" {
  source = "./study"
  for_each = {
    dictionary = { donors = local.donors, folder = "${var.data}/uyghur" }
    turkish    = { donors = ["tur"], folder = "${path.module}/turkish" }
  }
  labels   = { for part in local.parts : part => "${each.value.folder}/${part}.tsv" }
  lexicons = { for donor in each.value.donors : donor => module.uyghur.lexicons[donor] }
  news     = "${var.data}/uyghur/news.txt.gz"
  parallel = module.uyghur.parallel
  treebank = module.uyghur.treebank
  seeds    = var.seeds
  part     = var.part
}

output "sentences" { value = { for name in ["dictionary", "turkish"] : name => module.study[name].sentences } }
output "loans" { value = { for name in ["dictionary", "turkish"] : name => module.study[name].loans } }

output "generated" { value = module.study["dictionary"].generated }
output "methods" { value = module.study["dictionary"].methods }
output "features" { value = module.study["dictionary"].features }
output "untaught" { value = module.study["dictionary"].untaught }

output "turkish_generated" { value = module.study["turkish"].generated }
output "turkish_methods" { value = module.study["turkish"].methods }
output "turkish_features" { value = module.study["turkish"].features }
